//! A search accounts for every file, and leaves out what it is told to.

use crate::folder::{Folder, LAKE};

fn lakes(names: &[&str]) -> Folder {
    Folder::new(&names.iter().map(|&name| (name, LAKE)).collect::<Vec<_>>())
}

#[test]
#[cfg(target_os = "linux")]
fn one_note_names_what_is_neither_an_input_nor_its_answer() {
    let folder = lakes(&["a.in", "a.in~", "a.in.bak", ".hidden", "d.in.bgz", "in/e.txt"]);
    folder.write("b.txt", "2 x\n01\n10\n");
    folder.write("c.txt", "");
    folder.write("gone.ans", "2\n");
    folder.shell("mkfifo p.in; ln -s nowhere q").succeeds();
    let note = "note: passed over 6 files that are neither an input nor its answer: \
        ./b.txt, ./c.txt, ./d.in.bgz, ./gone.ans, ./p.in, ./q";
    for command in ["solve .", "solve .", "check . --json", "solve . --stdout", "pick ."] {
        assert_eq!(folder.run(command).ends(0, note).stderr.matches("note:").count(), 1);
    }
    assert_eq!(folder.run("check . --json").field("status"), ["ok", "ok"]);
    assert_eq!(folder.run("check . -q").succeeds().stderr, "");
}

#[test]
fn answers_elsewhere_and_named_inputs_are_accounted_for() {
    let folder = lakes(&["a.in", "b.dat"]);
    for _ in 0..2 {
        assert!(!folder.run("solve . b.dat -o answers").succeeds().stderr.contains("note:"));
    }
    folder.write("a.ans", "2\n");
    folder.write("a.out", "3\n");
    folder.run("check --exclude answers --exclude *.dat").ends(0, "its answer: ./a.out\n");
}

#[test]
fn many_strays_of_one_kind_hide_no_other() {
    let folder = Folder::new(&[("a.in", LAKE), ("z.txt", "2 x\n")]);
    (0..100).for_each(|nth| folder.write(&format!("{nth}.png"), "\0"));
    folder.run("solve .").ends(0, "101 files").ends(0, "./18.png, ./z.txt, and 81 more\n");
}

#[test]
fn a_glob_excludes_by_name_or_by_path() {
    let all = ["set/a.in", "set/bad/b.in", "set/deep/bad/c.in", "set/deep/d.in"];
    let folder = lakes(&all);
    let cases = [
        ("a.in", "bcd"),
        ("[ab].in", "cd"),
        ("bad", "ad"),
        ("bad/", "ad"),
        ("deep/bad", "abd"),
        ("./set/bad", "acd"),
        ("deep/*.in", "abc"),
        ("deep/**/*.in", "ab"),
        ("a.in --exclude deep", "b"),
        (".*", "abcd"),
        ("eep", "abcd"),
    ];
    for (globs, kept) in cases {
        let ran = folder.run(&format!("pick . --json --exclude {globs}")).succeeds();
        let letter = |file: &serde_json::Value| file.as_str().unwrap().chars().nth_back(3).unwrap();
        assert_eq!(ran.field("file").iter().map(letter).collect::<String>(), kept, "{globs}");
        assert_eq!(ran.stderr, "");
    }
    folder.run("solve . --exclude [").ends(2, "invalid range pattern");
    folder.run("solve . --exclude *.in").ends(2, "no inputs found");
}

#[test]
fn an_excluded_input_fails_no_run_and_its_answer_is_no_stray() {
    let folder = Folder::new(&[("a.in", LAKE), ("notes.txt", "2 2\n01\n"), ("notes.ans", "")]);
    folder.run("solve .").ends(1, "notes.txt");
    for command in ["solve .", "check", "solve a.in notes.txt"] {
        let ran = folder.run(&format!("{command} --exclude notes.txt")).succeeds();
        assert!(!ran.stderr.contains("notes"), "{}", ran.stderr);
    }
}
