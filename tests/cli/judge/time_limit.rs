//! Which time counts against the limit.
//!
//! The *judged time* is the time for which a program runs. Sleeping has a separate *idle limit* of three times
//! the time limit plus 2 s. Waiting for a core counts against neither limit.

use std::fs;

use super::script::{judge_script, judge_script_in};
use crate::helpers::process::wait_until;
use crate::helpers::{Directory, LAKE};

#[test]
fn only_time_spent_computing_or_a_very_long_wait_is_too_slow() {
    judge_script("-t 0.1", 1, "while :; do :; done").exits(1).prints("an infinite loop");
    // This limit is higher, because starting the shell must not use it up.
    judge_script("-t 1", 1, "sleep 600")
        .exits(1)
        .prints("TLE")
        .prints("It may be waiting for input");
}

#[test]
fn sleep_is_not_part_of_the_judged_time() {
    // The sleep is longer than the time limit, and far shorter than the idle limit.
    let run = judge_script("-t 2 --json", 1, "sleep 2.4; echo 2").succeeds();
    let [report] = run.json().try_into().unwrap();
    assert!(report["judged_seconds"].as_f64().unwrap() <= 1.0, "{report}");
    assert!(report["slowest_seconds"].as_f64().unwrap() >= 2.4, "{report}");
}

#[test]
fn the_slowest_case_is_the_one_with_the_longest_judged_time() {
    // The second case works until SIGXCPU shows that it has used a second of CPU time. The first case sleeps
    // until then and a little longer, so it takes more time by the clock.
    let script = "read rows columns
        if [ $columns = 2 ]; then
            read line <pipe; sleep 0.6; echo 0
        else
            trap 'echo done >pipe; echo 0; exit 0' XCPU
            ulimit -St 1
            while :; do :; done
        fi";
    let directory = Directory::new(&[("a.in", "1 2\nLL\n1 3\nLL.\n")]);
    directory.shell("mkfifo pipe").succeeds();
    let run = judge_script_in(&directory, "-t 60 --json", script).succeeds();
    let [report] = run.json().try_into().unwrap();
    assert_eq!(report["slowest_case"], "case 2 of a.in", "{report}");
    assert!(report["slowest_seconds"].as_f64() >= report["judged_seconds"].as_f64(), "{report}");
}

/// Returns the number of a core on which this process may run.
fn an_allowed_core() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    cores.trim().chars().take_while(char::is_ascii_digit).collect()
}

#[test]
fn waiting_for_a_core_is_neither_work_nor_sleep() {
    // The program loops until the kernel reports that it has waited 4 s for a core. That is longer than both
    // the time limit of 0.5 s and the idle limit of 3.5 s.
    let program = "waited=0
        while [ $waited -lt 4000000000 ]; do read running waited rest </proc/$$/schedstat; done
        echo 2";
    let directory = Directory::new(&[("a.in", LAKE), ("program", program)]);

    // A rival keeps one core busy. The program runs there at the lowest priority, and gets about 1% of the time.
    let core = an_allowed_core();
    let busy_loop = "touch started; while [ -d /proc/$PPID ]; do :; done";
    let mut rival =
        directory.program("taskset", ["-c", &core, "sh", "-c", busy_loop]).spawn().unwrap();
    wait_until("the rival has started", || directory.path("started").exists());
    let run = directory
        .run(&format!("judge swan -t 0.5 --tests a.in -- taskset -c {core} nice -n 19 sh program"));
    rival.kill().unwrap();
    rival.wait().unwrap();
    assert!(!run.succeeds().stdout.contains("did not repeat"));
}
