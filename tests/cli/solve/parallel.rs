//! The answers are the same with any number of threads, and with several runs at once.

use crate::helpers::{Directory, WALLS, WALLS_ANSWER};

#[test]
fn the_bytes_are_the_same_for_every_number_of_threads() {
    let directory = Directory::empty();
    directory.run("gen walls --count 300 --size 1-400x1-400 -o 1.in").succeeds();
    directory.run("gen swan --count 20000 -o 2.in").succeeds();
    directory.run("gen walls --count 5 -o 10.in").succeeds();
    let solve_with_library = |name| -> String {
        let input = directory.read(name);
        let cases = icebreak::parse(input.as_bytes());
        cases.map(|case| icebreak::solve(&case.unwrap()).to_string()).collect()
    };
    let expected = ["1.in", "2.in", "10.in"].map(solve_with_library);
    for jobs in [1, 2, 7] {
        let printed = directory.run(&format!("solve . --stdout -j {jobs}")).succeeds().stdout;
        assert!(printed == expected.concat());
        directory.run(&format!("solve 1.in -o {jobs} -j {jobs}")).succeeds();
        assert!(directory.read(&format!("{jobs}/1.ans")) == expected[0]);
    }
}

#[test]
fn several_files_of_many_chunks_are_solved_at_once() {
    let directory = Directory::empty();
    let copies = |index: usize| 200_000 + index;
    for index in 0..6 {
        directory.write(&format!("{index}.in"), WALLS.repeat(copies(index)));
    }
    directory.run("solve . -j 4").exits_with(0, "6 written");
    for index in 0..6 {
        assert!(directory.read(&format!("{index}.ans")) == WALLS_ANSWER.repeat(copies(index)));
    }
    directory.run("check . -j 3").exits_with(0, "6 ok");
}

#[test]
#[cfg(target_os = "linux")]
fn several_runs_at_once_all_succeed() {
    let directory = Directory::empty();
    for index in 0..500 {
        directory.write(&format!("{index}.in"), WALLS);
    }
    let commands = ["solve .", "solve .", "solve . --force"];
    let children = commands.map(|command| directory.command(command).spawn().unwrap());
    for child in children {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", output.stderr.escape_ascii());
    }
    assert_eq!(directory.files().len(), 1000);
    for index in 0..500 {
        assert_eq!(directory.read(&format!("{index}.ans")), WALLS_ANSWER);
    }
}
