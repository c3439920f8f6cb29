//! The hints and evidence that `judge` adds to a verdict.

use super::script::judge_script;
use crate::helpers::{Directory, LAKE, WALLS, has_tool};

#[test]
fn text_around_a_right_answer_is_wrong_and_gets_a_hint() {
    let hint = "print only the number";
    let directory = Directory::new(&[("lake.in", "1 2\nLL\n"), ("walls.in", WALLS)]);
    directory.run("judge swan -t 60 --tests lake.in -- echo Answer: 0").exits(1).prints(hint);
    let run = directory.run("judge swan -t 60 --tests lake.in -- echo 10").exits(1);
    assert!(!run.stdout.contains(hint));

    directory.write("spaced", "#!/bin/sh\n\"$ICEBREAK\" solve | sed 's/./& /g'");
    directory
        .shell(r#"chmod +x spaced; ICEBREAK="$0" "$0" judge walls -t 60 --tests walls.in spaced"#)
        .exits(1)
        .prints("WA")
        .prints("print only the digits");
}

#[test]
fn a_program_that_never_reads_its_input_gets_a_hint() {
    let never_read = "never read its standard input";
    judge_script("-t 60", 1, "cat input.txt").exits(1).prints(never_read);
    for reader in ["read line", "cat /dev/stdin"] {
        let run = judge_script("-t 60", 1, reader).exits(1);
        assert!(!run.stdout.contains(never_read), "{reader}");
    }
}

#[test]
fn both_ends_of_standard_error_are_shown() {
    judge_script("-t 60", 1, "seq 100000 >&2; exit 1")
        .exits(1)
        .prints("Standard error:\n    1\n    2\n")
        .prints("    6\n    ...\n    99995\n");
}

#[test]
fn a_small_stack_is_noted() {
    Directory::new(&[("a.in", LAKE)])
        .shell(r#"ulimit -s 8192; "$0" judge swan -t 60 --tests a.in -- echo 2"#)
        .succeeds()
        .prints("limits the stack to 8 MB");
}

#[test]
fn pypy_is_suggested_only_if_python_times_out_on_a_large_case() {
    if !has_tool("python3") {
        return;
    }
    let hint = "#!/usr/bin/env pypy3";
    let directory = Directory::new(&[("tiny.in", LAKE), ("a.py", "input()\nwhile True: pass")]);
    directory.run("gen swan --size 100x100 -o large.in").succeeds();
    for program in ["a.py", "a.py a.py", "-- python3 a.py"] {
        let judge = |tests: &str, seconds: f64| {
            directory
                .run(&format!("judge swan -t {seconds} --tests {tests} {program}"))
                .exits(1)
                .prints("TLE")
        };
        // A program gets the hint only if it has read its input. So the time limit is raised until Python can
        // start within it.
        let mut seconds = 0.3;
        while !judge("large.in", seconds).stdout.contains(hint) {
            assert!(seconds < 10.0, "`{program}` gets no hint");
            seconds *= 3.0;
        }
        assert!(!judge("tiny.in", seconds).stdout.contains("PyPy"));
    }
}

#[test]
fn a_program_in_several_files_gets_a_hint_to_use_one() {
    let programs = [
        ("gcc", "main.c", "#include \"lake.h\"\nint main() {}", "lake.h"),
        ("g++", "main.cpp", "#include \"lib/lake.hpp\"\nint main() {}", "lib/lake.hpp"),
        ("javac", "Main.java", "class Main { Lake lake; }", "Lake.java"),
        ("javac", "Main.java", "class Main { int day = Lake.day(); }", "Lake.java"),
        ("rustc", "main.rs", "mod lake; fn main() {}", "lake.rs"),
        ("python3", "main.py", "import lake", "lake.py"),
        ("node", "main.js", "require('./lake')", "lake.js"),
        ("node", "main.mjs", "import './lake.mjs'", "lake.mjs"),
    ];
    for (tool, name, source, neighbour) in programs {
        if !has_tool(tool) {
            continue;
        }
        let directory = Directory::new(&[("a.in", LAKE), (name, source)]);
        let judge = || directory.run(&format!("judge swan -t 60 --tests a.in {name}")).exits(1);
        assert!(!judge().stdout.contains("single file"), "{name}");
        directory.write(neighbour, "");
        let run =
            judge().prints(&format!("needs {neighbour}, but the contest takes a single file"));
        assert!(!run.stdout.contains("never read"), "{name}");
    }
}

#[test]
fn the_sanitizers_name_the_line_of_a_failure_and_change_no_verdict() {
    if !has_tool("gcc") {
        return;
    }
    let program = |statement: &str, day: u32| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nvolatile int two = 2, few[2];\nint main() {{\n\
             volatile int *heap = malloc(4 * two);\n{statement};\nputs(\"{day}\"); }}"
        )
    };
    let directory = Directory::new(&[
        ("a.in", LAKE),
        ("class/1.c", &program("few[two]", 3)),
        ("class/2.c", &program("heap[two]", 3)),
        ("class/3.c", &program("heap[two]", 2)),
        ("class/4.c", &program("heap[0] = 1", 3)),
    ]);
    let run = directory.run("judge swan -t 60 --tests a.in --json class").exits(1);
    assert_eq!(run.field("verdict"), ["WA", "WA", "AC", "WA"]);
    let notes: Vec<String> = run.field("notes").iter().map(ToString::to_string).collect();
    assert!(notes[0].contains("line 6: index 2 out of bounds"), "{notes:?}");
    assert!(notes[1].contains("line 6: heap-buffer-overflow"), "{notes:?}");
    assert!(!notes[2..].concat().contains("sanitizers"), "{notes:?}");
    directory.run("judge swan -t 60 --tests a.in class/1.c").exits(1).prints("line 6: index 2");
}
