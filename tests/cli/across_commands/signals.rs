//! What a run leaves behind and what it reports when a signal ends it.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;

use nix::sys::signal::Signal;

use crate::helpers::process::{send_signal, wait_until};
use crate::helpers::{BINARY, Directory, LAKE, WALLS};

#[test]
fn a_signal_in_the_middle_of_a_file_leaves_the_old_answer() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGKILL] {
        let directory = Directory::new(&[("a.ans", "old\n")]);
        // The input is a named pipe that stays open, so the run cannot finish.
        directory.shell("mkfifo a.in").succeeds();
        let mut child = directory.interruptible("solve a.in --force").spawn().unwrap();
        let mut input = File::create(directory.path("a.in")).unwrap();
        input.write_all(WALLS.repeat(100).as_bytes()).unwrap();
        wait_until("a temporary file exists", || directory.files().len() == 2);

        send_signal(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert_eq!(directory.read("a.ans"), "old\n");
        // Only SIGKILL leaves the temporary file behind.
        assert_eq!(directory.files().len(), if signal == Signal::SIGKILL { 2 } else { 1 });
    }
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let directory = Directory::empty();
    let script = r#"trap '' INT HUP; exec "$0" solve"#;
    let mut child = directory.program("sh", ["-c", script, BINARY]).spawn().unwrap();
    // The input stays open, so only a signal can end the run.
    let mut input = child.stdin.take().unwrap();
    input.write_all(LAKE.repeat(2).as_bytes()).unwrap();
    // The first answer shows that the run has set up its signal handlers.
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 2]).unwrap();
    // The run ends with the first signal that it does not ignore.
    for signal in [Signal::SIGHUP, Signal::SIGINT, Signal::SIGTERM] {
        send_signal(&child, signal);
    }
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::SIGTERM as i32));
}

#[test]
fn the_summary_of_an_interrupted_run_counts_files_that_were_not_yet_reported() {
    let directory = Directory::new(&[("b.in", LAKE), ("c.in", LAKE)]);
    // Nothing is ever written to the pipe, so the first file is never done.
    directory.shell("mkfifo a.in").succeeds();
    let child = directory.interruptible("solve a.in b.in c.in -j 2").spawn().unwrap();
    wait_until("the last answer exists", || directory.path("c.ans").exists());
    send_signal(&child, Signal::SIGINT);
    let output = child.wait_with_output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.signal(), Some(Signal::SIGINT as i32));
    assert!(
        stderr.starts_with("Interrupted. Solved ") && stderr.ends_with(" not done\n"),
        "{stderr}"
    );
    // The signal may arrive after the last answer is saved but before it is counted.
    assert!(stderr.contains(": 2 written, 1 ") || stderr.contains(": 1 written, 2 "), "{stderr}");
}

#[test]
fn an_interrupted_pick_reports_what_is_lost_even_if_its_input_ends_too() {
    let directory = Directory::empty();
    let mut child = directory.interruptible("pick -o kept.in").spawn().unwrap();
    // The third case is not complete until the input ends, so two cases are kept.
    child.stdin.as_ref().unwrap().write_all(LAKE.repeat(3).as_bytes()).unwrap();
    wait_until("a temporary file exists", || !directory.files().is_empty());
    send_signal(&child, Signal::SIGINT);
    drop(child.stdin.take());
    let stderr = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_eq!(stderr, "Interrupted with 2 cases kept; kept.in was not written.\n");
    assert!(directory.files().is_empty());
}
