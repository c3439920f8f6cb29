//! Usage errors and shell completion.

use crate::helpers::{Directory, LAKE};

#[test]
fn a_path_without_a_command_suggests_solve() {
    let directory = Directory::new(&[("data/a.in", LAKE)]);
    directory.run("lake.in").exits_with(2, "icebreak solve lake.in\n");
    directory.run("data -o it's").exits_with(2, "icebreak solve data -o \"it's\"\n");
    assert!(!directory.run("chekc").exits_with(2, "'check'").stderr.contains("icebreak solve"));
}

#[test]
fn bad_usage_and_missing_inputs_give_status_2() {
    let directory = Directory::new(&[("set/a.in", LAKE), ("empty/notes.md", "")]);
    directory.run("solve empty").exits_with(2, "no inputs found in empty");
    directory.run("solve nowhere set").exits_with(2, "nowhere: cannot read it");
    assert_eq!(directory.read("set/a.ans"), "2\n");
    for arguments in ["set -j 0", "set --stdout -o x", "--json", "set -", "set --ext ../x"] {
        directory.run(&format!("solve {arguments}")).exits_with(2, "error:");
    }
}

#[test]
fn completions_include_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        Directory::empty().run(&format!("completions {shell}")).succeeds().prints("strict");
    }
}
