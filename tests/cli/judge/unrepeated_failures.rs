//! A failing case is run a second time, alone. These tests cover the failures that do not happen again.

use super::script::judge_script;
use crate::helpers::{Directory, LAKE};

#[test]
fn a_failure_beside_other_runs_counts_only_if_it_repeats_alone() {
    // The first two runs wait for each other, and only one of them gets the lock.
    let script = "mkdir lock 2>/dev/null || { touch met; exit 1; }
        until [ -e met ]; do sleep 0.01; done; rmdir lock; echo 2";
    let run = judge_script("-t 60", 6, script).succeeds().prints("accepted on 6 cases");
    let run = run.prints("the rest ran one at a time");
    assert_eq!(run.stdout.matches("did not repeat").count(), 1);
}

#[test]
fn a_failure_alone_counts_even_if_it_does_not_repeat() {
    judge_script("-t 60", 1, "[ -e again ] && echo 2; touch again")
        .exits(1)
        .prints("did not repeat when the case ran again alone. It counts");
}

#[test]
fn a_program_that_only_sometimes_hangs_is_not_accepted() {
    for copies in [1, 6] {
        for hang in ["while :; do :; done", "sleep 600"] {
            let script = format!("mkdir once 2>/dev/null && {hang}; echo 2");
            // The hang counts only if the second run uses less than a quarter of the limit. That run needs a few
            // milliseconds of CPU time, so this limit leaves a wide margin.
            let run = judge_script("-t 2", copies, &script).exits(1).prints("TLE: ");
            assert!(!run.stdout.contains("never read"));
            run.prints("It counts, because the second run took only");
        }
    }
}

/// Each run of an executable has its own working directory, so the other runs cannot have caused the failure.
#[test]
fn a_failure_of_an_executable_counts_even_beside_other_runs() {
    for (failure, verdict) in [("echo 3", "WA"), ("exit 1", "RE")] {
        let directory = Directory::new(&[("a.in", &LAKE.repeat(6))]);
        let once = directory.path("once").display().to_string();
        directory.write(
            "program",
            format!("#!/bin/sh\nif mkdir {once}; then {failure}; else echo 2; fi"),
        );
        let script =
            r#"chmod +x program; RAYON_NUM_THREADS=2 "$0" judge swan -t 60 --tests a.in program"#;
        directory.shell(script).exits(1).prints(verdict).prints("It counts");
    }
}
