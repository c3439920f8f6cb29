//! Messages that tell the user what to do next.

use crate::folder::{Folder, LAKE};

#[test]
fn a_path_without_a_command_suggests_solve() {
    let folder = Folder::new(&[("data/a.in", LAKE)]);
    folder.run("lake.in").ends(2, "icebreak solve lake.in\n");
    folder.run("data -o it's").ends(2, "icebreak solve data -o \"it's\"\n");
    assert!(!folder.run("chekc").ends(2, "'check'").stderr.contains("icebreak solve"));
}

#[test]
fn solving_one_file_names_its_answer_file() {
    let folder = Folder::new(&[("1.in", LAKE), ("1.out", "2\n"), ("2.in", LAKE)]);
    folder.run("solve 2.in").ends(0, "Wrote 2.out\n");
    for flags in ["", "--update", "--update"] {
        folder.run(&format!("solve 2.in {flags}")).ends(0, "2.out is already right\n");
    }
    assert_eq!(folder.run("solve 2.in -q").succeeds().stderr, "");
    assert!(!folder.run("solve .").succeeds().stderr.contains(".out"));
}

#[test]
fn strict_says_how_to_convert_crlf() {
    let folder = Folder::new(&[]);
    let pairs = [
        ("1 5\r\nLXXXL\r\n", "2\n", true),
        ("\u{feff}1 5\r\nLXXXL\r\n", "2\n", true),
        (LAKE, "2\r\n", true),
        ("1 5\nLXXXL", "2\n", false),
    ];
    for (input, answer, has_crlf) in pairs {
        folder.write("a.in", input);
        folder.write("a.ans", answer);
        let ran = folder.run("check --strict").ends(1, "not in the canonical format");
        assert_eq!(ran.stderr.contains("dos2unix"), has_crlf, "{}", ran.stderr);
    }
}

#[test]
fn skipping_is_suggested_only_where_it_helps() {
    let too_long = format!("1 2\n{}\n", "0".repeat(5 << 20));
    let inputs = [
        ("1 2\n0?\n", true),
        ("<<<<<<< HEAD\n1 2\nLL\n", false),
        ("2 2\nLL\n<<<<<<< HEAD\n..\n", false),
        (&too_long, false),
    ];
    for (input, helps) in inputs {
        let ran = Folder::new(&[("a.in", input)]).run("solve a.in").ends(1, "error: a.in:");
        assert_eq!(ran.stderr.contains("pick --skip-bad"), helps, "{}", ran.stderr);
    }
}
