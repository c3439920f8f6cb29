//! Inputs that have several files under answer names, such as `1.ans` and `1.out`.
//!
//! One of the files is the answer. The others are *program outputs*, which are checked but never written.

use crate::helpers::{Directory, LAKE, WALLS, WALLS_ANSWER, compress};

const IS_AN_OUTPUT: &str = "it is taken for a program's output, which is never overwritten";

#[test]
fn a_wrong_answer_file_cannot_hide_behind_a_right_file() {
    let layouts = [
        ("1.in", "1.out", "1.ans"),
        ("1.in", "1.ans", "1.ans.gz"),
        ("01", "01.out", "01.a"),
        ("input.txt", "output.txt", "expected_output.txt"),
        ("in/a.txt", "out/a.txt", "in/a.ans"),
    ];
    for (input, right, wrong) in layouts {
        let directory = Directory::new(&[(input, LAKE), (right, "2\n")]);
        directory.write(wrong, compress(wrong, "3\n"));
        for command in ["check --strict", "solve .", "solve . --update"] {
            let run = directory.run(&format!("{command} --json")).exits_with(1, wrong);
            assert!(!run.stderr.contains(IS_AN_OUTPUT), "{}", run.stderr);
            assert_eq!(run.field("input"), [format!("./{input}"), format!("./{input}")]);
            let mut wrong_lines = run.json();
            wrong_lines.retain(|line| line["status"] == "wrong");
            assert_eq!(wrong_lines.len(), 1);
            assert_eq!(wrong_lines[0]["answer"], format!("./{wrong}"));
        }
        directory.run(&format!("check --exclude {wrong}")).exits_with(0, ": 1 ok");
        directory
            .run("solve . --force")
            .exits_with(0, "1 case in 1 file")
            .exits_with(0, "1 replaced");
        directory.run("check --strict").exits_with(0, ": 2 ok");
    }
}

#[test]
fn a_wrong_program_output_is_reported_and_never_written() {
    let layouts = [
        ("1.in", "1.ans", "1.out", "--ext out makes it the answer"),
        ("1.in", "1.ans", "out/1.res", "--ext res makes it the answer"),
        ("1.in", "1.out", "out/1.out", "but --pair can"),
        ("input.txt", "expected_output.txt", "output.txt", "but --pair can"),
    ];
    for (input, answer, output, advice) in layouts {
        let directory = Directory::new(&[(input, LAKE), (answer, "2\n"), (output, "2\n")]);
        directory.run("solve . --update").succeeds();
        directory.write(input, WALLS);
        for command in ["solve . --update", "solve . --force", "solve .", "check"] {
            let run = directory
                .run(&format!("{command} --json"))
                .exits_with(1, IS_AN_OUTPUT)
                .exits_with(1, advice);
            assert_eq!(run.field("kind"), ["answer", "output"]);
            assert_eq!([directory.read(answer), directory.read(output)], [WALLS_ANSWER, "2\n"]);
        }
        directory.run("solve . --dry-run").prints(&format!("{output} (a program's output)\n"));
        // If the advice names a flag, that flag must work.
        if let Some((flag, _)) = advice.split_once(" makes") {
            directory.run(&format!("solve . --force {flag}")).exits_with(0, ": 1 replaced");
        }
    }
}

#[test]
fn a_program_output_does_not_stand_in_for_a_missing_answer() {
    let directory = Directory::new(&[("1.in", LAKE), ("1.ans", "2\n"), ("1.out", "2\n")]);
    directory.write("2.in", LAKE);
    directory.write("2.out", "2\n");
    directory.run("check").exits_with(1, "2.ans is missing");
    directory.run("solve .").exits_with(0, "3 unchanged, 1 written");
    assert_eq!(directory.read("2.ans"), "2\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_symlink_does_not_change_which_file_is_the_answer_and_which_the_output() {
    let directory =
        Directory::new(&[("1.in", LAKE), (".store", "2\n"), ("1.out", "3\n"), ("2.in", LAKE)]);
    directory.shell("ln -s .store 1.ans").succeeds();
    let run = directory
        .run("solve . --force --json")
        .exits_with(1, IS_AN_OUTPUT)
        .exits_with(1, "2 cases in 2 files");
    assert_eq!(run.field("answer"), ["./1.ans", "./1.out", "./2.ans"]);

    // An output that is a symlink to the answer is the same file.
    directory.write("2.ans", "3\n");
    directory.shell("rm 1.out; ln -s 2.ans 2.out").succeeds();
    directory.run("solve . --force").exits_with(0, "1 replaced, 1 unchanged");

    directory.shell("ln -sf 2.ans 1.out; ln -sf 1.ans 2.out").succeeds();
    directory
        .run("solve . --force")
        .exits_with(2, "symlinks lead from this input's files to another's and back");
}
