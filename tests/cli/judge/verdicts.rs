//! Which programs `judge` accepts, which it rejects, and what it cannot judge.
//!
//! The last argument of `judge_contestant` names the bug that the judged program has.

use crate::helpers::contestant::judge_contestant;
use crate::helpers::{Directory, LAKE, WALLS};

#[test]
fn a_correct_program_is_accepted() {
    for (puzzle, count) in [("swan", 93), ("walls", 100)] {
        judge_contestant(&Directory::empty(), &format!("{puzzle} -t 60 --count 60"), "none")
            .succeeds()
            .prints(&format!("AC: accepted on {count} cases\nSlowest case: "))
            .prints("Peak memory: ");
    }
}

#[test]
fn a_program_that_hangs_or_uses_too_much_memory_is_stopped() {
    let directory = Directory::empty();
    judge_contestant(&directory, "swan -t 0.2 --save slow.in", "fork-and-hang")
        .exits(1)
        .prints("TLE");
    directory.run("solve slow.in --stdout").succeeds();
    judge_contestant(&directory, "swan -t 60 -m 50", "hog").exits(1).prints("MLE");
}

#[test]
fn a_right_program_may_fork_and_write_much_to_standard_error() {
    let directory = Directory::new(&[("a.in", &format!("{LAKE}{WALLS}{LAKE}"))]);
    for flaw in ["fork", "chatter"] {
        judge_contestant(&directory, "swan -t 60 --tests .", flaw)
            .succeeds()
            .prints("accepted on 2 cases");
    }
}

#[test]
fn a_lake_with_answer_0_is_used_only_if_it_is_in_the_given_tests() {
    let directory = Directory::new(&[("a.in", "1 3\nL.L\n")]);
    judge_contestant(&directory, "swan -t 60 --count 60", "never-day-0").succeeds();
    judge_contestant(&directory, "swan -t 60 --tests a.in", "never-day-0").exits(1).prints("WA");

    // This program fails on every lake, but the failing case is not shrunk to a lake whose answer is 0.
    let run = judge_contestant(&directory, "swan -t 60 --count 60 --json", "silent").exits(1);
    assert_eq!(run.field("verdict"), ["WA"]);
    assert_eq!(run.field("expected"), ["1\n"]);
}

#[test]
fn invisible_characters_in_an_output_are_wrong_and_are_named() {
    let directory = Directory::new(&[("a.in", WALLS)]);
    let judge = |output: &[u8]| {
        directory.write("output", output);
        directory.run("judge walls -t 60 --tests a.in -- cat output")
    };
    let wrong_outputs: [(&[u8], _); 7] = [
        (b"\xef\xbb\xbf0050\n0412\n", "a byte-order mark"),
        (b"0050\n0412\n\x1a", "a Ctrl-Z"),
        (b"\xff\xfe0\x000\x005\x000\x00\n\x000\x004\x001\x002\x00", "UTF-16"),
        (b"0050\n0412\n\0", "a NUL"),
        (b"\n0050\n0412\n", "a blank line"),
        (b"0050\r\n \r\n0412\r\n", "a blank line"),
        (b"0050\r\r0412\r", "a blank line"),
    ];
    for (output, description) in wrong_outputs {
        judge(output).exits(1).prints("WA: ").prints(description);
    }
    for output in ["0050 \r\n0412\t", "0050\r\r\n0412\n\n \n", "0050\r0412\r"] {
        judge(output.as_bytes()).succeeds();
    }
}

#[test]
fn environment_variables_that_slow_a_program_are_removed() {
    let script = "#!/bin/sh\necho 2$PYTHONUNBUFFERED$JAVA_TOOL_OPTIONS";
    let directory = Directory::new(&[("a.in", LAKE), ("program", script)]);
    let judge = r#""$0" judge swan -t 60 --tests a.in"#;
    directory
        .shell(&format!(
            "chmod +x program; PYTHONUNBUFFERED=1 JAVA_TOOL_OPTIONS=-Xint {judge} program"
        ))
        .succeeds();
    directory.shell(&format!("PYTHONUNBUFFERED=1 {judge} -- ./program")).succeeds();
}

#[test]
fn a_missing_program_or_unusable_tests_give_an_error_and_no_verdict() {
    let directory = Directory::new(&[("a.in", LAKE), ("b.in", "1 2\nL\n")]);
    directory.run("judge swan -- ./nowhere").exits_with(2, "cannot run `./nowhere`");
    directory
        .run("judge swan -- a.in")
        .exits_with(2, "to run a program in this directory, write `./a.in`");
    directory.run("judge walls --tests a.in -- true").exits_with(2, "no cases of the walls puzzle");
    directory.run("judge swan --tests b.in -- true").exits_with(1, "b.in:2:2");
}
