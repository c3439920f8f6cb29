//! `icebreak judge` on source files.

use crate::folder::{Folder, LAKE, Ran};
use crate::tools::has_tool;

/// In each language: the tool it needs, a file, and a program that prints 2 on a judge.
/// `@` stands for a comment in CP949.
const PROGRAMS: [(&str, &str, &str); 6] = [
    (
        "gcc",
        "백조 1.c",
        "#include <stdio.h>\n// @\nint main() { printf(\"%d\", ONLINE_JUDGE + BOJ); }",
    ),
    (
        "g++",
        "-백조.CPP",
        "#include <iostream>\n// @\nint main() { std::cout << ONLINE_JUDGE + BOJ; }",
    ),
    (
        "python3",
        "백조 1.py",
        "# coding: cp949\n# @\nimport os\nprint(1 + len(os.listdir()))\nopen('x', 'w')",
    ),
    (
        "javac",
        "BOJ 3197.java",
        "package boj.gold;\n// @\npublic class 백조의호수 { public static void main(String[] a) {\n\
         System.out.println(Integer.getInteger(\"ONLINE_JUDGE\") + Integer.getInteger(\"BOJ\")); } }",
    ),
    ("node", "백조 1.js", "// @\nconsole.log(2 * process.env.ONLINE_JUDGE * process.env.BOJ)"),
    ("rustc", "백조 1.rs", "// @\n#[cfg(all(ONLINE_JUDGE, BOJ))] fn main() { print!(\"2\") }"),
];

#[test]
fn each_language_is_built_as_people_save_it_with_its_own_limits() {
    let limits = [(1, 256), (1, 256), (5, 544), (3, 528), (5, 512), (1, 256)];
    for ((tool, name, source), (seconds, megabytes)) in PROGRAMS.into_iter().zip(limits) {
        let folder = Folder::new(&[("a.in", &LAKE.repeat(3))]);
        let parts: Vec<&[u8]> = source.split('@').map(str::as_bytes).collect();
        folder.write(&format!("class/{name}"), parts.join(&b"\xb9\xe9\xc1\xb6"[..]));
        std::fs::create_dir(folder.path("tmp")).unwrap();
        let mut command = folder.command("judge 3197 --tests a.in --json class");
        let ran = Ran::of(command.env("TMPDIR", folder.path("tmp")), b"");
        if !has_tool(tool) {
            ran.ends(2, &format!("cannot build it with `{tool}`"));
            continue;
        }
        let [report] = ran.succeeds().json().try_into().unwrap();
        assert_eq!(report["time_limit_seconds"], f64::from(seconds), "{name}");
        assert_eq!(report["memory_limit_bytes"], megabytes << 20, "{name}");
        assert_eq!(folder.files(), ["a.in".into(), format!("class/{name}")]);
        assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_failed_build_is_a_verdict_and_a_missing_tool_or_file_is_not() {
    let folder = Folder::new(&[("bad.rs", "fn main() { nothing }"), ("notes.txt", "")]);
    folder.run("judge swan bad.rs").ends(1, "").prints("CE: compile error").prints("`nothing`");
    Ran::of(folder.command("judge swan bad.rs").env("PATH", "/nowhere"), b"").ends(2, "`rustc`");
    folder.run("judge swan gone.cpp").ends(2, "gone.cpp: cannot read it");
    folder.run("judge swan notes.txt").ends(2, "neither an executable nor a source file");
    folder.run("judge swan python3 a.py").ends(2, "a command goes after `--`");
    folder.run("judge swan -- bad.rs").ends(2, "without `--`: icebreak judge swan bad.rs");
    folder.run("judge swan bad.rs bad.rs --save x").ends(2, "a single program");
}

#[test]
fn standard_input_can_be_read_without_the_leading_slash() {
    for path in ["dev/stdin", "./dev/stdin"] {
        assert_accepted(
            "node",
            "a.js",
            &format!("console.log(require('fs').readFileSync('{path}').length - 8)"),
        );
    }
}

#[test]
fn a_declared_encoding_is_honoured_and_an_undeclared_one_is_named() {
    if !has_tool("python3") {
        return;
    }
    let folder = Folder::new(&[("a.in", LAKE)]);
    let judge = |first_line: &[u8], rest: &[u8]| {
        folder.write("a.py", [first_line, rest].concat());
        folder.run("judge swan -t 60 --tests a.in a.py")
    };
    let korean_name = b"\xb9\xe9 = len('\xb9\xe9\xc1\xb6')\nprint(\xb9\xe9)\n";
    judge(b"# -*- coding: cp949 -*-\n", korean_name).succeeds();
    judge(b"# coding: utf-8\n", b"print(2) # \xb9\xe9\n").succeeds();
    judge(b"# coding: utf8\n", b"print(2) # \xb9\xe9\n").succeeds();
    judge(b"# coding: cp949 \xb9\xe9\n", korean_name).succeeds();
    // By PEP 263, neither of these declares an encoding.
    judge(b"import sys\n# encoding: cp949 \xb9\xe9\n", b"print(2)\n").succeeds();
    judge(b"# encoding: \xb9\xe9\xc1\xb6\n", b"print(2)\n").succeeds();
    judge(b"", korean_name).ends(1, "").prints("CE").prints("The file is not UTF-8");
    assert!(!judge(b"", b"print(").ends(1, "").stdout.contains("UTF-8"));
}

#[test]
fn python_is_pointed_to_pypy_only_if_it_may_be_too_slow() {
    if !has_tool("python3") {
        return;
    }
    let folder = Folder::new(&[("tiny.in", LAKE), ("a.py", "input()\nwhile True: pass")]);
    folder.run("gen swan --size 100x100 -o large.in").succeeds();
    for program in ["a.py", "a.py a.py", "-- python3 a.py"] {
        let judge = |tests| {
            folder
                .run(&format!("judge swan -t 0.3 --tests {tests} {program}"))
                .ends(1, "")
                .prints("TLE")
        };
        judge("large.in").prints("#!/usr/bin/env pypy3");
        assert!(!judge("tiny.in").stdout.contains("PyPy"));
    }
}

#[test]
fn a_program_in_several_files_is_told_that_the_contest_takes_one() {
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
        let folder = Folder::new(&[("a.in", LAKE), (name, source)]);
        let judge = || folder.run(&format!("judge swan -t 60 --tests a.in {name}")).ends(1, "");
        assert!(!judge().stdout.contains("single file"), "{name}");
        folder.write(neighbour, "");
        let ran =
            judge().prints(&format!("needs {neighbour}, but the contest takes a single file"));
        assert!(!ran.stdout.contains("never read"), "{name}");
    }
}

/// Asserts that a file is accepted on a lake whose answer is 2, if its `tool` is installed.
#[track_caller]
fn assert_accepted(tool: &str, name: &str, source: &str) {
    if has_tool(tool) {
        let folder = Folder::new(&[("a.in", LAKE), (name, source)]);
        folder.run(&format!("judge swan -t 60 --tests a.in {name}")).succeeds();
    }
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
            "#include <array>\n#include <cstdio>\nusing namespace std; int size = 2; int main() { printf(\"%d\", size); }",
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
fn a_compiler_keeps_the_usual_stack() {
    let folder = Folder::new(&[("a.c", ""), ("bin/gcc", "#!/bin/sh\nulimit -s; exit 1")]);
    folder
        .shell(r#"chmod +x bin/gcc; ulimit -Ss 8000; PATH="$PWD/bin:$PATH" "$0" judge swan a.c"#)
        .ends(1, "")
        .prints("first errors:\n    8000\n");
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
    let folder = Folder::new(&[
        ("a.in", LAKE),
        ("class/1.c", &program("few[two]", 3)),
        ("class/2.c", &program("heap[two]", 3)),
        ("class/3.c", &program("heap[two]", 2)),
        ("class/4.c", &program("heap[0] = 1", 3)),
    ]);
    let ran = folder.run("judge swan -t 60 --tests a.in --json class").ends(1, "");
    assert_eq!(ran.field("verdict"), ["WA", "WA", "AC", "WA"]);
    let notes: Vec<String> = ran.field("notes").iter().map(ToString::to_string).collect();
    assert!(notes[0].contains("line 6: index 2 out of bounds"), "{notes:?}");
    assert!(notes[1].contains("line 6: heap-buffer-overflow"), "{notes:?}");
    assert!(!notes[2..].concat().contains("sanitizers"), "{notes:?}");
    folder.run("judge swan -t 60 --tests a.in class/1.c").ends(1, "").prints("line 6: index 2");
}

#[test]
fn a_capital_c_is_cpp() {
    assert_accepted("g++", "sol.C", "#include <iostream>\nint main() { std::cout << 2; }");
}

#[test]
fn node_loses_no_output_when_it_exits_at_once() {
    let source = "console.log(('0'.repeat(1000) + '\\n').repeat(1000)); process.exit()";
    let folder = Folder::new(&[("a.js", source)]);
    if has_tool("node") {
        folder.run("gen walls --family open --size 1000x1000 -o a.in").succeeds();
        folder.run("judge walls -t 60 --tests a.in a.js").succeeds();
    }
}

#[test]
fn a_heap_that_fills_in_a_thread_is_over_the_memory_limit() {
    let source = "public class Main { static java.util.List<long[]> all = new java.util.ArrayList<>();
        public static void main(String[] a) { new Thread(() -> { for (;;) all.add(new long[999]); }).start(); } }";
    if has_tool("javac") {
        let folder = Folder::new(&[("a.in", LAKE), ("Main.java", source)]);
        folder.run("judge swan -t 60 -m 200 --tests a.in Main.java").ends(1, "").prints("MLE");
    }
}
