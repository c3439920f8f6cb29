//! Which wrong answer files `solve --update` overwrites without `--force`.
//!
//! It overwrites only a *stale* answer: one whose content an earlier run recorded as right for the same input.

use super::OTHER_LAKE;
use crate::helpers::{Directory, LAKE, WALLS, WALLS_ANSWER};

#[test]
fn only_a_stale_answer_is_replaced_without_force() {
    let directory =
        Directory::on_disk(&[("1-stale.in", LAKE), ("2-edited.in", LAKE), ("3-emptied.in", LAKE)]);
    directory.run("solve . --update").succeeds();
    let names = ["1-stale", "2-edited", "3-emptied", "4-unknown"];
    for name in names {
        directory.write(&format!("{name}.in"), WALLS);
    }
    let written_by_user =
        [("2-edited.ans", "9\n"), ("3-emptied.ans", ""), ("4-unknown.ans", "2\n")];
    for (name, text) in written_by_user {
        directory.write(name, text);
    }

    let run =
        directory.run("solve . --update --json").exits_with(1, "1-stale.ans: differs at case 1");
    assert_eq!(run.field("status"), ["replaced", "wrong", "wrong", "wrong"]);
    for reason in [
        "`9`; not overwritten, because its content is not on record",
        "`2`; not overwritten, because its content is not on record",
    ] {
        assert!(run.stderr.contains(reason), "{}", run.stderr);
    }
    for (name, text) in written_by_user {
        assert_eq!(directory.read(name), text);
    }
    directory.run("solve . --update --force").exits_with(0, "3 replaced");
    for name in names {
        assert_eq!(directory.read(&format!("{name}.ans")), WALLS_ANSWER);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_stale_answer_is_recognised_by_its_content() {
    let changes = [
        "cp -a old new",
        "chmod g+w old/set/* old/tree/*; mv old new",
        "touch old/set/* old/tree/*; mv old new",
        r#"mv old new; for file in new/*/*; do cp "$file" .copy; mv .copy "$file"; done"#,
    ];
    for change in changes {
        let directory = Directory::on_disk(&[("old/set/a.in", LAKE)]);
        directory.run("solve old/set --update").succeeds();
        directory.run("solve old/set --update -o old/tree").succeeds();
        directory.shell(change).succeeds();
        directory.write("new/set/a.in", WALLS);
        directory.run("solve new/set --update").exits_with(0, "1 replaced");
        directory.run("solve new/set --update -o new/tree").exits_with(0, "1 replaced");
    }
}

#[test]
fn an_answer_from_another_branch_is_recognised_after_its_file_was_missing() {
    let directory = Directory::on_disk(&[("a.in", LAKE)]);
    for input in [LAKE, OTHER_LAKE, WALLS] {
        directory.write("a.in", input);
        directory.run("solve . --update").succeeds();
    }
    for name in ["a.in", "a.ans"] {
        std::fs::rename(directory.path(name), directory.path(&name.replace("a.", "b."))).unwrap();
    }
    directory.run("solve . --update").succeeds();
    directory.write("a.ans", "2\n");
    directory.write("a.in", OTHER_LAKE);
    directory.run("solve . --update").exits_with(0, "1 replaced");
}

#[test]
#[cfg(target_os = "linux")]
fn only_force_replaces_a_read_only_answer() {
    let directory = Directory::on_disk(&[("a.in", LAKE)]);
    directory.shell(r#""$0" solve . --update; chmod a-w a.ans"#).succeeds();
    directory.write("a.in", WALLS);
    directory.run("solve . --update").exits_with(1, "because it is read-only");
    assert_eq!(directory.read("a.ans"), "2\n");
    directory.run("solve . --update --force").exits_with(0, "1 replaced");
}

#[test]
fn answers_in_another_frame_are_not_stale() {
    for (first, second) in [("", "--frame case"), ("--frame case", "")] {
        let directory = Directory::on_disk(&[("a.in", LAKE)]);
        directory.run(&format!("solve . --update {first}")).succeeds();
        let answer = directory.read("a.ans");
        for input in [LAKE, OTHER_LAKE] {
            directory.write("a.in", input);
            directory.run(&format!("solve . --update {second}")).exits_with(1, "not overwritten");
            assert_eq!(directory.read("a.ans"), answer);
        }
    }
}

#[test]
fn a_stale_answer_is_recognised_by_whichever_path_it_is_reached() {
    let directory =
        Directory::on_disk(&[("t/x/a.in", LAKE), ("t/in/x/b.txt", LAKE), ("t/out/x/b.txt", "2\n")]);
    directory.run("solve t --update").succeeds();
    // The inputs alternate, so that each run finds the answers stale.
    let runs = [
        ("t/x t/in/x", WALLS),
        ("t/x/a.in t/in/x/b.txt", LAKE),
        (".", WALLS),
        ("t/x/a.ans t/out/x/b.txt", LAKE),
    ];
    for (paths, input) in runs {
        directory.write("t/x/a.in", input);
        directory.write("t/in/x/b.txt", input);
        directory.run(&format!("solve {paths} --update")).exits_with(0, ": 2 replaced");
    }
    for parent in ["t", "t/in", "t/out"] {
        let parent = directory.path(parent);
        std::fs::rename(parent.join("x"), parent.join("y")).unwrap();
    }
    directory.write("t/y/a.in", OTHER_LAKE);
    directory.write("t/in/y/b.txt", OTHER_LAKE);
    directory.run("solve t --update").exits_with(0, ": 2 replaced");
    let records = directory.files().into_iter().filter(|name| name.ends_with(".record"));
    assert_eq!(records.collect::<Vec<_>>(), ["t/out/y/.icebreak.record", "t/y/.icebreak.record"]);
}

#[test]
fn the_answers_of_another_dataset_in_the_same_output_directory_are_not_stale() {
    let directory = Directory::on_disk(&[("first/a.in", LAKE), ("second/a.in", OTHER_LAKE)]);
    directory.run("solve first --update -o answers").succeeds();
    directory.run("solve second --update -o answers").exits_with(1, "1 wrong");
    assert_eq!(
        directory.files(),
        ["answers/.icebreak.record", "answers/a.ans", "first/a.in", "second/a.in"]
    );
    assert_eq!(directory.read("answers/a.ans"), "2\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_symlinked_answer_is_checked_after_its_target_is_updated_and_is_not_replaced() {
    let directory = Directory::on_disk(&[("a.in", LAKE), ("b.in", LAKE)]);
    directory
        .shell(r#"ln -s b.ans a.ans; "$0" solve . --update && "$0" solve . --update"#)
        .succeeds();
    directory.write("b.in", OTHER_LAKE);
    directory
        .run("solve . --update -j 1")
        .exits_with(1, "a.ans: differs")
        .exits_with(1, "1 replaced, 1 wrong");
    directory.write("a.in", OTHER_LAKE);
    directory.run("solve . --update").succeeds();
    directory.write("a.in", LAKE);
    directory.run("solve . --update").exits_with(1, "because it is a symlink");
    assert!(directory.path("a.ans").is_symlink());
}
