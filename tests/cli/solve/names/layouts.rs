//! Tests the rules for names against `tests/layouts.txt`.
//!
//! That file lists *layouts*. Each is a directory of files, with the way in which they should be paired.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use crate::helpers::{Directory, LAKE, Run, compress, project_path};

/// What a file is to its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// `input = file` in the table.
    ExistingAnswer,
    /// `input + file` in the table.
    MissingAnswer,
    /// `input ~ file` in the table.
    ProgramOutput,
}

/// An input with one of its files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Pair {
    input: String,
    file: String,
    role: Role,
}

/// How the files of a directory are paired.
#[derive(Debug, Default, PartialEq)]
struct Plan {
    pairs: BTreeSet<Pair>,
    /// The files that belong to no pair, sorted.
    ignored: Vec<String>,
}

impl Plan {
    fn pairs_of(&self, input: &str) -> BTreeSet<Pair> {
        self.pairs.iter().filter(|pair| pair.input == input).cloned().collect()
    }

    fn existing_pairs(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().filter(|pair| pair.role != Role::MissingAnswer)
    }
}

struct Layout {
    directory: Directory,
    expected: Plan,
}

/// Creates a directory for each layout of the table.
fn layouts() -> Vec<Layout> {
    let table = fs::read_to_string(project_path("tests/layouts.txt")).unwrap();
    let lines: Vec<&str> = table.lines().filter(|line| !line.starts_with('#')).collect();
    lines
        .split(|line| line.is_empty())
        .filter(|block| !block.is_empty())
        .map(create_layout)
        .collect()
}

fn create_layout(lines: &[&str]) -> Layout {
    let directory = Directory::empty();
    let mut expected = Plan::default();
    for line in lines {
        let Some((input, file, role)) = split_pair(line) else {
            let name = create_file(&directory, line.strip_suffix(" -").unwrap(), "cases");
            expected.ignored.push(name);
            continue;
        };
        let input = create_file(&directory, input, "cases");
        let file = match role {
            Role::ExistingAnswer | Role::ProgramOutput => create_file(&directory, file, "answers"),
            Role::MissingAnswer => file.into(),
        };
        expected.pairs.insert(Pair { input, file, role });
    }
    expected.ignored.sort();
    Layout { directory, expected }
}

/// Splits a line of the table into an input, its file and that file's role. An ignored file gives `None`.
fn split_pair(line: &str) -> Option<(&str, &str, Role)> {
    let signs =
        [(" = ", Role::ExistingAnswer), (" ~ ", Role::ProgramOutput), (" + ", Role::MissingAnswer)];
    for (sign, role) in signs {
        if let Some((input, file)) = line.split_once(sign) {
            return Some((input, file, role));
        }
    }
    None
}

/// Creates the file for an `entry` of the table, which is `NAME` or `NAME [KIND]`, and returns its name.
fn create_file(directory: &Directory, entry: &str, default_kind: &str) -> String {
    let (name, kind) = entry.split_once(" [").unwrap_or((entry, default_kind));
    let text = match kind.trim_end_matches(']') {
        "cases" => LAKE,
        "answers" => "2\n",
        "text" => "built in 0.3 s\n",
        "program" => "\x7fELF\x02\x01\0\0",
        "damaged" => "LXXXL\n",
        _ => "",
    };
    directory.write(name, compress(name, text));
    name.to_owned()
}

/// Returns the plan that `solve --dry-run PATH` prints when it runs in `subdirectory`.
fn dry_run(directory: &Directory, subdirectory: &str, path: &Path) -> Plan {
    let mut command = directory.command("solve --dry-run --json");
    let run = Run::of(command.arg(path).current_dir(directory.path(subdirectory))).succeeds();
    let name = |printed: &Value| name_in_table(directory, subdirectory, printed.as_str().unwrap());
    let mut plan = Plan::default();
    for line in run.json() {
        let role = match (line["status"].as_str().unwrap(), line["kind"].as_str()) {
            ("present", Some("answer")) => Role::ExistingAnswer,
            ("present", Some("output")) => Role::ProgramOutput,
            ("missing", Some("answer")) => Role::MissingAnswer,
            ("passed-over", None) => {
                plan.ignored.push(name(&line["input"]));
                continue;
            }
            other => panic!("{other:?}"),
        };
        plan.pairs.insert(Pair { input: name(&line["input"]), file: name(&line["answer"]), role });
    }
    plan.ignored.sort();
    plan
}

/// Converts a path that a run in `subdirectory` has printed to the name that the file has in the table.
fn name_in_table(directory: &Directory, subdirectory: &str, printed: &str) -> String {
    let mut absolute = PathBuf::new();
    for component in directory.path(subdirectory).join(printed).components() {
        if component == Component::ParentDir {
            let has_parent = absolute.pop();
            assert!(has_parent);
        } else {
            absolute.push(component);
        }
    }
    absolute.strip_prefix(directory.path("")).unwrap().to_str().unwrap().replace('\\', "/")
}

#[test]
fn a_dry_run_pairs_the_files_as_in_the_table_and_writes_nothing() {
    let layouts = layouts();
    assert!(layouts.iter().map(|layout| layout.expected.pairs.len()).sum::<usize>() >= 98);
    for Layout { directory, expected } in layouts {
        let before = directory.files();
        assert_eq!(dry_run(&directory, "", Path::new(".")), expected);
        assert_eq!(directory.files(), before);
    }
}

#[test]
fn an_input_has_the_same_answer_however_it_is_given() {
    for Layout { directory, expected } in layouts() {
        // `solve` creates an `out/` only inside a directory that was passed, but uses an existing `out/` however
        // the input is given. So the directories of the answers are created first.
        for pair in &expected.pairs {
            fs::create_dir_all(directory.path(&pair.file).parent().unwrap()).unwrap();
        }
        for Pair { input, .. } in &expected.pairs {
            let pairs = expected.pairs_of(input);
            let (parent, name) = input.rsplit_once('/').unwrap_or((".", input));
            // Each way to give the input is a current directory and a path.
            let mut ways =
                vec![("", input.into()), ("", directory.path(input)), ("", parent.into())];
            // A run in `in/x` does not look for `out/x`, because `in` is not on the path that was typed.
            let needs_twin_above =
                parent.contains("in/") && pairs.iter().any(|pair| !pair.file.starts_with(parent));
            if !needs_twin_above {
                ways.push((parent, name.into()));
                ways.push((parent, ".".into()));
            }
            for (subdirectory, path) in ways {
                let plan = dry_run(&directory, subdirectory, &path);
                assert_eq!(plan.pairs_of(input), pairs, "{path:?} from `{subdirectory}`");
            }
        }
    }
}

#[test]
fn a_named_answer_file_stands_for_its_input() {
    for Layout { directory, expected } in layouts() {
        for Pair { input, file, .. } in expected.existing_pairs() {
            let plan = dry_run(&directory, "", Path::new(file));
            assert_eq!(plan.pairs, expected.pairs_of(input), "{file}");
        }
    }
}

#[test]
fn a_new_answer_is_found_again_beside_its_input_and_in_an_output_directory() {
    for Layout { directory, expected } in layouts() {
        let inputs: BTreeSet<_> = expected.pairs.iter().map(|pair| &pair.input).collect();
        // A new output directory has one answer for each input, and no program outputs.
        for (flags, checked_files) in [("", expected.pairs.len()), ("-o .tree", inputs.len())] {
            // Each answer gets a wrong number, because not even `--force` overwrites a log. A program output is
            // never overwritten, so it gets the right number.
            for Pair { file, role, .. } in expected.existing_pairs() {
                let text = if *role == Role::ExistingAnswer { "7\n" } else { "2\n" };
                directory.write(file, compress(file, text));
            }
            let written = directory.run(&format!("solve . --force --json {flags}"));
            let checked = directory.run(&format!("check . --json {flags}"));
            assert_eq!(written.field("answer"), checked.field("answer"));
            let statuses = checked.field("status");
            assert_eq!(statuses.len(), checked_files);
            for status in statuses {
                assert!(status == "ok" || status == "invalid", "{}", checked.stderr);
            }
        }
    }
}
