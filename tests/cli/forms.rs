//! Inputs as people save them, and broken ones.

use std::fs;

use crate::folder::{Folder, project};

#[test]
fn every_good_form_gives_the_same_answers_from_a_file_and_a_pipe() {
    let expected = fs::read_to_string(project("tests/forms/good/expected.txt")).unwrap();
    let paths =
        fs::read_dir(project("tests/forms/good")).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "in").collect();
    assert_eq!(inputs.len(), 18);
    for path in inputs {
        let (folder, input) = (Folder::new(&[]), fs::read(&path).unwrap());
        // Under this name, only its content makes it an input.
        folder.write("saved.txt", &input);
        let ran = folder.run("solve .").succeeds();
        assert_eq!(folder.read("saved.ans"), expected, "{path:?}");
        assert_eq!(
            ran.stderr.matches("note:").count(),
            usize::from(path.to_string_lossy().ends_with("titles.in"))
        );
        assert_eq!(folder.pipe(input, "solve").succeeds().stdout, expected, "{path:?}");
    }
}

#[test]
fn every_bad_form_gets_its_place_and_cause_and_no_answer_file() {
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
        let (name, place_and_cause) = message.split_once(':').unwrap();
        let (folder, input) =
            (Folder::new(&[]), fs::read(project("tests/forms/bad").join(name)).unwrap());
        folder.write(name, &input);
        folder.run("solve .").ends(1, message);
        assert_eq!(folder.files(), [name]);
        folder.pipe(input, "solve").ends(1, &format!("<stdin>:{place_and_cause}"));
    }
}

#[test]
fn conflict_markers_are_named_and_rulers_are_not() {
    let folder = Folder::new(&[]);
    let conflicts = [
        ("<<<<<<< HEAD/1 2/LL/=======/1 3/LXL/>>>>>>> other/", ":1:1"),
        ("1 2/LL/=======/1 3/LXL/>>>>>>> other/", ":6:1"),
        ("2 2/LL/<<<<<<< HEAD/../=======/XX/>>>>>>> other/", ":3:1"),
        ("1 2/||||||| base/LL/", ":2:1"),
    ];
    for (text, place) in conflicts {
        folder
            .pipe(text.replace('/', "\n"), "solve")
            .ends(1, place)
            .ends(1, "a conflict marker from git");
    }
    let rulers = "=======\n1 2\nLL\n<<<<<<<<<<<<\n>>>>>>> Lakes <<<<<<<\n1 3\nLXL\n";
    assert_eq!(folder.pipe(rulers, "solve").succeeds().stdout, "0\n1\n");
}

#[test]
fn a_file_without_cases_shows_its_first_line() {
    for (text, line) in [
        ("version https://git-lfs/v1\noid sha256:ab\nsize 9\n", "version https://git-lfs/v1"),
        ("../g1/1.in", "../g1/1.in"),
    ] {
        Folder::new(&[("a.in", text)])
            .run("solve .")
            .ends(1, &format!("a.in:1:1: no cases\n    {line}\n"));
    }
}
