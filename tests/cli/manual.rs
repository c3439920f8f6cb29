//! The examples in the README, the manual and `--help`, run as a reader would run them.

use std::fs;
use std::path::Path;

use crate::folder::{BINARY, Folder, Ran, project};

/// A command after a `$` prompt, and the lines that are shown under it.
struct Example<'a> {
    command: String,
    output: Vec<&'a str>,
}

/// The examples in the `console` blocks of a page. A command that ends in `|` goes on in the next line.
fn examples(page: &str) -> Vec<Example<'_>> {
    let mut found: Vec<Example> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match (line.strip_prefix("$ "), found.last_mut()) {
                (Some(command), _) => {
                    found.push(Example { command: command.into(), output: Vec::new() })
                }
                (None, Some(last)) if last.command.ends_with('|') => last.command += line,
                (None, last) => last.expect("a block starts with a command").output.push(line),
            }
        }
    }
    found
}

/// A line of `...` stands for any lines.
fn matches(expected: &[&str], found: &[&str]) -> bool {
    match (expected, found) {
        (["...", rest @ ..], _) => {
            (0..=found.len()).any(|skipped| matches(rest, &found[skipped..]))
        }
        ([first, rest @ ..], [line, more @ ..]) => {
            untimed(first) == untimed(line) && matches(rest, more)
        }
        _ => expected.is_empty() && found.is_empty(),
    }
}

/// The parts of a line around the time in a summary, which differs from run to run.
fn untimed(line: &str) -> (&str, &str) {
    let parts = line
        .split_once(") in ")
        .and_then(|(start, rest)| Some((start, rest.split_once(" s: ")?.1)));
    parts.unwrap_or((line, ""))
}

/// A folder with a copy of the project's datasets under this `name`.
fn with_datasets(name: &str) -> Folder {
    let folder = Folder::on_disk(&[]);
    let copy = ["-r", project("datasets").to_str().unwrap(), name].map(String::from);
    Ran::of(&mut folder.prepare("cp", copy.iter().map(String::as_str)), b"").succeeds();
    folder
}

/// Runs a line in a shell that has the binary on its path, with standard error sent to standard output.
fn run(folder: &Folder, line: &str) -> Ran {
    let script = format!("exec 2>&1; PATH=$0:$PATH; {line}");
    let binaries = Path::new(BINARY).parent().unwrap().to_str().unwrap();
    Ran::of(folder.prepare("bash", ["-c", &script, binaries]).env("LC_ALL", "C"), b"")
}

#[test]
fn the_console_examples_print_what_the_manual_shows() {
    let pages = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (mut count, mut failures) = (0, Vec::new());
    for path in pages.filter(|path| path.extension().unwrap() == "md").chain([project("README.md")])
    {
        let (page, folder) = (fs::read_to_string(&path).unwrap(), with_datasets("datasets"));
        let mut examples = examples(&page).into_iter().peekable();
        while let Some(Example { command, output }) = examples.next() {
            // A command must succeed, unless the page goes on to show its status.
            let shown = examples.next_if(|next| next.command == "echo $?");
            let status = shown.map_or(0, |shown| shown.output[0].parse().unwrap());
            let ran = run(&folder, &command);
            if ran.status != Some(status)
                || !matches(&output, &ran.stdout.lines().collect::<Vec<_>>())
            {
                failures.push(format!(
                    "{}: $ {command}\n{}status {:?}",
                    path.display(),
                    ran.stdout,
                    ran.status
                ));
            }
            count += 1;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(count >= 30, "only {count} examples were found");
}

#[test]
fn every_help_ends_with_examples_that_run() {
    let folder = with_datasets("tests");
    // `check --strict` wants one case in each file.
    run(&folder, "rm tests/*/batch.* tests/both-puzzles.*; cp tests/swan/small-lake.in lake.in")
        .succeeds();
    for command in ["", "solve", "check", "gen", "pick", "show", "judge", "completions"] {
        let help = folder.run(&format!("{command} --help")).succeeds().stdout;
        let examples: Vec<&str> = help.split_once("\nExamples:\n").unwrap().1.lines().collect();
        assert!((2..=3).contains(&examples.len()), "{help}");
        for example in examples {
            let line = example.trim().split("   ").next().unwrap();
            assert!(line.contains(&format!("icebreak {command}")), "{help}");
            // The others need a compiler, or write to the home directory.
            if !line.contains("solution.") && !line.contains('~') {
                let ran = run(&folder, line);
                assert_eq!(
                    ran.status,
                    Some(line.contains("--audit").into()),
                    "{line}: {}",
                    ran.stdout
                );
            }
        }
    }
}
