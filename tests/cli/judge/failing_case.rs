//! How `judge` shrinks, explains and saves a failing case, and names a known mistake.
//!
//! The judged program is the contestant, a solution that takes the name of a *flaw* and then has that bug.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::helpers::contestant::judge_contestant;
use crate::helpers::{Directory, LAKE, WALLS};

/// Judges the contestant on the built-in cases, asserts that it fails with `verdict`, and returns the JSON.
#[track_caller]
fn failure_report(puzzle: &str, flaw: &str, verdict: &str) -> Value {
    let arguments = format!("{puzzle} -t 60 --count 60 --json");
    let run = judge_contestant(&Directory::empty(), &arguments, flaw).exits(1);
    let [report] = run.json().try_into().unwrap();
    assert_eq!(report["verdict"], verdict, "{report}");
    report
}

/// `judge` stops shrinking after this long, which a slow machine can reach before the case is at its smallest.
const SHRINKING_TIME: Duration = Duration::from_secs(4);

/// Takes the failing `case` from a run that began at `started`, and returns it as a fast machine would leave it.
///
/// If the run was too short to reach [`SHRINKING_TIME`], the case is returned as it is. Otherwise the case is
/// judged again, until shrinking ends in time or makes no progress.
fn finish_shrinking(puzzle: &str, flaw: &str, case: &str, mut started: Instant) -> String {
    let mut case = case.to_owned();
    while started.elapsed() >= SHRINKING_TIME {
        started = Instant::now();
        let directory = Directory::new(&[("a.in", &case)]);
        let arguments = format!("{puzzle} -t 60 --tests a.in --save smaller.in");
        judge_contestant(&directory, &arguments, flaw).exits(1);
        let smaller = directory.read("smaller.in");
        if smaller == case {
            break;
        }
        case = smaller;
    }
    case
}

fn count_cells(case: &str) -> usize {
    case.lines().skip(1).map(str::len).sum()
}

#[test]
fn each_known_mistake_is_named_and_shrunk_to_a_handful_of_cells() {
    let mistakes = [
        ("swan", "swan-does-not-melt", 5),
        ("swan", "diagonal-moves", 4),
        ("swan", "off-by-one", 4),
        ("swan", "melted-in-place", 5),
        ("walls", "cell-counted-twice", 9),
        ("walls", "region-counted-per-side", 4),
        ("walls", "wall-left-out", 1),
        ("walls", "no-modulo", 10),
    ];
    for (puzzle, mistake, max_cells) in mistakes {
        let started = Instant::now();
        let report = failure_report(puzzle, mistake, "WA");
        assert_eq!(report["mistake"], mistake, "{report}");
        let case = finish_shrinking(puzzle, mistake, report["case"].as_str().unwrap(), started);
        assert!(count_cells(&case) <= max_cells, "{mistake}: {case}");
        assert_ne!(report["expected"], report["output"]);
        assert!(report["cases"].as_u64().unwrap() <= 30, "{report}");
    }
}

#[test]
fn diagonal_moves_are_named_in_the_usual_two_queue_solution_too() {
    let report = failure_report("swan", "two-queues-diagonal", "WA");
    assert_eq!(report["mistake"], "diagonal-moves", "{report}");
}

#[test]
fn one_case_is_too_few_to_name_a_mistake() {
    let run = Directory::new(&[("a.in", LAKE)]).run("judge swan -t 60 --tests a.in -- echo 3");
    assert!(!run.exits(1).prints("For the day: expected").stdout.contains("mistake"));
}

#[test]
fn the_report_marks_and_explains_the_wrong_cell() {
    let directory = Directory::empty();
    judge_contestant(&directory, "walls -t 60 --count 0 --save bad.in", "region-counted-per-side")
        .exits(1)
        .prints("Expected:\n    00\n    04\n     ^\n\nOutput:\n    00\n    07\n     ^\n")
        .prints("1 + 3 = 4, so 4")
        .prints(" judge walls -t 60 --count 0 --save bad.in -- ");
    assert_eq!(directory.read("bad.in"), "2 2\n00\n01\n");
}

#[test]
fn an_overflow_shrinks_to_its_threshold_and_is_saved_but_not_named() {
    let lake = format!("3 700\nL{0}\nX{0}\n{0}L\n", "X".repeat(699));
    let directory = Directory::new(&[("set/a.in", &lake), ("failing-swan-1.in", "mine")]);
    let started = Instant::now();
    let run = judge_contestant(&directory, "swan -t 60 --tests set", "day-in-a-byte")
        .prints("saved in failing-swan-2.in");
    assert!(!run.stdout.contains("mistake"));
    let case =
        finish_shrinking("swan", "day-in-a-byte", &directory.read("failing-swan-2.in"), started);
    assert_eq!(directory.pipe(case, "solve").stdout, "256\n");
    assert_eq!(directory.read("failing-swan-1.in"), "mine");
}

#[test]
fn a_crash_is_shrunk_and_shown_with_its_standard_error() {
    let started = Instant::now();
    let report = failure_report("walls", "crash", "RE");
    let case = finish_shrinking("walls", "crash", report["case"].as_str().unwrap(), started);
    assert!(count_cells(&case) <= 6, "{case}");
    assert!(report["mistake"].is_null(), "{report}");
    assert!(report["stderr"].as_str().unwrap().contains("no room for a third region"));
}

#[test]
fn a_program_that_prints_without_end_or_reads_nothing_is_wrong() {
    let directory = Directory::new(&[("small/a.in", LAKE)]);
    judge_contestant(&directory, "swan -t 60 --tests small", "flood")
        .exits(1)
        .prints("printed far more");

    directory.run("gen walls --size 1000x1000 -o large/a.in").succeeds();
    let started = Instant::now();
    let run = judge_contestant(&directory, "walls -t 60 --tests large --save small.in", "silent")
        .exits(1);
    let saved = directory.read("small.in");
    let size = saved.lines().next().unwrap().replace(' ', "x");
    run.prints(&format!("shrunk to {size}"));
    assert_eq!(count_cells(&finish_shrinking("walls", "silent", &saved, started)), 1);
}

#[test]
fn save_needs_force_to_overwrite_and_never_overwrites_what_the_run_reads() {
    let files = [("b.py", "print(3)"), ("mine.in", WALLS), ("set/a.in", LAKE)];
    let directory = Directory::new(&files);
    let refusals = [
        ("--save b.py b.py", "this run reads it"),
        ("--save set/a.in --tests set b.py", "this run reads it"),
        ("--save ./set/a.in -- touch ran set/a.in", "this run reads it"),
        ("--save set b.py", "a directory"),
    ];
    for (arguments, reason) in refusals {
        assert_eq!(
            directory.run(&format!("judge swan --force {arguments}")).exits_with(2, reason).stdout,
            ""
        );
    }
    let save = |flag| {
        directory.run(&format!("judge swan -t 60 --tests set --save mine.in {flag} -- true"))
    };
    assert!(
        !save("")
            .exits_with(1, "not overwritten (--force")
            .prints("WA")
            .stdout
            .contains("saved in")
    );
    for (name, text) in files {
        assert_eq!(directory.read(name), text);
    }
    assert_eq!(directory.files().len(), 3);
    save("--force").exits(1).prints("saved in mine.in");
    assert_eq!(directory.read("mine.in"), "1 3\nLXL\n");
    assert_eq!(save("").prints("saved in mine.in").stderr, "");
}
