//! A search accounts for every file, and leaves out what it is told to.

use crate::folder::{Folder, LAKE, Ran};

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
    folder.shell("mkfifo p.in; ln -s nowhere q.png").succeeds();
    let note = "note: ignored 6 files that are neither an input nor its answer: \
        ./b.txt, ./c.txt, ./d.in.bgz, ./gone.ans, ./p.in, ./q.png";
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
    folder.write("a.diff", "1c1\n");
    folder.run("check --exclude answers --exclude *.dat").ends(0, "its answer: ./a.diff\n");
    folder.run("solve . -o answers --exclude answers").ends(0, "2 unchanged");
}

#[test]
fn the_note_leaves_out_sources_scripts_and_documents_and_a_dry_run_does_not() {
    let others =
        ["README.txt", "LICENSE", "Makefile", "a.cpp", "gen.py", "doc/statement.PDF", "run"];
    let folder = Folder::new(&others.map(|name| (name, "#!/bin/sh\n")));
    folder.write("a.in", LAKE);
    assert!(!folder.run("solve .").succeeds().stderr.contains("note:"));
    folder.write("b.txt", "2 x\n");
    folder
        .run("solve .")
        .ends(0, "ignored 1 file that is neither an input nor its answer: ./b.txt\n");
    assert_eq!(folder.run("solve . --dry-run").stdout.matches("passed-over").count(), 8);
}

#[test]
#[cfg(target_os = "linux")]
fn excluding_a_hidden_store_keeps_the_inputs_that_link_into_it() {
    let folder = lakes(&[".git/annex/objects/k1/key.in"]);
    folder.shell("mkdir set; ln -s ../.git/annex/objects/k1/key.in set/a.in").succeeds();
    for glob in [".git", ".*", ".git/**"] {
        assert_eq!(
            folder.run(&format!("solve . --stdout --exclude {glob}")).succeeds().stdout,
            "2\n"
        );
    }
}

#[test]
fn pair_is_suggested_if_an_ignored_file_holds_answers_or_there_are_no_inputs() {
    let folder = Folder::new(&[("entrada1.dat", LAKE)]);
    folder.run("check").ends(2, "pass --pair");
    assert!(!folder.run("pick .").ends(2, "no inputs found").stderr.contains("--pair"));
    folder.write("a.in", LAKE);
    assert!(!folder.run("solve .").ends(0, "entrada1.dat").stderr.contains("--pair"));
    folder.write("saida1.txt", "2\n");
    folder
        .run("solve .")
        .ends(0, "./saida1.txt (to pair answers that have other names, pass --pair)");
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
        ("[^ab].in", "ab"),
        ("[!ab].in", "ab"),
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
        assert_eq!(ran.stderr.contains("matches nothing"), kept == "abcd", "{globs}");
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

#[test]
fn no_spelling_of_a_path_hides_it_from_a_glob() {
    let folder = lakes(&["data/test/a.in", "data/train/b.in"]);
    let absolute = |name| folder.path(name).to_str().unwrap().to_owned();
    let (test, data) = (absolute("data/test"), absolute("data"));
    let ways = [
        ("", vec!["data/test/a.in", "data/train/b.in"], "test"),
        ("", vec!["data/test", "data/test/../train"], "test"),
        ("", vec!["data"], &test),
        ("", vec![&data], "data/test"),
        ("data", vec!["."], "data/test"),
        ("data", vec!["."], "../data/test"),
        ("data/train", vec![".."], "data/t?st"),
        ("data/test", vec![".."], "data/test"),
    ];
    for (from, paths, glob) in ways {
        let mut command = folder.command("pick --json");
        command.args(&paths).args(["--exclude", glob]).current_dir(folder.path(from));
        let files = Ran::of(&mut command, b"").succeeds().field("file");
        assert!(
            matches!(&files[..], [file] if file.as_str().unwrap().ends_with("b.in")),
            "{paths:?} less {glob}"
        );
    }
    #[cfg(target_os = "linux")]
    {
        folder.shell("ln -s ../test data/train/more; ln -s ../test/a.in data/train").succeeds();
        assert_eq!(
            folder.run("pick data --json --exclude test").field("file"),
            ["data/train/b.in"]
        );
    }
}

#[test]
fn a_compressed_copy_is_excluded_with_its_plain_file() {
    let folder = lakes(&["test.in", "train.in"]);
    folder.run("pick test.in -o test.in.gz").succeeds();
    assert_eq!(folder.run("pick . --json --exclude test.in").field("file"), ["./train.in"]);
}

#[test]
fn an_answer_in_a_tree_makes_an_emptied_file_an_input() {
    let folder = lakes(&["set/lake.txt", "set/pond.txt"]);
    folder.run("solve set -o answers").succeeds();
    folder.write("set/lake.txt", "");
    folder.run("check set -o answers -q").ends(1, "lake.txt:1:1: no cases");
}

#[test]
fn an_excluded_file_is_never_replaced() {
    let folder =
        Folder::new(&[("a.in", LAKE), ("a.ans", "3\n"), ("in/b.txt", LAKE), ("out/b.txt", "3\n")]);
    let said =
        folder.run("solve . --force --exclude *.ans --exclude out").ends(2, "2 failed").stderr;
    assert_eq!(said.matches(" is excluded").count(), 2);
    assert_eq!([folder.read("a.ans"), folder.read("out/b.txt")], ["3\n"; 2]);
}

#[test]
fn a_damaged_file_among_its_like_fails_a_check() {
    for text in ["", "2 x\n"] {
        let folder = lakes(&["1.txt", "3.txt"]);
        folder.run("solve .").succeeds();
        folder.write("2.txt", text);
        folder.run("check -q").ends(1, "2.txt:1:");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_may_be_an_input_and_cannot_be_read_fails_a_check() {
    for name in ["lake.txt", "lake", "b.dat"] {
        let folder = Folder::new(&[("a.in", LAKE), ("a.ans", "2\n"), ("b.ans", "2\n")]);
        folder.shell(&format!("ln -s nowhere {name}")).succeeds();
        folder.run("check -q").ends(2, &format!("{name}: cannot read it"));
    }
}

#[test]
fn a_dry_run_lists_the_plan() {
    let folder =
        Folder::new(&[("1.in", "damaged"), ("1.ans", ""), ("2.in", LAKE), ("notes.md", "")]);
    let plan =
        "present     ./1.in -> ./1.ans\nmissing     ./2.in -> ./2.ans\npassed-over ./notes.md\n";
    assert_eq!(folder.run("solve . --dry-run --update --force").succeeds().stdout, plan);
    folder.run("solve . --dry-run --update -o new").succeeds();
    assert!(folder.files().len() == 4 && !folder.path("new").exists());
    folder.write("2.txt", LAKE);
    folder
        .run("solve . --dry-run")
        .ends(2, "2.ans is also the answer file of")
        .prints("failed      ./2.in");
}
