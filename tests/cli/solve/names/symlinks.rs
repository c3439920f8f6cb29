//! Inputs, answer files and directories that are reached through symlinks.

use std::os::unix::fs::symlink;

use crate::helpers::{Directory, LAKE};

#[cfg(target_os = "linux")]
#[test]
fn symlinks_to_another_pair_count_as_that_pair_and_stay_symlinks() {
    let directory = Directory::new(&[("g1/1.in", LAKE), ("g0/.keep", "")]);
    directory.shell("ln -s ../g1/1.in ../g1/1.ans g0").succeeds();
    assert_eq!(directory.run("solve . --json").succeeds().field("answer"), ["./g1/1.ans"]);
    directory.write("g1/1.ans", "3\n");
    directory.run("solve . --force").exits_with(0, ": 1 replaced\n");
    assert!(directory.path("g0/1.ans").is_symlink());
    assert_eq!(directory.read("g0/1.ans"), "2\n");

    // These symlinks lead to files that are not a pair of the run, so their targets are not written.
    let directory = Directory::new(&[(".store/x", LAKE), (".store/y", "3\n")]);
    directory.shell("ln -s .store/x a.in; ln -s .store/y a.ans").succeeds();
    directory.run("solve . --force").exits_with(0, "1 replaced");
    assert_eq!([directory.read("a.ans"), directory.read(".store/y")], ["2\n", "3\n"]);
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_is_written_through_a_symlink_to_a_file_outside_the_run() {
    for path in ["copy", "copy/1.in"] {
        let directory = Directory::new(&[("original/1.in", LAKE), ("original/1.ans", "3\n")]);
        directory.shell(r#"cp -rs "$PWD/original" copy"#).succeeds();
        directory.run(&format!("solve {path} --force")).exits_with(0, ": 1 replaced\n");
        assert_eq!(
            [directory.read("copy/1.ans"), directory.read("original/1.ans")],
            ["2\n", "3\n"]
        );
    }
}

#[test]
fn a_loop_of_symlinks_does_not_stop_the_search() {
    let directory = Directory::new(&[("x/a.in", LAKE)]);
    symlink("..", directory.path("x/up")).unwrap();
    directory.run("solve .").exits_with(0, "1 case in 1 file");
    symlink("self", directory.path("self")).unwrap();
    directory
        .run("solve .")
        .exits_with(2, "self: cannot read it")
        .exits_with(2, "1 case in 2 files");
}

#[test]
fn a_directory_that_many_symlinks_lead_to_is_searched_once() {
    let directory = Directory::new(&[("14/a.in", LAKE)]);
    // Each level has two symlinks to the next, so 2^14 paths lead to the input.
    for level in 0..14 {
        directory.write(&format!("{level}/.keep"), "");
        for name in ["left", "right"] {
            symlink(format!("../{}", level + 1), directory.path(&format!("{level}/{name}")))
                .unwrap();
        }
    }
    for paths in ["0", ".", "13/left 13/right"] {
        assert_eq!(directory.run(&format!("solve --stdout {paths}")).succeeds().stdout, "2\n");
    }
    assert_eq!(directory.run("solve . --json").field("input"), ["./14/a.in"]);
}
