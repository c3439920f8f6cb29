//! Judging a *class*: a directory or several files, which `judge` reports as a table with a row for each program.

use std::fs::{Permissions, set_permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use icebreak::{Puzzle, suite};
use serde_json::{Value, json};

use crate::helpers::contestant::CONTESTANT;
use crate::helpers::{Directory, LAKE};

fn write_script(directory: &Directory, name: &str, script: &str) {
    directory.write(name, format!("#!/bin/sh\n{script}\n"));
    set_permissions(directory.path(name), Permissions::from_mode(0o755)).unwrap();
}

/// Creates a directory with an executable named after each flaw. It runs a solution that has that bug.
fn contestants(flaws: &[&str]) -> Directory {
    let directory = Directory::empty();
    for flaw in flaws {
        write_script(&directory, flaw, &format!("exec '{}' {flaw}", CONTESTANT.display()));
    }
    directory
}

/// Returns the value of `key` for each of a program's `tests`.
fn values_of(tests: &Value, key: &str) -> Vec<Value> {
    tests.as_array().unwrap().iter().map(|test| test[key].clone()).collect()
}

#[test]
fn each_program_runs_the_whole_suite_and_each_test_has_a_verdict() {
    let directory = contestants(&["no-modulo"]);
    directory.write("bad.rs", "fn main() { nothing }");
    let run = directory.run("judge 16946 -t 60 --json no-modulo bad.rs").exits(1);
    assert_eq!(run.field("verdict"), ["WA", "CE"]);
    assert_eq!(run.field("language"), ["executable", "Rust"]);
    assert_eq!(run.field("cases"), [40, 0]);
    assert_eq!(run.field("total"), [40, 40]);
    assert_eq!(run.field("mistake")[0], "no-modulo");

    let [wrong, unbuilt] = run.field("tests").try_into().unwrap();
    let names: Vec<String> = suite(Puzzle::Walls, 1).into_iter().map(|test| test.name).collect();
    assert_eq!(values_of(&wrong, "name"), names);
    assert_eq!(wrong[16], json!({ "name": "secret/017-sum-of-nine", "verdict": "AC" }));
    assert_eq!(wrong[17], json!({ "name": "secret/018-sum-of-ten", "verdict": "WA" }));
    let passed = values_of(&wrong, "verdict").iter().filter(|&verdict| verdict == "AC").count();
    assert_eq!(run.field("passed")[0], passed);
    assert_eq!(values_of(&unbuilt, "verdict"), vec![Value::Null; 40]);
}

#[test]
fn a_program_that_passes_the_suite_must_pass_the_random_cases_too() {
    contestants(&["wrong-on-3x4", "silent"])
        .run("judge swan -t 60 wrong-on-3x4 silent")
        .exits(1)
        .prints("\nwrong-on-3x4  executable  WA         33/33")
        .prints("MB  random case ")
        .prints("It passes every test, but not the random cases.");
}

#[test]
fn the_number_of_random_cases_changes_no_total() {
    let run = contestants(&["wrong-on-3x4", "silent"])
        .run("judge swan -t 60 --count 7 --json wrong-on-3x4 silent")
        .exits(1);
    assert_eq!(run.field("total"), [33, 33]);
    assert_eq!(run.field("cases"), [33, 33]);
}

#[test]
fn a_directory_stands_for_its_sources_and_every_other_file_is_named() {
    let right = "fn main() { print!(\"2\") }";
    let directory = Directory::new(&[
        ("a.in", LAKE),
        ("class/10.rs", right),
        ("class/2 정답.rs", right),
        ("class/kim.swift", ""),
        ("class/late/Main.txt", ""),
    ]);
    let run = directory
        .run("judge swan -t 60 --tests a.in --json class")
        .exits_with(0, "class/kim.swift: not judged")
        .exits_with(0, "class/late/Main.txt: not judged");
    assert_eq!(run.field("file"), ["class/2 정답.rs", "class/10.rs"]);
    assert_eq!(directory.files().len(), 5);
}

#[test]
fn a_table_has_a_row_for_each_file_that_can_be_judged() {
    let directory = Directory::new(&[("a.in", &LAKE.repeat(20))]);
    write_script(&directory, "정답", "echo 2");
    write_script(&directory, "wrong", "echo 3");
    directory
        .run("judge swan -t 60 --tests a.in wrong gone.c 정답")
        .exits_with(2, "gone.c")
        .prints("File    Language    Verdict   Passed")
        .prints("\nwrong   executable  WA          0/20")
        .prints("\n정답    executable  AC         20/20");
}

#[test]
fn a_broken_symlink_in_a_directory_stops_no_other_file() {
    let directory =
        Directory::new(&[("a.in", LAKE), ("class/b.rs", "fn main() { print!(\"2\") }")]);
    symlink("gone.c", directory.path("class/a.c")).unwrap();
    let run = directory.run("judge swan -t 60 --tests a.in --json class");
    assert_eq!(run.exits_with(2, "class/a.c: cannot read it").field("verdict"), ["AC"]);
}

#[test]
fn a_directory_with_one_file_is_a_class() {
    let directory = Directory::new(&[("class/a.rs", "fn main() { nothing }")]);
    let [report] = directory.run("judge swan --json class").exits(1).json().try_into().unwrap();
    assert_eq!(report["total"], 33);
    assert_eq!(report["tests"].as_array().unwrap().len(), 33);
    directory.run("judge swan class --save x.in").exits_with(2, "a single program");
}
