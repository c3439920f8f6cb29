//! Which cases the filters of `pick` keep, and the notes when too few cases pass.

use super::lakes_with_answers;
use crate::helpers::{Directory, LAKE, WALLS};

#[test]
fn each_filter_keeps_the_right_cases() {
    let input =
        format!("{}{WALLS}{}", lakes_with_answers(&[0, 1, 1]), lakes_with_answers(&[2, 12, 1]));
    let expected: [(&str, &[u64]); 14] = [
        ("--case 2", &[2]),
        ("--case 3-5", &[3, 4, 5]),
        ("--case 6-", &[6, 7]),
        ("--case -2", &[1, 2]),
        ("--day 0", &[1]),
        ("--day 2-", &[5, 6]),
        ("--day -1", &[1, 2, 3, 7]),
        ("--part 1-/3", &[1, 2, 3, 4, 5, 6, 7]),
        ("--distinct", &[1, 2, 4, 5, 6]),
        ("--per-day 2", &[1, 2, 3, 4, 5, 6]),
        ("--count 3", &[1, 2, 3]),
        ("--case 3- --distinct", &[3, 4, 5, 6]),
        ("--day 1-2 --per-day 1", &[2, 5]),
        ("--distinct --count 3", &[1, 2, 4]),
    ];
    for (filters, numbers) in expected {
        let run = Directory::empty().pipe(&input, &format!("pick --json {filters}")).succeeds();
        assert_eq!(run.field("case"), numbers, "{filters}");
    }
}

#[test]
fn pick_reads_no_further_than_it_must() {
    let valid = lakes_with_answers(&[1, 2]);
    let directory = Directory::new(&[("a.in", &format!("{valid}1 2\nL?\n"))]);
    for filters in ["--count 2", "--case -2", "--day 1-2 --per-day 1"] {
        assert_eq!(directory.run(&format!("pick a.in {filters}")).succeeds().stdout, valid);
    }
    assert_eq!(directory.run("pick a.in").exits_with(1, "a.in:6:2: case 3").stdout, valid);
}

#[cfg(target_os = "linux")]
#[test]
fn pick_can_read_from_an_endless_generator() {
    let script = r#""$0" gen swan --count 1000000000000 | "$0" pick --day 3 --count 5 --json"#;
    assert_eq!(Directory::empty().shell(script).succeeds().field("answer"), ["3"; 5]);
}

#[test]
fn finding_too_few_cases_gets_a_note() {
    let directory = Directory::empty();
    directory.pipe(LAKE, "pick --count 1000").exits_with(0, "found 1 case of the 1,000 asked for");
    directory.pipe(LAKE, "pick --case 2").exits_with(0, "no case passes the filters");
    assert_eq!(directory.pipe(LAKE, "pick --count 1000 -q").succeeds().stderr, "");
}

#[test]
fn days_with_too_few_lakes_are_named() {
    let directory = Directory::empty();
    let lakes = lakes_with_answers(&[3, 3, 4, 7, 7, 7]);
    let notes =
        |flags| directory.pipe(&lakes, &format!("pick --per-day 2 {flags}")).succeeds().stderr;
    assert_eq!(
        notes(""),
        "note: some days are short of 2 lakes: day 4 has 1, days 5-6 have none\n"
    );
    assert_eq!(
        notes("--day 2-9"),
        "note: found 5 cases of the 16 asked for\n\
         note: some days are short of 2 lakes: day 2 has 0, day 4 has 1, days 5-6 have none, days 8-9 have none\n"
    );
    for flags in ["--day 3", "--count 4", "--day 2-9 -q"] {
        assert_eq!(notes(flags), "");
    }
}

#[test]
fn a_bad_range_is_explained() {
    let refused = [
        ("--case 0", "counted from 1"),
        ("--case 5-2", "smaller end first"),
        ("--day -", "a number or a range"),
        ("--day 1..3", "a number or a range"),
        ("--part 3", "expected A-B/N"),
        ("--part 0-9/10", "the parts are 1 to 10"),
        ("--part 11/10", "the parts are 1 to 10"),
        ("--part 1/0", "N must be a whole number"),
        ("--json --stats", "cannot be used with"),
    ];
    for (arguments, message) in refused {
        Directory::empty().pipe(LAKE, &format!("pick {arguments}")).exits_with(2, message);
    }
}
