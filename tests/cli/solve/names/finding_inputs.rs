//! Which files are inputs, when they are found in a directory and when they are named on the command line.

use crate::helpers::{Directory, LAKE};

#[test]
fn other_files_are_inputs_only_when_named() {
    let names = [
        ".a.in",
        ".git/a.in",
        "__MACOSX/a.in",
        "a.in~",
        "#a.in#",
        "a.in.bak",
        "z.ans",
        "b.dat",
        "a.i",
        "a.i18n",
        "plugin.1",
        "input.py",
    ];
    let directory = Directory::with_lakes(&names);
    directory.write("README.txt", "Sizes:\n3 4\nand so on\n");
    directory.run("solve .").exits_with(2, "no inputs found");
    directory.run("solve b.dat").succeeds();
    assert_eq!(directory.read("b.ans"), "2\n");
}

#[test]
fn an_answer_file_makes_even_a_damaged_file_an_input() {
    let directory = Directory::new(&[("sol_input3.txt", "LXXXL\n"), ("sol_output3.txt", "2\n")]);
    directory.run("check .").exits_with(1, "sol_input3.txt:1:1");
}

#[test]
fn an_answer_in_the_output_directory_makes_an_emptied_file_an_input() {
    let directory = Directory::with_lakes(&["set/lake.txt", "set/pond.txt"]);
    directory.run("solve set -o answers").succeeds();
    directory.write("set/lake.txt", "");
    directory.run("check set -o answers -q").exits_with(1, "lake.txt:1:1: no cases");
}

#[test]
fn a_damaged_file_that_is_numbered_like_the_inputs_fails_a_check() {
    for text in ["", "2 x\n"] {
        let directory = Directory::with_lakes(&["1.txt", "3.txt"]);
        directory.run("solve .").succeeds();
        directory.write("2.txt", text);
        directory.run("check -q").exits_with(1, "2.txt:1:");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_may_be_an_input_and_cannot_be_read_fails_a_check() {
    for name in ["lake.txt", "lake", "b.dat"] {
        let directory = Directory::new(&[("a.in", LAKE), ("a.ans", "2\n"), ("b.ans", "2\n")]);
        directory.shell(&format!("ln -s nowhere {name}")).succeeds();
        directory.run("check -q").exits_with(2, &format!("{name}: cannot read it"));
    }
}

#[test]
fn files_are_reported_once_each_in_natural_order() {
    let directory = Directory::with_lakes(&["s/10.in", "s/2.in", "s/1.in"]);
    let inputs = directory.run("solve s s/2.in --json").succeeds().field("input");
    assert_eq!(inputs, ["s/1.in", "s/2.in", "s/10.in"]);
}

#[test]
fn naming_every_file_of_a_directory_checks_each_pair_once() {
    let files = [("u/1.in", LAKE), ("u/1.ans", "3\n"), ("u/2.in", LAKE), ("u/2.ans", "2\n")];
    let directory = Directory::new(&files);
    let run = directory
        .run("check u/1.ans u/1.in u/2.ans u/2.in --json")
        .exits_with(1, "u/1.ans: case 1");
    assert_eq!(run.field("status"), ["wrong", "ok"]);
    directory.run("solve u/1.ans --force").exits_with(0, ": 1 replaced");
    directory.write("u/gone.ans", "2\n");
    directory
        .run("check u/1.in u/gone.ans")
        .exits_with(2, "u/gone.ans: this answer file has no input");
}
