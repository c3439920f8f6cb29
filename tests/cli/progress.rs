//! The progress line on a terminal, and the summary of a run that is interrupted.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use nix::pty::{Winsize, openpty};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::folder::{BINARY, Folder, LAKE, wait_until};

const CLEAR_LINE: &str = "\r\x1b[2K";

/// Runs until the terminal that is its standard error has shown `wanted`, and returns all it showed.
///
/// The run cannot end before that, because its standard input stays open. If it writes to `-o .pipe`, nobody
/// reads that yet.
fn on_a_terminal(folder: &Folder, arguments: &str, columns: u16, wanted: &str) -> String {
    let size = Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
    let terminal = openpty(&size, None).unwrap();
    let has_pipe = arguments.ends_with("-o .pipe");
    if has_pipe {
        folder.shell("rm -f .pipe; mkfifo .pipe").succeeds();
    }
    let mut command = folder.command(arguments);
    let child =
        command.env("TERM", "xterm").stdout(Stdio::null()).stderr(terminal.slave).spawn().unwrap();
    drop(command);
    let pipe = has_pipe.then(|| File::open(folder.path(".pipe")).unwrap());
    child.stdin.as_ref().unwrap().write_all(LAKE.repeat(4).as_bytes()).unwrap();

    let mut screen = File::from(terminal.master);
    let mut shown = read_until(&mut screen, wanted);
    if let Some(mut pipe) = pipe {
        io::copy(&mut pipe, &mut io::sink()).unwrap();
    }
    assert!(child.wait_with_output().unwrap().status.success());
    // A terminal that has lost its last user ends with an error.
    let _ = screen.read_to_end(&mut shown);
    String::from_utf8(shown).unwrap()
}

fn read_until(screen: &mut File, wanted: &str) -> Vec<u8> {
    let mut shown = Vec::new();
    while !String::from_utf8_lossy(&shown).contains(wanted) {
        assert!(shown.len() < 100_000, "no `{wanted}` in {}", shown.escape_ascii());
        let mut piece = [0; 1024];
        let length = screen.read(&mut piece).unwrap();
        shown.extend(&piece[..length]);
    }
    shown
}

#[test]
fn the_line_is_gone_before_the_reader_of_a_pipe_prints() {
    let terminal = openpty(None, None).unwrap();
    let folder = Folder::new(&[]);
    let mut child = folder
        .prepare("sh", ["-c", r#""$0" solve | sed -u 's/^/day /' >&2"#, BINARY])
        .env("TERM", "xterm")
        .stderr(terminal.slave)
        .spawn()
        .unwrap();
    let mut screen = File::from(terminal.master);
    let mut shown = read_until(&mut screen, "0 B");
    // The second header ends the first case, and the run goes on.
    child.stdin.as_ref().unwrap().write_all(LAKE.repeat(2).as_bytes()).unwrap();
    shown.extend(read_until(&mut screen, "day 2\r\n"));
    assert!(child.wait().unwrap().success());
    let _ = screen.read_to_end(&mut shown);
    let shown = String::from_utf8(shown).unwrap();
    assert!(shown.ends_with(&format!("{CLEAR_LINE}day 2\r\nday 2\r\n")), "{shown:?}");
}

#[test]
fn the_line_is_drawn_on_a_terminal_and_cleared() {
    let folder = Folder::new(&[]);
    assert!(on_a_terminal(&folder, "solve", 100, "3 cases").ends_with(CLEAR_LINE));

    folder.run("gen walls --count 5000 -o a.in.gz").succeeds();
    let kilobytes = folder.path("a.in.gz").metadata().unwrap().len() as f64 / 1e3;
    on_a_terminal(&folder, "pick a.in.gz -o .pipe", 100, &format!("/{kilobytes:.2} kB"));
}

#[test]
fn the_line_counts_files_and_fits_the_terminal() {
    let folder = Folder::new(&[("1.in", LAKE), ("3.in", LAKE)]);
    folder.run("gen walls --count 5000 -o 2.in.gz").succeeds();
    for columns in [40, 60, 80, 120] {
        let shown = on_a_terminal(&folder, "pick . -o .pipe", columns, "1/3 files");
        for line in shown.split(CLEAR_LINE).filter(|line| line.contains("/3 files")) {
            assert!(line.trim_end_matches('\r').chars().count() <= columns.into(), "{line:?}");
            assert_eq!(line.chars().filter(|c| !c.is_ascii()).count(), usize::from(columns / 5));
        }
    }
}

#[test]
fn an_interrupted_run_sums_up_also_the_files_whose_report_was_waiting() {
    let folder = Folder::new(&[("b.in", LAKE), ("c.in", LAKE)]);
    // Nothing is ever written to the pipe, so the first file is never done.
    folder.shell("mkfifo a.in").succeeds();
    let child = folder.interruptible("solve a.in b.in c.in -j 2").spawn().unwrap();
    wait_until("the last answer exists", || folder.path("c.ans").exists());
    kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.signal(), Some(Signal::SIGINT as i32));
    assert!(said.starts_with("Interrupted. Solved ") && said.ends_with(" not done\n"), "{said}");
    // The signal may come between the saving of the last answer and its counting.
    assert!(said.contains(": 2 written, 1 ") || said.contains(": 1 written, 2 "), "{said}");
}

#[test]
fn pick_shows_how_many_cases_it_has_kept() {
    let folder = Folder::new(&[]);
    on_a_terminal(&folder, "pick --case 2-", 100, " 2 kept");
    on_a_terminal(&folder, "pick --day 1-2 --per-day 500", 100, "3/1,000 kept");
}

#[test]
fn gen_draws_no_line_when_it_prints_into_a_pipe() {
    let (folder, terminal) = (Folder::new(&[]), openpty(None, None).unwrap());
    let mut child = folder
        .command("gen swan --count 1000000000")
        .env("TERM", "xterm")
        .stderr(terminal.slave)
        .spawn()
        .unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    // A line would be drawn well within this time.
    std::thread::sleep(std::time::Duration::from_millis(300));
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    let mut shown = Vec::new();
    let _ = File::from(terminal.master).read_to_end(&mut shown);
    assert_eq!(shown, b"");
}

#[test]
fn a_command_that_waits_for_the_keyboard_says_so() {
    for command in ["solve", "pick", "show"] {
        let (folder, terminal) = (Folder::new(&[]), openpty(None, None).unwrap());
        let child = folder.command(command).stdin(terminal.slave).spawn().unwrap();
        let mut keyboard = File::from(terminal.master);
        keyboard.write_all(format!("{LAKE}\x04").as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            output.stderr,
            b"note: waiting for a case: type or paste it, and end with Ctrl-D\n"
        );
        assert!(output.status.success());
    }
}

#[test]
fn pick_shows_how_many_days_are_short() {
    on_a_terminal(&Folder::new(&[]), "pick --day 1-5 --per-day 2", 100, "4 days short");
}

#[test]
fn an_interrupted_pick_says_what_is_lost_even_if_its_pipe_ends_too() {
    let folder = Folder::new(&[]);
    let mut child = folder.interruptible("pick -o kept.in").spawn().unwrap();
    // The third case is not over until its pipe is.
    child.stdin.as_ref().unwrap().write_all(LAKE.repeat(3).as_bytes()).unwrap();
    wait_until("a temporary file exists", || !folder.files().is_empty());
    kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
    drop(child.stdin.take());
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(said, "Interrupted with 2 cases kept; kept.in was not written.\n");
    assert!(folder.files().is_empty());
}
