//! The *record* is the file `.icebreak.record`, in which `solve --update` lists the answers that it found right.
//! These tests cover which inputs the record lets a run skip, and how the record itself is kept.

use super::OTHER_LAKE;
use crate::helpers::{Directory, LAKE, WALLS, WALLS_ANSWER};

#[test]
#[cfg(unix)]
fn only_what_is_on_record_is_skipped_and_no_time_is_changed() {
    let directory = Directory::on_disk(&[("a.in", LAKE), ("a.ans", "2\r\n"), ("b.in", LAKE)]);
    let times = || {
        ["a.in", "a.ans", "b.in"]
            .map(|name| directory.path(name).metadata().unwrap().modified().unwrap())
    };
    let before = times();
    directory.run("solve . --update").exits_with(0, ": 1 unchanged, 1 written\n");
    directory
        .run("solve . --update")
        .exits_with(0, "0 cases in 2 files (0 B)")
        .exits_with(0, ": 2 skipped\n");
    assert_eq!(times(), before);
    assert_eq!(directory.files(), [".icebreak.record", "a.ans", "a.in", "b.ans", "b.in"]);
    std::fs::remove_file(directory.path(".icebreak.record")).unwrap();
    directory.run("solve . --update").exits_with(0, ": 2 unchanged\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_changed_input_that_keeps_its_old_time_is_noticed() {
    let changes = [
        "mv .other .real",
        "cp -p .other .real",
        "cat .other >.new; touch -r .real .new; cp -p .new .real",
        "mkdir .t; cp -p .other .t/.real; tar cf .tar -C .t .real; tar xf .tar",
        "ln -sf .other a.in",
    ];
    for change in changes {
        let directory = Directory::on_disk(&[(".other", OTHER_LAKE), (".real", LAKE)]);
        directory
            .shell(r#"touch -d 2001-01-01 .other .real; ln -s .real a.in; "$0" solve . --update"#)
            .succeeds();
        directory.shell(change).succeeds();
        directory.run("solve . --update").exits_with(0, "1 replaced");
        assert_eq!(directory.read("a.ans"), "1\n", "{change}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf_8_stays_on_record() {
    let directory = Directory::on_disk(&[("a.in", LAKE), (".other", WALLS)]);
    let script = r#"name=$(printf '\271\351.in'); cp a.in "$name"; "$0" solve . --update
        "$0" solve a.in --update --frame blank; cp .other "$name"; "$0" solve . --update"#;
    directory.shell(script).exits_with(0, "1 replaced");
}

/// Starts all the `commands` at once, and asserts that each succeeds.
fn run_at_once(directory: &Directory, commands: &[String]) {
    let mut children = Vec::new();
    for command in commands {
        children.push(directory.command(command).spawn().unwrap());
    }
    for child in children {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", output.stderr.escape_ascii());
    }
}

#[test]
fn runs_at_once_lose_no_entry_and_agree_on_stale_answers() {
    const FILES: usize = 200;
    let directory = Directory::on_disk(&[]);
    let inputs: Vec<String> = (0..FILES).map(|index| format!("{index}.in")).collect();
    for name in &inputs {
        directory.write(name, LAKE);
    }
    let commands: Vec<String> =
        inputs.chunks(5).map(|names| format!("solve --update {}", names.join(" "))).collect();
    run_at_once(&directory, &commands);

    // These runs can overwrite an old answer only if its entry is in the record.
    for (input, answer) in [(WALLS, WALLS_ANSWER), (OTHER_LAKE, "1\n")] {
        for name in &inputs {
            directory.write(name, input);
        }
        run_at_once(&directory, &vec!["solve . --update -q".into(); 3]);
        for index in 0..FILES {
            assert_eq!(directory.read(&format!("{index}.ans")), answer);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_record_is_private() {
    let directory = Directory::on_disk(&[("a.in", LAKE)]);
    let mode = || directory.shell("stat -c %a .icebreak.record").succeeds().stdout;
    directory.shell(r#"umask 0; "$0" solve . --update"#).succeeds();
    assert_eq!(mode(), "600\n");
    directory.shell(r#"chmod 644 .icebreak.record; touch a.in; "$0" solve . --update"#).succeeds();
    assert_eq!(mode(), "600\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_record_that_cannot_be_written_is_left_alone() {
    let directory = Directory::on_disk(&[("a.in", LAKE)]);
    directory.shell(r#""$0" solve . --update; chmod 400 .icebreak.record"#).succeeds();
    let record = directory.read(".icebreak.record");
    directory.write("a.in", WALLS);
    // Root may write to any file, unless it gives up that capability.
    let script = r#"[ "$(id -u)" = 0 ] && set -- setpriv --bounding-set -dac_override
        "$@" "$0" solve . --update"#;
    directory.shell(script).exits_with(0, "1 replaced");
    assert_eq!(directory.read(".icebreak.record"), record);
}

#[test]
#[cfg(unix)]
fn a_record_moves_with_its_directory_and_survives_a_run_on_one_file() {
    let directory = Directory::on_disk(&[("old/a.in", LAKE), ("old/b.in", LAKE)]);
    directory.run("solve old --update").succeeds();
    std::fs::rename(directory.path("old"), directory.path("new")).unwrap();
    directory.write("new/a.in", WALLS);
    directory.run("solve new/a.in --update").exits_with(0, "1 replaced");
    directory.run("solve new --update").exits_with(0, "2 skipped");
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_is_killed_loses_no_entry() {
    let directory = Directory::on_disk(&[("a.in", LAKE)]);
    directory.shell("mkfifo b.in").succeeds();
    let mut child = directory.command("solve a.in b.in --update -j 1").spawn().unwrap();
    // Opening the pipe blocks until the run opens it too, which it does after it has finished `a.in`.
    let _pipe = std::fs::File::create(directory.path("b.in")).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    directory.run("solve . --update").exits_with(0, "1 skipped");
}

#[test]
#[cfg(target_os = "linux")]
fn a_record_that_cannot_be_used_only_costs_time() {
    let setups =
        ["mkdir .icebreak.record", "ln -s notes.md .icebreak.record", "mkfifo .icebreak.record"];
    for setup in setups {
        let directory = Directory::on_disk(&[("a.in", LAKE), ("notes.md", "notes\n")]);
        directory.shell(setup).succeeds();
        directory.run("solve . --update").exits_with(0, "1 written");
        assert_eq!(directory.read("notes.md"), "notes\n");
    }
}

#[test]
fn an_invalid_or_refused_input_fails_every_run() {
    let directory = Directory::on_disk(&[("a.in", LAKE), ("b.in", LAKE)]);
    directory.run("solve . --update").succeeds();
    directory.write("a.in", "1 1\n?\n");
    directory.write("b.txt", LAKE);
    for _ in 0..2 {
        directory
            .run("solve . --update")
            .exits_with(2, "b.ans is also the answer file of")
            .exits_with(2, "2 failed, 1 invalid");
    }
    assert_eq!(directory.read("a.ans"), "2\n");
}

#[test]
fn printed_answers_cannot_be_updated() {
    let directory = Directory::on_disk(&[("a.in", LAKE)]);
    directory.run("solve . --update --stdout").exits_with(2, "--update");
    directory.pipe(LAKE, "solve --update").exits_with(2, "--update");
}
