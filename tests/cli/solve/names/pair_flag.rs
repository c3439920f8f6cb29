//! `--pair`, which pairs files by two patterns instead of by the rules for names.

use crate::helpers::{Directory, LAKE, Run, WALLS, compress};

const PAIR: &str = "--pair entrada*.txt saida*.txt";

#[test]
fn only_the_files_that_match_are_inputs_and_answers() {
    let directory =
        Directory::new(&[("t/entrada1.txt", LAKE), ("t/saida1.txt", "3\n"), ("a.in", LAKE)]);
    directory.write("t/entrada1.ans", "7\n");
    directory.write("t/entrada2.txt", LAKE);
    directory.run(&format!("check {PAIR}")).exits_with(1, "1 missing, 1 wrong");
    directory.run(&format!("solve . {PAIR}")).exits_with(1, "t/saida1.txt: differs");
    directory.run(&format!("solve . --force {PAIR}")).exits_with(0, "1 replaced, 1 unchanged");
    assert_eq!([directory.read("t/saida1.txt"), directory.read("t/saida2.txt")], ["2\n"; 2]);
    assert_eq!(directory.files().len(), 6);
    directory.run(&format!("check --strict {PAIR}")).exits_with(0, ": 2 ok");
    assert_eq!(directory.run(&format!("solve . --stdout {PAIR}")).succeeds().stdout, "2\n2\n");

    for name in ["t/saida3.txt", "t/entrada3.txt.xz"] {
        directory.write(name, "2\n");
        directory.run(&format!("check --strict {PAIR}")).exits_with(1, &format!("error: ./{name}"));
    }
}

#[test]
fn a_pattern_matches_the_end_of_a_path_however_that_is_given() {
    let directory = Directory::new(&[("t/in/1.in", LAKE), ("t/out esperado/1.out", "3\n")]);
    directory.write("t/main/2.in", LAKE);
    let ways =
        [("", "."), ("", "t/in"), ("t/in", "."), ("t/in", "1.in"), ("t/out esperado", "1.out")];
    for (current_directory, path) in ways {
        let mut command = directory.command("solve --pair in/*.in");
        command.args(["out esperado/*.out", path]).current_dir(directory.path(current_directory));
        Run::of(&mut command).exits_with(1, "1.out: differs").exits_with(1, ": 1 wrong");
    }
    assert_eq!(directory.files().len(), 3);
}

#[test]
fn the_star_may_be_in_a_directory_and_stands_for_one_name() {
    let directory = Directory::new(&[("cases/7/data", LAKE), ("cases/8/x/data", LAKE)]);
    directory.run("solve . --pair cases/*/data results/*.txt").exits_with(0, ": 1 written");
    assert_eq!(directory.read("results/7.txt"), "2\n");
}

#[test]
fn the_flag_can_be_repeated_and_one_input_still_gets_one_answer() {
    let directory = Directory::new(&[("a2.in", LAKE), ("a2.txt", "2\n"), ("b.in", LAKE)]);
    directory.write("in/a.dat", LAKE);
    directory.write("out/a.dat", "2\n");
    let flags = "--pair *.in *.ans --pair *.in *.txt --pair in/*.dat out/*.dat";
    directory.run(&format!("solve . {flags}")).exits_with(0, "2 unchanged, 1 written");
    assert_eq!(directory.read("b.ans"), "2\n");
    directory.write("b.txt", "3\n");
    directory.run(&format!("solve . --force {flags}")).exits_with(1, "b.txt: differs");
    assert_eq!(directory.read("b.txt"), "3\n");
    // The `.txt` files of this directory now count as program outputs, so `a2.in` gets an answer file too.
    assert_eq!(directory.read("a2.ans"), "2\n");
}

#[test]
fn answers_stay_under_the_output_directory() {
    let directory = Directory::new(&[("t/x/in/1.in", LAKE), ("t/x/out/1.txt", "3\n")]);
    for (path, output, answer) in [("t", "a", "a/x/out/1.txt"), ("t/x/in", "b", "b/1.txt")] {
        let flags = format!("{path} -o {output} --pair in/*.in out/*.txt");
        directory.run(&format!("solve {flags}")).succeeds();
        assert_eq!(directory.read(answer), "2\n");
        directory.run(&format!("check --strict {flags}")).succeeds();
    }
}

#[test]
fn compressed_files_match_by_their_uncompressed_names() {
    let directory = Directory::new(&[("entrada2.txt", LAKE)]);
    directory.write("entrada1.txt.gz", compress("gz", LAKE));
    directory.write("saida2.txt.zst", compress("zst", "2\n"));
    let answers = directory.run(&format!("solve . --json {PAIR}")).succeeds().field("answer");
    assert_eq!(answers, ["./saida1.txt.gz", "./saida2.txt.zst"]);
    directory.run("solve . --pair entrada*.txt.gz plain*").exits_with(0, ": 1 written");
    assert_eq!(directory.read("plain1"), "2\n");
}

#[test]
fn an_answer_that_matches_the_input_pattern_is_not_an_input_and_no_input_is_overwritten() {
    let directory = Directory::new(&[("01", LAKE)]);
    for _ in 0..2 {
        directory.run("solve . --pair * *.a").exits_with(0, "1 case in 1 file");
    }
    let directory = Directory::new(&[("a.txt", LAKE), ("a1.txt", WALLS)]);
    directory.run("solve . --force --pair *.txt *1.txt").exits_with(2, "a1.txt is an input");
    assert_eq!(directory.read("a1.txt"), WALLS);
}

#[test]
fn two_inputs_never_share_an_answer() {
    let directory = Directory::new(&[("1.in", LAKE), ("1.dat", WALLS)]);
    directory
        .run("solve . --pair *.in *.a --pair *.dat *.a")
        .exits_with(2, "is also the answer file of");
    assert_eq!(directory.files().len(), 2);
}

#[test]
fn unusable_patterns_are_usage_errors() {
    let directory = Directory::new(&[("a.in", LAKE)]);
    let errors = [
        ("a.in b.in", "exactly one `*`"),
        ("*/*.in */*.out", "exactly one `*`"),
        ("*.in ../*.out", "the end of a path"),
        ("*.in *.in", "must differ"),
        ("*.in *.out --ext out", "cannot be used with"),
        ("*.dat *.out", "ends with the first pattern"),
    ];
    for (patterns, message) in errors {
        directory.run(&format!("solve . --pair {patterns}")).exits_with(2, message);
    }
    assert_eq!(directory.files(), ["a.in"]);
}
