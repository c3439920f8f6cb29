//! `icebreak solve --update`

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::folder::{Folder, LAKE, WALLS, WALLS_ANSWER};

/// Gives a file a time that is this many `days` after 1970.
fn date(folder: &Folder, name: &str, days: u64) {
    let file = File::options().write(true).open(folder.path(name)).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(days * 86_400)).unwrap();
}

#[test]
fn only_inputs_without_a_newer_answer_are_solved_and_only_once() {
    let folder = Folder::new(&[("5-new.in", LAKE)]);
    // An input that is read would fail the run.
    let files = [
        ("1-newer", "no case", "9\n", 3),
        ("2-older-and-right", LAKE, "2\r\n", 1),
        ("3-older-and-wrong", WALLS, "2\n", 1),
        ("4-as-old", LAKE, "9\n", 2),
    ];
    for (name, input, answer, answer_day) in files {
        for (extension, text, day) in [("in", input, 2), ("ans", answer, answer_day)] {
            folder.write(&format!("{name}.{extension}"), text);
            date(&folder, &format!("{name}.{extension}"), day);
        }
    }
    let ran = folder.run("solve . --update --json").ends(0, "1 skipped, 1 unchanged, 2 replaced");
    assert_eq!(ran.field("status"), ["skipped", "unchanged", "replaced", "replaced", "written"]);
    assert_eq!(folder.read("1-newer.ans"), "9\n");
    assert_eq!(folder.read("2-older-and-right.ans"), "2\r\n");
    assert_eq!(folder.read("3-older-and-wrong.ans"), WALLS_ANSWER);
    folder.run("solve . --update").ends(0, "0 cases in 5 files (0 B)").ends(0, ": 5 skipped\n");
}

#[test]
fn the_answer_of_a_bad_input_stays_old_so_that_every_run_reports_it() {
    let folder = Folder::new(&[("a.in", "1 1\n?\n"), ("answers/a.ans", "2\n")]);
    date(&folder, "answers/a.ans", 1);
    for _ in 0..2 {
        folder.run("solve a.in --update -o answers").ends(1, "1 invalid");
    }
    assert_eq!(folder.read("answers/a.ans"), "2\n");
}

#[test]
fn a_newer_answer_hides_no_clash() {
    let folder = Folder::new(&[("a.in", LAKE), ("a.txt", LAKE), ("a.ans", "2\n")]);
    ["a.in", "a.txt"].iter().for_each(|input| date(&folder, input, 1));
    folder.run("solve . --update").ends(2, "a.ans is also that of");
}

#[test]
fn printed_answers_cannot_be_updated() {
    let folder = Folder::new(&[("a.in", LAKE)]);
    folder.run("solve . --update --stdout").ends(2, "--update");
    folder.pipe(LAKE, "solve --update").ends(2, "--update");
}
