//! Answers in a *twin* directory, such as `out/` beside `in/`.

use crate::helpers::{Directory, LAKE};

#[test]
fn no_twin_is_created_outside_the_directory_that_was_passed() {
    let directory = Directory::new(&[("in/a.txt", LAKE)]);
    directory.run("solve in").succeeds();
    assert_eq!(directory.files(), ["in/a.ans", "in/a.txt"]);
}

#[test]
fn a_twin_is_found_by_the_real_name_of_the_directory_that_was_passed() {
    let directory = Directory::new(&[("in/easy/a.txt", LAKE), ("out/easy/a.txt", "3\n")]);
    for (current_directory, path) in [("in", "."), ("in/easy", ".."), ("in", "./easy")] {
        directory
            .run_in(current_directory, &format!("solve {path}"))
            .exits_with(1, "out/easy/a.txt: differs");
    }
    #[cfg(target_os = "linux")]
    directory.shell(r#"ln -s in data; "$0" solve data"#).exits_with(1, "out/easy/a.txt: differs");
    assert_eq!(directory.files().len(), 2);
}

#[test]
fn a_relative_path_pairs_alike_with_and_without_a_leading_dot() {
    let directory = Directory::new(&[("in/easy/a.txt", LAKE), ("out/easy/a.txt", "7\n")]);
    for path in ["easy", "./easy", "easy/a.txt"] {
        directory.run_in("in", &format!("solve {path}")).exits_with(1, "out/easy/a.txt: differs");
    }
    directory.run_in("out", "check easy/a.txt").exits_with(1, "expected `2`, found `7`");
}

#[test]
fn a_twin_is_not_looked_for_above_the_path_that_was_typed() {
    let directory = Directory::new(&[("input/p/data/a.in", LAKE), ("output/p/data/a.ans", "3\n")]);
    directory.run_in("input/p/data", "solve . --force").exits_with(0, ": 1 written");
    assert_eq!(
        [directory.read("input/p/data/a.ans"), directory.read("output/p/data/a.ans")],
        ["2\n", "3\n"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_symlink_to_its_own_twin_is_one_directory() {
    let directory = Directory::new(&[("out/x/a.in", LAKE)]);
    directory.shell("mkdir in; ln -s ../out/x in/x").succeeds();
    for path in [".", "in", "in/x", "in/x/a.in", "out"] {
        directory.run(&format!("solve {path}")).exits_with(0, "1 case in 1 file");
    }
    assert_eq!(directory.files(), ["out/x/a.ans", "out/x/a.in"]);
}
