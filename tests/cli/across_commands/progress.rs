//! The progress line, and the other messages that appear only on a terminal.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::Stdio;

use nix::pty::openpty;

use crate::helpers::terminal::Terminal;
use crate::helpers::{BINARY, Directory, LAKE};

const CLEAR_LINE: &str = "\r\x1b[2K";

/// Runs a command with its standard error on a terminal, and returns all that it wrote there.
///
/// The command cannot end before the terminal has shown `wanted`. Until then, its standard input stays open after
/// four lakes. If it has the flag `-o .pipe`, that named pipe is not read until then either.
fn on_a_terminal(directory: &Directory, arguments: &str, columns: u16, wanted: &str) -> String {
    let has_pipe = arguments.ends_with("-o .pipe");
    if has_pipe {
        directory.shell("rm -f .pipe; mkfifo .pipe").succeeds();
    }
    let mut command = directory.command(arguments);
    command.stdout(Stdio::null());
    let (child, mut terminal) = Terminal::start(command, columns);
    let pipe = if has_pipe { Some(File::open(directory.path(".pipe")).unwrap()) } else { None };
    child.stdin.as_ref().unwrap().write_all(LAKE.repeat(4).as_bytes()).unwrap();

    terminal.wait_for(wanted);
    if let Some(mut pipe) = pipe {
        io::copy(&mut pipe, &mut io::sink()).unwrap();
    }
    assert!(child.wait_with_output().unwrap().status.success());
    terminal.into_output()
}

#[test]
fn the_line_is_gone_before_the_reader_of_a_pipe_prints() {
    let directory = Directory::empty();
    let command = directory.program("sh", ["-c", r#""$0" solve | sed -u 's/^/day /' >&2"#, BINARY]);
    let (mut child, mut terminal) = Terminal::start(command, 80);
    terminal.wait_for("0 B");
    // The second header ends the first case, so that case is answered while the run continues.
    child.stdin.as_ref().unwrap().write_all(LAKE.repeat(2).as_bytes()).unwrap();
    terminal.wait_for("day 2\r\n");
    assert!(child.wait().unwrap().success());
    let shown = terminal.into_output();
    assert!(shown.ends_with(&format!("{CLEAR_LINE}day 2\r\nday 2\r\n")), "{shown:?}");
}

#[test]
fn the_line_is_drawn_on_a_terminal_and_cleared() {
    let directory = Directory::empty();
    assert!(on_a_terminal(&directory, "solve", 100, "3 cases").ends_with(CLEAR_LINE));

    directory.run("gen walls --count 5000 -o a.in.gz").succeeds();
    let kilobytes = directory.path("a.in.gz").metadata().unwrap().len() as f64 / 1e3;
    on_a_terminal(&directory, "pick a.in.gz -o .pipe", 100, &format!("/{kilobytes:.2} kB"));
}

#[test]
fn the_line_counts_files_and_fits_the_terminal() {
    let directory = Directory::new(&[("1.in", LAKE), ("3.in", LAKE)]);
    directory.run("gen walls --count 5000 -o 2.in.gz").succeeds();
    for columns in [40, 60, 80, 120] {
        let shown = on_a_terminal(&directory, "pick . -o .pipe", columns, "1/3 files");
        for line in shown.split(CLEAR_LINE).filter(|line| line.contains("/3 files")) {
            assert!(line.trim_end_matches('\r').chars().count() <= columns.into(), "{line:?}");
            // The bar takes a fifth of the terminal, and is the only part that is not ASCII.
            let bar_width = line.chars().filter(|character| !character.is_ascii()).count();
            assert_eq!(bar_width, usize::from(columns / 5));
        }
    }
}

#[test]
fn pick_shows_how_many_cases_it_has_kept() {
    let directory = Directory::empty();
    on_a_terminal(&directory, "pick --case 2-", 100, " 2 kept");
    on_a_terminal(&directory, "pick --day 1-2 --per-day 500", 100, "3/1,000 kept");
}

#[test]
fn pick_shows_how_many_days_are_short() {
    on_a_terminal(&Directory::empty(), "pick --day 1-5 --per-day 2", 100, "4 days short");
}

/// Starts another command on a terminal, and waits until it has drawn its progress line several times. A command
/// that was already running has then had the chance to draw its own, however slow the machine is.
fn wait_until_a_later_command_has_drawn() {
    let directory = Directory::empty();
    let (mut child, mut terminal) = Terminal::start(directory.command("solve"), 80);
    for _ in 0..3 {
        terminal.wait_for("0 B");
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn gen_draws_no_line_when_it_prints_into_a_pipe() {
    let directory = Directory::empty();
    // Any command ends its line when it first prints to a pipe on standard output. So only the named pipe shows
    // that `gen` does not start a line at all.
    directory.shell("mkfifo .pipe").succeeds();
    for output in ["-", ".pipe"] {
        // These cases are far more than a pipe holds, so `gen` cannot end until they are read.
        let command = directory.command(&format!("gen swan --count 50000 -o {output}"));
        let (mut child, terminal) = Terminal::start(command, 80);
        let mut pipe: Box<dyn Read> = match output {
            "-" => Box::new(child.stdout.take().unwrap()),
            name => Box::new(File::open(directory.path(name)).unwrap()),
        };
        pipe.read_exact(&mut [0]).unwrap();
        wait_until_a_later_command_has_drawn();
        io::copy(&mut pipe, &mut io::sink()).unwrap();
        assert!(child.wait().unwrap().success(), "-o {output}");
        assert_eq!(terminal.into_output(), "", "-o {output}");
    }
}

#[test]
fn a_command_that_waits_for_the_keyboard_prints_a_note() {
    for command in ["solve", "pick", "show"] {
        let directory = Directory::empty();
        let terminal = openpty(None, None).unwrap();
        let child = directory.command(command).stdin(terminal.slave).spawn().unwrap();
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
