//! `pick --skip-bad`, which reports each invalid case and continues after it.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::helpers::{Directory, LAKE, WALLS};

const BAD: &str = "1 2\nL?\n";

/// Returns the header and the rows of the case in a line of `pick --json`.
fn lines_of(case: &Value) -> Vec<String> {
    let mut lines = vec![format!("{} {}", case["rows"], case["columns"])];
    for row in case["grid"].as_array().unwrap() {
        lines.push(row.as_str().unwrap().into());
    }
    lines
}

/// Makes the case with these `lines` invalid. Successive values of `variant` cycle through the kinds of error.
fn damage(lines: &mut Vec<String>, variant: usize) {
    let row = 1 + variant % (lines.len() - 1);
    match variant % 8 {
        0 | 4 => lines[row].replace_range(..1, ["?", "7", " "][variant % 3]),
        1 | 5 => {
            lines[row].pop();
        }
        2 | 6 => {
            lines.remove(row);
        }
        3 => lines[0].insert(0, '1'),
        _ => lines[0] = lines[0].replace(' ', " by "),
    }
}

/// An input in which some cases are invalid.
#[derive(Default)]
struct DamagedInput {
    text: String,
    /// The JSON of each valid case.
    good: Vec<Value>,
    bad: Vec<BadCase>,
}

struct BadCase {
    number: usize,
    /// The lines at which the error may be reported.
    lines: RangeInclusive<usize>,
}

fn damaged_input() -> DamagedInput {
    let directory = Directory::empty();
    let lakes = directory.run("gen swan --size 1-14x1-14 --count 5000").stdout;
    let walls = directory.run("gen walls --size 1-14x1-14 --count 5000").stdout;
    let mut input = DamagedInput::default();
    let mut first_line = 1;
    for (number, case) in (1..).zip(directory.pipe(lakes + &walls, "pick --json").json()) {
        let mut lines = lines_of(&case);
        // The middle of the file stays valid, so that some chunks have no error.
        if number % 7 == 1 && !(3000..7000).contains(&number) {
            damage(&mut lines, input.bad.len());
            input.bad.push(BadCase { number, lines: first_line..=first_line + lines.len() });
        } else {
            input.good.push(case);
        }
        input.text += &(lines.join("\n") + "\n");
        first_line += lines.len();
    }
    input
}

#[test]
fn every_error_is_listed_and_every_good_case_kept_from_a_file_and_a_pipe() {
    let DamagedInput { text, good, bad } = damaged_input();
    let directory = Directory::new(&[("a.in", &text)]);
    let note = format!("continued after {} errors", bad.len());
    for threads in [1, 2, 3, 16] {
        let arguments = format!("pick --skip-bad --json -j {threads}");
        let from_file = directory.run(&format!("{arguments} a.in")).exits_with(1, &note);
        let from_pipe = directory.pipe(&text, &arguments).exits_with(1, &note);
        assert!(from_pipe.json() == good, "-j {threads}");
        assert!(from_file.stdout.replace("\"a.in\"", "\"-\"") == from_pipe.stdout, "-j {threads}");
        assert!(from_file.stderr.replace("a.in", "<stdin>") == from_pipe.stderr, "-j {threads}");

        let errors: Vec<&str> =
            from_file.stderr.lines().filter_map(|line| line.strip_prefix("error: a.in:")).collect();
        assert_eq!(errors.len(), bad.len());
        for (error, case) in errors.iter().zip(&bad) {
            let line: usize = error.split(':').next().unwrap().parse().unwrap();
            assert!(case.lines.contains(&line), "{error}");
            assert!(error.contains(&format!(" case {}: ", case.number)), "{error}");
        }
    }
}

#[test]
fn the_output_file_is_written_unless_an_input_could_not_be_read_to_its_end() {
    let directory = Directory::new(&[("a.in", &format!("{LAKE}{BAD}{WALLS}")), ("b.in", BAD)]);
    let run =
        directory.run("pick a.in b.in --skip-bad -o good.txt").exits_with(1, "a.in:4:2: case 2");
    run.exits_with(1, "b.in:2:2: case 1")
        .exits_with(1, "continued after 2 errors, and kept 2 cases");
    assert_eq!(directory.read("good.txt"), format!("{LAKE}{WALLS}"));
    assert_eq!(directory.run("pick good.txt --skip-bad").succeeds().stderr, "");

    directory.write("c.in.gz", LAKE);
    directory
        .run("pick a.in c.in.gz --skip-bad -o more.txt")
        .exits_with(1, "more.txt: not written");
    assert!(!directory.path("more.txt").exists());
}

#[test]
fn errors_after_the_last_case_that_is_wanted_do_not_count() {
    let directory = Directory::empty();
    // The first line is a wrong count of cases, which is an error only at the end of the input.
    let input = format!("9\n{LAKE}{BAD}{WALLS}{BAD}{LAKE}");
    let expected: [(&str, &[u64], usize); 5] = [
        ("", &[1, 3, 5], 3),
        ("--count 1", &[1], 0),
        ("--count 2", &[1, 3], 1),
        ("--case 3", &[3], 1),
        ("--case 2-4", &[3], 2),
    ];
    for (filters, numbers, errors) in expected {
        let run = directory.pipe(&input, &format!("pick --skip-bad --json {filters}"));
        assert_eq!(run.field("case"), numbers, "{filters}");
        let status = if errors > 0 { 1 } else { 0 };
        assert_eq!(run.exits(status).stderr.matches("error: ").count(), errors);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_does_not_hide_a_skipped_error() {
    let directory = Directory::new(&[("a.in", &format!("{BAD}{}", LAKE.repeat(100_000)))]);
    directory
        .shell(r#"{ "$0" pick --skip-bad a.in; echo "status $?" >&2; } | head -1"#)
        .exits_with(0, "status 1");
}
