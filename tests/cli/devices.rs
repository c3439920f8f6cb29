//! Standard output, and other descriptors.

use crate::folder::{Folder, LAKE};

#[test]
fn a_file_that_is_handed_over_open_is_added_to() {
    let scripts = [
        r#""$0" gen walls -o /dev/stdout >>all"#,
        r#""$0" gen walls -o /dev/stderr 2>>all"#,
        r#""$0" gen walls -o /dev/fd/3 3>>all"#,
        r#""$0" gen walls -o all >>all"#,
        r#"ln -s /proc/self/fd/3 link; "$0" gen walls --force -o link 3>>all"#,
    ];
    for script in scripts {
        let folder = Folder::new(&[("all", "kept\n")]);
        folder.shell(script).succeeds();
        assert_eq!(
            folder.read("all"),
            format!("kept\n{}", folder.run("gen walls").stdout),
            "{script}"
        );
    }
}

#[test]
fn a_saved_case_takes_its_turn_on_standard_output() {
    let folder = Folder::new(&[("a.in", "1 2\nLL\n")]);
    folder
        .shell(r#"{ echo kept; "$0" judge swan --tests a.in --save /dev/stdout -- true; } >log"#)
        .ends(1, "");
    assert!(folder.read("log").starts_with("kept\n1 2\nLL\nWA: "), "{}", folder.read("log"));
}

#[test]
fn an_input_is_not_added_to_while_it_is_read() {
    let folder = Folder::new(&[("a.in", LAKE)]);
    let commands = [
        "pick a.in -o /dev/stdout",
        "pick <a.in",
        "solve --stdout a.in",
        "solve --stdout .",
        "solve <a.in",
        "solve . --json",
        "check . --json",
        "show a.in",
        "show --json <a.in",
        "judge swan --tests a.in -- true",
    ];
    for command in commands {
        folder.shell(&format!(r#""$0" {command} >>a.in"#)).ends(2, "both an input and the output");
        assert_eq!(folder.read("a.in"), LAKE);
    }
    folder.write("a.png", LAKE);
    folder.run("show a.png -o a.png").ends(2, "both an input and the output");
}

#[test]
fn a_closed_pipe_does_not_undo_an_earlier_fault() {
    let folder = Folder::new(&[("bad.in", "1 1\n?\n"), ("big.in", &LAKE.repeat(1_000_000))]);
    for command in ["pick", "solve --stdout"] {
        let script = format!(r#"{{ "$0" {command} bad.in big.in; echo $? >status; }} | head -1"#);
        folder.shell(&script).ends(0, "bad.in:2:1");
        assert_eq!(folder.read("status"), "1\n", "{command}");
    }
}
