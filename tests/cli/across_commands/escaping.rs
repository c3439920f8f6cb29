//! File names and arguments that have control characters or are not UTF-8 are escaped when they are printed.

use crate::helpers::Directory;
#[cfg(target_os = "linux")]
use crate::helpers::{LAKE, Run};

#[test]
fn control_characters_in_a_file_name_are_escaped() {
    let name = "a\x1b[2J\n\".in";
    let run =
        Directory::new(&[(name, "?")]).run("solve . --json").exits_with(1, "a\\u{1b}[2J\\n\".in");
    assert_eq!(run.field("input"), [format!("./{name}")]);
}

#[test]
#[cfg(target_os = "linux")]
fn control_characters_in_an_argument_are_escaped() {
    let directory = Directory::new(&[("b$(id)", "")]);
    let name = "\x1b]0;title\x07\r.in";
    let flag = format!("--{name}");
    let commands: [&[&str]; 5] = [
        &["show", "a.in", name],
        &[name],
        &["solve", &flag],
        &["gen", name],
        &["show", "--case", name],
    ];
    for words in commands {
        let mut command = directory.command("");
        let run = Run::of(command.args(words).env("CLICOLOR_FORCE", "1")).exits_with(2, "title");
        assert!(!run.stderr.contains("\x1b]"), "{:?}", run.stderr);
        assert!(!run.stderr.contains(['\x07', '\r']), "{:?}", run.stderr);
    }
    directory.run("judge swan -- b$(id)").exits_with(2, "write `'./b$(id)'`");
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf_8_differ_in_json() {
    use std::collections::HashSet;
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let directory = Directory::empty();
    for name in [&b"\xb9\xe9.in"[..], b"\xc1\xb6.in", "\u{fffd}b9\u{fffd}e9.in".as_bytes()] {
        std::fs::write(directory.path("").join(OsStr::from_bytes(name)), LAKE).unwrap();
    }
    for (command, key) in [("solve", "input"), ("check", "answer"), ("pick", "file")] {
        let names = directory.run(&format!("{command} . --json")).succeeds().field(key);
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), 3);
        assert!(
            names.iter().any(|name| name.as_str().unwrap().starts_with("./\u{fffd}c1\u{fffd}b6."))
        );
    }
}
