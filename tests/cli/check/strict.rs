//! `check --strict`, which also requires what a contest judge expects, and that no test is left unchecked.

use crate::helpers::{Directory, LAKE, WALLS, WALLS_ANSWER};

#[test]
fn strict_demands_what_a_judge_does() {
    let long_row = format!("1 1001\n{}\n", "0".repeat(1001));
    let zeros = "0".repeat(1001) + "\n";
    let violations = [
        (LAKE.repeat(2), "2\n2\n", "2 cases, but a judge expects one"),
        (long_row, &zeros, "the contest allows 1000x1000"),
        (LAKE.replace('\n', "\r\n"), "2\n", "a.in:1:4: not in the canonical format"),
        (LAKE.trim_end().into(), "2\n", "a.in:2:6: not in the canonical format"),
        (format!("{LAKE}\n"), "2\n", "a.in:3:1: not in the canonical format"),
        (LAKE.into(), "2 \n", "a.ans:1:2: not in the canonical format"),
    ];
    for (input, answer, message) in violations {
        let directory = Directory::new(&[("a.in", &input), ("a.ans", answer)]);
        directory.run("check").succeeds();
        let run = directory.run("check --strict --json").exits_with(1, message);
        assert_eq!(run.field("status"), ["not-strict"]);
    }
    Directory::new(&[("a.in", WALLS), ("a.ans", WALLS_ANSWER)]).run("check --strict").succeeds();
}

#[test]
fn strict_explains_how_to_convert_crlf() {
    let directory = Directory::empty();
    let pairs = [
        ("1 5\r\nLXXXL\r\n", "2\n", true),
        ("\u{feff}1 5\r\nLXXXL\r\n", "2\n", true),
        (LAKE, "2\r\n", true),
        ("1 5\nLXXXL", "2\n", false),
    ];
    for (input, answer, has_crlf) in pairs {
        directory.write("a.in", input);
        directory.write("a.ans", answer);
        let run = directory.run("check --strict").exits_with(1, "not in the canonical format");
        assert_eq!(run.stderr.contains("dos2unix"), has_crlf, "{}", run.stderr);
    }
}

#[test]
#[cfg(unix)]
fn strict_does_not_read_a_pipe_twice() {
    let directory = Directory::new(&[("a.ans", "2\n")]);
    std::os::unix::fs::symlink("/dev/stdin", directory.path("a.in")).unwrap();
    directory.pipe(LAKE, "check --strict a.in").exits_with(1, "not a regular file");
}

#[test]
fn strict_fails_on_an_answer_with_no_input() {
    for orphan in ["b.ans", "gone/b.out", "out/b.txt", "output7.txt"] {
        for (flags, answer_directory) in [("", "set"), ("-o answers", "answers")] {
            let directory = Directory::new(&[
                ("set/a.in", LAKE),
                ("set/log.out", "done\n"),
                ("set/a.time", "0.1\n"),
            ]);
            directory.run(&format!("solve set {flags}")).succeeds();
            directory.write(&format!("{answer_directory}/{orphan}"), "2\n");
            directory.run(&format!("check set {flags}")).succeeds();
            let run = directory.run(&format!("check set {flags} --strict --json"));
            let run = run.exits_with(1, &format!("{orphan}: this answer file has no input"));
            assert_eq!(run.field("status"), ["ok", "not-strict"]);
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
        let directory = Directory::new(&[("a.in", LAKE), ("a.ans", "2\n"), (name, text)]);
        directory.run("check").exits_with(0, name);
        directory
            .run("check --strict")
            .exits_with(1, &format!("{name}: {reason}"))
            .exits_with(1, "1 not-strict");
        directory.run(&format!("check --strict --exclude {name}")).succeeds();
    }
}

#[test]
fn strict_does_not_fail_on_other_files_or_on_what_a_flag_leaves_out() {
    let others = [("log.txt", "done\n"), ("gone.ans", ""), ("a.zip", "\x01"), ("gen.py", "1\n")];
    let directory = Directory::new(&others);
    directory.write("secret.seed", "12345\n");
    for input in ["set/a.in", "set/in/easy/b.txt", "set/x/c.in"] {
        directory.write(input, LAKE);
    }
    directory.write("set/out/easy/b.txt", "2\n");
    directory.run("solve set").succeeds();
    directory.run("solve set -o .tree").succeeds();
    for flags in ["", "--exclude in", "--exclude in/easy", "--exclude a.in", "--pair *.in *.ans"] {
        directory.run(&format!("check --strict {flags}")).succeeds();
    }
    directory.run("check set --strict -o .tree --exclude set/x").succeeds();
    directory.run("solve set --ext out").succeeds();
    directory.run("check --strict --ext out").succeeds();
}

#[test]
fn strict_fails_on_answers_whose_inputs_are_not_in_the_run() {
    let directory = Directory::new(&[("in/a.txt", LAKE), ("out/a.txt", "3\n"), ("x/b.in", LAKE)]);
    directory.write("x/b.ans", "2\n");
    directory.run("check out x --strict").exits_with(1, "out/a.txt");
}

/// Returns copies of a canonical `text` that are not canonical. Most differ from it in a single byte.
fn non_canonical_copies(text: &str) -> Vec<String> {
    let replacements = [
        ("\n", "\r"),
        ("\n", "\x1a"),
        ("\n", " "),
        (" ", ","),
        (" ", "\t"),
        ("X", "x"),
        ("L", "l"),
    ];
    let mut copies = Vec::new();
    for (old, new) in replacements {
        for (offset, _) in text.match_indices(old) {
            copies.push([&text[..offset], new, &text[offset + 1..]].concat());
        }
    }
    copies.push(text.replace('\n', "\r"));
    copies.push(format!("\u{feff}{text}"));
    copies.push(format!("\n{}", text.trim_end()));
    copies
}

/// A file must not pass just because it has the same length as the canonical one.
#[test]
fn strict_finds_any_one_byte_that_is_not_canonical() {
    let mut pairs = Vec::new();
    for (input, answer) in [(LAKE, "2\n"), (WALLS, WALLS_ANSWER), ("3 2\nLX\nXX\nXL\n", "1\n")] {
        for changed_input in non_canonical_copies(input) {
            pairs.push((changed_input, answer.to_owned()));
        }
        for changed_answer in non_canonical_copies(answer) {
            pairs.push((input.to_owned(), changed_answer));
        }
    }
    let directory = Directory::empty();
    for (number, (input, answer)) in (1..).zip(&pairs) {
        directory.write(&format!("{number}.in"), input);
        directory.write(&format!("{number}.ans"), answer);
    }
    let statuses = directory.run("check --strict --json").exits(1).field("status");
    assert_eq!(statuses.len(), pairs.len());
    assert!(!statuses.contains(&"ok".into()), "{statuses:?}");
}
