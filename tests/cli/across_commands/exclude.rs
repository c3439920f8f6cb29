//! `--exclude`, which makes `solve`, `check` and `pick` ignore the files that match a glob.

use crate::helpers::{Directory, LAKE, Run};

#[test]
fn a_glob_excludes_by_name_or_by_path() {
    let directory =
        Directory::with_lakes(&["set/a.in", "set/bad/b.in", "set/deep/bad/c.in", "set/deep/d.in"]);
    // Each glob is listed with the letters of the files that it leaves in the run.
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
        let run = directory.run(&format!("pick . --json --exclude {globs}")).succeeds();
        // The letter is the character before `.in`.
        let letter = |file: &serde_json::Value| file.as_str().unwrap().chars().nth_back(3).unwrap();
        assert_eq!(run.field("file").iter().map(letter).collect::<String>(), kept, "{globs}");
        assert_eq!(run.stderr.contains("matches nothing"), kept == "abcd", "{globs}");
    }
    directory.run("solve . --exclude [").exits_with(2, "invalid range pattern");
    directory.run("solve . --exclude *.in").exits_with(2, "no inputs found");
}

#[test]
fn no_spelling_of_a_path_hides_it_from_a_glob() {
    let directory = Directory::with_lakes(&["data/test/a.in", "data/train/b.in"]);
    let absolute = |name| directory.path(name).to_str().unwrap().to_owned();
    let test = absolute("data/test");
    let data = absolute("data");
    // In each of these ways to run `pick`, the glob must exclude `a.in` and leave `b.in`.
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
    for (current_directory, paths, glob) in ways {
        let mut command = directory.command("pick --json");
        command
            .args(&paths)
            .args(["--exclude", glob])
            .current_dir(directory.path(current_directory));
        let files = Run::of(&mut command).succeeds().field("file");
        assert_eq!(files.len(), 1, "{paths:?} without {glob}");
        assert!(files[0].as_str().unwrap().ends_with("b.in"), "{paths:?} without {glob}");
    }
    #[cfg(target_os = "linux")]
    {
        directory.shell("ln -s ../test data/train/more; ln -s ../test/a.in data/train").succeeds();
        assert_eq!(
            directory.run("pick data --json --exclude test").field("file"),
            ["data/train/b.in"]
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn excluding_a_hidden_directory_keeps_the_symlinks_that_lead_into_it() {
    let directory = Directory::with_lakes(&[".git/annex/objects/k1/key.in"]);
    directory.shell("mkdir set; ln -s ../.git/annex/objects/k1/key.in set/a.in").succeeds();
    for glob in [".git", ".*", ".git/**"] {
        let run = directory.run(&format!("solve . --stdout --exclude {glob}")).succeeds();
        assert_eq!(run.stdout, "2\n");
    }
}

#[test]
fn an_excluded_input_fails_no_run_and_its_answer_gets_no_note() {
    let directory =
        Directory::new(&[("a.in", LAKE), ("notes.txt", "2 2\n01\n"), ("notes.ans", "")]);
    directory.run("solve .").exits_with(1, "notes.txt");
    for command in ["solve .", "check", "solve a.in notes.txt"] {
        let run = directory.run(&format!("{command} --exclude notes.txt")).succeeds();
        assert!(!run.stderr.contains("notes"), "{}", run.stderr);
    }
}

#[test]
fn a_compressed_copy_is_excluded_with_its_plain_file() {
    let directory = Directory::with_lakes(&["test.in", "train.in"]);
    directory.run("pick test.in -o test.in.gz").succeeds();
    assert_eq!(directory.run("pick . --json --exclude test.in").field("file"), ["./train.in"]);
}

#[test]
fn an_excluded_file_is_never_replaced() {
    let directory = Directory::new(&[
        ("a.in", LAKE),
        ("a.ans", "3\n"),
        ("in/b.txt", LAKE),
        ("out/b.txt", "3\n"),
    ]);
    let stderr = directory
        .run("solve . --force --exclude *.ans --exclude out")
        .exits_with(2, "2 failed")
        .stderr;
    assert_eq!(stderr.matches(" is excluded").count(), 2);
    assert_eq!([directory.read("a.ans"), directory.read("out/b.txt")], ["3\n"; 2]);
}
