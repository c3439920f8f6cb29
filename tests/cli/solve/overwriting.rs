//! What `solve` does when an answer file already exists, with and without `--force`.

use std::fs;
use std::time::SystemTime;

use crate::helpers::{Directory, LAKE, WALLS, WALLS_ANSWER, compress};

#[test]
fn a_right_answer_file_is_not_touched() {
    let directory = Directory::new(&[("a.in", WALLS), ("a.ans", "0050  \r\n\r\n0412")]);
    let file = fs::File::options().write(true).open(directory.path("a.ans")).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    for arguments in ["solve .", "solve . --force"] {
        directory.run(arguments).exits_with(0, "1 unchanged");
        let modified = fs::metadata(directory.path("a.ans")).unwrap().modified().unwrap();
        assert_eq!(modified, SystemTime::UNIX_EPOCH);
        assert_eq!(directory.files(), ["a.ans", "a.in"]);
    }
}

#[test]
fn only_force_overwrites_a_wrong_answer_file() {
    let wrong_answers = "2\n0050\n0472\n";
    let directory =
        Directory::new(&[("a.in", &format!("{LAKE}{WALLS}")), ("a.ans", wrong_answers)]);
    directory.run("solve .").exits_with(1, "case 2, row 2, column 3: expected `1`, found `7`");
    assert_eq!(directory.read("a.ans"), wrong_answers);
    directory.run("solve . --force").exits_with(0, "1 replaced");
    assert_eq!(directory.read("a.ans"), format!("2\n{WALLS_ANSWER}"));
}

/// The default answer name of `a.in` is `a.ans`. A file with another answer name may be a log or a note.
#[test]
fn force_overwrites_other_text_only_under_the_default_name() {
    let answers_then_log = "7\n".repeat(10_000) + "took 0.3 s\n";
    for text in ["1O\n", "int main() {}\n", "12:30:01\n", WALLS, &answers_then_log] {
        for other in ["a.out", "a.expected"] {
            let directory = Directory::new(&[("a.in", LAKE), (other, text)]);
            for command in ["solve .", "solve . --update", "solve . --force"] {
                directory.run(command).exits_with(1, "holds something other than answers");
                assert_eq!(directory.read(other), text);
            }
            assert!(!directory.path("a.ans").exists());
        }
        let directory = Directory::new(&[("a.in", LAKE), ("a.ans", text)]);
        directory.run("solve . --force").exits_with(0, "1 replaced");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn only_force_replaces_a_broken_symlink() {
    for target in ["gone", "a.ans"] {
        let directory = Directory::new(&[("a.in", LAKE)]);
        std::os::unix::fs::symlink(target, directory.path("a.ans")).unwrap();
        directory.run("solve .").exits_with(2, "a broken symlink (--force replaces it)");
        directory.run("solve . --force").exits_with(0, "1 replaced");
        assert_eq!(directory.files().len(), 2);
        assert_eq!(directory.read("a.ans"), "2\n");
    }
}

#[test]
fn an_answer_that_a_crash_has_damaged_is_not_ignored() {
    for text in ["2\0\0", "\0\0"] {
        let directory = Directory::new(&[("1.in", LAKE), ("1.out", text)]);
        directory.run("solve .").exits_with(2, "1.out: not a text file");
    }
    let directory = Directory::new(&[("1.in", LAKE)]);
    directory.write("1.out.gz", &compress("gz", "2\n")[..14]);
    directory.run("solve . --force").exits_with(0, "1 replaced");
}
