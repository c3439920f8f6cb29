//! Inputs that are refused, because their answer would overwrite another file or cannot be named.

use crate::helpers::{Directory, LAKE, WALLS};

#[test]
fn clashing_paths_are_errors_and_nothing_is_written_there() {
    let directory = Directory::new(&[("a.in", LAKE), ("a.txt", LAKE), ("b.in", LAKE)]);
    directory.run("solve . --force").exits_with(2, "a.ans is also the answer file of");
    assert_eq!(directory.files(), ["a.in", "a.txt", "b.ans", "b.in"]);

    directory.write("b.ans", LAKE);
    directory.run("solve b.in ./b.ans --force").exits_with(2, "b.ans is an input");
    assert_eq!(directory.read("b.ans"), LAKE);
}

#[test]
fn a_named_file_takes_no_answer_from_an_input_beside_it() {
    let directory = Directory::new(&[("a.in", LAKE), ("a.ans", "2\n"), ("a.txt", WALLS)]);
    directory.run("solve a.txt --force").exits_with(2, "a.ans is also the answer file of a.in");
    directory.run("solve a.in --exclude a.txt").exits_with(0, "1 unchanged");
}

#[test]
fn an_input_outside_the_run_is_never_replaced_by_an_answer() {
    let directory = Directory::new(&[("a.in", LAKE), ("a.txt", WALLS)]);
    directory.run("solve --force --ext txt a.in").exits_with(2, "a.txt is an input");
    assert_eq!(directory.read("a.txt"), WALLS);
}

#[test]
fn an_input_that_cannot_have_the_answer_name_of_similar_inputs_is_refused() {
    let directory = Directory::new(&[("a_input.txt", LAKE), ("lake.txt", LAKE)]);
    directory.write("a_answer.txt", "2\n");
    directory.write("a_output.txt", "2\n");
    directory.run("solve .").exits_with(2, "cannot be named like those of the similar inputs");
    assert_eq!(directory.files().len(), 4);

    let directory =
        Directory::new(&[("1.in", LAKE), ("1.sol", "2\n"), ("1.out", "2\n"), ("2.in", LAKE)]);
    directory.write("2.sol", "\x7fELF\0");
    directory.run("solve . --force").exits_with(2, "2.sol exists and is not a text file");
}

#[test]
fn inputs_that_would_share_a_new_answer_are_refused_at_once() {
    let directory =
        Directory::new(&[("1.in", LAKE), ("1.out", "2\n"), ("2.in", LAKE), ("2.txt", LAKE)]);
    directory.run("solve .").exits_with(2, "2.ans is also the answer file of");
    assert_eq!(directory.files().len(), 4);
}

#[test]
fn inputs_clash_in_an_output_directory_only_if_both_are_in_the_run() {
    let directory = Directory::with_lakes(&["x/a.in", "y/a.in", "y/b.in"]);
    for _ in 0..2 {
        directory.run("solve x/a.in y/b.in -o tree").succeeds();
    }
    directory.run("solve x y -o tree").exits_with(2, "a.ans is also the answer file of");
    let directory = Directory::with_lakes(&["d/1/input.txt", "d/2/input.txt"]);
    directory.run("solve d/1/ d/2/ -o tree").exits_with(2, "; pass the directory d instead");
    directory.run("solve d -o tree").succeeds();
}
