//! `icebreak judge` blames a program only for what it did, and says what helps.

use crate::folder::{Folder, LAKE, Ran, WALLS};
use crate::judge::{failure, judge};

/// Judges a shell script on some copies of a lake whose answer is 2.
fn judge_script(arguments: &str, copies: usize, script: &str) -> Ran {
    let folder = Folder::new(&[("a.in", &LAKE.repeat(copies))]);
    let mut command = folder.command(&format!("judge swan --tests a.in {arguments} -- sh -c"));
    Ran::of(command.arg(script).env("RAYON_NUM_THREADS", "2"), b"")
}

/// The shell holds 40 MB or so, which its subshells share.
const FILL: &str = "x=$(head -c 40000000 /dev/zero | tr '\\0' x)";

#[test]
fn shared_pages_count_once_and_own_pages_add_up() {
    let subshells =
        |each| format!("for n in 1 2 3 4 5 6 7 8; do ({each}; sleep 2; :) & done; wait; echo 2");
    judge_script("-t 60 -m 200", 1, &format!("{FILL}; {}", subshells(":"))).succeeds();
    judge_script("-t 60 -m 200", 1, &subshells(FILL)).ends(1, "").prints("MLE");
}

#[test]
fn a_failure_beside_other_runs_counts_only_if_it_repeats_alone() {
    // The first two runs wait for each other, and only one of them gets the lock.
    let script = "mkdir lock 2>/dev/null || { touch met; exit 1; }
        until [ -e met ]; do sleep 0.01; done; rmdir lock; echo 2";
    let ran = judge_script("-t 60", 6, script).succeeds().prints("accepted on 6 cases");
    assert_eq!(
        ran.prints("the rest ran one at a time").stdout.matches("did not repeat").count(),
        1
    );
}

#[test]
fn a_failure_alone_counts_even_if_it_does_not_repeat() {
    judge_script("-t 60", 1, "[ -e again ] && echo 2; touch again")
        .ends(1, "")
        .prints("did not repeat when the case ran again alone. It counts");
}

#[test]
fn a_program_that_only_sometimes_hangs_is_not_accepted() {
    for copies in [1, 6] {
        for hang in ["while :; do :; done", "sleep 600"] {
            let script = format!("mkdir once 2>/dev/null && {hang}; echo 2");
            let ran = judge_script("-t 0.3", copies, &script).ends(1, "").prints("TLE: ");
            assert!(!ran.stdout.contains("never read"));
            ran.prints("It counts, because the second run took only");
        }
    }
}

#[test]
fn only_time_spent_computing_or_a_very_long_wait_is_too_slow() {
    judge_script("-t 0.1", 1, "while :; do :; done").ends(1, "").prints("an infinite loop");
    judge_script("-t 0.1", 1, "sleep 600")
        .ends(1, "")
        .prints("TLE")
        .prints("It may be waiting for input");
}

#[test]
fn sleep_is_no_part_of_the_judged_time() {
    let [report] =
        judge_script("-t 0.5 --json", 1, "sleep 0.6; echo 2").succeeds().json().try_into().unwrap();
    assert!(report["judged_seconds"].as_f64().unwrap() <= 0.25, "{report}");
    assert!(report["slowest_seconds"].as_f64().unwrap() >= 0.6, "{report}");
}

#[test]
fn the_slowest_case_is_the_one_with_the_longest_judged_time() {
    // The first case sleeps, and the second does more work.
    let script = "read rows columns
        if [ $columns = 2 ]; then sleep 0.6; else for n in $(seq 100000); do :; done; fi; echo 0";
    let folder = Folder::new(&[("a.in", "1 2\nLL\n1 3\nLL.\n")]);
    let mut command = folder.command("judge swan -t 60 --tests a.in --json -- sh -c");
    let [report] = Ran::of(command.arg(script), b"").succeeds().json().try_into().unwrap();
    assert_eq!(report["slowest_case"], "case 2 of a.in", "{report}");
    assert!(report["slowest_seconds"].as_f64() >= report["judged_seconds"].as_f64(), "{report}");
}

#[test]
fn waiting_for_a_core_is_neither_work_nor_sleep() {
    // For longer than it may sleep, the program gets about 1% of a core that a rival keeps busy.
    let script = r#"core=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
        taskset -c $core timeout 3.5 sh spin &
        "$0" judge swan -t 0.3 --tests a.in -- \
            taskset -c $core sh -c 'timeout 3.2 nice -n 19 sh spin; echo 2'"#;
    let folder = Folder::new(&[("a.in", LAKE), ("spin", "while :; do :; done")]);
    assert!(!folder.shell(script).succeeds().stdout.contains("did not repeat"));
}

#[test]
fn only_living_processes_are_counted() {
    let start = |command| format!("for n in $(seq 140); do ({command} &); done; sleep 0.1; echo 2");
    judge_script("-t 60", 1, &start("true")).succeeds();
    judge_script("-t 60 -m 2000", 1, &(start("sleep 600") + "; sleep 600"))
        .ends(1, "")
        .prints("too many processes");
}

#[test]
fn settings_that_slow_a_program_are_kept_from_it() {
    let script = "#!/bin/sh\necho 2$PYTHONUNBUFFERED$JAVA_TOOL_OPTIONS";
    let folder = Folder::new(&[("a.in", LAKE), ("program", script)]);
    let judge = r#""$0" judge swan -t 60 --tests a.in"#;
    folder
        .shell(&format!(
            "chmod +x program; PYTHONUNBUFFERED=1 JAVA_TOOL_OPTIONS=-Xint {judge} program"
        ))
        .succeeds();
    folder.shell(&format!("PYTHONUNBUFFERED=1 {judge} -- ./program")).succeeds();
}

#[test]
fn text_around_a_right_answer_is_wrong_and_gets_a_hint() {
    let hint = "print only the number";
    let folder = Folder::new(&[("lake.in", "1 2\nLL\n"), ("walls.in", WALLS)]);
    folder.run("judge swan -t 60 --tests lake.in -- echo Answer: 0").ends(1, "").prints(hint);
    assert!(
        !folder
            .run("judge swan -t 60 --tests lake.in -- echo 10")
            .ends(1, "")
            .stdout
            .contains(hint)
    );
    folder.write("spaced", "#!/bin/sh\n\"$ICEBREAK\" solve | sed 's/./& /g'");
    folder
        .shell(r#"chmod +x spaced; ICEBREAK="$0" "$0" judge walls -t 60 --tests walls.in spaced"#)
        .ends(1, "")
        .prints("WA")
        .prints("print only the digits");
}

#[test]
fn swans_that_start_together_count_only_in_tests_that_are_given() {
    let folder = Folder::new(&[("a.in", "1 3\nL.L\n")]);
    judge(&folder, "swan -t 60 --count 60", "never-day-0").succeeds();
    judge(&folder, "swan -t 60 --tests a.in", "never-day-0").ends(1, "").prints("WA");
    assert_eq!(failure("swan", "silent", "WA")["expected"], "1\n");
}

#[test]
fn a_file_that_was_seen_to_fail_beside_other_runs_is_not_accepted() {
    for (failure, verdict) in [("echo 3", "WA"), ("exit 1", "RE")] {
        let folder = Folder::new(&[("a.in", &LAKE.repeat(6))]);
        let once = folder.path("once").display().to_string();
        folder.write(
            "program",
            format!("#!/bin/sh\nif mkdir {once}; then {failure}; else echo 2; fi"),
        );
        let script =
            r#"chmod +x program; RAYON_NUM_THREADS=2 "$0" judge swan -t 60 --tests a.in program"#;
        folder.shell(script).ends(1, "").prints(verdict).prints("It counts");
    }
}

#[test]
fn a_program_that_never_reads_its_input_is_told() {
    let never_read = "never read its standard input";
    judge_script("-t 60", 1, "cat input.txt").ends(1, "").prints(never_read);
    for reader in ["read line", "cat /dev/stdin"] {
        assert!(
            !judge_script("-t 60", 1, reader).ends(1, "").stdout.contains(never_read),
            "{reader}"
        );
    }
}

#[test]
fn both_ends_of_standard_error_are_shown() {
    judge_script("-t 60", 1, "seq 100000 >&2; exit 1")
        .ends(1, "")
        .prints("Standard error:\n    1\n    2\n")
        .prints("    6\n    ...\n    99995\n");
}

#[test]
fn what_cannot_be_seen_in_an_output_is_wrong_and_is_named() {
    let folder = Folder::new(&[("a.in", WALLS)]);
    let judge = |output: &[u8]| {
        folder.write("output", output);
        folder.run("judge walls -t 60 --tests a.in -- cat output")
    };
    let faults: [(&[u8], _); 7] = [
        (b"\xef\xbb\xbf0050\n0412\n", "a byte-order mark"),
        (b"0050\n0412\n\x1a", "a Ctrl-Z"),
        (b"\xff\xfe0\x000\x005\x000\x00\n\x000\x004\x001\x002\x00", "UTF-16"),
        (b"0050\n0412\n\0", "a NUL"),
        (b"\n0050\n0412\n", "a blank line"),
        (b"0050\r\n \r\n0412\r\n", "a blank line"),
        (b"0050\r\r0412\r", "a blank line"),
    ];
    for (output, fault) in faults {
        judge(output).ends(1, "").prints("WA: ").prints(fault);
    }
    for output in ["0050 \r\n0412\t", "0050\r\r\n0412\n\n \n", "0050\r0412\r"] {
        judge(output.as_bytes()).succeeds();
    }
}

#[test]
fn a_small_stack_is_noted() {
    Folder::new(&[("a.in", LAKE)])
        .shell(r#"ulimit -s 8192; "$0" judge swan -t 60 --tests a.in -- echo 2"#)
        .succeeds()
        .prints("limits the stack to 8 MB");
}
