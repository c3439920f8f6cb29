//! How `judge` builds and runs source files in each language.

use crate::helpers::{Directory, LAKE, Run, has_tool};

/// A program that prints 2 if it is built and run as on a contest judge, and the limits of its language.
struct Program {
    tool: &'static str,
    name: &'static str,
    /// The source code, in which `@` stands for [`CP949_TEXT`].
    source: &'static str,
    seconds: f64,
    megabytes: u64,
}

/// A Korean word in the encoding CP949, which is not valid UTF-8.
const CP949_TEXT: &[u8] = b"\xb9\xe9\xc1\xb6";

const PROGRAMS: [Program; 6] = [
    Program {
        tool: "gcc",
        name: "백조 1.c",
        source: "#include <stdio.h>\n// @\nint main() { printf(\"%d\", ONLINE_JUDGE + BOJ); }",
        seconds: 1.0,
        megabytes: 256,
    },
    Program {
        tool: "g++",
        name: "-백조.CPP",
        source: "#include <iostream>\n// @\nint main() { std::cout << ONLINE_JUDGE + BOJ; }",
        seconds: 1.0,
        megabytes: 256,
    },
    Program {
        tool: "python3",
        name: "백조 1.py",
        source: "# coding: cp949\n# @\nimport os\nprint(1 + len(os.listdir()))\nopen('x', 'w')",
        seconds: 5.0,
        megabytes: 544,
    },
    Program {
        tool: "javac",
        name: "BOJ 3197.java",
        source: "package boj.gold;\n// @\npublic class 백조의호수 { public static void main(String[] a) {\n\
         System.out.println(Integer.getInteger(\"ONLINE_JUDGE\") + Integer.getInteger(\"BOJ\")); } }",
        seconds: 3.0,
        megabytes: 528,
    },
    Program {
        tool: "node",
        name: "백조 1.js",
        source: "// @\nconsole.log(2 * process.env.ONLINE_JUDGE * process.env.BOJ)",
        seconds: 5.0,
        megabytes: 512,
    },
    Program {
        tool: "rustc",
        name: "백조 1.rs",
        source: "// @\n#[cfg(all(ONLINE_JUDGE, BOJ))] fn main() { print!(\"2\") }",
        seconds: 1.0,
        megabytes: 256,
    },
];

/// Asserts that a file is accepted on a lake whose answer is 2, if its `tool` is installed.
#[track_caller]
fn assert_accepted(tool: &str, name: &str, source: &str) {
    if has_tool(tool) {
        let directory = Directory::new(&[("a.in", LAKE), (name, source)]);
        directory.run(&format!("judge swan -t 60 --tests a.in {name}")).succeeds();
    }
}

#[test]
fn each_language_is_built_as_people_save_it_with_its_own_limits() {
    for Program { tool, name, source, seconds, megabytes } in PROGRAMS {
        let directory = Directory::new(&[("a.in", &LAKE.repeat(3))]);
        let parts: Vec<&[u8]> = source.split('@').map(str::as_bytes).collect();
        directory.write(&format!("class/{name}"), parts.join(CP949_TEXT));
        std::fs::create_dir(directory.path("tmp")).unwrap();
        let judge = |flags: &str| {
            let mut command =
                directory.command(&format!("judge 3197 --tests a.in --json class {flags}"));
            Run::of(command.env("TMPDIR", directory.path("tmp")))
        };
        if !has_tool(tool) {
            judge("").exits_with(2, &format!("cannot build it with `{tool}`"));
            continue;
        }
        judge("-t 60").succeeds();
        // The verdict of this run is not checked, because a slow machine may exceed the default time limit.
        let [report] = judge("").json().try_into().unwrap();
        assert_eq!(report["time_limit_seconds"], seconds, "{name}");
        assert_eq!(report["memory_limit_bytes"], megabytes << 20, "{name}");
        assert_eq!(directory.files(), ["a.in".into(), format!("class/{name}")]);
        assert_eq!(directory.path("tmp").read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_failed_build_is_a_verdict_and_a_missing_tool_or_file_is_not() {
    let directory = Directory::new(&[("bad.rs", "fn main() { nothing }"), ("notes.txt", "")]);
    directory.run("judge swan bad.rs").exits(1).prints("CE: compile error").prints("`nothing`");
    Run::of(directory.command("judge swan bad.rs").env("PATH", "/nowhere"))
        .exits_with(2, "`rustc`");
    directory.run("judge swan gone.cpp").exits_with(2, "gone.cpp: cannot read it");
    directory.run("judge swan notes.txt").exits_with(2, "neither an executable nor a source file");
    directory.run("judge swan python3 a.py").exits_with(2, "a command goes after `--`");
    directory.run("judge swan -- bad.rs").exits_with(2, "without `--`: icebreak judge swan bad.rs");
    directory.run("judge swan bad.rs bad.rs --save x").exits_with(2, "a single program");
}

#[test]
fn standard_input_can_be_read_without_the_leading_slash() {
    for path in ["dev/stdin", "./dev/stdin"] {
        // The lake has 10 bytes, and its answer is 2.
        let source = format!("console.log(require('fs').readFileSync('{path}').length - 8)");
        assert_accepted("node", "a.js", &source);
    }
}

#[test]
fn a_declared_encoding_is_honoured_and_an_undeclared_one_is_named() {
    if !has_tool("python3") {
        return;
    }
    let directory = Directory::new(&[("a.in", LAKE)]);
    let judge = |first_line: &[u8], rest: &[u8]| {
        directory.write("a.py", [first_line, rest].concat());
        directory.run("judge swan -t 60 --tests a.in a.py")
    };
    let korean_name = b"\xb9\xe9 = len('\xb9\xe9\xc1\xb6')\nprint(\xb9\xe9)\n";
    judge(b"# -*- coding: cp949 -*-\n", korean_name).succeeds();
    judge(b"# coding: utf-8\n", b"print(2) # \xb9\xe9\n").succeeds();
    judge(b"# coding: utf8\n", b"print(2) # \xb9\xe9\n").succeeds();
    judge(b"# coding: cp949 \xb9\xe9\n", korean_name).succeeds();
    // By PEP 263, neither of these declares an encoding.
    judge(b"import sys\n# encoding: cp949 \xb9\xe9\n", b"print(2)\n").succeeds();
    judge(b"# encoding: \xb9\xe9\xc1\xb6\n", b"print(2)\n").succeeds();
    judge(b"", korean_name).exits(1).prints("CE").prints("The file is not UTF-8");
    assert!(!judge(b"", b"print(").exits(1).stdout.contains("UTF-8"));
}

#[test]
fn a_program_for_any_usual_standard_is_built() {
    let sources = [
        (
            "g++",
            "17.cpp",
            "#include <iostream>\nchar g[9]; int main() { std::cin >> (g + 1); std::cout << 2; }",
        ),
        (
            "g++",
            "20.cpp",
            "#include <cstdio>\ntemplate <class T> concept Any = true; int main() { puts(\"2\"); }",
        ),
        (
            "g++",
            "14.cpp",
            "#include <array>\n#include <cstdio>\n\
             using namespace std; int size = 2; int main() { printf(\"%d\", size); }",
        ),
        (
            "gcc",
            "old.c",
            "typedef enum {false, true} bool;\nmain() { printf(\"%d\", (int) strlen(\"ab\")); return 0; }",
        ),
        (
            "gcc",
            "coding.c",
            "#include <stdio.h> // -*- coding: utf-8 -*-\nint main() { fputs(\"2\", stdout); }",
        ),
        (
            "rustc",
            "24.rs",
            "fn main() { if let Some(day) = Some(2) && day > 0 { print!(\"{day}\") } }",
        ),
    ];
    for (tool, name, source) in sources {
        assert_accepted(tool, name, source);
    }
}

#[test]
fn java_may_have_its_main_in_a_nested_class() {
    let main = "public static void main(String[] a) { System.out.println(2); }";
    assert_accepted(
        "javac",
        "a.java",
        &format!("public class A {{ static class B {{ {main} }} }}"),
    );
}

#[test]
fn the_first_line_can_choose_pypy() {
    let source = "#!/usr/bin/env pypy3\nimport sys\nprint(2 * (sys.implementation.name == 'pypy'))";
    assert_accepted("pypy3", "a.py", source);
}

#[test]
fn the_stack_limit_is_not_raised_for_a_compiler() {
    let directory = Directory::new(&[("a.c", ""), ("bin/gcc", "#!/bin/sh\nulimit -s; exit 1")]);
    directory
        .shell(r#"chmod +x bin/gcc; ulimit -Ss 8000; PATH="$PWD/bin:$PATH" "$0" judge swan a.c"#)
        .exits(1)
        .prints("first errors:\n    8000\n");
}

#[test]
fn a_capital_c_is_cpp() {
    assert_accepted("g++", "sol.C", "#include <iostream>\nint main() { std::cout << 2; }");
}

#[test]
fn node_loses_no_output_when_it_exits_at_once() {
    let source = "console.log(('0'.repeat(1000) + '\\n').repeat(1000)); process.exit()";
    let directory = Directory::new(&[("a.js", source)]);
    if has_tool("node") {
        directory.run("gen walls --family open --size 1000x1000 -o a.in").succeeds();
        directory.run("judge walls -t 60 --tests a.in a.js").succeeds();
    }
}

#[test]
fn a_heap_that_fills_in_a_thread_is_over_the_memory_limit() {
    let source = "public class Main { static java.util.List<long[]> all = new java.util.ArrayList<>();
        public static void main(String[] a) { new Thread(() -> { for (;;) all.add(new long[999]); }).start(); } }";
    if has_tool("javac") {
        let directory = Directory::new(&[("a.in", LAKE), ("Main.java", source)]);
        directory.run("judge swan -t 60 -m 200 --tests a.in Main.java").exits(1).prints("MLE");
    }
}

#[test]
fn no_other_user_can_enter_the_directory_of_a_build() {
    let source = r#"use std::os::unix::fs::MetadataExt;
        fn main() {
            let directory = std::env::current_exe().unwrap().with_file_name("");
            if directory.metadata().unwrap().mode() & 0o777 == 0o700 { print!("2") }
        }"#;
    let directory = Directory::new(&[("a.in", LAKE), ("a.rs", source)]);
    directory.shell(r#"umask 022; "$0" judge swan -t 60 --tests a.in a.rs"#).succeeds();
}
