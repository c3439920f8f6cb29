//! Which file is the answer to an input, and which name a new answer file gets.

use crate::helpers::{Directory, LAKE, WALLS, WALLS_ANSWER};

#[test]
fn each_input_gets_its_default_answer_name() {
    let pairs = [
        ("a.in", "a.ans"),
        ("A.IN", "A.ANS"),
        ("v1.2.in", "v1.2.ans"),
        ("a.inp", "a.out"),
        ("a.in.3a", "a.out.3a"),
        ("A.IN.12", "A.OUT.12"),
        ("input.txt", "output.txt"),
        ("Input07.txt", "Output07.txt"),
        ("in/a.txt", "out/a.txt"),
        ("x/INPUT/a.txt", "x/OUTPUT/a.txt"),
        ("input/input3.txt", "output/output3.txt"),
        ("in/a.in", "out/a.ans"),
        ("lake.i01", "lake.o01"),
        ("LAKE.I7", "LAKE.O7"),
        ("lake.in1", "lake.out1"),
        ("input.000", "output.000"),
        ("sol_input3.txt", "sol_input3.ans"),
        ("in/sol_input3.txt", "out/sol_input3.txt"),
        ("lake.txt", "lake.ans"),
        ("07", "07.ans"),
    ];
    for (input, answer) in pairs {
        let directory = Directory::new(&[(input, LAKE)]);
        directory.run("solve .").succeeds();
        let mut new_files = directory.files();
        new_files.retain(|name| name != input);
        assert_eq!(new_files, [answer]);
        assert_eq!(directory.read(answer), "2\n");
        directory.run("solve .").exits_with(0, ": 1 unchanged\n");
    }
}

#[test]
fn an_existing_answer_under_another_answer_name_is_used() {
    let pairs = [
        ("a.in", "a.out"),
        ("a.in", "a.ANS"),
        ("07", "07.a"),
        ("lake.i01", "lake.o01"),
        ("lake.in1", "lake.ans1"),
        ("lake.in1", "lake.out1"),
        ("sol_input3.txt", "sol_output3.txt"),
        ("sampleInput_2.txt", "sampleOutput_2.txt"),
        ("in4.txt", "out4.txt"),
        ("input.000", "output.000"),
        ("001.dat", "001.ans"),
        ("I.1", "O.1"),
        ("test_input(1).txt", "test_output(1).txt"),
        ("input0.in", "output0.out"),
        ("a.in1", "a.ou1"),
        ("4.txt", "4.out"),
        ("a.in", "a.sol"),
        ("a.inp", "a.ans"),
        ("IN_07.DAT", "OUT_07.DAT"),
        ("input-3.txt", "answer-3.txt"),
    ];
    for (input, answer) in pairs {
        let directory = Directory::new(&[(input, LAKE), (answer, "3\n")]);
        directory.run("solve .").exits_with(1, &format!("{answer}: differs"));
        directory.run(&format!("check {input}")).exits_with(1, &format!("{answer}: case 1"));
        assert_eq!(directory.files().len(), 2);
    }
}

#[test]
fn an_input_never_takes_another_input_or_its_answer_as_its_own_answer() {
    let files = [("a.inp", WALLS), ("a.out", WALLS_ANSWER), ("i1.txt", LAKE), ("o1.txt", WALLS)];
    let directory = Directory::new(&files);
    for name in ["a.txt", "a.dat", "a.in1"] {
        directory.write(name, LAKE);
    }
    directory.run("solve a.txt i1.txt --force").exits_with(0, "2 written");
    directory.run("solve . --force").exits_with(0, "its answer: ./a.dat\n");
    for (name, text) in files {
        assert_eq!(directory.read(name), text);
    }
}

#[test]
fn a_file_with_a_rare_answer_name_may_hold_answers_in_any_form() {
    let utf16 = b"\xff\xfe2\0\r\0\n\0";
    for (text, frame) in [(&utf16[..], ""), (b"\xef\xbb\xbf2", ""), (b"Case #1: 2", "--frame case")]
    {
        let directory = Directory::new(&[("a.dat", LAKE)]);
        directory.write("a.sol", text);
        directory.run(&format!("check {frame}")).succeeds();
    }
}

#[test]
fn a_wrong_answer_with_a_rare_name_is_checked_whatever_its_neighbours_are_called() {
    let layouts = [
        &[("1.in", LAKE), ("1.sol", "3\n"), ("2.in", LAKE), ("2.ans", "2\n")][..],
        &[("in/1.in", LAKE), ("ref/1.ref", "3\n")],
    ];
    for files in layouts {
        let directory = Directory::new(files);
        let (wrong_answer, _) = files[1];
        for command in ["check", "solve ."] {
            directory.run(command).exits_with(1, wrong_answer);
        }
        assert_eq!(directory.files().len(), files.len());
    }
}

/// `I.1` is an input only because `O.1` is beside it.
#[test]
fn an_answer_name_that_identifies_an_input_is_also_used_in_an_output_directory() {
    let directory = Directory::new(&[("I.1", LAKE), ("O.1", "0"), ("I.2", LAKE), ("O.2", "0")]);
    directory.run("solve . -o new").succeeds();
    assert_eq!([directory.read("new/O.1"), directory.read("new/O.2")], ["2\n", "2\n"]);
}

#[test]
fn an_answer_that_a_release_wrote_for_a_named_file_is_still_found() {
    let stored = [
        ("lake.i01", "lake.ans"),
        ("lake.in1", "lake.ans"),
        ("lake.input", "lake.ans"),
        ("input.000", "input.ans"),
        ("I.1", "I.ans"),
        ("v1.2", "v1.ans"),
        ("a.in.txt", "a.in.ans"),
        ("a.in.bak", "a.in.ans"),
        ("a.in~", "a.ans"),
        (".a.in", ".a.ans"),
        ("in/a.txt", "in/a.ans"),
        ("in/a.in", "in/a.ans"),
        ("in/input3.txt", "in/output3.txt"),
    ];
    for (input, answer) in stored {
        let directory = Directory::new(&[(input, LAKE), (answer, "2\n")]);
        let run = directory.run(&format!("check {input} --json")).succeeds();
        assert_eq!(run.field("answer"), [answer]);
    }
}

#[test]
fn named_files_get_the_answers_that_a_search_would_give_them() {
    let directory = Directory::new(&[
        ("d/in/a.txt", LAKE),
        ("d/out/a.txt", "2\n"),
        ("x.i01", LAKE),
        ("x.i02", WALLS),
    ]);
    directory.run("solve d/in/a.txt x.i01 x.i02").exits_with(0, "1 unchanged, 2 written");
    assert_eq!(
        directory.files(),
        ["d/in/a.txt", "d/out/a.txt", "x.i01", "x.i02", "x.o01", "x.o02"]
    );
}

#[test]
fn sources_and_scratch_files_are_not_answers() {
    let scratch = ["sol/1.cpp", "out/3.err", "out/3.out", "3.diff"];
    let directory = Directory::new(&scratch.map(|name| (name, "")));
    for input in ["1.in", "2.in", "3.in"] {
        directory.write(input, LAKE);
    }
    directory.write("1.ans", "2\n");
    directory.write("2.ans", "2\n");
    directory.run("solve . --force").exits_with(0, "2 unchanged, 1 written");
    directory.run("check --strict").exits_with(0, "3 ok");
    assert_eq!(directory.files().len(), 10);
    assert_eq!(directory.read("3.ans"), "2\n");
    assert!(scratch.iter().all(|name| directory.read(name).is_empty()));
}

#[test]
fn a_compiled_program_is_not_an_answer_file() {
    let program = "\x7fELF\x02\x01\0\0";
    let directory = Directory::new(&[("a.in", LAKE), ("a.out", program)]);
    directory.run("solve . --force").succeeds();
    assert_eq!(directory.read("a.ans"), "2\n");
    directory.write("a.inp", LAKE);
    directory.run("solve . --force").exits_with(2, "a.out: not a text file");
    assert_eq!(directory.read("a.out"), program);
}

#[test]
fn ext_sets_the_only_answer_name() {
    let directory = Directory::new(&[("a.in", LAKE), ("a.ans", "2\n"), ("b.in", LAKE)]);
    directory.run("solve . --ext out").succeeds();
    assert_eq!(directory.files(), ["a.ans", "a.in", "a.out", "b.in", "b.out"]);
    directory.write("a.ans", "3\n");
    directory.run("check --strict --ext out").exits_with(0, "2 ok");
}

#[test]
fn an_extension_that_would_not_name_an_answer_is_a_usage_error() {
    let directory = Directory::new(&[("a.in", LAKE)]);
    for extension in ["in", "input", "INPUTS", "inp", "in1", "i01", "gz", "zst", "xz"] {
        directory.run(&format!("solve . --ext {extension}")).exits_with(2, "invalid value");
    }
    assert_eq!(directory.files(), ["a.in"]);
}
