//! Reading from a pipe, and writing to a pipe that its reader closes.

use std::io::{Read, Write};

#[cfg(target_os = "linux")]
use crate::helpers::LAKE;
use crate::helpers::{Directory, WALLS};

#[test]
fn the_cases_before_a_pause_are_answered() {
    let directory = Directory::empty();
    for (before, after) in [("1 2\nLL\n1 5\n", "LXXXL\n"), ("1 2\nLL\n1 5\nL X X X L\n", "")] {
        let mut child = directory.command("solve").spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(before.as_bytes()).unwrap();
        let mut answer = [0; 2];
        child.stdout.as_mut().unwrap().read_exact(&mut answer).unwrap();
        assert_eq!(&answer, b"0\n");
        child.stdin.take().unwrap().write_all(after.as_bytes()).unwrap();
        assert_eq!(child.wait_with_output().unwrap().stdout, b"2\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_pipe_is_read_once_for_all_its_answer_files() {
    let directory = Directory::new(&[("a.ans", "2\n"), ("a.out", "3\n")]);
    directory.shell("ln -s /dev/stdin a.in").succeeds();
    directory.pipe(LAKE, "check a.in").exits_with(1, "1 ok, 1 wrong");
}

#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    let directory = Directory::new(&[("a.in", &WALLS.repeat(100_000))]);
    for arguments in
        ["solve a.in --stdout", "pick a.in", "show a.in --json", "gen walls --count 1000000000000"]
    {
        let mut child = directory.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{arguments}");
        assert_eq!(output.stderr, b"", "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_does_not_hide_an_earlier_error() {
    let directory = Directory::new(&[("bad.in", "1 1\n?\n"), ("big.in", &LAKE.repeat(1_000_000))]);
    for command in ["pick", "solve --stdout"] {
        let script = format!(r#"{{ "$0" {command} bad.in big.in; echo $? >status; }} | head -1"#);
        directory.shell(&script).exits_with(0, "bad.in:2:1");
        assert_eq!(directory.read("status"), "1\n", "{command}");
    }
}
