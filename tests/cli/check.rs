//! `icebreak check`

use serde_json::json;

use crate::folder::{Folder, LAKE, WALLS, WALLS_ANSWER};

#[test]
fn every_wrong_and_missing_answer_is_reported_and_nothing_written() {
    let input = format!("{LAKE}{WALLS}{LAKE}");
    let files = [
        ("a.ans", "12\n0050\n041\n2\n"),
        ("a.in", &input),
        ("b.in", LAKE),
        ("c.ans", "2"),
        ("c.in", LAKE),
    ];
    let folder = Folder::new(&files);
    let ran = folder
        .run("check --json")
        .ends(1, "a.ans: case 1, row 1, column 1: expected `2`, found `12`")
        .ends(1, "a.ans: case 2, row 2, column 4: expected `2`, found nothing")
        .ends(1, "b.ans is missing");
    assert_eq!(ran.field("status"), ["wrong", "missing", "ok"]);
    let second = json!({"case": 2, "row": 2, "column": 4, "expected": "2", "found": null});
    assert_eq!(ran.json()[0]["differences"][1], second);
    assert_eq!(ran.json()[0]["wrong_cases"], 2);
    assert_eq!(folder.files(), files.map(|(name, _)| name));
}

#[test]
fn only_what_an_editor_does_not_show_is_ignored() {
    let right = ["\n0050 \t\r\r\n\n0412", "0050\r0412\r", "\u{feff}0050\n0412\n\x1a"];
    let wrong = ["", "0050\n", "00500412\n", " 0050\n0412\n", "0050\n0412\n0\n"];
    for (answers, status) in [(&right[..], 0), (&wrong[..], 1)] {
        for answer in answers {
            let folder = Folder::new(&[("a.in", WALLS), ("a.ans", answer)]);
            assert_eq!(folder.run("check").status, Some(status), "{answer:?}");
        }
    }
}

#[test]
fn the_digits_of_walls_may_be_set_apart_but_not_for_a_judge() {
    for answer in ["0 0 5 0\n0 4 1 2\n", "0,0,5,0,\r\n 0;\t4, 1\u{a0}2"] {
        let folder = Folder::new(&[("a.in", WALLS), ("a.ans", answer)]);
        folder.run("check").succeeds();
        folder.run("solve . --force").ends(0, "1 unchanged");
        folder.run("check --strict").ends(1, "a.ans:1:2: not in the canonical format");
    }
    #[cfg(target_os = "linux")]
    Folder::new(&[("a.in", "1 3\n010\n")])
        .run("judge walls --tests a.in -- echo 0 3 0")
        .ends(1, "")
        .prints("WA");
    let wrong_rows = [
        ("0 4 7 2", "column 3: expected `1`, found `7`"),
        ("0 4 11 2", "column 3: expected `1`, found `11`"),
        ("0 4 12", "column 3: expected `1`, found `12`"),
        ("04 12", "column 3: expected `1`, found ` `"),
        ("0,4,1", "column 4: expected `2`, found nothing"),
        ("0,4,1,2,0", "column 5: expected nothing, found `0`"),
    ];
    for (row, message) in wrong_rows {
        let folder = Folder::new(&[("a.in", WALLS), ("a.ans", &format!("0 0 5 0\n{row}\n"))]);
        folder.run("check").ends(1, &format!("row 2, {message}"));
    }
}

#[test]
fn the_digits_of_a_day_may_not_be_set_apart() {
    let lake = format!("1 26\nL{}L\n", "X".repeat(24));
    let folder = Folder::new(&[("a.in", &lake), ("a.ans", "1 2\n")]);
    folder.run("check").ends(1, "expected `12`, found `1 2`");
}

#[test]
fn strict_demands_what_a_judge_does() {
    let (long_row, zeros) = (format!("1 1001\n{}\n", "0".repeat(1001)), "0".repeat(1001) + "\n");
    let breaches = [
        (LAKE.repeat(2), "2\n2\n", "2 cases, but a judge expects one"),
        (long_row, &zeros, "the contest allows 1000x1000"),
        (LAKE.replace('\n', "\r\n"), "2\n", "a.in:1:4: not in the canonical format"),
        (LAKE.trim_end().into(), "2\n", "a.in:2:6: not in the canonical format"),
        (format!("{LAKE}\n"), "2\n", "a.in:3:1: not in the canonical format"),
        (LAKE.into(), "2 \n", "a.ans:1:2: not in the canonical format"),
    ];
    for (input, answer, message) in breaches {
        let folder = Folder::new(&[("a.in", &input), ("a.ans", answer)]);
        folder.run("check").succeeds();
        assert_eq!(
            folder.run("check --strict --json").ends(1, message).field("status"),
            ["not-strict"]
        );
    }
    Folder::new(&[("a.in", WALLS), ("a.ans", WALLS_ANSWER)]).run("check --strict").succeeds();
}

#[test]
#[cfg(unix)]
fn strict_does_not_read_a_pipe_twice() {
    let folder = Folder::new(&[("a.ans", "2\n")]);
    std::os::unix::fs::symlink("/dev/stdin", folder.path("a.in")).unwrap();
    folder.pipe(LAKE, "check --strict a.in").ends(1, "not a regular file");
}

#[test]
fn a_tree_of_answers_is_checked_where_it_was_written() {
    let folder = Folder::new(&[("set/x/a.in", LAKE), ("set/in/b.txt", WALLS)]);
    folder.run("solve set -o answers").succeeds();
    folder.run("check set -o answers --strict").ends(0, "2 ok");
    folder.write("answers/x/a.ans", "3\n");
    folder.run("check set -o answers").ends(1, "answers/x/a.ans: case 1");
    assert_eq!(
        folder
            .run("check set -o nowhere")
            .ends(2, "nowhere: cannot read it")
            .stderr
            .lines()
            .count(),
        1
    );
}

#[test]
fn strict_fails_on_an_answer_with_no_input() {
    for orphan in ["b.ans", "gone/b.out", "out/b.txt", "output7.txt"] {
        for (tree, place) in [("", "set"), ("-o answers", "answers")] {
            let folder = Folder::new(&[
                ("set/a.in", LAKE),
                ("set/log.out", "done\n"),
                ("set/a.time", "0.1\n"),
            ]);
            folder.run(&format!("solve set {tree}")).succeeds();
            folder.write(&format!("{place}/{orphan}"), "2\n");
            folder.run(&format!("check set {tree}")).succeeds();
            let ran = folder.run(&format!("check set {tree} --strict --json"));
            assert_eq!(
                ran.ends(1, &format!("{orphan}: this answer file has no input")).field("status"),
                ["ok", "not-strict"]
            );
        }
    }
}

#[test]
fn strict_fails_on_any_ignored_file_that_is_a_test_or_an_answer() {
    let unchecked = [
        ("b.dat", LAKE, "it starts with a case"),
        ("saida1.txt", "2\n", "this answer file has no input"),
        ("a.time", "1\n", "this answer file has no input"),
        ("c.in.xz", "\x01", "icebreak does not read this compression"),
        ("a.out.bz2", "\x01", "icebreak does not read this compression"),
    ];
    for (name, text, reason) in unchecked {
        let folder = Folder::new(&[("a.in", LAKE), ("a.ans", "2\n"), (name, text)]);
        folder.run("check").ends(0, name);
        folder.run("check --strict").ends(1, &format!("{name}: {reason}")).ends(1, "1 not-strict");
        folder.run(&format!("check --strict --exclude {name}")).succeeds();
    }
}

#[test]
fn strict_does_not_fail_on_other_files_or_on_what_a_flag_leaves_out() {
    let others = [("log.txt", "done\n"), ("gone.ans", ""), ("a.zip", "\x01"), ("gen.py", "1\n")];
    let folder = Folder::new(&others);
    folder.write("secret.seed", "12345\n");
    for input in ["set/a.in", "set/in/easy/b.txt", "set/x/c.in"] {
        folder.write(input, LAKE);
    }
    folder.write("set/out/easy/b.txt", "2\n");
    folder.run("solve set").succeeds();
    folder.run("solve set -o .tree").succeeds();
    for flags in ["", "--exclude in", "--exclude in/easy", "--exclude a.in", "--pair *.in *.ans"] {
        folder.run(&format!("check --strict {flags}")).succeeds();
    }
    folder.run("check set --strict -o .tree --exclude set/x").succeeds();
    folder.run("solve set --ext out").succeeds();
    folder.run("check --strict --ext out").succeeds();
}

#[test]
fn strict_fails_on_answers_whose_inputs_are_not_in_the_run() {
    let folder = Folder::new(&[("in/a.txt", LAKE), ("out/a.txt", "3\n"), ("x/b.in", LAKE)]);
    folder.write("x/b.ans", "2\n");
    folder.run("check out x --strict").ends(1, "out/a.txt");
}

/// Files of the canonical length must not pass on that alone.
#[test]
fn strict_finds_any_one_byte_that_is_not_canonical() {
    let (folder, mut breaches) = (Folder::new(&[]), 0);
    let pairs = [(LAKE, "2\n"), (WALLS, WALLS_ANSWER), ("3 2\nLX\nXX\nXL\n", "1\n")];
    let changes = [
        ("\n", "\r"),
        ("\n", "\x1a"),
        ("\n", " "),
        (" ", ","),
        (" ", "\t"),
        ("X", "x"),
        ("L", "l"),
    ];
    for (input, answer) in pairs {
        let changed = |text: &'static str| {
            let each = changes.into_iter().flat_map(move |(old, new)| {
                text.match_indices(old)
                    .map(move |(at, _)| [&text[..at], new, &text[at + 1..]].concat())
            });
            each.chain([
                text.replace('\n', "\r"),
                format!("\u{feff}{text}"),
                format!("\n{}", text.trim_end()),
            ])
        };
        let inputs = changed(input).map(|input| (input, answer.to_owned()));
        for (input, answer) in inputs.chain(changed(answer).map(|answer| (input.into(), answer))) {
            breaches += 1;
            folder.write(&format!("{breaches}.in"), input);
            folder.write(&format!("{breaches}.ans"), answer);
        }
    }
    let statuses = folder.run("check --strict --json").ends(1, "").field("status");
    assert!(statuses.len() == breaches && !statuses.contains(&"ok".into()), "{statuses:?}");
}
