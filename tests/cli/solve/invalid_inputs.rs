//! What happens to an invalid input, and to the inputs and cases around it.

use icebreak::{Batch, BatchError, Input, Steps};

use crate::helpers::{Directory, LAKE, WALLS, WALLS_ANSWER};

#[test]
fn an_invalid_input_stops_no_other_and_keeps_its_old_answer() {
    let bad = format!("{LAKE}1 2\nL?\n");
    let directory = Directory::new(&[("1.in", &bad), ("1.ans", "old\n"), ("2.in", LAKE)]);
    let run = directory
        .run("solve . --force --json")
        .exits_with(1, "1.in:4:2: case 2: `?` is not one of");
    assert!(run.stderr.contains("\n    L?\n     ^\n"));
    assert_eq!(run.field("status"), ["invalid", "written"]);
    assert_eq!(["line", "column", "case"].map(|name| run.json()[0][name].clone()), [4, 2, 2]);
    assert_eq!([directory.read("1.ans"), directory.read("2.ans")], ["old\n", "2\n"]);
}

#[test]
fn an_invalid_input_is_reported_once_however_many_answer_files_it_has() {
    let directory = Directory::new(&[("1.in", "1 1\n?\n"), ("1.ans", "3\n"), ("1.out", "4\n")]);
    assert_eq!(
        directory.run("check").exits_with(1, "2 invalid").stderr.matches("error:").count(),
        1
    );
}

/// Returns the number of chunks into which the library cuts `input`.
fn count_chunks(input: &str) -> usize {
    let mut chunks = 0;
    let steps = Steps::<(), BatchError>::new().in_order(|_, ()| {
        chunks += 1;
        Ok(())
    });
    Batch::new().run(Input::bytes(input.as_bytes()), steps).unwrap();
    chunks
}

#[test]
fn exactly_the_answers_before_a_bad_case_in_a_later_chunk_are_printed() {
    const VALID_CASES: usize = 300_000;
    let before = WALLS.repeat(VALID_CASES);
    assert!(count_chunks(&before) >= 3);
    let input = format!("{before}1 3\n021\n{before}");
    let directory = Directory::new(&[("a.in", &input)]);
    let position = format!(":{}:2: case {}:", 3 * VALID_CASES + 2, VALID_CASES + 1);
    for run in [directory.run("solve a.in --stdout -j 4"), directory.pipe(&input, "solve - -j 4")] {
        assert!(run.exits_with(1, &position).stdout == WALLS_ANSWER.repeat(VALID_CASES));
    }
}

#[test]
fn the_error_for_a_bad_case_suggests_skip_bad() {
    let bad = "1 3\n021\n";
    let inputs = [
        (format!("{LAKE}{bad}"), true),
        (format!("{bad}{LAKE}"), true),
        (format!("2 x\n01\n10\n{LAKE}"), true),
        (format!("2 3\n010\n{LAKE}"), true),
        (bad.into(), true),
        (format!("3\n{LAKE}{LAKE}"), false),
    ];
    for (input, is_a_bad_case) in inputs {
        let directory = Directory::new(&[("my set/a.in", &input)]);
        for command in ["solve .", "solve . --stdout", "check"] {
            let stderr = directory.run(command).exits_with(1, "a.in:").stderr;
            let hint = "run: icebreak pick --skip-bad './my set/a.in'\n";
            assert_eq!(stderr.contains(hint), is_a_bad_case, "{stderr}");
        }
    }
    Directory::empty().pipe(format!("{LAKE}{bad}"), "solve").exits_with(1, "pick --skip-bad -\n");
}

#[test]
fn skip_bad_is_suggested_only_where_it_helps() {
    let too_long = format!("1 2\n{}\n", "0".repeat(5 << 20));
    let inputs = [
        ("1 2\n0?\n", true),
        ("<<<<<<< HEAD\n1 2\nLL\n", false),
        ("2 2\nLL\n<<<<<<< HEAD\n..\n", false),
        (&too_long, false),
    ];
    for (input, helps) in inputs {
        let run =
            Directory::new(&[("a.in", input)]).run("solve a.in").exits_with(1, "error: a.in:");
        assert_eq!(run.stderr.contains("pick --skip-bad"), helps, "{}", run.stderr);
    }
}
