//! `icebreak judge` on several files.

use std::fs::{Permissions, set_permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use icebreak::{Puzzle, suite};
use serde_json::{Value, json};

use crate::folder::{Folder, LAKE};
use crate::judge::CONTESTANT;

fn write_script(folder: &Folder, name: &str, script: &str) {
    folder.write(name, format!("#!/bin/sh\n{script}\n"));
    set_permissions(folder.path(name), Permissions::from_mode(0o755)).unwrap();
}

/// A folder with an executable for each flaw of the contestant, under the flaw's name.
fn contestants(flaws: &[&str]) -> Folder {
    let folder = Folder::new(&[]);
    for flaw in flaws {
        write_script(&folder, flaw, &format!("exec '{}' {flaw}", CONTESTANT.display()));
    }
    folder
}

#[test]
fn each_program_runs_the_whole_suite_and_each_test_has_a_verdict() {
    let folder = contestants(&["no-modulo"]);
    folder.write("bad.rs", "fn main() { nothing }");
    let ran = folder.run("judge 16946 -t 60 --json no-modulo bad.rs").ends(1, "");
    assert_eq!(ran.field("verdict"), ["WA", "CE"]);
    assert_eq!(ran.field("language"), ["executable", "Rust"]);
    assert_eq!([ran.field("cases"), ran.field("total")], [[40, 0], [40, 40]]);
    assert_eq!(ran.field("mistake")[0], "no-modulo");

    let [wrong, unbuilt] = ran.field("tests").try_into().unwrap();
    let each = |tests: &Value, key: &str| -> Vec<Value> {
        tests.as_array().unwrap().iter().map(|test| test[key].clone()).collect()
    };
    let names: Vec<String> = suite(Puzzle::Walls, 1).into_iter().map(|test| test.name).collect();
    assert_eq!(each(&wrong, "name"), names);
    assert_eq!(wrong[16], json!({ "name": "secret/017-sum-of-nine", "verdict": "AC" }));
    assert_eq!(wrong[17], json!({ "name": "secret/018-sum-of-ten", "verdict": "WA" }));
    let passed = each(&wrong, "verdict").iter().filter(|&verdict| verdict == "AC").count();
    assert_eq!(ran.field("passed")[0], passed);
    assert_eq!(each(&unbuilt, "verdict"), vec![Value::Null; 40]);
}

#[test]
fn a_program_that_passes_the_suite_must_pass_the_random_cases_too() {
    contestants(&["wrong-on-3x4", "silent"])
        .run("judge swan -t 60 wrong-on-3x4 silent")
        .ends(1, "")
        .prints("\nwrong-on-3x4  executable  WA         33/33")
        .prints("MB  random case ")
        .prints("It passes every test, but not the random cases.");
}

#[test]
fn the_number_of_random_cases_changes_no_total() {
    let ran = contestants(&["wrong-on-3x4", "silent"])
        .run("judge swan -t 60 --count 7 --json wrong-on-3x4 silent")
        .ends(1, "");
    assert_eq!([ran.field("total"), ran.field("cases")], [[33, 33]; 2]);
}

#[test]
fn a_folder_stands_for_its_sources_and_every_other_file_is_named() {
    let right = "fn main() { print!(\"2\") }";
    let folder = Folder::new(&[
        ("a.in", LAKE),
        ("class/10.rs", right),
        ("class/2 정답.rs", right),
        ("class/kim.swift", ""),
        ("class/late/Main.txt", ""),
    ]);
    let ran = folder
        .run("judge swan -t 60 --tests a.in --json class")
        .ends(0, "class/kim.swift: not judged")
        .ends(0, "class/late/Main.txt: not judged");
    assert_eq!(ran.field("file"), ["class/2 정답.rs", "class/10.rs"]);
    assert_eq!(folder.files().len(), 5);
}

#[test]
fn a_table_has_a_row_for_each_file_that_can_be_judged() {
    let folder = Folder::new(&[("a.in", &LAKE.repeat(20))]);
    write_script(&folder, "정답", "echo 2");
    write_script(&folder, "wrong", "echo 3");
    folder
        .run("judge swan -t 60 --tests a.in wrong gone.c 정답")
        .ends(2, "gone.c")
        .prints("File    Language    Verdict   Passed")
        .prints("\nwrong   executable  WA          0/20")
        .prints("\n정답    executable  AC         20/20");
}

#[test]
fn a_broken_link_in_a_folder_stops_no_other_file() {
    let folder = Folder::new(&[("a.in", LAKE), ("class/b.rs", "fn main() { print!(\"2\") }")]);
    symlink("gone.c", folder.path("class/a.c")).unwrap();
    let ran = folder.run("judge swan -t 60 --tests a.in --json class");
    assert_eq!(ran.ends(2, "class/a.c: cannot read it").field("verdict"), ["AC"]);
}

#[test]
fn a_folder_with_one_file_is_a_class() {
    let folder = Folder::new(&[("class/a.rs", "fn main() { nothing }")]);
    let [report] = folder.run("judge swan --json class").ends(1, "").json().try_into().unwrap();
    assert_eq!((&report["total"], report["tests"].as_array().unwrap().len()), (&json!(33), 33));
    folder.run("judge swan class --save x.in").ends(2, "a single program");
}

#[test]
fn no_other_user_can_enter_the_folder_of_a_build() {
    let source = r#"use std::os::unix::fs::MetadataExt;
        fn main() {
            let folder = std::env::current_exe().unwrap().with_file_name("");
            if folder.metadata().unwrap().mode() & 0o777 == 0o700 { print!("2") }
        }"#;
    let folder = Folder::new(&[("a.in", LAKE), ("a.rs", source)]);
    folder.shell(r#"umask 022; "$0" judge swan -t 60 --tests a.in a.rs"#).succeeds();
}
