//! Inputs that change while they are read.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::Child;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::folder::{Folder, LAKE, WALLS, wait_until};

/// Enough for tens of chunks.
const COPIES: usize = 3_000_000;

const CHANGES: [fn(&Path); 5] = [
    |path| File::options().append(true).open(path).unwrap().write_all(LAKE.as_bytes()).unwrap(),
    |path| File::options().write(true).open(path).unwrap().write_all_at(b"1", 4).unwrap(),
    |path| File::options().write(true).open(path).unwrap().set_len(WALLS.len() as u64).unwrap(),
    |path| fs::write(path, LAKE.repeat(COPIES)).unwrap(),
    |path| fs::rename(path.with_file_name(".other"), path).unwrap(),
];

fn large_input() -> Folder {
    Folder::new(&[("a.in", &WALLS.repeat(COPIES)), ("b.in", LAKE), (".other", LAKE)])
}

fn has_a_draft(folder: &Folder) -> bool {
    folder.files().iter().any(|name| name.starts_with(".icebreak-"))
}

/// A run that is stopped with a part of its output written. `None` if it got further first.
fn stopped_half_way(folder: &Folder, arguments: &str) -> Option<Child> {
    let mut child = folder.command(arguments).spawn().unwrap();
    let pid = Pid::from_raw(child.id() as i32);
    while !has_a_draft(folder) {
        if child.try_wait().unwrap().is_some() {
            return None;
        }
    }
    kill(pid, Signal::SIGSTOP).unwrap();
    let state = || fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    wait_until("the run has stopped", || state().contains(") T ") || state().contains(") Z "));
    if fs::read_to_string(format!("/proc/{pid}/maps")).unwrap().contains("a.in") {
        return Some(child);
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    None
}

#[test]
fn an_input_that_changes_gets_an_error_and_no_answer() {
    let runs = [
        ("solve . -j 1", Some("b.ans")),
        ("pick a.in -o c.in", None),
        ("pick a.in -o a.in --force --case 2-", None),
    ];
    for ((arguments, other_answer), change) in
        runs.into_iter().flat_map(|run| CHANGES.map(|change| (run, change)))
    {
        let mut tries = (0..20).map(|_| large_input());
        let (child, folder) =
            tries.find_map(|folder| Some((stopped_half_way(&folder, arguments)?, folder))).unwrap();
        change(&folder.path("a.in"));
        let changed = folder.read("a.in");
        kill(Pid::from_raw(child.id() as i32), Signal::SIGCONT).unwrap();

        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}: {said}");
        assert!(
            said.lines().next().unwrap().ends_with("a.in: it changed while it was read"),
            "{said}"
        );
        let mut made = folder.files();
        made.retain(|name| !["a.in", "b.in", ".other"].contains(&name.as_str()));
        assert_eq!(made, other_answer.as_slice());
        assert!(folder.read("a.in") == changed);
    }
}

#[test]
fn printed_answers_end_with_an_error_if_their_input_has_changed() {
    for change in CHANGES {
        let folder = large_input();
        // The run cannot end until its output is taken.
        let mut child = folder.command("solve --stdout a.in -j 2").spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        change(&folder.path("a.in"));
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.stderr, b"error: a.in: it changed while it was read\n");
        assert_eq!(output.status.code(), Some(2));
    }
}
