//! `icebreak gen --package`, and what it shares with `--suite`.

use icebreak::{Puzzle, SuiteCase, suite};

use crate::folder::{Folder, Ran, project};
use crate::tools::has_tool;

/// The exit statuses of an input validator.
const VALID: i32 = 42;
const INVALID: i32 = 43;

/// A folder with the puzzle's package in `problem`.
fn package(puzzle: Puzzle) -> Folder {
    let folder = Folder::new(&[]);
    folder
        .run(&format!("gen {puzzle} --package problem --seed 1"))
        .ends(0, "a problem package with");
    folder
}

/// The files under a directory, by their paths within it.
fn files_in(folder: &Folder, directory: &str) -> Vec<String> {
    let prefix = format!("{directory}/");
    folder.files().iter().filter_map(|file| file.strip_prefix(&prefix)).map(Into::into).collect()
}

/// Compiles a file of the package without a warning. The result runs it on an input.
fn compile<'a>(folder: &'a Folder, source: &str) -> impl Fn(&str) -> Ran + use<'a> {
    let (source, program) = (format!("problem/{source}"), folder.path("program.exe"));
    let flags = ["-std=c++14", "-O1", "-Wall", "-Wextra", "-Werror", "-o", "program.exe", &source];
    Ran::of(&mut folder.prepare("g++", flags), b"").succeeds();
    move |input| Ran::of(&mut folder.prepare(program.to_str().unwrap(), []), input.as_bytes())
}

#[test]
fn a_package_is_the_suite_and_every_file_of_its_puzzle() {
    for puzzle in [Puzzle::Swan, Puzzle::Walls] {
        let folder = package(puzzle);
        folder.run(&format!("gen {puzzle} --suite problem/data")).succeeds();
        let tests = suite(puzzle, 1).len();
        folder.run("check --strict problem").ends(0, &format!(": {tests} ok"));

        let sources = project(&format!("src/bin/icebreak/package/{puzzle}"));
        let entries = walkdir::WalkDir::new(&sources).into_iter().flatten();
        let files: Vec<_> = entries.filter(|entry| entry.file_type().is_file()).collect();
        for file in &files {
            let name = file.path().strip_prefix(&sources).unwrap().display();
            let text = std::fs::read_to_string(file.path()).unwrap();
            assert_eq!(folder.read(&format!("problem/{name}")), text);
        }
        assert_eq!(folder.files().len(), files.len() + 2 * tests);

        let statement = folder.read("problem/problem_statement/problem.en.tex");
        let title = statement.strip_prefix("\\problemname{").unwrap().split('}').next().unwrap();
        assert!(folder.read("problem/problem.yaml").contains(&format!("\nname: {title}\n")));
    }
}

#[test]
fn a_differing_file_is_kept_unless_forced() {
    let folder = package(Puzzle::Walls);
    let ours = folder.read("problem/problem.yaml");
    folder.write("problem/problem.yaml", "name: Mine\n");
    folder.run("gen walls --package problem --seed 1").ends(1, "problem.yaml: differs");
    assert_eq!(folder.read("problem/problem.yaml"), "name: Mine\n");
    folder.run("gen walls --package problem --seed 1 --force").succeeds();
    assert_eq!(folder.read("problem/problem.yaml"), ours);
    folder.run("gen walls --package problem --seed 2").ends(1, "noise.in: differs");
}

#[test]
fn a_name_that_the_format_refuses_is_pointed_out() {
    let folder = Folder::new(&[]);
    folder.run("gen walls --package My-Walls").ends(0, "only a-z and 0-9");
    assert!(!folder.run("gen walls --package My-Walls/walls2/").succeeds().stderr.contains("note"));
}

#[test]
fn a_suite_takes_another_extension_and_points_out_what_is_left() {
    let folder = Folder::new(&[]);
    assert!(!folder.run("gen walls --suite set --ext out").succeeds().stderr.contains("note"));
    let names = ["001-small-grid.in", "001-small-grid.out"];
    assert_eq!(files_in(&folder, "set/sample")[..2], names);
    let tests = suite(Puzzle::Walls, 1).len();
    folder.run("check --strict set").ends(0, &format!(": {tests} ok"));
    folder.run("gen walls --suite set").ends(0, &format!("left {tests} other files"));
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    let refusals = [
        ("--ext out", "--suite <DIR>"),
        ("--ext out --count 3", "cannot be used with"),
        ("--suite set --ext in", "the extension of inputs"),
        ("--package problem --ext out", "cannot be used with"),
        ("--package problem --suite set", "cannot be used with"),
        ("--package problem --size 3x3", "cannot be used with"),
    ];
    let folder = Folder::new(&[]);
    for (arguments, message) in refusals {
        folder.run(&format!("gen swan {arguments}")).ends(2, message);
    }
    assert!(folder.files().is_empty());
}

#[test]
fn a_validator_accepts_the_suite_and_names_the_line_of_any_fault() {
    if !has_tool("g++") {
        return;
    }
    for (puzzle, row, filler, longest) in
        [(Puzzle::Swan, "LXL", "X", 1500), (Puzzle::Walls, "010", "1", 1000)]
    {
        let folder = package(puzzle);
        let validate = compile(&folder, "input_validators/validate.cpp");
        for test in suite(puzzle, 1) {
            validate(&test.case.to_string()).ends(VALID, "");
        }
        let faults = [
            ("", "line 1: expected a line"),
            ("ROW\n", "line 1: expected two plain numbers"),
            ("\u{feff}1 3\nROW\n", "line 1: expected two plain numbers"),
            ("01 3\nROW\n", "line 1: expected two plain numbers"),
            ("+1 3\nROW\n", "line 1: expected two plain numbers"),
            ("1  3\nROW\n", "line 1: expected two plain numbers"),
            ("1 3 \nROW\n", "line 1: expected two plain numbers"),
            ("4294967297 3\nROW\n", "line 1: expected two plain numbers"),
            ("0 3\n", "line 1: expected sides from 1"),
            ("1 3\r\nROW\r\n", "line 1: expected no carriage return"),
            ("1 3\nROW", "line 2: expected a line"),
            ("1 4\nROW \n", "line 2: expected only"),
            ("1 4\nROW\0\n", "line 2: expected only"),
            ("1 2\nROW\n", "line 2: expected 2 cells"),
            ("1 4\nROW\n", "line 2: expected 4 cells"),
            ("2 3\nROW\n", "line 3: expected a line"),
            ("1 3\nROW\n\n", "line 3: expected the end"),
        ];
        for (input, message) in faults {
            validate(&input.replace("ROW", row)).ends(INVALID, message);
        }
        let too_wide = format!("1 {}\n{row}{}\n", longest + 1, filler.repeat(longest - 2));
        validate(&too_wide).ends(INVALID, &format!("sides from 1 to {longest}"));
        validate(&format!("{} 3\n", longest + 1)).ends(INVALID, "sides from 1");
        if puzzle == Puzzle::Swan {
            validate("1 3\nLX.\n").ends(INVALID, "2 swans in the lake, not 1");
            validate("1 3\nLLL\n").ends(INVALID, "2 swans in the lake, not 3");
        }
    }
}

#[test]
fn each_submission_answers_as_its_folder_says() {
    if !has_tool("g++") {
        return;
    }
    for puzzle in [Puzzle::Swan, Puzzle::Walls] {
        let (folder, tests) = (package(puzzle), suite(puzzle, 1));
        for name in files_in(&folder, "problem/submissions") {
            let run = compile(&folder, &format!("submissions/{name}"));
            let passes = |test: &SuiteCase| {
                let answer = folder.read(&format!("problem/data/{}.ans", test.name));
                run(&test.case.to_string()).succeeds().stdout == answer
            };
            let mut small = tests.iter().filter(|test| test.case.area() <= 2500);
            let is_as_said = match name.split_once('/').unwrap().0 {
                "accepted" => tests.iter().all(passes),
                "wrong_answer" => small.any(passes) && !tests.iter().all(passes),
                // That it is slow is for `verifyproblem` to show: a test must not depend on timing.
                "time_limit_exceeded" => small.all(passes),
                other => panic!("the format knows no verdict `{other}`"),
            };
            assert!(is_as_said, "{puzzle}: {name}");
        }
    }
}

#[test]
fn without_a_seed_the_tests_are_secret_and_stay_the_same() {
    let folder = Folder::new(&[]);
    let random_test = |package| {
        let mut tests = folder
            .files()
            .into_iter()
            .filter(|name| name.starts_with(package) && name.ends_with("noise.in"));
        folder.read(&tests.next_back().unwrap())
    };
    for arguments in ["a", "a", "b", "c --seed 1"] {
        assert!(
            !folder
                .run(&format!("gen walls --package {arguments}"))
                .succeeds()
                .stderr
                .contains("note")
        );
    }
    assert!(random_test("a/") != random_test("b/") && random_test("a/") != random_test("c/"));
    let seed = folder.read("a/secret.seed");
    folder.run(&format!("gen walls --suite a/data --seed {seed}")).succeeds();

    folder.run("gen walls --package a --seed 5").ends(1, "it holds another seed");
    folder.run("gen walls --package a --seed 5 --force").succeeds();
    folder.run("gen walls --package a").succeeds();
    assert_eq!(folder.read("a/secret.seed"), "5\n");
}

/// A release wrote what `--seed 1` writes, and no `secret.seed`.
#[test]
fn a_package_without_its_seed_needs_a_seed_or_force() {
    let folder = package(Puzzle::Walls);
    let (files, test) = (folder.files(), "problem/data/secret/038-large-maze.in");
    let public = folder.read(test);
    folder.run("gen walls --package problem").ends(1, "pass the package's --seed, or --force");
    folder.run("gen walls --package problem --seed 1").succeeds();
    assert!(folder.files() == files && folder.read(test) == public);
    for _ in 0..2 {
        folder.run("gen walls --package problem --force").succeeds();
        assert!(folder.read(test) != public && folder.read("problem/secret.seed") != "1\n");
        folder.run("gen walls --package problem --seed 1 --force").succeeds();
    }
}

#[test]
fn the_package_of_the_other_puzzle_is_refused_before_anything_is_written() {
    let folder = package(Puzzle::Swan);
    let files = folder.files();
    for flags in ["", "--seed 1", "--force"] {
        folder.run(&format!("gen walls --package problem {flags}")).ends(1, "of the swan puzzle");
        assert_eq!(folder.files(), files);
    }
}
