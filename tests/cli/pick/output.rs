//! The cases that `pick` prints, or writes to a file with `-o`.

use std::fs;

use crate::helpers::{Directory, LAKE, WALLS, project_path};

#[test]
fn with_no_filter_every_accepted_form_is_printed_in_the_canonical_format() {
    let directory = Directory::empty();
    let canonical = fs::read_to_string(project_path("tests/forms/good/clean.in")).unwrap();
    for name in ["clean", "commas", "crlf", "lower-case", "titles", "utf-16", "zero-zero"] {
        let input = fs::read(project_path(&format!("tests/forms/good/{name}.in"))).unwrap();
        assert_eq!(directory.pipe(input, "pick").succeeds().stdout, canonical, "{name}");
    }
    directory.pipe(format!("Title\n{LAKE}"), "pick").exits_with(0, "<stdin>:1: skipped a title");
}

#[test]
fn a_file_is_written_whole_and_overwritten_only_with_force() {
    let directory =
        Directory::new(&[("a.in", "1,5\r\nlxxxl"), ("b.in", "1 2\nL?\n"), ("c.in", WALLS)]);
    let run = directory.run("pick .").exits_with(1, "b.in:2:2");
    assert_eq!(run.stdout, format!("{LAKE}{WALLS}"));
    directory
        .run("pick . -o all.txt")
        .exits_with(1, "b.in:2:2")
        .exits_with(1, "all.txt: not written");
    assert_eq!(directory.files(), ["a.in", "b.in", "c.in"]);

    directory.run("pick a.in -o a.in").exits_with(1, "not overwritten (--force replaces it)");
    directory.run("pick a.in -o a.in --force").succeeds();
    assert_eq!(directory.read("a.in"), LAKE);
    directory
        .run("pick a.in c.in -o c.in --force")
        .exits_with(2, "c.in: it is both an input and the output");
    #[cfg(target_os = "linux")]
    for script in [r#""$0" pick a.in >>a.in"#, r#""$0" pick <a.in >>a.in"#] {
        directory.shell(script).exits_with(2, "both an input and the output");
    }
    assert_eq!(directory.read("a.in"), LAKE);
    assert_eq!(directory.read("c.in"), WALLS);
}
