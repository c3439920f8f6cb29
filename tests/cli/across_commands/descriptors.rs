//! Output to files that the shell has opened, such as a redirected standard output or `/dev/fd/3`.

use crate::helpers::{Directory, LAKE};

#[test]
fn output_to_an_open_descriptor_is_appended() {
    let scripts = [
        r#""$0" gen walls -o /dev/stdout >>all"#,
        r#""$0" gen walls -o /dev/stderr 2>>all"#,
        r#""$0" gen walls -o /dev/fd/3 3>>all"#,
        r#""$0" gen walls -o all >>all"#,
        r#"ln -s /proc/self/fd/3 link; "$0" gen walls --force -o link 3>>all"#,
    ];
    for script in scripts {
        let directory = Directory::new(&[("all", "kept\n")]);
        directory.shell(script).succeeds();
        let case = directory.run("gen walls").stdout;
        assert_eq!(directory.read("all"), format!("kept\n{case}"), "{script}");
    }
}

#[test]
fn a_case_that_is_saved_to_standard_output_comes_before_the_report() {
    let directory = Directory::new(&[("a.in", "1 2\nLL\n")]);
    directory
        .shell(
            r#"{ echo kept; "$0" judge swan -t 60 --tests a.in --save /dev/stdout -- true; } >log"#,
        )
        .exits(1);
    assert!(directory.read("log").starts_with("kept\n1 2\nLL\nWA: "), "{}", directory.read("log"));
}

#[test]
fn output_to_an_input_is_refused() {
    let directory = Directory::new(&[("a.in", LAKE)]);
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
        directory
            .shell(&format!(r#""$0" {command} >>a.in"#))
            .exits_with(2, "both an input and the output");
        assert_eq!(directory.read("a.in"), LAKE);
    }
    directory.write("a.png", LAKE);
    directory.run("show a.png -o a.png").exits_with(2, "both an input and the output");
}
