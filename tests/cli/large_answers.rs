//! Answer files of many chunks, which are compared with ours in bulk where the bytes agree.

use serde_json::{Value, json};

use crate::folder::Folder;

/// With 50 rows each, they fill about five chunks.
const CASES: usize = 2000;
const ROWS: usize = 50;

/// A folder with `a.in`, and the lines of its answer.
fn dataset() -> (Folder, Vec<String>) {
    let folder = Folder::new(&[]);
    let arguments = format!("gen walls --family noise --size {ROWS}x50 --count {CASES} -o a.in");
    folder.run(&arguments).succeeds();
    let answers = folder.run("solve --stdout a.in").succeeds().stdout;
    (folder, answers.lines().map(String::from).collect())
}

/// The line of JSON for these `lines` as the answer, which no line end or thread count changes.
fn check(folder: &Folder, lines: &[String]) -> Value {
    let mut reports = Vec::new();
    for line_end in ["\n", "\r\n"] {
        folder.write("a.ans", lines.join(line_end) + line_end);
        for jobs in [1, 4] {
            reports.extend(folder.run(&format!("check a.in --json -j {jobs}")).json());
        }
    }
    assert!(reports.len() == 4 && reports.iter().all(|report| *report == reports[0]));
    reports.remove(0)
}

/// The case, row and column of each difference.
fn places(report: &Value) -> Value {
    let differences = report["differences"].as_array().unwrap().iter();
    differences.map(|each| json!([each["case"], each["row"], each["column"]])).collect()
}

/// Makes one digit wrong, and returns its place. All count from 1.
fn spoil(lines: &mut [String], [case, row, column]: [usize; 3]) -> Value {
    let line = &mut lines[(case - 1) * ROWS + row - 1];
    let digit = if &line[column - 1..column] == "7" { "8" } else { "7" };
    line.replace_range(column - 1..column, digit);
    json!([case, row, column])
}

#[test]
fn one_wrong_digit_is_found_in_any_chunk() {
    let (folder, right) = dataset();
    assert_eq!(check(&folder, &right)["status"], "ok");
    for place in [[1, 1, 1], [900, 20, 30], [CASES, ROWS, 50]] {
        let mut lines = right.clone();
        let place = spoil(&mut lines, place);
        assert_eq!(places(&check(&folder, &lines)), json!([place]));
    }
}

#[test]
fn blank_lines_and_trailing_spaces_shift_the_bytes_and_hide_nothing() {
    let (folder, mut lines) = dataset();
    lines[3].push_str("  ");
    lines[700 * ROWS].insert(0, '\n');
    lines[1200 * ROWS - 1].push('\r');
    assert_eq!(check(&folder, &lines)["status"], "ok");
    let wrong = [[2, 5, 5], [1100, 1, 1], [1900, 7, 9]].map(|place| spoil(&mut lines, place));
    assert_eq!(places(&check(&folder, &lines)), json!(wrong));
}

#[test]
fn a_line_too_few_or_too_many_is_found_where_it_is() {
    let (folder, right) = dataset();
    let last = right.len() - 1;
    assert_eq!(places(&check(&folder, &right[..last])), json!([[CASES, ROWS, 1]]));
    let longer = [&right[..], &right[last..]].concat();
    assert_eq!(places(&check(&folder, &longer)), json!([[CASES, ROWS + 1, 1]]));

    let without_a_case = [&right[..1500 * ROWS], &right[1501 * ROWS..]].concat();
    let report = check(&folder, &without_a_case);
    assert_eq!((&report["wrong_cases"], &places(&report)[0][0]), (&json!(500), &json!(1501)));
}

#[test]
fn solve_keeps_or_replaces_a_large_answer_with_one_wrong_digit() {
    let (folder, right) = dataset();
    let mut lines = right.clone();
    spoil(&mut lines, [1700, 2, 3]);
    folder.write("a.ans", lines.join("\n"));
    folder.run("solve a.in").ends(1, "case 1700, row 2, column 3");
    folder.run("solve a.in --force").ends(0, "1 replaced");
    assert!(folder.read("a.ans") == right.join("\n") + "\n");
}
