//! Which differences in an answer file `check` reports, and which it ignores.

use serde_json::json;

use crate::helpers::{Directory, LAKE, Run, WALLS, project_path};

#[test]
fn every_wrong_and_missing_answer_is_reported_and_nothing_written() {
    let input = format!("{LAKE}{WALLS}{LAKE}");
    let files = [
        ("a.ans", "12\n0050\n041\n2\n"),
        ("a.in", &input),
        ("b.in", LAKE),
        ("c.ans", "2"),
        ("c.in", LAKE),
    ];
    let directory = Directory::new(&files);
    let run = directory
        .run("check --json")
        .exits_with(1, "a.ans: case 1, row 1, column 1: expected `2`, found `12`")
        .exits_with(1, "a.ans: case 2, row 2, column 4: expected `2`, found nothing")
        .exits_with(1, "b.ans is missing");
    assert_eq!(run.field("status"), ["wrong", "missing", "ok"]);
    let second = json!({"case": 2, "row": 2, "column": 4, "expected": "2", "found": null});
    assert_eq!(run.json()[0]["differences"][1], second);
    assert_eq!(run.json()[0]["wrong_cases"], 2);
    assert_eq!(directory.files(), files.map(|(name, _)| name));
}

#[test]
fn only_what_an_editor_does_not_show_is_ignored() {
    let right = ["\n0050 \t\r\r\n\n0412", "0050\r0412\r", "\u{feff}0050\n0412\n\x1a"];
    let wrong = ["", "0050\n", "00500412\n", " 0050\n0412\n", "0050\n0412\n0\n"];
    for (answers, status) in [(&right[..], 0), (&wrong[..], 1)] {
        for answer in answers {
            let directory = Directory::new(&[("a.in", WALLS), ("a.ans", answer)]);
            assert_eq!(directory.run("check").status, Some(status), "{answer:?}");
        }
    }
}

#[test]
fn the_digits_of_walls_may_be_separated_but_not_for_a_judge() {
    for answer in ["0 0 5 0\n0 4 1 2\n", "0,0,5,0,\r\n 0;\t4, 1\u{a0}2"] {
        let directory = Directory::new(&[("a.in", WALLS), ("a.ans", answer)]);
        directory.run("check").succeeds();
        directory.run("solve . --force").exits_with(0, "1 unchanged");
        directory.run("check --strict").exits_with(1, "a.ans:1:2: not in the canonical format");
    }
    #[cfg(target_os = "linux")]
    Directory::new(&[("a.in", "1 3\n010\n")])
        .run("judge walls -t 60 --tests a.in -- echo 0 3 0")
        .exits(1)
        .prints("WA");
    let wrong_rows = [
        ("0 4 7 2", "column 3: expected `1`, found `7`"),
        ("0 4 11 2", "column 3: expected `1`, found `11`"),
        ("0 4 12", "column 3: expected `1`, found `12`"),
        ("04 12", "column 3: expected `1`, found ` `"),
        ("0,4,1", "column 4: expected `2`, found nothing"),
        ("0,4,1,2,0", "column 5: expected nothing, found `0`"),
    ];
    for (row, message) in wrong_rows {
        let directory = Directory::new(&[("a.in", WALLS), ("a.ans", &format!("0 0 5 0\n{row}\n"))]);
        directory.run("check").exits_with(1, &format!("row 2, {message}"));
    }
}

#[test]
fn the_digits_of_a_day_may_not_be_separated() {
    let lake = format!("1 26\nL{}L\n", "X".repeat(24));
    let directory = Directory::new(&[("a.in", &lake), ("a.ans", "1 2\n")]);
    directory.run("check").exits_with(1, "expected `12`, found `1 2`");
}

#[test]
fn answers_in_an_output_directory_are_checked_there() {
    let directory = Directory::new(&[("set/x/a.in", LAKE), ("set/in/b.txt", WALLS)]);
    directory.run("solve set -o answers").succeeds();
    directory.run("check set -o answers --strict").exits_with(0, "2 ok");
    directory.write("answers/x/a.ans", "3\n");
    directory.run("check set -o answers").exits_with(1, "answers/x/a.ans: case 1");
    let run = directory.run("check set -o nowhere").exits_with(2, "nowhere: cannot read it");
    assert_eq!(run.stderr.lines().count(), 1);
}

#[test]
fn the_datasets_of_the_project_have_the_right_answers() {
    let directory = Directory::empty();
    let run = Run::of(directory.command("check --json").arg(project_path("datasets"))).succeeds();
    assert_eq!(run.field("status"), ["ok"; 9]);
}
