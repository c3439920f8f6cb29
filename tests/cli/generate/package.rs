//! `gen --package`, which writes a problem for a contest judge: a statement, tests, a validator and submissions.

use icebreak::{Puzzle, SuiteCase, suite};

use crate::helpers::{Directory, Run, has_tool, project_path};

/// The exit statuses with which an input validator accepts and rejects an input.
const VALID: i32 = 42;
const INVALID: i32 = 43;

/// Creates a directory with the puzzle's package in `problem`.
fn package(puzzle: Puzzle) -> Directory {
    let directory = Directory::empty();
    directory
        .run(&format!("gen {puzzle} --package problem --seed 1"))
        .exits_with(0, "a problem package with");
    directory
}

/// Compiles a source file of the package with warnings as errors. Returns a function that runs it on an input.
fn compile<'a>(directory: &'a Directory, source: &str) -> impl Fn(&str) -> Run + use<'a> {
    let source = format!("problem/{source}");
    let flags = ["-std=c++14", "-O1", "-Wall", "-Wextra", "-Werror", "-o", "program.exe", &source];
    Run::of(&mut directory.program("g++", flags)).succeeds();
    let executable = directory.path("program.exe");
    move |input| {
        let mut command = directory.program(executable.to_str().unwrap(), []);
        Run::with_input(&mut command, input.as_bytes())
    }
}

#[test]
fn a_package_is_the_suite_and_every_file_of_its_puzzle() {
    for puzzle in [Puzzle::Swan, Puzzle::Walls] {
        let directory = package(puzzle);
        directory.run(&format!("gen {puzzle} --suite problem/data")).succeeds();
        let tests = suite(puzzle, 1).len();
        directory.run("check --strict problem").exits_with(0, &format!(": {tests} ok"));

        let sources = project_path(&format!("src/bin/icebreak/package/{puzzle}"));
        let entries = walkdir::WalkDir::new(&sources).into_iter().flatten();
        let files: Vec<_> = entries.filter(|entry| entry.file_type().is_file()).collect();
        for file in &files {
            let name = file.path().strip_prefix(&sources).unwrap().display();
            let text = std::fs::read_to_string(file.path()).unwrap();
            assert_eq!(directory.read(&format!("problem/{name}")), text);
        }
        assert_eq!(directory.files().len(), files.len() + 2 * tests);

        let statement = directory.read("problem/problem_statement/problem.en.tex");
        let title = statement.strip_prefix("\\problemname{").unwrap().split('}').next().unwrap();
        assert!(directory.read("problem/problem.yaml").contains(&format!("\nname: {title}\n")));
    }
}

#[test]
fn only_force_overwrites_a_file_of_a_package_that_differs() {
    let directory = package(Puzzle::Walls);
    let generated = directory.read("problem/problem.yaml");
    directory.write("problem/problem.yaml", "name: Mine\n");
    directory.run("gen walls --package problem --seed 1").exits_with(1, "problem.yaml: differs");
    assert_eq!(directory.read("problem/problem.yaml"), "name: Mine\n");
    directory.run("gen walls --package problem --seed 1 --force").succeeds();
    assert_eq!(directory.read("problem/problem.yaml"), generated);
    directory.run("gen walls --package problem --seed 2").exits_with(1, "noise.in: differs");
}

#[test]
fn a_name_that_the_format_refuses_gets_a_note() {
    let directory = Directory::empty();
    directory.run("gen walls --package My-Walls").exits_with(0, "only a-z and 0-9");
    assert!(
        !directory.run("gen walls --package My-Walls/walls2/").succeeds().stderr.contains("note")
    );
}

#[test]
fn a_validator_accepts_the_suite_and_names_the_line_of_any_error() {
    if !has_tool("g++") {
        return;
    }
    for (puzzle, row, filler, max_side) in
        [(Puzzle::Swan, "LXL", "X", 1500), (Puzzle::Walls, "010", "1", 1000)]
    {
        let directory = package(puzzle);
        let validate = compile(&directory, "input_validators/validate.cpp");
        for test in suite(puzzle, 1) {
            validate(&test.case.to_string()).exits(VALID);
        }
        // `ROW` stands for a valid row of three cells.
        let invalid_inputs = [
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
        for (input, message) in invalid_inputs {
            validate(&input.replace("ROW", row)).exits_with(INVALID, message);
        }
        let too_wide = format!("1 {}\n{row}{}\n", max_side + 1, filler.repeat(max_side - 2));
        validate(&too_wide).exits_with(INVALID, &format!("sides from 1 to {max_side}"));
        validate(&format!("{} 3\n", max_side + 1)).exits_with(INVALID, "sides from 1");
        match puzzle {
            Puzzle::Swan => {
                validate("1 3\nLX.\n").exits_with(INVALID, "2 swans in the lake, not 1");
                validate("1 3\nLLL\n").exits_with(INVALID, "2 swans in the lake, not 3");
            }
            Puzzle::Walls => {}
        }
    }
}

#[test]
fn each_submission_gets_the_verdict_that_its_directory_names() {
    if !has_tool("g++") {
        return;
    }
    for puzzle in [Puzzle::Swan, Puzzle::Walls] {
        let directory = package(puzzle);
        let tests = suite(puzzle, 1);
        let files = directory.files();
        for name in files.iter().filter_map(|file| file.strip_prefix("problem/submissions/")) {
            let run = compile(&directory, &format!("submissions/{name}"));
            let passes = |test: &SuiteCase| {
                let answer = directory.read(&format!("problem/data/{}.ans", test.name));
                run(&test.case.to_string()).succeeds().stdout == answer
            };
            let mut small = tests.iter().filter(|test| test.case.area() <= 2500);
            let has_that_verdict = match name.split_once('/').unwrap().0 {
                "accepted" => tests.iter().all(passes),
                "wrong_answer" => small.any(passes) && !tests.iter().all(passes),
                // A test must not depend on timing, so only `verifyproblem` checks that this submission is slow.
                "time_limit_exceeded" => small.all(passes),
                other => panic!("the format knows no verdict `{other}`"),
            };
            assert!(has_that_verdict, "{puzzle}: {name}");
        }
    }
}

#[test]
fn without_a_seed_the_tests_are_secret_and_stay_the_same() {
    let directory = Directory::empty();
    let random_test = |package| {
        let mut tests = directory
            .files()
            .into_iter()
            .filter(|name| name.starts_with(package) && name.ends_with("noise.in"));
        directory.read(&tests.next_back().unwrap())
    };
    for arguments in ["a", "a", "b", "c --seed 1"] {
        let run = directory.run(&format!("gen walls --package {arguments}")).succeeds();
        assert!(!run.stderr.contains("note"));
    }
    assert!(random_test("a/") != random_test("b/") && random_test("a/") != random_test("c/"));
    let seed = directory.read("a/secret.seed");
    directory.run(&format!("gen walls --suite a/data --seed {seed}")).succeeds();

    directory.run("gen walls --package a --seed 5").exits_with(1, "it holds another seed");
    directory.run("gen walls --package a --seed 5 --force").succeeds();
    directory.run("gen walls --package a").succeeds();
    assert_eq!(directory.read("a/secret.seed"), "5\n");
}

/// The packages of an earlier release are like those of `--seed 1`, and have no `secret.seed`.
#[test]
fn a_package_without_its_seed_needs_a_seed_or_force() {
    let directory = package(Puzzle::Walls);
    let files = directory.files();
    let test = "problem/data/secret/038-large-maze.in";
    let public = directory.read(test);
    directory
        .run("gen walls --package problem")
        .exits_with(1, "pass the package's --seed, or --force");
    directory.run("gen walls --package problem --seed 1").succeeds();
    assert!(directory.files() == files && directory.read(test) == public);
    for _ in 0..2 {
        directory.run("gen walls --package problem --force").succeeds();
        assert!(directory.read(test) != public && directory.read("problem/secret.seed") != "1\n");
        directory.run("gen walls --package problem --seed 1 --force").succeeds();
    }
}

#[test]
fn the_package_of_the_other_puzzle_is_refused_before_anything_is_written() {
    let directory = package(Puzzle::Swan);
    let files = directory.files();
    for flags in ["", "--seed 1", "--force"] {
        directory
            .run(&format!("gen walls --package problem {flags}"))
            .exits_with(1, "of the swan puzzle");
        assert_eq!(directory.files(), files);
    }
}
