//! `icebreak solve`

use std::fs;
use std::io::{Read, Write};
use std::time::SystemTime;

use icebreak::{Batch, BatchError, Input, Steps};
use serde_json::json;

use crate::folder::{Folder, LAKE, Ran, WALLS, WALLS_ANSWER, project};

#[test]
fn answers_go_beside_the_inputs_with_a_summary() {
    let folder = Folder::new(&[("a.in", LAKE), ("deep/er/b.in", &format!("{WALLS}{LAKE}"))]);
    let ran = folder.run("solve .").ends(0, "Solved 3 cases in 2 files");
    assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1));
    assert!(!ran.stderr.contains('\x1b'));
    assert_eq!(folder.read("a.ans"), "2\n");
    assert_eq!(folder.read("deep/er/b.ans"), format!("{WALLS_ANSWER}2\n"));
    assert_eq!(folder.run("solve . -q").succeeds().stderr, "");
}

#[test]
fn an_output_directory_mirrors_the_paths() {
    let folder = Folder::new(&[("set/x/a.in", LAKE), ("else/b.in", LAKE)]);
    folder.run("solve set else/b.in -o answers").succeeds();
    assert_eq!(folder.files(), ["answers/b.ans", "answers/x/a.ans", "else/b.in", "set/x/a.in"]);
}

#[test]
fn the_datasets_of_the_project_are_true() {
    let folder = Folder::new(&[]);
    let ran = Ran::of(folder.command("check --json").arg(project("datasets")), b"").succeeds();
    assert_eq!(ran.field("status"), ["ok"; 9]);
}

#[test]
fn a_right_answer_file_is_not_touched() {
    let folder = Folder::new(&[("a.in", WALLS), ("a.ans", "0050  \r\n\r\n0412")]);
    let file = fs::File::options().write(true).open(folder.path("a.ans")).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    for arguments in ["solve .", "solve . --force"] {
        folder.run(arguments).ends(0, "1 unchanged");
        let modified = fs::metadata(folder.path("a.ans")).unwrap().modified().unwrap();
        assert_eq!(modified, SystemTime::UNIX_EPOCH);
        assert_eq!(folder.files(), ["a.ans", "a.in"]);
    }
}

#[test]
fn a_differing_answer_file_is_kept_unless_forced() {
    let theirs = "2\n0050\n0472\n";
    let folder = Folder::new(&[("a.in", &format!("{LAKE}{WALLS}")), ("a.ans", theirs)]);
    folder.run("solve .").ends(1, "case 2, row 2, column 3: expected `1`, found `7`");
    assert_eq!(folder.read("a.ans"), theirs);
    folder.run("solve . --force").ends(0, "1 replaced");
    assert_eq!(folder.read("a.ans"), format!("2\n{WALLS_ANSWER}"));
}

#[test]
fn a_bad_file_stops_no_other_and_loses_no_answer() {
    let bad = format!("{LAKE}1 2\nL?\n");
    let folder = Folder::new(&[("1.in", &bad), ("1.ans", "old\n"), ("2.in", LAKE)]);
    let ran = folder.run("solve . --force --json").ends(1, "1.in:4:2: case 2: `?` is not one of");
    assert!(ran.stderr.contains("\n    L?\n     ^\n"));
    assert_eq!(ran.field("status"), ["invalid", "written"]);
    assert_eq!(["line", "column", "case"].map(|name| ran.json()[0][name].clone()), [4, 2, 2]);
    assert_eq!([folder.read("1.ans"), folder.read("2.ans")], ["old\n", "2\n"]);
}

#[test]
fn exactly_the_answers_before_a_bad_case_in_a_later_chunk_are_printed() {
    const GOOD: usize = 300_000;
    let before = WALLS.repeat(GOOD);
    assert!(chunks_in(&before) >= 3);
    let input = format!("{before}1 3\n021\n{before}");
    let folder = Folder::new(&[("a.in", &input)]);
    let place = format!(":{}:2: case {}:", 3 * GOOD + 2, GOOD + 1);
    for ran in [folder.run("solve a.in --stdout -j 4"), folder.pipe(&input, "solve - -j 4")] {
        assert!(ran.ends(1, &place).stdout == WALLS_ANSWER.repeat(GOOD));
    }
}

fn chunks_in(input: &str) -> usize {
    let mut chunks = 0;
    let steps = Steps::<(), BatchError>::new().in_order(|_, ()| {
        chunks += 1;
        Ok(())
    });
    Batch::new().run(Input::bytes(input.as_bytes()), steps).unwrap();
    chunks
}

#[test]
fn a_bad_case_points_to_skip_bad() {
    let bad = "1 3\n021\n";
    let inputs = [
        (format!("{LAKE}{bad}"), true),
        (format!("{bad}{LAKE}"), true),
        (format!("2 x\n01\n10\n{LAKE}"), true),
        (format!("2 3\n010\n{LAKE}"), true),
        (bad.into(), true),
        (format!("3\n{LAKE}{LAKE}"), false),
    ];
    for (input, is_a_bad_case) in inputs {
        let folder = Folder::new(&[("my set/a.in", &input)]);
        for command in ["solve .", "solve . --stdout", "check"] {
            let said = folder.run(command).ends(1, "a.in:").stderr;
            let hint = "run: icebreak pick --skip-bad './my set/a.in'\n";
            assert_eq!(said.contains(hint), is_a_bad_case, "{said}");
        }
    }
    Folder::new(&[]).pipe(format!("{LAKE}{bad}"), "solve").ends(1, "pick --skip-bad -\n");
}

#[test]
fn the_bytes_are_the_same_for_every_number_of_threads() {
    let folder = Folder::new(&[]);
    folder.run("gen walls --count 300 --size 1-400x1-400 -o 1.in").succeeds();
    folder.run("gen swan --count 20000 -o 2.in").succeeds();
    folder.run("gen walls --count 5 -o 10.in").succeeds();
    let one_by_one = |name| -> String {
        let input = folder.read(name);
        let cases = icebreak::parse(input.as_bytes());
        cases.map(|case| icebreak::solve(&case.unwrap()).to_string()).collect()
    };
    let expected = ["1.in", "2.in", "10.in"].map(one_by_one);
    for jobs in [1, 2, 7] {
        let printed = folder.run(&format!("solve . --stdout -j {jobs}")).succeeds().stdout;
        assert!(printed == expected.concat());
        folder.run(&format!("solve 1.in -o {jobs} -j {jobs}")).succeeds();
        assert!(folder.read(&format!("{jobs}/1.ans")) == expected[0]);
    }
}

#[test]
fn the_cases_before_a_pause_are_answered() {
    let folder = Folder::new(&[]);
    for (before, after) in [("1 2\nLL\n1 5\n", "LXXXL\n"), ("1 2\nLL\n1 5\nL X X X L\n", "")] {
        let mut child = folder.command("solve").spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(before.as_bytes()).unwrap();
        let mut answer = [0; 2];
        child.stdout.as_mut().unwrap().read_exact(&mut answer).unwrap();
        assert_eq!(&answer, b"0\n");
        child.stdin.take().unwrap().write_all(after.as_bytes()).unwrap();
        assert_eq!(child.wait_with_output().unwrap().stdout, b"2\n");
    }
}

#[test]
fn several_files_of_many_chunks_are_solved_at_once() {
    let folder = Folder::new(&[]);
    let copies = |nth: usize| 200_000 + nth;
    (0..6).for_each(|nth| folder.write(&format!("{nth}.in"), WALLS.repeat(copies(nth))));
    folder.run("solve . -j 4").ends(0, "6 written");
    assert!(
        (0..6).all(|nth| folder.read(&format!("{nth}.ans")) == WALLS_ANSWER.repeat(copies(nth)))
    );
    folder.run("check . -j 3").ends(0, "6 ok");
}

#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    let folder = Folder::new(&[("a.in", &WALLS.repeat(100_000))]);
    for arguments in
        ["solve a.in --stdout", "pick a.in", "show a.in --json", "gen walls --count 1000000000000"]
    {
        let mut child = folder.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{arguments}");
    }
}

#[test]
fn frames_set_the_answers_apart() {
    let input = format!("{LAKE}{WALLS}");
    let frames = [("blank", "2\n\n0050\n0412\n"), ("case", "Case #1: 2\nCase #2:\n0050\n0412\n")];
    for (frame, expected) in frames {
        let folder = Folder::new(&[("a.in", &input)]);
        assert_eq!(folder.pipe(&input, &format!("solve --frame {frame}")).stdout, expected);
        folder.run(&format!("solve . --frame {frame}")).succeeds();
        assert_eq!(folder.read("a.ans"), expected);
        folder.run(&format!("check --frame {frame}")).succeeds();
        assert_eq!(folder.run("check").status, Some(i32::from(frame == "case")));
    }
}

#[test]
fn json_has_one_line_for_each_file() {
    let folder = Folder::new(&[("a.in", &format!("Lake\n{LAKE}----\n"))]);
    let line = json!({"input": "a.in", "answer": "a.ans", "status": "written", "kind": "answer", "cases": 1, "skipped_lines": 2});
    assert_eq!(folder.run("solve a.in --json").succeeds().json(), [line]);
}

#[test]
fn bad_usage_and_missing_inputs_give_status_2() {
    let folder = Folder::new(&[("set/a.in", LAKE), ("empty/notes.md", "")]);
    folder.run("solve empty").ends(2, "no inputs found in empty");
    folder.run("solve nowhere set").ends(2, "nowhere: cannot read it");
    assert_eq!(folder.read("set/a.ans"), "2\n");
    for arguments in ["set -j 0", "set --stdout -o x", "--json", "set -", "set --ext ../x"] {
        folder.run(&format!("solve {arguments}")).ends(2, "error:");
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        Folder::new(&[]).run(&format!("completions {shell}")).succeeds().prints("strict");
    }
}
