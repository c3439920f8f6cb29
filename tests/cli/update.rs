//! `icebreak solve --update`

use crate::folder::{Folder, LAKE, WALLS, WALLS_ANSWER};

/// As long as `LAKE`, and its answer is as long too: `1`.
const OTHER_LAKE: &str = "1 5\nL.X.L\n";

#[test]
#[cfg(unix)]
fn only_what_is_on_record_is_skipped_and_no_time_is_changed() {
    let folder = Folder::on_disk(&[("a.in", LAKE), ("a.ans", "2\r\n"), ("b.in", LAKE)]);
    let times = || {
        ["a.in", "a.ans", "b.in"]
            .map(|name| folder.path(name).metadata().unwrap().modified().unwrap())
    };
    let before = times();
    folder.run("solve . --update").ends(0, ": 1 unchanged, 1 written\n");
    folder.run("solve . --update").ends(0, "0 cases in 2 files (0 B)").ends(0, ": 2 skipped\n");
    assert_eq!(times(), before);
    assert_eq!(folder.files(), [".icebreak.record", "a.ans", "a.in", "b.ans", "b.in"]);
    std::fs::remove_file(folder.path(".icebreak.record")).unwrap();
    folder.run("solve . --update").ends(0, ": 2 unchanged\n");
}

#[test]
fn only_a_stale_result_is_replaced_unasked() {
    let names = ["1-stale", "2-edited", "3-emptied", "4-unknown"];
    let folder = Folder::on_disk(&[]);
    names[..3].iter().for_each(|name| folder.write(&format!("{name}.in"), LAKE));
    folder.run("solve . --update").succeeds();
    names.iter().for_each(|name| folder.write(&format!("{name}.in"), WALLS));
    let theirs = [("2-edited.ans", "9\n"), ("3-emptied.ans", ""), ("4-unknown.ans", "2\n")];
    theirs.iter().for_each(|(name, text)| folder.write(name, text));

    let ran = folder.run("solve . --update --json").ends(1, "1-stale.ans: differs at case 1");
    assert_eq!(ran.field("status"), ["replaced", "wrong", "wrong", "wrong"]);
    for reason in [
        "`9`; not overwritten, because its content is not on record",
        "`2`; not overwritten, because its content is not on record",
    ] {
        assert!(ran.stderr.contains(reason), "{}", ran.stderr);
    }
    assert!(theirs.iter().all(|(name, text)| folder.read(name) == *text));
    folder.run("solve . --update --force").ends(0, "3 replaced");
    assert!(names.iter().all(|name| folder.read(&format!("{name}.ans")) == WALLS_ANSWER));
}

#[test]
#[cfg(target_os = "linux")]
fn an_input_that_keeps_its_old_time_is_noticed() {
    let changes = [
        "mv .other .real",
        "cp -p .other .real",
        "cat .other >.new; touch -r .real .new; cp -p .new .real",
        "mkdir .t; cp -p .other .t/.real; tar cf .tar -C .t .real; tar xf .tar",
        "ln -sf .other a.in",
    ];
    for change in changes {
        let folder = Folder::on_disk(&[(".other", OTHER_LAKE), (".real", LAKE)]);
        folder
            .shell(r#"touch -d 2001-01-01 .other .real; ln -s .real a.in; "$0" solve . --update"#)
            .succeeds();
        folder.shell(change).succeeds();
        folder.run("solve . --update").ends(0, "1 replaced");
        assert_eq!(folder.read("a.ans"), "1\n", "{change}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_stale_answer_is_known_by_its_content() {
    let changes = [
        "cp -a old new",
        "chmod g+w old/set/* old/tree/*; mv old new",
        "touch old/set/* old/tree/*; mv old new",
        r#"mv old new; for file in new/*/*; do cp "$file" .copy; mv .copy "$file"; done"#,
    ];
    for change in changes {
        let folder = Folder::on_disk(&[("old/set/a.in", LAKE)]);
        let commands = ["solve X/set --update", "solve X/set --update -o X/tree"];
        commands
            .iter()
            .for_each(|command| drop(folder.run(&command.replace('X', "old")).succeeds()));
        folder.shell(change).succeeds();
        folder.write("new/set/a.in", WALLS);
        commands.iter().for_each(|command| {
            drop(folder.run(&command.replace('X', "new")).ends(0, "1 replaced"))
        });
    }
}

#[test]
fn an_answer_of_another_branch_is_known_even_after_it_was_gone() {
    let folder = Folder::on_disk(&[("a.in", LAKE)]);
    for input in [LAKE, OTHER_LAKE, WALLS] {
        folder.write("a.in", input);
        folder.run("solve . --update").succeeds();
    }
    for name in ["a.in", "a.ans"] {
        std::fs::rename(folder.path(name), folder.path(&name.replace("a.", "b."))).unwrap();
    }
    folder.run("solve . --update").succeeds();
    folder.write("a.ans", "2\n");
    folder.write("a.in", OTHER_LAKE);
    folder.run("solve . --update").ends(0, "1 replaced");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf_8_stays_on_record() {
    let folder = Folder::on_disk(&[("a.in", LAKE), (".other", WALLS)]);
    let script = r#"name=$(printf '\271\351.in'); cp a.in "$name"; "$0" solve . --update
        "$0" solve a.in --update --frame blank; cp .other "$name"; "$0" solve . --update"#;
    folder.shell(script).ends(0, "1 replaced");
}

#[test]
fn runs_at_once_lose_no_entry_and_agree_on_stale_answers() {
    const FILES: usize = 200;
    let folder = Folder::on_disk(&[]);
    let write_all = |text| (0..FILES).for_each(|nth| folder.write(&format!("{nth}.in"), text));
    let run_at_once = |commands: Vec<String>| {
        let runs: Vec<_> =
            commands.iter().map(|run| folder.command(run).spawn().unwrap()).collect();
        for output in runs.into_iter().map(|run| run.wait_with_output().unwrap()) {
            assert!(output.status.success(), "{}", output.stderr.escape_ascii());
        }
    };
    write_all(LAKE);
    let part = |first| (first..first + 5).map(|nth| format!(" {nth}.in")).collect::<String>();
    run_at_once(
        (0..FILES).step_by(5).map(|first| format!("solve --update{}", part(first))).collect(),
    );
    for (input, answer) in [(WALLS, WALLS_ANSWER), (OTHER_LAKE, "1\n")] {
        write_all(input);
        run_at_once(vec!["solve . --update -q".into(); 3]);
        assert!((0..FILES).all(|nth| folder.read(&format!("{nth}.ans")) == answer));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn only_force_replaces_a_read_only_answer() {
    let folder = Folder::on_disk(&[("a.in", LAKE)]);
    folder.shell(r#""$0" solve . --update; chmod a-w a.ans"#).succeeds();
    folder.write("a.in", WALLS);
    folder.run("solve . --update").ends(1, "because it is read-only");
    assert_eq!(folder.read("a.ans"), "2\n");
    folder.run("solve . --update --force").ends(0, "1 replaced");
}

#[test]
fn answers_in_another_frame_are_not_stale() {
    for (first, second) in [("", "--frame case"), ("--frame case", "")] {
        let folder = Folder::on_disk(&[("a.in", LAKE)]);
        folder.run(&format!("solve . --update {first}")).succeeds();
        let answer = folder.read("a.ans");
        for input in [LAKE, OTHER_LAKE] {
            folder.write("a.in", input);
            folder.run(&format!("solve . --update {second}")).ends(1, "not overwritten");
            assert_eq!(folder.read("a.ans"), answer);
        }
    }
}

#[test]
fn a_stale_answer_is_known_by_whichever_path_it_is_reached() {
    let folder =
        Folder::on_disk(&[("t/x/a.in", LAKE), ("t/in/x/b.txt", LAKE), ("t/out/x/b.txt", "2\n")]);
    folder.run("solve t --update").succeeds();
    let ways = ["t/x t/in/x", "t/x/a.in t/in/x/b.txt", ".", "t/x/a.ans t/out/x/b.txt"];
    for (paths, input) in ways.into_iter().zip([WALLS, LAKE].into_iter().cycle()) {
        folder.write("t/x/a.in", input);
        folder.write("t/in/x/b.txt", input);
        folder.run(&format!("solve {paths} --update")).ends(0, ": 2 replaced");
    }
    for parent in ["t", "t/in", "t/out"] {
        let [old, new] = ["x", "y"].map(|name| folder.path(parent).join(name));
        std::fs::rename(old, new).unwrap();
    }
    folder.write("t/y/a.in", OTHER_LAKE);
    folder.write("t/in/y/b.txt", OTHER_LAKE);
    folder.run("solve t --update").ends(0, ": 2 replaced");
    let records = folder.files().into_iter().filter(|name| name.ends_with(".record"));
    assert_eq!(records.collect::<Vec<_>>(), ["t/out/y/.icebreak.record", "t/y/.icebreak.record"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_record_is_private() {
    let folder = Folder::on_disk(&[("a.in", LAKE)]);
    let mode = || folder.shell("stat -c %a .icebreak.record").succeeds().stdout;
    folder.shell(r#"umask 0; "$0" solve . --update"#).succeeds();
    assert_eq!(mode(), "600\n");
    folder.shell(r#"chmod 644 .icebreak.record; touch a.in; "$0" solve . --update"#).succeeds();
    assert_eq!(mode(), "600\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_record_that_cannot_be_written_is_left_alone() {
    let folder = Folder::on_disk(&[("a.in", LAKE)]);
    folder.shell(r#""$0" solve . --update; chmod 400 .icebreak.record"#).succeeds();
    let record = folder.read(".icebreak.record");
    folder.write("a.in", WALLS);
    // Root may write to any file, unless it gives up that capability.
    let script = r#"[ "$(id -u)" = 0 ] && set -- setpriv --bounding-set -dac_override
        "$@" "$0" solve . --update"#;
    folder.shell(script).ends(0, "1 replaced");
    assert_eq!(folder.read(".icebreak.record"), record);
}

#[test]
fn another_dataset_under_the_same_tree_neither_trusts_nor_replaces_its_answers() {
    let folder = Folder::on_disk(&[("first/a.in", LAKE), ("second/a.in", OTHER_LAKE)]);
    folder.run("solve first --update -o answers").succeeds();
    folder.run("solve second --update -o answers").ends(1, "1 wrong");
    assert_eq!(
        folder.files(),
        ["answers/.icebreak.record", "answers/a.ans", "first/a.in", "second/a.in"]
    );
    assert_eq!(folder.read("answers/a.ans"), "2\n");
}

#[test]
#[cfg(unix)]
fn a_record_moves_with_its_directory_and_outlasts_a_run_on_a_part() {
    let folder = Folder::on_disk(&[("old/a.in", LAKE), ("old/b.in", LAKE)]);
    folder.run("solve old --update").succeeds();
    std::fs::rename(folder.path("old"), folder.path("new")).unwrap();
    folder.write("new/a.in", WALLS);
    folder.run("solve new/a.in --update").ends(0, "1 replaced");
    folder.run("solve new --update").ends(0, "2 skipped");
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_is_killed_loses_no_entry() {
    let folder = Folder::on_disk(&[("a.in", LAKE)]);
    folder.shell("mkfifo b.in").succeeds();
    let mut child = folder.command("solve a.in b.in --update -j 1").spawn().unwrap();
    // This returns when the run has come to the pipe.
    let _pipe = std::fs::File::create(folder.path("b.in")).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    folder.run("solve . --update").ends(0, "1 skipped");
}

#[test]
#[cfg(target_os = "linux")]
fn a_record_that_cannot_be_used_only_costs_time() {
    for spoil in
        ["mkdir .icebreak.record", "ln -s notes.md .icebreak.record", "mkfifo .icebreak.record"]
    {
        let folder = Folder::on_disk(&[("a.in", LAKE), ("notes.md", "notes\n")]);
        folder.shell(spoil).succeeds();
        folder.run("solve . --update").ends(0, "1 written");
        assert_eq!(folder.read("notes.md"), "notes\n");
    }
}

#[test]
fn a_bad_input_and_a_clash_fail_every_run() {
    let folder = Folder::on_disk(&[("a.in", LAKE), ("b.in", LAKE)]);
    folder.run("solve . --update").succeeds();
    folder.write("a.in", "1 1\n?\n");
    folder.write("b.txt", LAKE);
    for _ in 0..2 {
        folder
            .run("solve . --update")
            .ends(2, "b.ans is also the answer file of")
            .ends(2, "2 failed, 1 invalid");
    }
    assert_eq!(folder.read("a.ans"), "2\n");
}

#[test]
fn printed_answers_cannot_be_updated() {
    let folder = Folder::on_disk(&[("a.in", LAKE)]);
    folder.run("solve . --update --stdout").ends(2, "--update");
    folder.pipe(LAKE, "solve --update").ends(2, "--update");
}

#[test]
#[cfg(target_os = "linux")]
fn an_answer_that_is_a_link_is_judged_by_what_it_leads_to_in_the_end_and_is_kept() {
    let folder = Folder::on_disk(&[("a.in", LAKE), ("b.in", LAKE)]);
    folder.shell(r#"ln -s b.ans a.ans; "$0" solve . --update && "$0" solve . --update"#).succeeds();
    folder.write("b.in", OTHER_LAKE);
    folder.run("solve . --update -j 1").ends(1, "a.ans: differs").ends(1, "1 replaced, 1 wrong");
    folder.write("a.in", OTHER_LAKE);
    folder.run("solve . --update").succeeds();
    folder.write("a.in", LAKE);
    folder.run("solve . --update").ends(1, "because it is a symlink");
    assert!(folder.path("a.ans").is_symlink());
}
