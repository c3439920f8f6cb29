//! The table of layouts in `tests/layouts.txt`, and that an input has one answer however it is given.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::folder::{Folder, LAKE, Ran, project};

/// Each input with each of its files, and the sign that the table has between them.
type Pairs = BTreeSet<(String, String, char)>;

/// One folder of the table.
struct Layout {
    folder: Folder,
    pairs: Pairs,
    others: Vec<String>,
}

fn layouts() -> Vec<Layout> {
    let table = fs::read_to_string(project("tests/layouts.txt")).unwrap();
    let lines: Vec<&str> = table.lines().filter(|line| !line.starts_with('#')).collect();
    lines.split(|line| line.is_empty()).filter(|block| !block.is_empty()).map(lay_out).collect()
}

fn lay_out(lines: &[&str]) -> Layout {
    let (folder, mut pairs, mut others) = (Folder::new(&[]), Pairs::new(), Vec::new());
    let write = |file: &str, usual_kind| {
        let (name, kind) = file.split_once(" [").unwrap_or((file, usual_kind));
        let text = match kind.trim_end_matches(']') {
            "cases" => LAKE,
            "answers" => "2\n",
            "text" => "built in 0.3 s\n",
            "program" => "\x7fELF\x02\x01\0\0",
            "damaged" => "LXXXL\n",
            _ => "",
        };
        folder.write(name, crate::compressed::compress(name, text));
        name.to_owned()
    };
    for line in lines {
        if let Some((input, answer)) = line.split_once(" = ") {
            pairs.insert((write(input, "cases"), write(answer, "answers"), '='));
        } else if let Some((input, output)) = line.split_once(" ~ ") {
            pairs.insert((write(input, "cases"), write(output, "answers"), '~'));
        } else if let Some((input, answer)) = line.split_once(" + ") {
            pairs.insert((write(input, "cases"), answer.into(), '+'));
        } else {
            others.push(write(line.strip_suffix(" -").unwrap(), "cases"));
        }
    }
    others.sort();
    Layout { folder, pairs, others }
}

/// The plan for `path` from the folder `from`, as `Layout` holds one.
fn plan(folder: &Folder, from: &str, path: &Path) -> (Pairs, Vec<String>) {
    let mut command = folder.command("solve --dry-run --json");
    let ran = Ran::of(command.arg(path).current_dir(folder.path(from)), b"").succeeds();
    let name = |path: &serde_json::Value| {
        let mut tidied = PathBuf::new();
        for part in folder.path(from).join(path.as_str().unwrap()).components() {
            if part.as_os_str() == ".." { assert!(tidied.pop()) } else { tidied.push(part) }
        }
        tidied.strip_prefix(folder.path("")).unwrap().to_str().unwrap().replace('\\', "/")
    };
    let (mut pairs, mut others) = (Pairs::new(), Vec::new());
    for line in ran.json() {
        let sign = match (line["status"].as_str().unwrap(), line["kind"].as_str()) {
            ("present", Some("answer")) => '=',
            ("present", Some("output")) => '~',
            ("missing", Some("answer")) => '+',
            ("passed-over", None) => {
                others.push(name(&line["input"]));
                continue;
            }
            other => panic!("{other:?}"),
        };
        pairs.insert((name(&line["input"]), name(&line["answer"]), sign));
    }
    others.sort();
    (pairs, others)
}

#[test]
fn a_search_gives_every_file_of_the_table_its_part_and_a_dry_run_writes_nothing() {
    let layouts = layouts();
    assert!(layouts.iter().map(|layout| layout.pairs.len()).sum::<usize>() >= 98);
    for Layout { folder, pairs, others } in layouts {
        let before = folder.files();
        assert_eq!(plan(&folder, "", Path::new(".")), (pairs, others));
        assert_eq!(folder.files(), before);
    }
}

#[test]
fn an_input_has_the_same_answer_however_it_is_given() {
    for Layout { folder, pairs, .. } in layouts() {
        // An `out` is made only within the directory given, but counts wherever it exists.
        for (_, answer, _) in &pairs {
            fs::create_dir_all(folder.path(answer).parent().unwrap()).unwrap();
        }
        for (input, ..) in &pairs {
            let (parent, name) = input.rsplit_once('/').unwrap_or((".", input));
            let ways = [
                ("", input.into()),
                ("", folder.path(input)),
                ("", parent.into()),
                (parent, name.into()),
                (parent, ".".into()),
            ];
            // A twin of a folder further up is looked for only if that folder is on the typed path.
            let is_deep_in = |(of, answer, _): &(String, String, char)| {
                of == input && parent.contains("in/") && !answer.starts_with(parent)
            };
            let ways_tried = if pairs.iter().any(is_deep_in) { 3 } else { ways.len() };
            let its_own = |pairs: &Pairs| -> Pairs {
                pairs.iter().filter(|pair| pair.0 == *input).cloned().collect()
            };
            for (from, path) in &ways[..ways_tried] {
                assert_eq!(
                    its_own(&plan(&folder, from, path).0),
                    its_own(&pairs),
                    "{path:?} from `{from}`"
                );
            }
        }
    }
}

#[test]
fn a_named_answer_file_stands_for_its_input() {
    for Layout { folder, pairs, .. } in layouts() {
        for (input, file, _) in pairs.iter().filter(|pair| pair.2 != '+') {
            let its_own: Pairs = pairs.iter().filter(|pair| pair.0 == *input).cloned().collect();
            assert_eq!(plan(&folder, "", Path::new(file)).0, its_own, "{file}");
        }
    }
}

#[test]
fn a_new_answer_is_found_again_beside_its_input_and_in_a_tree() {
    for Layout { folder, pairs, .. } in layouts() {
        for tree in ["", "-o .tree"] {
            // Not even `--force` replaces a log, and an input has one answer in a new tree.
            for (_, file, sign) in pairs.iter().filter(|pair| pair.2 != '+') {
                let text = if *sign == '=' { "7\n" } else { "2\n" };
                folder.write(file, crate::compressed::compress(file, text));
            }
            let inputs: BTreeSet<_> = pairs.iter().map(|pair| &pair.0).collect();
            let written = folder.run(&format!("solve . --force --json {tree}"));
            let checked = folder.run(&format!("check . --json {tree}"));
            assert_eq!(written.field("answer"), checked.field("answer"));
            let statuses = checked.field("status");
            assert_eq!(statuses.len(), if tree.is_empty() { pairs.len() } else { inputs.len() });
            assert!(
                statuses.iter().all(|status| status == "ok" || status == "invalid"),
                "{}",
                checked.stderr
            );
        }
    }
}
