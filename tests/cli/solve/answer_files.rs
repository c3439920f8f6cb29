//! The answer files that `solve` writes, and how it reports them.

use serde_json::json;

use crate::helpers::{Directory, LAKE, WALLS, WALLS_ANSWER};

#[test]
fn answers_go_beside_the_inputs_with_a_summary() {
    let directory = Directory::new(&[("a.in", LAKE), ("deep/er/b.in", &format!("{WALLS}{LAKE}"))]);
    let run = directory.run("solve .").exits_with(0, "Solved 3 cases in 2 files");
    assert_eq!(run.stdout, "");
    assert_eq!(run.stderr.lines().count(), 1);
    assert!(!run.stderr.contains('\x1b'));
    assert_eq!(directory.read("a.ans"), "2\n");
    assert_eq!(directory.read("deep/er/b.ans"), format!("{WALLS_ANSWER}2\n"));
    assert_eq!(directory.run("solve . -q").succeeds().stderr, "");
}

#[test]
fn an_output_directory_mirrors_the_paths() {
    let directory = Directory::new(&[("set/x/a.in", LAKE), ("else/b.in", LAKE)]);
    directory.run("solve set else/b.in -o answers").succeeds();
    assert_eq!(directory.files(), ["answers/b.ans", "answers/x/a.ans", "else/b.in", "set/x/a.in"]);
}

#[test]
fn solving_one_file_names_its_answer_file() {
    let directory = Directory::new(&[("1.in", LAKE), ("1.out", "2\n"), ("2.in", LAKE)]);
    directory.run("solve 2.in").exits_with(0, "Wrote 2.out\n");
    for flags in ["", "--update", "--update"] {
        directory.run(&format!("solve 2.in {flags}")).exits_with(0, "2.out is already right\n");
    }
    assert_eq!(directory.run("solve 2.in -q").succeeds().stderr, "");
    assert!(!directory.run("solve .").succeeds().stderr.contains(".out"));
}

#[test]
fn a_frame_separates_the_answers() {
    let input = format!("{LAKE}{WALLS}");
    let frames = [("blank", "2\n\n0050\n0412\n"), ("case", "Case #1: 2\nCase #2:\n0050\n0412\n")];
    for (frame, expected) in frames {
        let directory = Directory::new(&[("a.in", &input)]);
        assert_eq!(directory.pipe(&input, &format!("solve --frame {frame}")).stdout, expected);
        directory.run(&format!("solve . --frame {frame}")).succeeds();
        assert_eq!(directory.read("a.ans"), expected);
        directory.run(&format!("check --frame {frame}")).succeeds();
        // Without the flag, `check` ignores blank lines, but not `Case #` labels.
        directory.run("check").exits(if frame == "case" { 1 } else { 0 });
    }
}

#[test]
fn json_has_one_line_for_each_file() {
    let directory = Directory::new(&[("a.in", &format!("Lake\n{LAKE}----\n"))]);
    let line = json!({
        "input": "a.in", "answer": "a.ans", "status": "written", "kind": "answer",
        "cases": 1, "skipped_lines": 2,
    });
    assert_eq!(directory.run("solve a.in --json").succeeds().json(), [line]);
}

#[test]
fn a_dry_run_lists_the_plan() {
    let directory =
        Directory::new(&[("1.in", "damaged"), ("1.ans", ""), ("2.in", LAKE), ("notes.md", "")]);
    let plan =
        "present     ./1.in -> ./1.ans\nmissing     ./2.in -> ./2.ans\npassed-over ./notes.md\n";
    assert_eq!(directory.run("solve . --dry-run --update --force").succeeds().stdout, plan);
    directory.run("solve . --dry-run --update -o new").succeeds();
    assert_eq!(directory.files().len(), 4);
    assert!(!directory.path("new").exists());
    directory.write("2.txt", LAKE);
    directory
        .run("solve . --dry-run")
        .exits_with(2, "2.ans is also the answer file of")
        .prints("failed      ./2.in");
}
