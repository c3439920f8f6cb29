//! How `judge` measures, limits and ends a program that has several processes.

use nix::sys::signal::Signal;

use super::script::judge_script;
use crate::helpers::contestant::{judge_command, running_contestants};
use crate::helpers::process::{send_signal, wait_until};
use crate::helpers::{Directory, LAKE};

/// A shell command that stores 40 MB in a variable.
const ALLOCATE: &str = "x=$(head -c 40000000 /dev/zero | tr '\\0' x)";

/// Shell commands that wait until the judge has measured the script's processes many times.
///
/// The script's parent takes the measurements. It sleeps between them, and the kernel counts those sleeps.
const WAIT_FOR_MEASUREMENTS: &str = "
    sleeps() { sed -n 's/^voluntary_ctxt_switches://p' /proc/$PPID/status; }
    enough=$(($(sleeps) + 50))
    until [ $(sleeps) -ge $enough ]; do sleep 0.05; done";

#[test]
fn shared_pages_count_once_and_own_pages_add_up() {
    // Each subshell keeps its memory until the judge kills it. The `:` stops `sleep` from replacing the subshell.
    let eight_subshells =
        |command| format!("for n in 1 2 3 4 5 6 7 8; do ({command}; sleep 600; :) & done");
    let shared = format!("{ALLOCATE}; {}; {WAIT_FOR_MEASUREMENTS}; echo 2", eight_subshells(":"));
    judge_script("-t 60 -m 200", 1, &shared).succeeds();
    let separate = format!("{}; wait; echo 2", eight_subshells(ALLOCATE));
    judge_script("-t 60 -m 200", 1, &separate).exits(1).prints("MLE");
}

#[test]
fn only_living_processes_are_counted() {
    // A program may have 128 processes at once.
    let start_140 = |command| format!("for n in $(seq 140); do ({command} &); done");
    let short_lived = format!("{}; {WAIT_FOR_MEASUREMENTS}; echo 2", start_140("true"));
    judge_script("-t 60", 1, &short_lived).succeeds();
    let long_lived = format!("{}; echo 2; sleep 600", start_140("sleep 600"));
    judge_script("-t 60 -m 2000", 1, &long_lived).exits(1).prints("too many processes");
}

#[test]
fn no_process_outlives_the_judge() {
    for signal in [Signal::SIGINT, Signal::SIGKILL] {
        let directory = Directory::new(&[("a.in", LAKE)]);
        let mut judge =
            judge_command(&directory, "swan -t 500 --tests .", "fork-and-hang").spawn().unwrap();
        wait_until("the program has forked", || running_contestants(&directory) == 2);
        send_signal(&judge, signal);
        judge.wait().unwrap();
        // After SIGKILL, the processes are killed only once the judge has gone.
        if signal != Signal::SIGKILL {
            assert_eq!(running_contestants(&directory), 0);
        }
        wait_until("the program's processes are gone", || running_contestants(&directory) == 0);
    }
}
