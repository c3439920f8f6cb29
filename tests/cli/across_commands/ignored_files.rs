//! The note that lists the *ignored files*: those that are neither an input nor the answer to one.

use crate::helpers::{Directory, LAKE};

#[test]
#[cfg(target_os = "linux")]
fn one_note_names_what_is_neither_an_input_nor_its_answer() {
    let directory =
        Directory::with_lakes(&["a.in", "a.in~", "a.in.bak", ".hidden", "d.in.bgz", "in/e.txt"]);
    directory.write("b.txt", "2 x\n01\n10\n");
    directory.write("c.txt", "");
    directory.write("gone.ans", "2\n");
    directory.shell("mkfifo p.in; ln -s nowhere q.png").succeeds();
    let note = "note: ignored 6 files that are neither an input nor its answer: \
        ./b.txt, ./c.txt, ./d.in.bgz, ./gone.ans, ./p.in, ./q.png";
    for command in ["solve .", "solve .", "check . --json", "solve . --stdout", "pick ."] {
        assert_eq!(directory.run(command).exits_with(0, note).stderr.matches("note:").count(), 1);
    }
    assert_eq!(directory.run("check . --json").field("status"), ["ok", "ok"]);
    assert_eq!(directory.run("check . -q").succeeds().stderr, "");
}

#[test]
fn the_note_leaves_out_named_inputs_and_the_answers_in_an_output_directory() {
    let directory = Directory::with_lakes(&["a.in", "b.dat"]);
    for _ in 0..2 {
        assert!(!directory.run("solve . b.dat -o answers").succeeds().stderr.contains("note:"));
    }
    directory.write("a.ans", "2\n");
    directory.write("a.diff", "1c1\n");
    directory
        .run("check --exclude answers --exclude *.dat")
        .exits_with(0, "its answer: ./a.diff\n");
    directory.run("solve . -o answers --exclude answers").exits_with(0, "2 unchanged");
}

#[test]
fn the_note_leaves_out_sources_scripts_and_documents_and_a_dry_run_does_not() {
    let others =
        ["README.txt", "LICENSE", "Makefile", "a.cpp", "gen.py", "doc/statement.PDF", "run"];
    let directory = Directory::new(&others.map(|name| (name, "#!/bin/sh\n")));
    directory.write("a.in", LAKE);
    assert!(!directory.run("solve .").succeeds().stderr.contains("note:"));
    directory.write("b.txt", "2 x\n");
    directory
        .run("solve .")
        .exits_with(0, "ignored 1 file that is neither an input nor its answer: ./b.txt\n");
    assert_eq!(directory.run("solve . --dry-run").stdout.matches("passed-over").count(), 8);
}

#[test]
fn pair_is_suggested_if_an_ignored_file_holds_answers_or_there_are_no_inputs() {
    let directory = Directory::new(&[("entrada1.dat", LAKE)]);
    directory.run("check").exits_with(2, "pass --pair");
    assert!(!directory.run("pick .").exits_with(2, "no inputs found").stderr.contains("--pair"));
    directory.write("a.in", LAKE);
    assert!(!directory.run("solve .").exits_with(0, "entrada1.dat").stderr.contains("--pair"));
    directory.write("saida1.txt", "2\n");
    directory
        .run("solve .")
        .exits_with(0, "./saida1.txt (to pair answers that have other names, pass --pair)");
}

#[test]
fn many_ignored_files_of_one_kind_do_not_hide_another_kind() {
    let directory = Directory::new(&[("a.in", LAKE), ("z.txt", "2 x\n")]);
    for index in 0..100 {
        directory.write(&format!("{index}.png"), "\0");
    }
    directory
        .run("solve .")
        .exits_with(0, "101 files")
        .exits_with(0, "./18.png, ./z.txt, and 81 more\n");
}
