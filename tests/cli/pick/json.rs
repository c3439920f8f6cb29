//! `pick --json`, which prints each case with its answer.

use icebreak::{Answer, Puzzle, Recipe};
use serde_json::json;

use crate::helpers::{Directory, LAKE, WALLS, lake_with_answer};

#[test]
fn json_has_one_type_for_each_key() {
    let directory = Directory::new(&[("a.in", &lake_with_answer(12)), ("b\"c.in", WALLS)]);
    let lake = json!({
        "file": "./a.in", "case": 1, "puzzle": "swan", "rows": 1, "columns": 26,
        "grid": ["LXXXXXXXXXXXXXXXXXXXXXXXXL"], "answer": "12",
    });
    let walls = json!({
        "file": "./b\"c.in", "case": 1, "puzzle": "walls", "rows": 2, "columns": 4,
        "grid": ["0010", "0111"], "answer": "0050\n0412",
    });
    for filters in ["", "--per-day 1"] {
        let lines = directory.run(&format!("pick . --json {filters}")).succeeds().json();
        assert_eq!(lines, [lake.clone(), walls.clone()]);
    }
}

/// Asserts that `pick --json` prints the same bytes for `text` as `serde_json` does. `is_kept` must accept the
/// answers of exactly the cases that pass the `filters`.
fn assert_same_as_serde(text: &str, filters: &str, is_kept: impl Fn(&Answer) -> bool) {
    let mut expected = Vec::new();
    for (number, case) in (1..).zip(icebreak::parse(text.as_bytes()).flatten()) {
        let answer = icebreak::solve(&case);
        if !is_kept(&answer) {
            continue;
        }
        let grid: Vec<_> = case.each_row().map(String::from_utf8_lossy).collect();
        let puzzle = match case.puzzle() {
            Puzzle::Swan => "swan",
            Puzzle::Walls => "walls",
        };
        let line = json!({
            "file": "./a \"b\".in", "case": number, "puzzle": puzzle, "rows": case.rows(),
            "columns": case.columns(), "grid": grid, "answer": answer.to_string().trim_end(),
        });
        expected.push(line.to_string());
    }
    assert!(expected.len() > 100);

    let directory = Directory::new(&[("a \"b\".in", text)]);
    let printed = directory.run(&format!("pick . --json {filters}")).succeeds().stdout;
    assert_eq!(printed.lines().count(), expected.len());
    for (line, expected_line) in printed.lines().zip(expected) {
        assert_eq!(line, expected_line);
    }
}

#[test]
fn json_holds_every_row_and_answer_whatever_their_width() {
    for puzzle in ["swan", "walls"] {
        let text =
            Directory::empty().run(&format!("gen {puzzle} --size 1-3x2-70 --count 500")).stdout;
        assert_same_as_serde(&text, "", |_| true);
    }
}

/// Consecutive cases of one size are formatted together. Here the case numbers grow to five digits, the days have
/// one or two digits, and the puzzle changes while the size stays the same.
#[test]
fn json_is_right_in_runs_of_cases_of_one_size() {
    let mut sizes = vec![(3, 2), (1, 2), (1, 60)];
    sizes.extend((2..=20).chain([33, 40, 100]).map(|rows| (rows, 1)));
    sizes.extend((1..=34).chain([64, 65, 256, 257]).map(|columns| (2, columns)));
    let mut text = String::new();
    for (rows, columns) in sizes {
        for puzzle in [Puzzle::Swan, Puzzle::Walls] {
            let recipe = Recipe::new(puzzle, 1).with_sizes(rows..=rows, columns..=columns).unwrap();
            text.extend((0..110).map(|index| recipe.case(index).to_string()));
        }
    }
    assert_same_as_serde(&text, "", |_| true);
    // The parser copies a lake that is in lower case, and the copy has no line ends between its rows.
    assert_same_as_serde(&text.to_lowercase(), "", |_| true);
    let is_after_day_0 = |answer: &Answer| matches!(answer, Answer::Day(1..));
    assert_same_as_serde(&text.replace('\n', "\r\n"), "--day 1-", is_after_day_0);
}

#[test]
fn json_is_refused_as_an_input_and_plain_text_is_not_written_under_a_json_name() {
    let directory = Directory::new(&[("a.in", LAKE)]);
    // The JSON of this case is longer than the limit for a line.
    directory.run("gen walls --size 1500x1500 -o large.in").succeeds();
    for writer in ["pick a.in --json", "show a.in --json", "pick large.in --json"] {
        directory.write("b.jsonl", directory.run(writer).succeeds().stdout);
        for reader in ["pick", "pick --skip-bad", "show", "solve --stdout"] {
            directory
                .run(&format!("{reader} b.jsonl"))
                .exits_with(1, "this is JSON, but an input is plain text");
        }
    }
    // Before a case, such a line is a title.
    directory
        .pipe(format!("{{\"name\": \"a\"}}\n{LAKE}"), "solve")
        .exits_with(0, "skipped a title line");

    for name in ["c.jsonl", "c.json", "c.jsonl.gz"] {
        directory.run(&format!("pick a.in -o {name}")).exits_with(2, "pass --json");
        directory.run(&format!("gen swan -o {name}")).exits_with(2, "pick --json");
        assert!(!directory.path(name).exists());
    }
}
