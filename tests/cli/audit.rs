//! `icebreak judge --audit`

use icebreak::{Puzzle, suite};
use serde_json::Value;

use crate::folder::{Folder, LAKE, Ran, WALLS};

/// Audits with no tool on the path.
fn audit(folder: &Folder, puzzle: Puzzle, flags: &str) -> Ran {
    let mut command = folder.command(&format!("judge {puzzle} --audit --tests set {flags}"));
    Ran::of(command.env("PATH", "/nowhere"), b"")
}

fn finding(ran: &Ran, mistake: &str) -> Value {
    ran.json().into_iter().find(|finding| finding["mistake"] == mistake).unwrap()
}

#[test]
fn the_suggested_tests_of_the_suite_mend_a_weak_set() {
    for (puzzle, weak) in [(Puzzle::Swan, "1 3\nLXL\n"), (Puzzle::Walls, "1 1\n0\n")] {
        let folder = Folder::new(&[("set/weak.in", weak)]);
        let ran = audit(&folder, puzzle, "--json --seed 5").ends(1, "--seed 5 --suite DIR");
        let to_add = ran.field("test_to_add");
        for test in
            suite(puzzle, 5).iter().filter(|test| to_add.contains(&test.name.as_str().into()))
        {
            assert_ne!(icebreak::solve(&test.case), icebreak::Answer::Day(0));
            folder.write(&format!("set/{}.in", test.name), test.case.to_string());
        }
        assert!(!audit(&folder, puzzle, "").succeeds().stdout.contains("MISSED"));
    }
}

#[test]
fn the_first_test_that_catches_a_mistake_is_named() {
    let wrapping = format!("1 257\n1{}\n", "0".repeat(256));
    let just_fitting = format!("1 256\n1{}\n", "0".repeat(255));
    let folder = Folder::new(&[
        ("set/2.in", &format!("{WALLS}{just_fitting}{LAKE}")),
        ("set/10.in", &wrapping),
    ]);
    let ran = audit(&folder, Puzzle::Walls, "--json").ends(1, "");
    let caught_by = |mistake| finding(&ran, mistake)["caught_by"].clone();
    let case = |number, file| {
        format!("case {number} of {}", std::path::Path::new("set").join(file).display())
    };
    assert_eq!(caught_by("wall-left-out"), case(1, "2.in"));
    assert_eq!(caught_by("no-modulo"), case(2, "2.in"));
    assert_eq!(caught_by("size-in-a-byte"), case(1, "10.in"));
    assert_eq!(caught_by("region-counted-per-side"), case(1, "2.in"));
    for missed in ["cell-counted-twice", "size-in-two-bytes", "tall-grid", "deep-recursion"] {
        assert_eq!(caught_by(missed), Value::Null, "{missed}");
    }
    assert_eq!(
        finding(&ran, "size-in-two-bytes")["test_to_add"],
        "secret/030-region-past-two-bytes"
    );
}

#[test]
fn an_audit_needs_tests_and_takes_no_program() {
    let folder = Folder::new(&[("a.in", LAKE), ("b.in", "1 2\nL\n")]);
    folder.run("judge swan --audit").ends(2, "--tests <DIR>");
    folder.run("judge swan --audit --tests a.in a.cpp").ends(2, "cannot be used with");
    folder.run("judge walls --audit --tests a.in").ends(2, "no cases of the walls puzzle");
    folder.run("judge swan --audit --tests b.in").ends(1, "b.in:2:2");
}
