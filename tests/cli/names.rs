//! Which files are inputs, and where their answers go.

use crate::folder::{Folder, LAKE, Ran, WALLS, WALLS_ANSWER};

#[test]
fn each_input_gets_the_answer_name_of_its_scheme() {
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
        let folder = Folder::new(&[(input, LAKE)]);
        folder.run("solve .").succeeds();
        assert_eq!(
            folder.files().iter().filter(|name| *name != input).collect::<Vec<_>>(),
            [answer]
        );
        assert_eq!(folder.read(answer), "2\n");
        folder.run("solve .").ends(0, ": 1 unchanged\n");
    }
}

#[test]
fn an_answer_under_its_other_name_is_used() {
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
        let folder = Folder::new(&[(input, LAKE), (answer, "3\n")]);
        folder.run("solve .").ends(1, &format!("{answer}: differs"));
        folder.run(&format!("check {input}")).ends(1, &format!("{answer}: case 1"));
        assert_eq!(folder.files().len(), 2);
    }
}

#[test]
fn a_variant_is_never_another_input_or_its_answer() {
    let files = [("a.inp", WALLS), ("a.out", WALLS_ANSWER), ("i1.txt", LAKE), ("o1.txt", WALLS)];
    let folder = Folder::new(&files);
    for name in ["a.txt", "a.dat", "a.in1"] {
        folder.write(name, LAKE);
    }
    folder.run("solve a.txt i1.txt --force").ends(0, "2 written");
    folder.run("solve . --force").ends(0, "its answer: ./a.dat\n");
    for (name, text) in files {
        assert_eq!(folder.read(name), text);
    }
}

#[test]
fn a_variant_may_hold_answers_in_any_form() {
    let utf16 = b"\xff\xfe2\0\r\0\n\0";
    for (text, frame) in [(&utf16[..], ""), (b"\xef\xbb\xbf2", ""), (b"Case #1: 2", "--frame case")]
    {
        let folder = Folder::new(&[("a.dat", LAKE)]);
        folder.write("a.sol", text);
        folder.run(&format!("check {frame}")).succeeds();
    }
}

#[test]
fn a_file_that_its_answer_made_an_input_keeps_that_name_under_an_output_directory() {
    let folder = Folder::new(&[("I.1", LAKE), ("O.1", "0"), ("I.2", LAKE), ("O.2", "0")]);
    folder.run("solve . -o new").succeeds();
    assert_eq!([folder.read("new/O.1"), folder.read("new/O.2")], ["2\n", "2\n"]);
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
        let folder = Folder::new(&[(input, LAKE), (answer, "2\n")]);
        assert_eq!(
            folder.run(&format!("check {input} --json")).succeeds().field("answer"),
            [answer]
        );
    }
}

#[test]
fn named_files_get_the_answers_that_a_search_would_give_them() {
    let folder = Folder::new(&[
        ("d/in/a.txt", LAKE),
        ("d/out/a.txt", "2\n"),
        ("x.i01", LAKE),
        ("x.i02", WALLS),
    ]);
    folder.run("solve d/in/a.txt x.i01 x.i02").ends(0, "1 unchanged, 2 written");
    assert_eq!(folder.files(), ["d/in/a.txt", "d/out/a.txt", "x.i01", "x.i02", "x.o01", "x.o02"]);
}

#[test]
fn a_named_file_takes_no_answer_from_an_input_beside_it() {
    let folder = Folder::new(&[("a.in", LAKE), ("a.ans", "2\n"), ("a.txt", WALLS)]);
    folder.run("solve a.txt --force").ends(2, "a.ans is also the answer file of a.in");
    folder.run("solve a.in --exclude a.txt").ends(0, "1 unchanged");
}

#[cfg(target_os = "linux")]
#[test]
fn links_to_another_pair_are_that_pair_and_stay_links() {
    let folder = Folder::new(&[("g1/1.in", LAKE), ("g0/.keep", "")]);
    folder.shell("ln -s ../g1/1.in ../g1/1.ans g0").succeeds();
    assert_eq!(folder.run("solve . --json").succeeds().field("answer"), ["./g1/1.ans"]);
    folder.write("g1/1.ans", "3\n");
    folder.run("solve . --force").ends(0, ": 1 replaced\n");
    assert!(folder.path("g0/1.ans").is_symlink());
    assert_eq!(folder.read("g0/1.ans"), "2\n");
    // Links into a store of files are no pair there, and the store is not written to.
    let folder = Folder::new(&[(".store/x", LAKE), (".store/y", "3\n")]);
    folder.shell("ln -s .store/x a.in; ln -s .store/y a.ans").succeeds();
    folder.run("solve . --force").ends(0, "1 replaced");
    assert_eq!([folder.read("a.ans"), folder.read(".store/y")], ["2\n", "3\n"]);
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_is_written_through_a_symlink_to_a_file_outside_the_run() {
    for path in ["copy", "copy/1.in"] {
        let folder = Folder::new(&[("original/1.in", LAKE), ("original/1.ans", "3\n")]);
        folder.shell(r#"cp -rs "$PWD/original" copy"#).succeeds();
        folder.run(&format!("solve {path} --force")).ends(0, ": 1 replaced\n");
        assert_eq!([folder.read("copy/1.ans"), folder.read("original/1.ans")], ["2\n", "3\n"]);
    }
}

#[test]
fn a_counterpart_makes_even_a_damaged_file_an_input() {
    let folder = Folder::new(&[("sol_input3.txt", "LXXXL\n"), ("sol_output3.txt", "2\n")]);
    folder.run("check .").ends(1, "sol_input3.txt:1:1");
}

#[test]
fn ext_leaves_one_answer_name() {
    let folder = Folder::new(&[("a.in", LAKE), ("a.ans", "2\n"), ("b.in", LAKE)]);
    folder.run("solve . --ext out").succeeds();
    assert_eq!(folder.files(), ["a.ans", "a.in", "a.out", "b.in", "b.out"]);
    folder.write("a.ans", "3\n");
    folder.run("check --strict --ext out").ends(0, "2 ok");
}

#[test]
fn no_answer_leaves_the_directory_given() {
    let folder = Folder::new(&[("in/a.txt", LAKE)]);
    folder.run("solve in").succeeds();
    assert_eq!(folder.files(), ["in/a.ans", "in/a.txt"]);
}

#[test]
fn other_files_are_inputs_only_when_named() {
    let names = [
        ".a.in",
        ".git/a.in",
        "__MACOSX/a.in",
        "a.in~",
        "#a.in#",
        "a.in.bak",
        "z.ans",
        "b.dat",
        "a.i",
        "a.i18n",
        "plugin.1",
        "input.py",
    ];
    let folder = Folder::new(&names.map(|name| (name, LAKE)));
    folder.write("README.txt", "Sizes:\n3 4\nand so on\n");
    folder.run("solve .").ends(2, "no inputs found");
    folder.run("solve b.dat").succeeds();
    assert_eq!(folder.read("b.ans"), "2\n");
}

#[test]
fn a_compiled_program_is_no_answer_file() {
    let program = "\x7fELF\x02\x01\0\0";
    let folder = Folder::new(&[("a.in", LAKE), ("a.out", program)]);
    folder.run("solve . --force").succeeds();
    assert_eq!(folder.read("a.ans"), "2\n");
    folder.write("a.inp", LAKE);
    folder.run("solve . --force").ends(2, "a.out: not a text file");
    assert_eq!(folder.read("a.out"), program);
}

#[test]
fn clashing_paths_are_errors_and_nothing_is_written_there() {
    let folder = Folder::new(&[("a.in", LAKE), ("a.txt", LAKE), ("b.in", LAKE)]);
    folder.run("solve . --force").ends(2, "a.ans is also the answer file of");
    assert_eq!(folder.files(), ["a.in", "a.txt", "b.ans", "b.in"]);

    folder.write("b.ans", LAKE);
    folder.run("solve b.in ./b.ans --force").ends(2, "b.ans is an input");
    assert_eq!(folder.read("b.ans"), LAKE);
}

#[test]
fn files_are_reported_once_each_in_natural_order() {
    let folder = Folder::new(&["s/10.in", "s/2.in", "s/1.in"].map(|name| (name, LAKE)));
    let inputs = folder.run("solve s s/2.in --json").succeeds().field("input");
    assert_eq!(inputs, ["s/1.in", "s/2.in", "s/10.in"]);
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_is_survived() {
    let folder = Folder::new(&[("x/a.in", LAKE)]);
    std::os::unix::fs::symlink("..", folder.path("x/up")).unwrap();
    folder.run("solve .").ends(0, "1 case in 1 file");
    std::os::unix::fs::symlink("self", folder.path("self")).unwrap();
    folder.run("solve .").ends(2, "self: cannot read it").ends(2, "1 case in 2 files");
}

#[cfg(unix)]
#[test]
fn a_folder_that_is_reached_by_many_links_is_one_folder() {
    let folder = Folder::new(&[("14/a.in", LAKE)]);
    for (level, link) in (0..14).flat_map(|level| [(level, "left"), (level, "right")]) {
        folder.write(&format!("{level}/.keep"), "");
        let link = folder.path(&format!("{level}/{link}"));
        std::os::unix::fs::symlink(format!("../{}", level + 1), link).unwrap();
    }
    for paths in ["0", ".", "13/left 13/right"] {
        assert_eq!(folder.run(&format!("solve --stdout {paths}")).succeeds().stdout, "2\n");
    }
    assert_eq!(folder.run("solve . --json").field("input"), ["./14/a.in"]);
}

#[cfg(unix)]
#[test]
fn a_hostile_name_stays_text() {
    let name = "a\x1b[2J\n\".in";
    let ran = Folder::new(&[(name, "?")]).run("solve . --json").ends(1, "a\\u{1b}[2J\\n\".in");
    assert_eq!(ran.field("input"), [format!("./{name}")]);
}

#[test]
fn an_input_outside_the_run_is_never_replaced_by_an_answer() {
    let folder = Folder::new(&[("a.in", LAKE), ("a.txt", WALLS)]);
    folder.run("solve --force --ext txt a.in").ends(2, "a.txt is an input");
    assert_eq!(folder.read("a.txt"), WALLS);
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf_8_differ_in_json() {
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::new(&[]);
    for name in [&b"\xb9\xe9.in"[..], b"\xc1\xb6.in", "\u{fffd}b9\u{fffd}e9.in".as_bytes()] {
        std::fs::write(folder.path("").join(std::ffi::OsStr::from_bytes(name)), LAKE).unwrap();
    }
    for (command, key) in [("solve", "input"), ("check", "answer"), ("pick", "file")] {
        let names = folder.run(&format!("{command} . --json")).succeeds().field(key);
        assert_eq!(names.iter().collect::<std::collections::HashSet<_>>().len(), 3);
        assert!(
            names.iter().any(|name| name.as_str().unwrap().starts_with("./\u{fffd}c1\u{fffd}b6."))
        );
    }
}

#[test]
fn a_relative_path_pairs_alike_with_and_without_a_leading_dot() {
    let folder = Folder::new(&[("in/easy/a.txt", LAKE), ("out/easy/a.txt", "7\n")]);
    for path in ["easy", "./easy", "easy/a.txt"] {
        let mut command = folder.command(&format!("solve {path}"));
        Ran::of(command.current_dir(folder.path("in")), b"").ends(1, "out/easy/a.txt: differs");
    }
    let mut command = folder.command("check easy/a.txt");
    Ran::of(command.current_dir(folder.path("out")), b"").ends(1, "expected `2`, found `7`");
}
