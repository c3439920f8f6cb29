//! How a run shortens its messages when many files have the same error.

use crate::helpers::{Directory, LAKE};

/// Creates a directory with 50 numbered files for each of these extensions and texts, such as `1.in` to `50.in`.
fn fifty_copies(files: &[(&str, &str)]) -> Directory {
    let directory = Directory::empty();
    for number in 1..=50 {
        for (extension, text) in files {
            directory.write(&format!("{number}{extension}"), text);
        }
    }
    directory
}

#[test]
fn after_three_errors_of_a_kind_each_file_gets_one_line_and_each_kind_a_count() {
    let directory = fifty_copies(&[(".in", "1 2\n0?\n")]);
    directory.write("z.in", "1 2\nL.\n");
    for command in ["solve . -q", "check -q", "solve . --stdout -q", "pick . -q"] {
        let stderr = directory.run(command).exits_with(1, "./50.in:2:2").stderr;
        // Each of the 51 errors has a line. Two more lines show the position for three errors of the first kind,
        // and for the one error of the second kind. The last two lines are the counts.
        assert_eq!(stderr.lines().count(), 51 + 3 * 2 + 2 + 2, "{stderr}");
        let counts: Vec<_> =
            stderr.lines().skip_while(|line| !line.contains(" had an error like: ")).collect();
        assert!(
            counts[0].starts_with("50 files had an error like: ./1.in:2:2: case 1: `?`"),
            "{stderr}"
        );
        assert!(counts[1].starts_with("1 file had an error like: ./z.in:"), "{stderr}");
    }
    let directory = fifty_copies(&[(".in", &LAKE.repeat(10)), (".ans", "3\n")]);
    let stderr = directory.run("check -q").exits_with(1, "found `3`; 9 more wrong answers").stderr;
    // Three files list all ten wrong answers, the other 47 get one line each, and the last line is the count.
    assert_eq!(stderr.lines().count(), 3 * 10 + 47 + 1);
}

#[test]
fn an_unusable_output_directory_is_one_error() {
    let directory = fifty_copies(&[(".in", LAKE)]);
    for output in ["1.in", "1.in/answers"] {
        let stderr = directory
            .run(&format!("solve . -o {output}"))
            .exits_with(2, &format!("{output}: cannot write it"))
            .stderr;
        assert_eq!(stderr.lines().count(), 1, "{stderr}");
    }
}

#[test]
fn answers_in_another_frame_get_one_error() {
    for (flags_of_first_run, flags, advice) in [
        ("--frame case", "", "pass --frame case"),
        ("", "--frame case", "do not pass --frame case"),
    ] {
        let directory = fifty_copies(&[(".in", &LAKE.repeat(3))]);
        directory.run(&format!("solve . {flags_of_first_run}")).succeeds();
        for command in ["solve", "check"] {
            let stderr = directory
                .run(&format!("{command} . -q {flags}"))
                .exits_with(1, "./1.ans and 49 more files")
                .exits_with(1, advice)
                .stderr;
            assert_eq!(stderr.lines().count(), 1, "{stderr}");
        }
    }
}

#[test]
fn each_replaced_answer_is_named_with_its_first_difference() {
    let run = fifty_copies(&[(".in", &LAKE.repeat(2)), (".ans", "2\n7\n")])
        .run("solve . --force --json")
        .succeeds();
    for number in 1..=50 {
        let line = format!(
            "./{number}.ans: differs at case 2, row 1, column 1: expected `2`, found `7`; replaced\n"
        );
        assert!(run.stderr.contains(&line), "{}", run.stderr);
    }
    assert_eq!(run.json()[0]["differences"][0]["found"], "7");
}
