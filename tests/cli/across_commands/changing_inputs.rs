//! An input that changes while it is being read is an error, and no file is written from it.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::Child;
use std::time::SystemTime;

use nix::sys::signal::Signal;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};

use crate::helpers::process::{pid_of, send_signal};
use crate::helpers::{Directory, LAKE, WALLS};

/// This many copies of a small case fill tens of chunks.
const COPIES: usize = 3_000_000;

#[derive(Clone, Copy, Debug)]
enum Change {
    Append,
    OverwriteOneByte,
    Truncate,
    Rewrite,
    ReplaceByRenaming,
}

impl Change {
    const ALL: [Self; 5] = [
        Self::Append,
        Self::OverwriteOneByte,
        Self::Truncate,
        Self::Rewrite,
        Self::ReplaceByRenaming,
    ];

    fn apply(self, path: &Path) {
        let result = match self {
            Self::Append => {
                File::options().append(true).open(path).unwrap().write_all(LAKE.as_bytes())
            }
            Self::OverwriteOneByte => open_for_writing(path).write_all_at(b"1", 4),
            Self::Truncate => open_for_writing(path).set_len(WALLS.len() as u64),
            Self::Rewrite => fs::write(path, LAKE.repeat(COPIES)),
            Self::ReplaceByRenaming => fs::rename(path.with_file_name(".other"), path),
        };
        result.unwrap();
    }
}

fn open_for_writing(path: &Path) -> File {
    File::options().write(true).open(path).unwrap()
}

/// Creates a directory with the large input `a.in`, and two small files.
fn directory_with_large_input() -> Directory {
    let directory =
        Directory::new(&[("a.in", &WALLS.repeat(COPIES)), ("b.in", LAKE), (".other", LAKE)]);
    // With an old mtime, a change is visible even if it comes within one tick of the file system's clock.
    open_for_writing(&directory.path("a.in")).set_modified(SystemTime::UNIX_EPOCH).unwrap();
    directory
}

/// A library for `LD_PRELOAD` that stops the process just before its first write to a regular file.
const STOP_AT_FIRST_WRITE: &str = "#include <signal.h>
    #include <sys/stat.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    ssize_t write(int file, const void *bytes, size_t length) {
        static _Atomic int writes;
        struct stat found;
        if (!fstat(file, &found) && S_ISREG(found.st_mode) && writes++ == 0) raise(SIGSTOP);
        return syscall(SYS_write, file, bytes, length);
    }";

/// Starts a run with that `library`, and waits until it has stopped in the middle of `a.in`.
fn start_and_stop(directory: &Directory, arguments: &str, library: &Path) -> Child {
    let child = directory.command(arguments).env("LD_PRELOAD", library).spawn().unwrap();
    let pid = pid_of(&child);
    let status = waitpid(pid, Some(WaitPidFlag::WUNTRACED)).unwrap();
    assert_eq!(status, WaitStatus::Stopped(pid, Signal::SIGSTOP));
    // The run has created its temporary file, and still has the input mapped.
    assert!(directory.files().iter().any(|name| name.starts_with(".icebreak-")));
    assert!(fs::read_to_string(format!("/proc/{pid}/maps")).unwrap().contains("a.in"));
    child
}

#[test]
fn an_input_that_changes_gets_an_error_and_no_answer() {
    // Rust links with `cc`, so that compiler is always installed.
    let build = Directory::new(&[("stop.c", STOP_AT_FIRST_WRITE)]);
    build.shell("cc -shared -fPIC -o stop.so stop.c").succeeds();

    let runs: [(&str, &[&str]); 3] = [
        ("solve . -j 1", &["b.ans"]),
        ("pick a.in -o c.in", &[]),
        ("pick a.in -o a.in --force --case 2-", &[]),
    ];
    for (arguments, expected_new_files) in runs {
        for change in Change::ALL {
            let directory = directory_with_large_input();
            let child = start_and_stop(&directory, arguments, &build.path("stop.so"));
            change.apply(&directory.path("a.in"));
            let changed = directory.read("a.in");
            send_signal(&child, Signal::SIGCONT);

            let output = child.wait_with_output().unwrap();
            let stderr = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code(), Some(2), "{arguments}, {change:?}: {stderr}");
            let first_line = stderr.lines().next().unwrap();
            assert!(first_line.ends_with("a.in: it changed while it was read"), "{stderr}");
            let mut new_files = directory.files();
            new_files.retain(|name| !["a.in", "b.in", ".other"].contains(&name.as_str()));
            assert_eq!(new_files, expected_new_files);
            assert!(directory.read("a.in") == changed);
        }
    }
}

#[test]
fn printed_answers_end_with_an_error_if_their_input_has_changed() {
    for change in Change::ALL {
        let directory = directory_with_large_input();
        // The run cannot end until its output has been read.
        let mut child = directory.command("solve --stdout a.in -j 2").spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        change.apply(&directory.path("a.in"));
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.stderr, b"error: a.in: it changed while it was read\n");
        assert_eq!(output.status.code(), Some(2));
    }
}
