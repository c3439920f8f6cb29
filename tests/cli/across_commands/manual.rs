//! Runs the examples in the README, the manual and `--help`, as a reader would run them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::helpers::{BINARY, Directory, Run, project_path};

/// A command after a `$` prompt, and the lines that are shown under it.
struct Example<'a> {
    command: String,
    output: Vec<&'a str>,
}

/// Returns the examples in the `console` blocks of a page. A command that ends in `|` continues on the next line.
fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            if let Some(command) = line.strip_prefix("$ ") {
                examples.push(Example { command: command.into(), output: Vec::new() });
                continue;
            }
            let last = examples.last_mut().expect("a block starts with a command");
            if last.command.ends_with('|') {
                last.command += line;
            } else {
                last.output.push(line);
            }
        }
    }
    examples
}

/// Returns whether the `found` lines are the `expected` ones. An expected line of `...` stands for any lines.
fn matches(expected: &[&str], found: &[&str]) -> bool {
    match (expected, found) {
        (["...", rest @ ..], _) => {
            (0..=found.len()).any(|skipped| matches(rest, &found[skipped..]))
        }
        ([first, rest @ ..], [line, more @ ..]) => {
            without_time(first) == without_time(line) && matches(rest, more)
        }
        _ => expected.is_empty() && found.is_empty(),
    }
}

/// Removes the time from a summary line, because it differs from run to run. Other lines stay as they are.
fn without_time(line: &str) -> String {
    if let Some((before, rest)) = line.split_once(") in ")
        && let Some((_, after)) = rest.split_once(" s: ")
    {
        return format!("{before}): {after}");
    }
    line.to_owned()
}

/// Creates a directory with a copy of the project's datasets under this `name`.
fn with_datasets(name: &str) -> Directory {
    let directory = Directory::on_disk(&[]);
    Run::of(directory.program("cp", ["-r"]).arg(project_path("datasets")).arg(name)).succeeds();
    directory
}

/// Runs a line in a shell that has the binary on its path, with standard error sent to standard output.
fn run_line(directory: &Directory, line: &str) -> Run {
    let script = format!("exec 2>&1; PATH=$0:$PATH; {line}");
    let binaries = Path::new(BINARY).parent().unwrap().to_str().unwrap();
    Run::of(directory.program("bash", ["-c", &script, binaries]).env("LC_ALL", "C"))
}

/// Returns the paths of the manual's pages and of the README.
fn pages() -> Vec<PathBuf> {
    let entries = fs::read_dir(project_path("docs")).unwrap();
    let mut pages: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    pages.retain(|path| path.extension().unwrap() == "md");
    pages.push(project_path("README.md"));
    pages
}

#[test]
fn the_console_examples_print_what_the_manual_shows() {
    let mut count = 0;
    let mut failures = Vec::new();
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let directory = with_datasets("datasets");
        let mut examples = examples(&page).into_iter().peekable();
        while let Some(Example { command, output }) = examples.next() {
            // A command must succeed, unless the page goes on to show its status.
            let status = match examples.next_if(|next| next.command == "echo $?") {
                Some(echo) => echo.output[0].parse().unwrap(),
                None => 0,
            };
            let run = run_line(&directory, &command);
            let printed: Vec<&str> = run.stdout.lines().collect();
            if run.status != Some(status) || !matches(&output, &printed) {
                let page = path.display();
                failures
                    .push(format!("{page}: $ {command}\n{}status {:?}", run.stdout, run.status));
            }
            count += 1;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(count >= 30, "only {count} examples were found");
}

#[test]
fn every_help_ends_with_examples_that_run() {
    let directory = with_datasets("tests");
    // `check --strict` requires one case in each file.
    run_line(
        &directory,
        "rm tests/*/batch.* tests/both-puzzles.*; cp tests/swan/small-lake.in lake.in",
    )
    .succeeds();
    for command in ["", "solve", "check", "gen", "pick", "show", "judge", "completions"] {
        let help = directory.run(&format!("{command} --help")).succeeds().stdout;
        let examples: Vec<&str> = help.split_once("\nExamples:\n").unwrap().1.lines().collect();
        assert!((2..=3).contains(&examples.len()), "{help}");
        for example in examples {
            // Three spaces separate the command from its description.
            let line = example.trim().split("   ").next().unwrap();
            assert!(line.contains(&format!("icebreak {command}")), "{help}");
            let needs_compiler = line.contains("solution.");
            let writes_to_home = line.contains('~');
            if needs_compiler || writes_to_home {
                continue;
            }
            // An audit finds mistakes that these few tests would miss.
            let status = if line.contains("--audit") { 1 } else { 0 };
            let run = run_line(&directory, line);
            assert_eq!(run.status, Some(status), "{line}: {}", run.stdout);
        }
    }
}
