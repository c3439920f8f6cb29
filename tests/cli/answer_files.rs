//! Status 0 means that every answer file of every input is right, and nothing else is written.

use crate::compressed::compress;
use crate::folder::{Folder, LAKE, Ran, WALLS, WALLS_ANSWER};

const IS_AN_OUTPUT: &str = "it is taken for a program's output, which is never overwritten";

#[test]
fn a_wrong_answer_file_cannot_hide_behind_a_right_file() {
    let layouts = [
        ("1.in", "1.out", "1.ans"),
        ("1.in", "1.ans", "1.ans.gz"),
        ("01", "01.out", "01.a"),
        ("input.txt", "output.txt", "expected_output.txt"),
        ("in/a.txt", "out/a.txt", "in/a.ans"),
    ];
    for (input, right, wrong) in layouts {
        let folder = Folder::new(&[(input, LAKE), (right, "2\n")]);
        folder.write(wrong, compress(wrong, "3\n"));
        for command in ["check --strict", "solve .", "solve . --update"] {
            let ran = folder.run(&format!("{command} --json")).ends(1, wrong);
            assert!(!ran.stderr.contains(IS_AN_OUTPUT), "{}", ran.stderr);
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
fn a_wrong_answer_with_a_rare_name_is_checked_whatever_its_neighbours_are_called() {
    let layouts = [
        &[("1.in", LAKE), ("1.sol", "3\n"), ("2.in", LAKE), ("2.ans", "2\n")][..],
        &[("in/1.in", LAKE), ("ref/1.ref", "3\n")],
    ];
    for files in layouts {
        let folder = Folder::new(files);
        for command in ["check", "solve ."] {
            folder.run(command).ends(1, files[1].0);
        }
        assert_eq!(folder.files().len(), files.len());
    }
}

#[test]
fn a_wrong_program_output_is_reported_and_never_written() {
    let layouts = [
        ("1.in", "1.ans", "1.out", "--ext out makes it the answer"),
        ("1.in", "1.ans", "out/1.res", "--ext res makes it the answer"),
        ("1.in", "1.out", "out/1.out", "but --pair can"),
        ("input.txt", "expected_output.txt", "output.txt", "but --pair can"),
    ];
    for (input, answer, output, advice) in layouts {
        let folder = Folder::new(&[(input, LAKE), (answer, "2\n"), (output, "2\n")]);
        folder.run("solve . --update").succeeds();
        folder.write(input, WALLS);
        for command in ["solve . --update", "solve . --force", "solve .", "check"] {
            let ran =
                folder.run(&format!("{command} --json")).ends(1, IS_AN_OUTPUT).ends(1, advice);
            assert_eq!(ran.field("kind"), ["answer", "output"]);
            assert_eq!([folder.read(answer), folder.read(output)], [WALLS_ANSWER, "2\n"]);
        }
        folder.run("solve . --dry-run").prints(&format!("{output} (a program's output)\n"));
        if let Some((flag, _)) = advice.split_once(" makes") {
            folder.run(&format!("solve . --force {flag}")).ends(0, ": 1 replaced");
        }
    }
}

#[test]
fn a_program_output_does_not_stand_in_for_a_missing_answer() {
    let folder = Folder::new(&[("1.in", LAKE), ("1.ans", "2\n"), ("1.out", "2\n")]);
    folder.write("2.in", LAKE);
    folder.write("2.out", "2\n");
    folder.run("check").ends(1, "2.ans is missing");
    folder.run("solve .").ends(0, "3 unchanged, 1 written");
    assert_eq!(folder.read("2.ans"), "2\n");
}

#[test]
fn an_input_that_cannot_have_the_one_answer_name_is_refused() {
    let folder = Folder::new(&[("a_input.txt", LAKE), ("lake.txt", LAKE)]);
    folder.write("a_answer.txt", "2\n");
    folder.write("a_output.txt", "2\n");
    folder.run("solve .").ends(2, "cannot be named like those of the similar inputs");
    assert_eq!(folder.files().len(), 4);

    let folder = Folder::new(&[("1.in", LAKE), ("1.sol", "2\n"), ("1.out", "2\n"), ("2.in", LAKE)]);
    folder.write("2.sol", "\x7fELF\0");
    folder.run("solve . --force").ends(2, "2.sol exists and is not a text file");
}

#[test]
fn a_bad_input_is_reported_once_however_many_files_it_has() {
    let folder = Folder::new(&[("1.in", "1 1\n?\n"), ("1.ans", "3\n"), ("1.out", "4\n")]);
    assert_eq!(folder.run("check").ends(1, "2 invalid").stderr.matches("error:").count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_symlink_among_the_files_of_an_input_changes_neither_their_kinds_nor_their_report() {
    let folder =
        Folder::new(&[("1.in", LAKE), (".store", "2\n"), ("1.out", "3\n"), ("2.in", LAKE)]);
    folder.shell("ln -s .store 1.ans").succeeds();
    let ran =
        folder.run("solve . --force --json").ends(1, IS_AN_OUTPUT).ends(1, "2 cases in 2 files");
    assert_eq!(ran.field("answer"), ["./1.ans", "./1.out", "./2.ans"]);

    // An output that is a symlink to the answer is the same file.
    folder.write("2.ans", "3\n");
    folder.shell("rm 1.out; ln -s 2.ans 2.out").succeeds();
    folder.run("solve . --force").ends(0, "1 replaced, 1 unchanged");

    folder.shell("ln -sf 2.ans 1.out; ln -sf 1.ans 2.out").succeeds();
    folder
        .run("solve . --force")
        .ends(2, "symlinks lead from this input's files to another's and back");
}

#[test]
fn a_passed_directory_counts_by_its_real_name() {
    let folder = Folder::new(&[("in/easy/a.txt", LAKE), ("out/easy/a.txt", "3\n")]);
    for (from, path) in [("in", "."), ("in/easy", ".."), ("in", "./easy")] {
        let mut command = folder.command(&format!("solve {path}"));
        Ran::of(command.current_dir(folder.path(from)), b"").ends(1, "out/easy/a.txt: differs");
    }
    #[cfg(target_os = "linux")]
    folder.shell(r#"ln -s in data; "$0" solve data"#).ends(1, "out/easy/a.txt: differs");
    assert_eq!(folder.files().len(), 2);
}

#[test]
fn naming_every_file_of_a_directory_checks_each_pair_once() {
    let files = [("u/1.in", LAKE), ("u/1.ans", "3\n"), ("u/2.in", LAKE), ("u/2.ans", "2\n")];
    let folder = Folder::new(&files);
    let ran = folder.run("check u/1.ans u/1.in u/2.ans u/2.in --json").ends(1, "u/1.ans: case 1");
    assert_eq!(ran.field("status"), ["wrong", "ok"]);
    folder.run("solve u/1.ans --force").ends(0, ": 1 replaced");
    folder.write("u/gone.ans", "2\n");
    folder.run("check u/1.in u/gone.ans").ends(2, "u/gone.ans: this answer file has no input");
}

#[test]
fn an_extension_that_would_not_name_an_answer_is_a_usage_error() {
    let folder = Folder::new(&[("a.in", LAKE)]);
    for extension in ["in", "input", "INPUTS", "inp", "in1", "i01", "gz", "zst", "xz"] {
        folder.run(&format!("solve . --ext {extension}")).ends(2, "invalid value");
    }
    assert_eq!(folder.files(), ["a.in"]);
}

#[test]
fn force_overwrites_other_text_only_under_the_default_name() {
    let late_log = "7\n".repeat(10_000) + "took 0.3 s\n";
    for text in ["1O\n", "int main() {}\n", "12:30:01\n", WALLS, &late_log] {
        for other in ["a.out", "a.expected"] {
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
    let folder = Folder::new(&["d/1/input.txt", "d/2/input.txt"].map(|name| (name, LAKE)));
    folder.run("solve d/1/ d/2/ -o tree").ends(2, "; pass the directory d instead");
    folder.run("solve d -o tree").succeeds();
}

#[test]
#[cfg(target_os = "linux")]
fn a_pipe_is_solved_once_for_all_its_files() {
    let folder = Folder::new(&[("a.ans", "2\n"), ("a.out", "3\n")]);
    folder.shell("ln -s /dev/stdin a.in").succeeds();
    folder.pipe(LAKE, "check a.in").ends(1, "1 ok, 1 wrong");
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
