//! Status 0 means that every answer file of every input is right, and nothing else is written.

use crate::compressed::compress;
use crate::folder::{Folder, LAKE, Ran, WALLS};

const HINT: &str = "--exclude or --ext can leave this one out";

#[test]
fn a_wrong_answer_file_cannot_hide_behind_a_right_one() {
    let layouts = [
        ("1.in", "1.ans", "1.out"),
        ("1.in", "1.out", "1.ans"),
        ("1.in", "1.ans", "1.ans.gz"),
        ("input.txt", "output.txt", "expected_output.txt"),
        ("in/a.txt", "out/a.txt", "in/a.ans"),
    ];
    for (input, right, wrong) in layouts {
        let folder = Folder::new(&[(input, LAKE), (right, "2\n")]);
        folder.write(wrong, compress(wrong, "3\n"));
        for command in ["check --strict", "solve .", "solve . --update"] {
            let ran = folder.run(&format!("{command} --json")).ends(1, HINT);
            assert_eq!(ran.field("input"), [format!("./{input}"), format!("./{input}")]);
            let wrong_lines = ran.json().into_iter().filter(|line| line["status"] == "wrong");
            assert_eq!(
                wrong_lines.map(|line| line["answer"].clone()).collect::<Vec<_>>(),
                [format!("./{wrong}")]
            );
        }
        folder.run(&format!("check --exclude {wrong}")).ends(0, ": 1 ok");
        folder.run("solve . --force").ends(0, "1 case in 1 file").ends(0, "1 replaced");
        folder.run("check --strict").ends(0, ": 2 ok");
    }
}

#[test]
fn there_is_no_hint_if_all_answer_files_are_wrong_and_a_bad_input_is_reported_once() {
    let folder = Folder::new(&[("1.in", LAKE), ("1.ans", "3\n"), ("1.out", "4\n")]);
    assert!(!folder.run("check").ends(1, "2 wrong").stderr.contains(HINT));
    folder.write("1.in", "1 1\n?\n");
    assert_eq!(folder.run("check").ends(1, "2 invalid").stderr.matches("error:").count(), 1);
}

#[test]
fn force_overwrites_other_text_only_under_the_default_name() {
    let late_log = "7\n".repeat(10_000) + "took 0.3 s\n";
    for text in ["1O\n", "int main() {}\n", "12:30:01\n", WALLS, &late_log] {
        for other in ["a.out", "a.sol", "out/a.ans"] {
            let folder = Folder::new(&[("a.in", LAKE), (other, text)]);
            for command in ["solve .", "solve . --update", "solve . --force"] {
                folder.run(command).ends(1, "holds something other than answers");
                assert_eq!(folder.read(other), text);
            }
            assert!(!folder.path("a.ans").exists());
        }
        let folder = Folder::new(&[("a.in", LAKE), ("a.ans", text)]);
        folder.run("solve . --force").ends(0, "1 replaced");
    }
}

#[test]
fn sources_and_scratch_files_are_no_answers() {
    let scratch = ["sol/1.cpp", "out/3.err", "out/3.out", "3.diff"];
    let folder = Folder::new(&scratch.map(|name| (name, "")));
    (1..=3).for_each(|nth| folder.write(&format!("{nth}.in"), LAKE));
    (1..=2).for_each(|nth| folder.write(&format!("{nth}.ans"), "2\n"));
    folder.run("solve . --force").ends(0, "2 unchanged, 1 written");
    folder.run("check --strict").ends(0, "3 ok");
    assert_eq!((folder.files().len(), folder.read("3.ans")), (10, "2\n".into()));
    assert!(scratch.iter().all(|name| folder.read(name).is_empty()));
}

#[test]
fn a_twin_is_not_looked_for_above_the_path_that_was_typed() {
    let folder = Folder::new(&[("input/p/data/a.in", LAKE), ("output/p/data/a.ans", "3\n")]);
    let mut command = folder.command("solve . --force");
    Ran::of(command.current_dir(folder.path("input/p/data")), b"").ends(0, ": 1 written");
    assert_eq!(
        [folder.read("input/p/data/a.ans"), folder.read("output/p/data/a.ans")],
        ["2\n", "3\n"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_links_to_its_own_twin_is_one_folder() {
    let folder = Folder::new(&[("out/x/a.in", LAKE)]);
    folder.shell("mkdir in; ln -s ../out/x in/x").succeeds();
    for path in [".", "in", "in/x", "in/x/a.in", "out"] {
        folder.run(&format!("solve {path}")).ends(0, "1 case in 1 file");
    }
    assert_eq!(folder.files(), ["out/x/a.ans", "out/x/a.in"]);
}

#[test]
fn inputs_that_would_share_a_new_answer_are_refused_at_once() {
    let folder = Folder::new(&[("1.in", LAKE), ("1.out", "2\n"), ("2.in", LAKE), ("2.txt", LAKE)]);
    folder.run("solve .").ends(2, "2.ans is also the answer file of");
    assert_eq!(folder.files().len(), 4);
}

#[test]
fn inputs_of_other_folders_clash_under_one_tree_only_if_they_are_in_the_run() {
    let folder = Folder::new(&["x/a.in", "y/a.in", "y/b.in"].map(|name| (name, LAKE)));
    for _ in 0..2 {
        folder.run("solve x/a.in y/b.in -o tree").succeeds();
    }
    folder.run("solve x y -o tree").ends(2, "a.ans is also the answer file of");
}

#[test]
#[cfg(target_os = "linux")]
fn a_pipe_is_not_read_for_a_second_answer_file() {
    let folder = Folder::new(&[("a.ans", "2\n"), ("a.out", "2\n")]);
    folder.shell("ln -s /dev/stdin a.in").succeeds();
    folder.pipe(LAKE, "check a.in").ends(2, "a pipe can be read only once");
}

#[test]
fn an_answer_that_a_crash_has_damaged_is_not_ignored() {
    for text in ["2\0\0", "\0\0"] {
        let folder = Folder::new(&[("1.in", LAKE), ("1.out", text)]);
        folder.run("solve .").ends(2, "1.out: not a text file");
    }
    let folder = Folder::new(&[("1.in", LAKE)]);
    folder.write("1.out.gz", &compress("gz", "2\n")[..14]);
    folder.run("solve . --force").ends(0, "1 replaced");
}
