//! `icebreak judge` on source files.

use std::process::Command;

use serde_json::json;

use crate::folder::{Folder, LAKE, Ran, project};

/// In each language: the tool it needs, a file, and a program that prints 2 on a judge.
/// `@` stands for a comment in CP949.
const PROGRAMS: [(&str, &str, &str); 6] = [
    (
        "gcc",
        "백조 1.c",
        "#include <stdio.h>\n// @\nint main() { printf(\"%d\", 2 * ONLINE_JUDGE); }",
    ),
    (
        "g++",
        "-백조.CPP",
        "#include <iostream>\n// @\nint main() { std::cout << 2 * ONLINE_JUDGE; }",
    ),
    (
        "python3",
        "백조 1.py",
        "# coding: cp949\n# @\nimport os\nprint(2 + len(os.listdir()))\nopen('x', 'w')",
    ),
    (
        "javac",
        "BOJ 3197.java",
        "package boj.gold;\n// @\npublic class 백조의호수 { public static void main(String[] a) {\n\
         System.out.println(2 * Integer.getInteger(\"ONLINE_JUDGE\")); } }",
    ),
    ("node", "백조 1.js", "// @\nconsole.log(2 * process.env.ONLINE_JUDGE)"),
    ("rustc", "백조 1.rs", "// @\n#[cfg(ONLINE_JUDGE)] fn main() { print!(\"2\") }"),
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
        // Only Rust's compiler is sure to be here.
        if Command::new(tool).arg("--version").output().is_err() {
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

/// The contestant of the other tests, with a flaw built in.
fn contestant(flaw: &str) -> String {
    let source = std::fs::read_to_string(project("tests/cli/contestant.rs")).unwrap();
    source.replace("std::env::args().nth(1).unwrap()", &format!("String::from({flaw:?})"))
}

#[test]
fn several_files_each_run_the_whole_suite() {
    let folder = Folder::new(&[
        ("class/2 정답.rs", &contestant("none")),
        ("class/10.rs", &contestant("no-modulo")),
        ("class/11.rs", "fn main() { nothing }"),
        ("class/notes.txt", ""),
    ]);
    let ran = folder.run("judge 16946 -t 60 --json class").ends(1, "");
    assert_eq!(ran.field("file"), ["class/2 정답.rs", "class/10.rs", "class/11.rs"]);
    assert_eq!(ran.field("verdict"), ["AC", "WA", "CE"]);
    assert_eq!(ran.field("language"), ["Rust"; 3]);
    assert_eq!(
        (ran.field("cases"), ran.field("total")),
        (vec![json!(40), json!(40), json!(0)], vec![json!(40); 3])
    );
    assert_eq!(ran.field("mistake")[1], "no-modulo");
    assert!((1..40).contains(&ran.field("passed")[1].as_u64().unwrap()));
    assert_eq!(folder.files().len(), 4);
}

#[test]
fn a_table_has_a_row_for_each_and_a_slow_program_is_cut_short() {
    let folder = Folder::new(&[
        ("a.in", &LAKE.repeat(20)),
        ("정답", "#!/bin/sh\necho 2"),
        ("asleep", "#!/bin/sh\nsleep 600"),
    ]);
    folder.shell("chmod +x 정답 asleep").succeeds();
    folder.run("judge swan -t 60 --tests a.in 정답 정답").succeeds();
    folder
        .run("judge swan -t 1.1 --tests a.in asleep gone.c 정답")
        .ends(2, "gone.c")
        .prints("File    Language    Verdict   Passed")
        .prints("\nasleep  executable  TLE         0/20")
        .prints("\n정답    executable  AC         20/20")
        .prints("asleep: It ran out of time so often that 17 tests had to be left out.");
}
