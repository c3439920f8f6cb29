//! `--pair`, which pairs files by two patterns instead of by the rules for names.

use crate::compressed::compress;
use crate::folder::{Folder, LAKE, Ran, WALLS};

const PAIR: &str = "--pair entrada*.txt saida*.txt";

#[test]
fn only_the_files_that_match_are_inputs_and_answers() {
    let folder = Folder::new(&[("t/entrada1.txt", LAKE), ("t/saida1.txt", "3\n"), ("a.in", LAKE)]);
    folder.write("t/entrada1.ans", "7\n");
    folder.write("t/entrada2.txt", LAKE);
    folder.run(&format!("check {PAIR}")).ends(1, "1 missing, 1 wrong");
    folder.run(&format!("solve . {PAIR}")).ends(1, "t/saida1.txt: differs");
    folder.run(&format!("solve . --force {PAIR}")).ends(0, "1 replaced, 1 unchanged");
    assert_eq!([folder.read("t/saida1.txt"), folder.read("t/saida2.txt")], ["2\n"; 2]);
    assert_eq!(folder.files().len(), 6);
    folder.run(&format!("check --strict {PAIR}")).ends(0, ": 2 ok");
    assert_eq!(folder.run(&format!("solve . --stdout {PAIR}")).succeeds().stdout, "2\n2\n");

    for name in ["t/saida3.txt", "t/entrada3.txt.xz"] {
        folder.write(name, "2\n");
        folder.run(&format!("check --strict {PAIR}")).ends(1, &format!("error: ./{name}"));
    }
}

#[test]
fn a_pattern_matches_the_end_of_a_path_however_that_is_given() {
    let folder = Folder::new(&[("t/in/1.in", LAKE), ("t/out esperado/1.out", "3\n")]);
    folder.write("t/main/2.in", LAKE);
    let ways =
        [("", "."), ("", "t/in"), ("t/in", "."), ("t/in", "1.in"), ("t/out esperado", "1.out")];
    for (from, path) in ways {
        let mut command = folder.command("solve --pair in/*.in");
        command.args(["out esperado/*.out", path]).current_dir(folder.path(from));
        Ran::of(&mut command, b"").ends(1, "1.out: differs").ends(1, ": 1 wrong");
    }
    assert_eq!(folder.files().len(), 3);
}

#[test]
fn the_star_may_be_in_a_directory_and_stands_for_one_name() {
    let folder = Folder::new(&[("cases/7/data", LAKE), ("cases/8/x/data", LAKE)]);
    folder.run("solve . --pair cases/*/data results/*.txt").ends(0, ": 1 written");
    assert_eq!(folder.read("results/7.txt"), "2\n");
}

#[test]
fn the_flag_can_be_repeated_and_one_input_still_gets_one_answer() {
    let folder = Folder::new(&[("a2.in", LAKE), ("a2.txt", "2\n"), ("b.in", LAKE)]);
    folder.write("in/a.dat", LAKE);
    folder.write("out/a.dat", "2\n");
    let flags = "--pair *.in *.ans --pair *.in *.txt --pair in/*.dat out/*.dat";
    folder.run(&format!("solve . {flags}")).ends(0, "2 unchanged, 1 written");
    assert_eq!(folder.read("b.ans"), "2\n");
    folder.write("b.txt", "3\n");
    folder.run(&format!("solve . --force {flags}")).ends(1, "b.txt: differs");
    assert_eq!(folder.read("b.txt"), "3\n");
    // Now the `.txt` files of this directory are a program's outputs, and stand in for no answer.
    assert_eq!(folder.read("a2.ans"), "2\n");
}

#[test]
fn answers_stay_under_the_output_directory() {
    let folder = Folder::new(&[("t/x/in/1.in", LAKE), ("t/x/out/1.txt", "3\n")]);
    for (path, output, answer) in [("t", "a", "a/x/out/1.txt"), ("t/x/in", "b", "b/1.txt")] {
        let flags = format!("{path} -o {output} --pair in/*.in out/*.txt");
        folder.run(&format!("solve {flags}")).succeeds();
        assert_eq!(folder.read(answer), "2\n");
        folder.run(&format!("check --strict {flags}")).succeeds();
    }
}

#[test]
fn compressed_files_match_by_their_uncompressed_names() {
    let folder = Folder::new(&[("entrada2.txt", LAKE)]);
    folder.write("entrada1.txt.gz", compress("gz", LAKE));
    folder.write("saida2.txt.zst", compress("zst", "2\n"));
    let answers = folder.run(&format!("solve . --json {PAIR}")).succeeds().field("answer");
    assert_eq!(answers, ["./saida1.txt.gz", "./saida2.txt.zst"]);
    folder.run("solve . --pair entrada*.txt.gz plain*").ends(0, ": 1 written");
    assert_eq!(folder.read("plain1"), "2\n");
}

#[test]
fn an_answer_that_matches_the_input_pattern_is_no_input_and_no_input_is_overwritten() {
    let folder = Folder::new(&[("01", LAKE)]);
    for _ in 0..2 {
        folder.run("solve . --pair * *.a").ends(0, "1 case in 1 file");
    }
    let folder = Folder::new(&[("a.txt", LAKE), ("a1.txt", WALLS)]);
    folder.run("solve . --force --pair *.txt *1.txt").ends(2, "a1.txt is an input");
    assert_eq!(folder.read("a1.txt"), WALLS);
}

#[test]
fn two_inputs_never_share_an_answer() {
    let folder = Folder::new(&[("1.in", LAKE), ("1.dat", WALLS)]);
    folder.run("solve . --pair *.in *.a --pair *.dat *.a").ends(2, "is also the answer file of");
    assert_eq!(folder.files().len(), 2);
}

#[test]
fn unusable_patterns_are_usage_errors() {
    let folder = Folder::new(&[("a.in", LAKE)]);
    let errors = [
        ("a.in b.in", "exactly one `*`"),
        ("*/*.in */*.out", "exactly one `*`"),
        ("*.in ../*.out", "the end of a path"),
        ("*.in *.in", "must differ"),
        ("*.in *.out --ext out", "cannot be used with"),
        ("*.dat *.out", "ends with the first pattern"),
    ];
    for (patterns, message) in errors {
        folder.run(&format!("solve . --pair {patterns}")).ends(2, message);
    }
    assert_eq!(folder.files(), ["a.in"]);
}
