//! What a run says when many files have something to report.

use crate::folder::{Folder, LAKE};

fn many(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new(&[]);
    for nth in 1..=50 {
        files.iter().for_each(|(ending, text)| folder.write(&format!("{nth}{ending}"), text));
    }
    folder
}

#[test]
fn after_the_first_few_of_a_cause_each_file_gets_one_line_and_each_cause_a_count() {
    let folder = many(&[(".in", "1 2\n0?\n")]);
    folder.write("z.in", "1 2\nL.\n");
    for command in ["solve . -q", "check -q", "solve . --stdout -q", "pick . -q"] {
        let said = folder.run(command).ends(1, "./50.in:2:2").stderr;
        assert_eq!(said.lines().count(), 51 + 3 * 2 + 2 + 2, "{said}");
        let counts: Vec<_> =
            said.lines().skip_while(|line| !line.contains(" had an error like: ")).collect();
        assert!(
            counts[0].starts_with("50 files had an error like: ./1.in:2:2: case 1: `?`"),
            "{said}"
        );
        assert!(counts[1].starts_with("1 file had an error like: ./z.in:"), "{said}");
    }
    let folder = many(&[(".in", &LAKE.repeat(10)), (".ans", "3\n")]);
    let said = folder.run("check -q").ends(1, "found `3`; 9 more wrong answers").stderr;
    assert_eq!(said.lines().count(), 3 * 10 + 47 + 1);
}

#[test]
fn an_unusable_output_directory_is_one_error() {
    let folder = many(&[(".in", LAKE)]);
    for tree in ["1.in", "1.in/answers"] {
        let said = folder
            .run(&format!("solve . -o {tree}"))
            .ends(2, &format!("{tree}: cannot write it"))
            .stderr;
        assert_eq!(said.lines().count(), 1, "{said}");
    }
}

#[test]
fn answers_in_another_frame_get_one_error() {
    for (written, read, advice) in [
        ("--frame case", "", "pass --frame case"),
        ("", "--frame case", "do not pass --frame case"),
    ] {
        let folder = many(&[(".in", &LAKE.repeat(3))]);
        folder.run(&format!("solve . {written}")).succeeds();
        for command in ["solve", "check"] {
            let said = folder
                .run(&format!("{command} . -q {read}"))
                .ends(1, "./1.ans and 49 more files")
                .ends(1, advice)
                .stderr;
            assert_eq!(said.lines().count(), 1, "{said}");
        }
    }
}

#[test]
fn each_replaced_answer_is_named_with_its_first_difference() {
    let ran = many(&[(".in", &LAKE.repeat(2)), (".ans", "2\n7\n")])
        .run("solve . --force --json")
        .succeeds();
    for nth in 1..=50 {
        let line = format!(
            "./{nth}.ans: differs at case 2, row 1, column 1: expected `2`, found `7`; replaced\n"
        );
        assert!(ran.stderr.contains(&line), "{}", ran.stderr);
    }
    assert_eq!(ran.json()[0]["differences"][0]["found"], "7");
}
