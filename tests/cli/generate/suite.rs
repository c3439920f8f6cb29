//! `gen --suite`, which writes a set of tests with their answers.

use icebreak::{Puzzle, suite};

use crate::helpers::Directory;

#[test]
fn a_suite_passes_the_strict_check_and_overwrites_nothing() {
    for (puzzle, count) in [("swan", 43), ("walls", 40)] {
        let directory = Directory::empty();
        directory.run(&format!("gen {puzzle} --suite set")).succeeds();
        directory.run("check --strict set/sample").exits_with(0, ": 2 ok");
        directory.run("check --strict set/secret").exits_with(0, &format!(": {} ok", count - 2));

        let texts =
            || directory.files().iter().map(|name| directory.read(name)).collect::<Vec<_>>();
        let before = texts();
        directory
            .run(&format!("gen {puzzle} --suite set --seed 2"))
            .exits_with(1, "not overwritten");
        assert!(texts() == before);
    }
}

#[test]
fn a_suite_takes_another_extension_and_notes_the_files_left_from_before() {
    let directory = Directory::empty();
    assert!(!directory.run("gen walls --suite set --ext out").succeeds().stderr.contains("note"));
    let names = ["set/sample/001-small-grid.in", "set/sample/001-small-grid.out"];
    assert_eq!(directory.files()[..2], names);
    let tests = suite(Puzzle::Walls, 1).len();
    directory.run("check --strict set").exits_with(0, &format!(": {tests} ok"));
    directory.run("gen walls --suite set").exits_with(0, &format!("left {tests} other files"));
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    let refusals = [
        ("--ext out", "--suite <DIR>"),
        ("--ext out --count 3", "cannot be used with"),
        ("--suite set --ext in", "the extension of inputs"),
        ("--package problem --ext out", "cannot be used with"),
        ("--package problem --suite set", "cannot be used with"),
        ("--package problem --size 3x3", "cannot be used with"),
    ];
    let directory = Directory::empty();
    for (arguments, message) in refusals {
        directory.run(&format!("gen swan {arguments}")).exits_with(2, message);
    }
    assert!(directory.files().is_empty());
}
