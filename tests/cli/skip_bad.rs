//! `icebreak pick --skip-bad`

use serde_json::Value;

use crate::folder::{Folder, LAKE, WALLS};

const BAD: &str = "1 2\nL?\n";

/// The text of a case, with the `nth` of four kinds of fault in it.
fn spoilt(mut lines: Vec<String>, nth: usize) -> Vec<String> {
    let row = 1 + nth % (lines.len() - 1);
    match nth % 4 {
        0 => lines[row].replace_range(..1, ["?", "7", " "][nth % 3]),
        1 => drop(lines[row].pop()),
        2 => drop(lines.remove(row)),
        _ => {
            lines[0] =
                [format!("1{}", lines[0]), lines[0].replace(' ', " by ")][nth / 4 % 2].clone()
        }
    }
    lines
}

fn lines_of(record: &Value) -> Vec<String> {
    let rows = record["grid"].as_array().unwrap().iter().map(|row| row.as_str().unwrap().into());
    [format!("{} {}", record["rows"], record["columns"])].into_iter().chain(rows).collect()
}

#[test]
fn every_fault_is_listed_and_every_good_case_kept_from_a_map_and_a_pipe() {
    let folder = Folder::new(&[]);
    let cases = ["swan", "walls"]
        .map(|puzzle| folder.run(&format!("gen {puzzle} --size 1-14x1-14 --count 5000")).stdout);
    let (mut text, mut good, mut bad) = (String::new(), Vec::new(), Vec::new());
    for (number, record) in (1..).zip(folder.pipe(cases.concat(), "pick --json").json()) {
        let mut lines = lines_of(&record);
        // The middle of the file is left clean, so that some chunks have no fault.
        if number % 7 == 1 && !(3000..7000).contains(&number) {
            let first_line = text.bytes().filter(|&byte| byte == b'\n').count() + 1;
            lines = spoilt(lines, bad.len());
            bad.push((number, first_line..=first_line + lines.len()));
        } else {
            good.push(record);
        }
        text += &(lines.join("\n") + "\n");
    }
    folder.write("a.in", &text);

    for threads in [1, 2, 3, 16] {
        let arguments = format!("pick --skip-bad --json -j {threads}");
        let [mapped, piped] =
            [folder.run(&format!("{arguments} a.in")), folder.pipe(&text, &arguments)]
                .map(|ran| ran.ends(1, &format!("continued after {} errors", bad.len())));
        assert!(piped.json() == good, "-j {threads}");
        assert!(mapped.stdout.replace("\"a.in\"", "\"-\"") == piped.stdout, "-j {threads}");
        assert!(mapped.stderr.replace("a.in", "<stdin>") == piped.stderr, "-j {threads}");

        let errors = mapped.stderr.lines().filter_map(|line| line.strip_prefix("error: a.in:"));
        assert_eq!(errors.clone().count(), bad.len());
        for (error, (number, lines)) in errors.zip(&bad) {
            let line: usize = error.split(':').next().unwrap().parse().unwrap();
            assert!(
                lines.contains(&line) && error.contains(&format!(" case {number}: ")),
                "{error}"
            );
        }
    }
}

#[test]
fn the_output_file_is_written_unless_an_input_could_not_be_read_to_its_end() {
    let folder = Folder::new(&[("a.in", &format!("{LAKE}{BAD}{WALLS}")), ("b.in", BAD)]);
    let ran = folder.run("pick a.in b.in --skip-bad -o good.txt").ends(1, "a.in:4:2: case 2");
    ran.ends(1, "b.in:2:2: case 1").ends(1, "continued after 2 errors, and kept 2 cases");
    assert_eq!(folder.read("good.txt"), format!("{LAKE}{WALLS}"));
    assert_eq!(folder.run("pick good.txt --skip-bad").succeeds().stderr, "");

    folder.write("c.in.gz", LAKE);
    folder.run("pick a.in c.in.gz --skip-bad -o more.txt").ends(1, "more.txt: not written");
    assert!(!folder.path("more.txt").exists());
}

#[test]
fn faults_after_the_last_case_that_is_wanted_do_not_count() {
    let (folder, input) = (Folder::new(&[]), format!("9\n{LAKE}{BAD}{WALLS}{BAD}{LAKE}"));
    let expected: [(&str, &[u64], usize); 5] = [
        ("", &[1, 3, 5], 3),
        ("--count 1", &[1], 0),
        ("--count 2", &[1, 3], 1),
        ("--case 3", &[3], 1),
        ("--case 2-4", &[3], 2),
    ];
    for (filters, numbers, faults) in expected {
        let ran = folder.pipe(&input, &format!("pick --skip-bad --json {filters}"));
        assert_eq!(ran.field("case"), numbers, "{filters}");
        assert_eq!(ran.ends((faults > 0).into(), "").stderr.matches("error: ").count(), faults);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_does_not_undo_a_fault() {
    let folder = Folder::new(&[("a.in", &format!("{BAD}{}", LAKE.repeat(100_000)))]);
    folder
        .shell(r#"{ "$0" pick --skip-bad a.in; echo "status $?" >&2; } | head -1"#)
        .ends(0, "status 1");
}
