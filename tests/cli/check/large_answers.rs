//! Answer files for inputs of many chunks. icebreak compares such a file in bulk wherever its bytes are right.

use serde_json::{Value, json};

use crate::helpers::Directory;

/// This many cases of 50×50 cells fill about five chunks.
const CASES: usize = 2000;
const ROWS: usize = 50;

/// Returns a directory with the input `a.in`, and the lines of the right answer.
fn dataset() -> (Directory, Vec<String>) {
    let directory = Directory::empty();
    let arguments = format!("gen walls --family noise --size {ROWS}x50 --count {CASES} -o a.in");
    directory.run(&arguments).succeeds();
    let answers = directory.run("solve --stdout a.in").succeeds().stdout;
    (directory, answers.lines().map(String::from).collect())
}

/// Checks these `lines` as the answer file, and returns the JSON. Asserts that the JSON is the same for LF and
/// CRLF, and for one thread and four.
fn check(directory: &Directory, lines: &[String]) -> Value {
    let mut reports = Vec::new();
    for line_end in ["\n", "\r\n"] {
        directory.write("a.ans", lines.join(line_end) + line_end);
        for jobs in [1, 4] {
            reports.extend(directory.run(&format!("check a.in --json -j {jobs}")).json());
        }
    }
    assert!(reports.len() == 4 && reports.iter().all(|report| *report == reports[0]));
    reports.remove(0)
}

/// Returns the case, row and column of difference difference.
fn positions(report: &Value) -> Value {
    let differences = report["differences"].as_array().unwrap().iter();
    differences
        .map(|difference| json!([difference["case"], difference["row"], difference["column"]]))
        .collect()
}

/// Makes one digit wrong, and returns its position as JSON. Cases, rows and columns are counted from 1.
fn make_wrong(lines: &mut [String], [case, row, column]: [usize; 3]) -> Value {
    let line = &mut lines[(case - 1) * ROWS + row - 1];
    let digit = if &line[column - 1..column] == "7" { "8" } else { "7" };
    line.replace_range(column - 1..column, digit);
    json!([case, row, column])
}

#[test]
fn one_wrong_digit_is_found_in_any_chunk() {
    let (directory, right) = dataset();
    assert_eq!(check(&directory, &right)["status"], "ok");
    for position in [[1, 1, 1], [900, 20, 30], [CASES, ROWS, 50]] {
        let mut lines = right.clone();
        let position = make_wrong(&mut lines, position);
        assert_eq!(positions(&check(&directory, &lines)), json!([position]));
    }
}

#[test]
fn blank_lines_and_trailing_spaces_shift_the_bytes_and_hide_nothing() {
    let (directory, mut lines) = dataset();
    lines[3].push_str("  ");
    lines[700 * ROWS].insert(0, '\n');
    lines[1200 * ROWS - 1].push('\r');
    assert_eq!(check(&directory, &lines)["status"], "ok");
    let mut wrong = Vec::new();
    for position in [[2, 5, 5], [1100, 1, 1], [1900, 7, 9]] {
        wrong.push(make_wrong(&mut lines, position));
    }
    assert_eq!(positions(&check(&directory, &lines)), json!(wrong));
}

#[test]
fn a_line_too_few_or_too_many_is_found_where_it_is() {
    let (directory, right) = dataset();
    let last = right.len() - 1;
    assert_eq!(positions(&check(&directory, &right[..last])), json!([[CASES, ROWS, 1]]));
    let longer = [&right[..], &right[last..]].concat();
    assert_eq!(positions(&check(&directory, &longer)), json!([[CASES, ROWS + 1, 1]]));

    let without_a_case = [&right[..1500 * ROWS], &right[1501 * ROWS..]].concat();
    let report = check(&directory, &without_a_case);
    assert_eq!(report["wrong_cases"], 500);
    assert_eq!(report["differences"][0]["case"], 1501);
}

#[test]
fn solve_keeps_or_replaces_a_large_answer_with_one_wrong_digit() {
    let (directory, right) = dataset();
    let mut lines = right.clone();
    make_wrong(&mut lines, [1700, 2, 3]);
    directory.write("a.ans", lines.join("\n"));
    directory.run("solve a.in").exits_with(1, "case 1700, row 2, column 3");
    directory.run("solve a.in --force").exits_with(0, "1 replaced");
    assert!(directory.read("a.ans") == right.join("\n") + "\n");
}
