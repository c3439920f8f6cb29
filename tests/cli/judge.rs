//! `icebreak judge`, with real child processes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

use crate::folder::{Folder, LAKE, Ran, WALLS, project, wait_until};

pub static CONTESTANT: LazyLock<PathBuf> = LazyLock::new(|| {
    // Runners that give each test a process compile side by side, so it is renamed into place.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-O", "--out-dir"]).arg(folder.path());
    assert!(rustc.arg(project("tests/cli/contestant.rs")).status().unwrap().success());
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("contestant");
    fs::rename(folder.path().join("contestant"), &program).unwrap();
    program
});

/// The folder's path goes along as an argument, by which [`processes`] knows them.
fn command(folder: &Folder, arguments: &str, flaw: &str) -> Command {
    let mut command = folder.interruptible(&format!("judge {arguments} --"));
    command.arg(&*CONTESTANT).arg(flaw).arg(folder.path("")).env_remove("RUST_BACKTRACE");
    command
}

/// How many processes of the contestant are running for this folder.
fn processes(folder: &Folder) -> usize {
    let (program, mark) = (CONTESTANT.to_str().unwrap(), folder.path("").display().to_string());
    let entries = fs::read_dir("/proc").unwrap().flatten();
    let commands =
        entries.filter_map(|entry| fs::read_to_string(entry.path().join("cmdline")).ok());
    commands.filter(|command| command.starts_with(program) && command.contains(&mark)).count()
}

pub fn judge(folder: &Folder, arguments: &str, flaw: &str) -> Ran {
    let ran = Ran::of(&mut command(folder, arguments, flaw), b"");
    assert_eq!(processes(folder), 0);
    ran
}

/// A failing verdict as JSON. The time limit leaves room for a busy machine.
#[track_caller]
pub fn failure(puzzle: &str, flaw: &str, verdict: &str) -> Value {
    let ran =
        judge(&Folder::new(&[]), &format!("{puzzle} -t 60 --count 60 --json"), flaw).ends(1, "");
    let [report] = ran.json().try_into().unwrap();
    assert_eq!(report["verdict"], verdict, "{report}");
    report
}

fn cells(report: &Value) -> usize {
    report["case"].as_str().unwrap().lines().skip(1).map(str::len).sum()
}

#[test]
fn a_correct_program_is_accepted() {
    for (puzzle, count) in [("swan", 93), ("walls", 100)] {
        judge(&Folder::new(&[]), &format!("{puzzle} -t 60 --count 60"), "none")
            .succeeds()
            .prints(&format!("AC: accepted on {count} cases\nSlowest case: "))
            .prints("Peak memory: ");
    }
}

#[test]
fn each_known_mistake_is_named_and_shrunk_to_a_handful_of_cells() {
    let mistakes = [
        ("swan", "swan-does-not-melt", 5),
        ("swan", "diagonal-moves", 4),
        ("swan", "off-by-one", 4),
        ("swan", "melted-in-place", 5),
        ("walls", "cell-counted-twice", 9),
        ("walls", "region-counted-per-side", 4),
        ("walls", "wall-left-out", 1),
        ("walls", "no-modulo", 10),
    ];
    for (puzzle, mistake, most_cells) in mistakes {
        let report = failure(puzzle, mistake, "WA");
        assert_eq!(report["mistake"], mistake, "{report}");
        assert!(cells(&report) <= most_cells, "{report}");
        assert_ne!(report["expected"], report["output"]);
        assert!(report["cases"].as_u64().unwrap() <= 30, "{report}");
    }
}

#[test]
fn diagonal_moves_are_named_in_the_usual_two_queue_solution_too() {
    let report = failure("swan", "two-queues-diagonal", "WA");
    assert_eq!(report["mistake"], "diagonal-moves", "{report}");
}

#[test]
fn one_case_is_too_few_to_name_a_mistake() {
    let ran = Folder::new(&[("a.in", LAKE)]).run("judge swan -t 60 --tests a.in -- echo 3");
    assert!(!ran.ends(1, "").prints("For the day: expected").stdout.contains("mistake"));
}

#[test]
fn the_report_marks_and_explains_the_wrong_cell() {
    let folder = Folder::new(&[]);
    judge(&folder, "walls -t 60 --count 0 --save bad.in", "region-counted-per-side")
        .ends(1, "")
        .prints("Expected:\n    00\n    04\n     ^\n\nOutput:\n    00\n    07\n     ^\n")
        .prints("1 + 3 = 4, so 4")
        .prints(" judge walls -t 60 --count 0 --save bad.in -- ");
    assert_eq!(folder.read("bad.in"), "2 2\n00\n01\n");
}

#[test]
fn an_overflow_shrinks_to_its_threshold_and_is_saved_but_not_named() {
    let lake = format!("3 700\nL{0}\nX{0}\n{0}L\n", "X".repeat(699));
    let folder = Folder::new(&[("set/a.in", &lake), ("failing-swan-1.in", "mine")]);
    let ran = judge(&folder, "swan -t 60 --tests set", "day-in-a-byte")
        .prints("saved in failing-swan-2.in");
    assert!(!ran.stdout.contains("mistake"));
    assert_eq!(folder.run("solve failing-swan-2.in --stdout").stdout, "256\n");
    assert_eq!(folder.read("failing-swan-1.in"), "mine");
}

#[test]
fn a_crash_is_shrunk_and_shown_with_its_standard_error() {
    let report = failure("walls", "crash", "RE");
    assert!(cells(&report) <= 6 && report["mistake"].is_null(), "{report}");
    assert!(report["stderr"].as_str().unwrap().contains("no room for a third region"));
}

#[test]
fn a_program_that_hangs_or_hogs_is_stopped() {
    let folder = Folder::new(&[]);
    judge(&folder, "swan -t 0.2 --save slow.in", "fork-and-hang").ends(1, "").prints("TLE");
    folder.run("solve slow.in --stdout").succeeds();
    judge(&folder, "swan -t 60 -m 50", "hog").ends(1, "").prints("MLE");
}

#[test]
fn a_program_that_floods_or_reads_nothing_is_wrong() {
    let folder = Folder::new(&[("small/a.in", LAKE)]);
    judge(&folder, "swan -t 60 --tests small", "flood").ends(1, "").prints("printed far more");
    folder.run("gen walls --size 1000x1000 -o large/a.in").succeeds();
    judge(&folder, "walls -t 60 --tests large", "silent").ends(1, "").prints("shrunk to 1x1");
}

#[test]
fn forking_and_chatter_do_a_right_program_no_harm() {
    let folder = Folder::new(&[("a.in", &format!("{LAKE}{WALLS}{LAKE}"))]);
    for flaw in ["fork", "chatter"] {
        judge(&folder, "swan -t 60 --tests .", flaw).succeeds().prints("accepted on 2 cases");
    }
}

#[test]
fn no_process_outlives_the_judge() {
    for signal in [Signal::SIGINT, Signal::SIGKILL] {
        let folder = Folder::new(&[("a.in", LAKE)]);
        let mut judge = command(&folder, "swan -t 500 --tests .", "fork-and-hang").spawn().unwrap();
        wait_until("the program has forked", || processes(&folder) == 2);
        kill(Pid::from_raw(judge.id() as i32), signal).unwrap();
        judge.wait().unwrap();
        assert!(signal == Signal::SIGKILL || processes(&folder) == 0);
        wait_until("all are gone", || processes(&folder) == 0);
    }
}

#[test]
fn what_cannot_be_judged_is_no_verdict() {
    let folder = Folder::new(&[("a.in", LAKE), ("b.in", "1 2\nL\n")]);
    folder.run("judge swan -- ./nowhere").ends(2, "cannot run `./nowhere`");
    folder.run("judge swan -- a.in").ends(2, "to run a program in this directory, write `./a.in`");
    folder.run("judge walls --tests a.in -- true").ends(2, "no cases of the walls puzzle");
    folder.run("judge swan --tests b.in -- true").ends(1, "b.in:2:2");
}

#[test]
fn save_needs_force_to_overwrite_and_never_overwrites_what_the_run_reads() {
    let files = [("b.py", "print(3)"), ("mine.in", WALLS), ("set/a.in", LAKE)];
    let folder = Folder::new(&files);
    let refusals = [
        ("--save b.py b.py", "this run reads it"),
        ("--save set/a.in --tests set b.py", "this run reads it"),
        ("--save ./set/a.in -- touch ran set/a.in", "this run reads it"),
        ("--save set b.py", "a directory"),
    ];
    for (arguments, why) in refusals {
        assert_eq!(folder.run(&format!("judge swan --force {arguments}")).ends(2, why).stdout, "");
    }
    let save =
        |flag| folder.run(&format!("judge swan -t 60 --tests set --save mine.in {flag} -- true"));
    assert!(!save("").ends(1, "not overwritten (--force").prints("WA").stdout.contains("saved in"));
    assert!(
        files.iter().all(|(name, text)| folder.read(name) == *text) && folder.files().len() == 3
    );
    save("--force").ends(1, "").prints("saved in mine.in");
    assert_eq!(folder.read("mine.in"), "1 3\nLXL\n");
    assert_eq!(save("").prints("saved in mine.in").stderr, "");
}
