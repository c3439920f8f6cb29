//! `judge --audit`, which lists the mistakes that a set of tests would miss.

use std::path::Path;

use icebreak::{Puzzle, suite};
use serde_json::Value;

use crate::helpers::{Directory, LAKE, Run, WALLS};

/// Audits the tests in `set`. The `PATH` is useless, to show that an audit needs no compiler.
fn audit(directory: &Directory, puzzle: Puzzle, flags: &str) -> Run {
    let mut command = directory.command(&format!("judge {puzzle} --audit --tests set {flags}"));
    Run::of(command.env("PATH", "/nowhere"))
}

/// Returns the line of JSON about this `mistake`.
fn finding(run: &Run, mistake: &str) -> Value {
    run.json().into_iter().find(|finding| finding["mistake"] == mistake).unwrap()
}

#[test]
fn adding_the_suggested_tests_fixes_a_weak_set() {
    for (puzzle, weak) in [(Puzzle::Swan, "1 3\nLXL\n"), (Puzzle::Walls, "1 1\n0\n")] {
        let directory = Directory::new(&[("set/weak.in", weak)]);
        let run =
            audit(&directory, puzzle, "--json --seed 5").exits_with(1, "--seed 5 --suite DIR");
        let to_add = run.field("test_to_add");
        for test in suite(puzzle, 5) {
            if !to_add.contains(&test.name.as_str().into()) {
                continue;
            }
            assert_ne!(icebreak::solve(&test.case), icebreak::Answer::Day(0));
            directory.write(&format!("set/{}.in", test.name), test.case.to_string());
        }
        assert!(!audit(&directory, puzzle, "").succeeds().stdout.contains("MISSED"));
    }
}

#[test]
fn the_first_test_that_catches_a_mistake_is_named() {
    // In these grids, the wall joins 257 and 256 cells. Only the first has a region too large for a byte.
    let wrapping = format!("1 257\n1{}\n", "0".repeat(256));
    let just_fitting = format!("1 256\n1{}\n", "0".repeat(255));
    let directory = Directory::new(&[
        ("set/2.in", &format!("{WALLS}{just_fitting}{LAKE}")),
        ("set/10.in", &wrapping),
    ]);
    let run = audit(&directory, Puzzle::Walls, "--json").exits(1);
    let caught_by = |mistake| finding(&run, mistake)["caught_by"].clone();
    let case = |number, file| format!("case {number} of {}", Path::new("set").join(file).display());
    assert_eq!(caught_by("wall-left-out"), case(1, "2.in"));
    assert_eq!(caught_by("no-modulo"), case(2, "2.in"));
    assert_eq!(caught_by("size-in-a-byte"), case(1, "10.in"));
    assert_eq!(caught_by("region-counted-per-side"), case(1, "2.in"));
    for missed in ["cell-counted-twice", "size-in-two-bytes", "tall-grid", "deep-recursion"] {
        assert_eq!(caught_by(missed), Value::Null, "{missed}");
    }
    assert_eq!(
        finding(&run, "size-in-two-bytes")["test_to_add"],
        "secret/030-region-past-two-bytes"
    );
}

#[test]
fn an_audit_needs_tests_and_takes_no_program() {
    let directory = Directory::new(&[("a.in", LAKE), ("b.in", "1 2\nL\n")]);
    directory.run("judge swan --audit").exits_with(2, "--tests <DIR>");
    directory.run("judge swan --audit --tests a.in a.cpp").exits_with(2, "cannot be used with");
    directory.run("judge walls --audit --tests a.in").exits_with(2, "no cases of the walls puzzle");
    directory.run("judge swan --audit --tests b.in").exits_with(1, "b.in:2:2");
}
