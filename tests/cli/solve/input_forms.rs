//! The *forms* of an input: the variations that are accepted, such as CRLF, and the errors for invalid inputs.
//!
//! The files in `tests/forms/good` all hold the same cases. Each file in `tests/forms/bad` has one error.

use std::fs;

use crate::helpers::{Directory, project_path};

#[test]
fn every_good_form_gives_the_same_answers_from_a_file_and_a_pipe() {
    let expected = fs::read_to_string(project_path("tests/forms/good/expected.txt")).unwrap();
    let paths =
        fs::read_dir(project_path("tests/forms/good")).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "in").collect();
    assert_eq!(inputs.len(), 18);
    for path in inputs {
        let directory = Directory::empty();
        let input = fs::read(&path).unwrap();
        // A `.txt` file is an input only if its content is recognised as a case.
        directory.write("saved.txt", &input);
        let run = directory.run("solve .").succeeds();
        assert_eq!(directory.read("saved.ans"), expected, "{path:?}");
        let has_titles = path.to_string_lossy().ends_with("titles.in");
        assert_eq!(run.stderr.matches("note:").count(), usize::from(has_titles));
        assert_eq!(directory.pipe(input, "solve").succeeds().stdout, expected, "{path:?}");
    }
}

#[test]
fn every_bad_form_gets_its_position_and_cause_and_no_answer_file() {
    let messages = [
        "short-row.in:3:7: case 1: 6 cells, but the header says 7",
        "long-row.in:3:6: case 1: 6 cells, but the header says 5",
        "extra-row.in:5:1: case 1: more rows than the header's 3",
        "cut-short.in:1:1: case 1: the header says 4 rows, but the file ends after 3",
        "header-swapped.in:2:5: case 1: 7 cells, but the header says 4; rows and columns look swapped",
        "stray-character.in:4:4: case 1: `O` is not one of `.`, `X`, `L`",
        "one-swan.in:1:1: case 1: a lake needs 2 swans, and this has 1",
        "three-swans.in:1:1: case 1: a lake needs 2 swans, and this has 3",
        "no-header.in:1:1: case 1: a row of cells, but no `ROWS COLUMNS` line before it",
        "zero-rows.in:1:1: case 1: a side must be from 1 to 16384",
        "too-large.in:1:1: case 1: a side must be from 1 to 16384",
        "wrong-count.in:1:1: the count says 3 cases, but there are 2",
        "second-case.in:9:3: case 2: `2` is not `0` or `1`",
        "empty.in:1:1: no cases",
        "typo-in-extra-row.in:5:1: case 1: this looks like a damaged row, not a title",
        "quoted-second-case.in:6:1: case 2: this looks like a case in quotes or brackets",
        "listed-second-case.in:6:1: case 2: this looks like a case in quotes or brackets",
        "zeros-after-the-end.in:4:1: case 2: a second `0 0`",
    ];
    for message in messages {
        let (name, position_and_cause) = message.split_once(':').unwrap();
        let directory = Directory::empty();
        let input = fs::read(project_path("tests/forms/bad").join(name)).unwrap();
        directory.write(name, &input);
        directory.run("solve .").exits_with(1, message);
        assert_eq!(directory.files(), [name]);
        directory.pipe(input, "solve").exits_with(1, &format!("<stdin>:{position_and_cause}"));
    }
}

#[test]
fn conflict_markers_are_named_and_rulers_are_not() {
    let directory = Directory::empty();
    // A `/` stands for a line end.
    let conflicts = [
        ("<<<<<<< HEAD/1 2/LL/=======/1 3/LXL/>>>>>>> other/", ":1:1"),
        ("1 2/LL/=======/1 3/LXL/>>>>>>> other/", ":6:1"),
        ("2 2/LL/<<<<<<< HEAD/../=======/XX/>>>>>>> other/", ":3:1"),
        ("1 2/||||||| base/LL/", ":2:1"),
    ];
    for (text, position) in conflicts {
        directory
            .pipe(text.replace('/', "\n"), "solve")
            .exits_with(1, position)
            .exits_with(1, "a conflict marker from git");
    }
    let rulers = "=======\n1 2\nLL\n<<<<<<<<<<<<\n>>>>>>> Lakes <<<<<<<\n1 3\nLXL\n";
    assert_eq!(directory.pipe(rulers, "solve").succeeds().stdout, "0\n1\n");
}

#[test]
fn a_file_without_cases_shows_its_first_line() {
    let files = [
        ("version https://git-lfs/v1\noid sha256:ab\nsize 9\n", "version https://git-lfs/v1"),
        ("../g1/1.in", "../g1/1.in"),
    ];
    for (text, line) in files {
        Directory::new(&[("a.in", text)])
            .run("solve .")
            .exits_with(1, &format!("a.in:1:1: no cases\n    {line}\n"));
    }
}
