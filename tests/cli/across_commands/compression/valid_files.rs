//! Reading and writing `.gz` and `.zst` files.

use std::fs;

use super::{EXTENSIONS, decompress};
use crate::helpers::{Directory, LAKE, WALLS, WALLS_ANSWER, compress, has_tool, project_path};

/// Creates a directory with these `files`, each compressed as its name requires.
fn compressed_files(files: &[(&str, &str)]) -> Directory {
    let directory = Directory::empty();
    for (name, text) in files {
        directory.write(name, compress(name, text));
    }
    directory
}

#[test]
fn a_new_answer_is_compressed_like_its_input() {
    for extension in EXTENSIONS {
        let names = [
            ("a.in", "a.ans"),
            ("b.i01", "b.o01"),
            ("c.txt", "c.ans"),
            ("input.txt", "output.txt"),
        ];
        for (input, answer) in names {
            let input = format!("{input}.{extension}");
            let answer = format!("{answer}.{extension}");
            let directory = compressed_files(&[(&input, &WALLS.repeat(100_000))]);
            directory.run("solve .").exits_with(0, "1 written");
            assert!(decompress(&directory, &answer) == WALLS_ANSWER.repeat(100_000));
            directory.run("solve .").exits_with(0, "1 unchanged");
            assert_eq!(directory.files().len(), 2);
        }
    }
}

#[test]
fn an_existing_answer_is_used_however_it_is_compressed() {
    for input in ["a.in", "a.in.gz", "a.in.zst"] {
        for answer in ["a.ans", "a.ans.gz", "a.out.zst"] {
            let directory = compressed_files(&[(input, LAKE), (answer, "3\n")]);
            directory.run("check .").exits_with(1, &format!("{answer}: case 1"));
            directory.run("solve . --force").exits_with(0, "1 replaced");
            directory.run("check . --strict").exits_with(0, "1 ok");
            assert_eq!(directory.files().len(), 2);
        }
    }
}

#[test]
fn equal_copies_of_an_input_are_one_input() {
    let directory = compressed_files(&[("a.in", LAKE), ("a.in.gz", LAKE), ("a.in.zst", LAKE)]);
    assert_eq!(directory.run("solve . --stdout").succeeds().stdout, "2\n");
    directory.run("solve . --update").exits_with(0, ": 1 written");
    directory.run("solve a.in.gz").exits_with(0, ": 1 unchanged");
    directory.run("check --strict").exits_with(0, ": 1 ok");

    directory.write("a.in.zst", compress("zst", WALLS));
    let commands =
        ["solve . --update", "solve a.in.zst --force", "solve . --dry-run", "check", "pick ."];
    for command in commands {
        directory
            .run(command)
            .exits_with(2, "a.in.zst")
            .exits_with(2, "the two count as one input");
    }
    assert_eq!(directory.read("a.ans"), "2\n");
    directory.run("check --exclude *.zst").succeeds();
}

#[test]
fn a_gzip_member_or_zstd_frame_may_end_anywhere_in_a_case() {
    for name in ["a.in.gz", "a.in.zst"] {
        let directory = Directory::empty();
        let parts = ["1 5\nLX", "", "XXL\n", LAKE].map(|part| compress(name, part));
        directory.write(name, parts.concat());
        assert_eq!(directory.run("solve . --stdout").succeeds().stdout, "2\n2\n");
    }
}

#[test]
fn gen_pick_and_show_read_and_write_compressed_files() {
    for extension in EXTENSIONS {
        let directory = Directory::empty();
        let cases = directory.run("gen swan --count 5000").stdout;
        directory.run(&format!("gen swan --count 5000 -o a.{extension}")).succeeds();
        directory.run(&format!("pick a.{extension} -o b.{extension}")).succeeds();
        assert!(decompress(&directory, &format!("b.{extension}")) == cases);
        // A file does not count as different if it has the same text, even if that was compressed in other pieces.
        directory.run(&format!("gen swan --count 5000 -o b.{extension}")).succeeds();
        directory.run(&format!("gen swan --count 4999 -o b.{extension}")).exits_with(1, "differs");
        directory
            .run(&format!("show a.{extension} --case 5000 --json"))
            .succeeds()
            .prints(r#""case":5000"#);
        directory.run(&format!("pick a.{extension} --day 999 -o none.{extension}")).succeeds();
        assert_eq!(decompress(&directory, &format!("none.{extension}")), "");
    }
}

#[test]
fn files_can_be_exchanged_with_the_gzip_and_zstd_programs() {
    let programs = [("gzip", "gz", ["-1", "-4"]), ("zstd", "zst", ["--long=27", "--no-check"])];
    for (program, extension, options) in programs {
        if !has_tool(program) {
            continue;
        }
        let directory = Directory::empty();
        directory.run("gen walls --count 15000 -o cases").succeeds();
        let answers = directory.run("solve --stdout cases").stdout;
        let output_of = |words: [&str; 3]| {
            let output = directory.program(program, words).output().unwrap();
            assert!(output.status.success(), "{}", output.stderr.escape_ascii());
            output.stdout
        };
        let joined = options.map(|option| output_of(["-c", option, "cases"])).concat();
        directory.write(&format!("a.in.{extension}"), joined);
        directory.run(&format!("solve a.in.{extension}")).succeeds();
        assert!(
            output_of(["-d", "-c", &format!("a.ans.{extension}")]) == answers.repeat(2).as_bytes()
        );
    }
}

#[test]
fn a_zstd_file_that_a_release_wrote_is_read_to_its_end() {
    let directory = Directory::empty();
    fs::copy(project_path("tests/released/three-frames.in.zst"), directory.path("a.in.zst"))
        .unwrap();
    let cases = directory.run("gen walls --family solid --size 600x600 --count 3").stdout;
    assert!(directory.run("pick a.in.zst").succeeds().stdout == cases);
}
