//! The random cases that `gen` prints or writes to a file.

use crate::helpers::Directory;

#[test]
fn the_same_flags_give_the_same_cases_in_every_release() {
    let directory = Directory::empty();
    let explicit = directory.run("gen swan --size 4-24x4-24 --count 1 --seed 1").succeeds().stdout;
    assert_eq!(directory.run("gen swan").stdout, explicit);
    assert!(explicit.starts_with("10 20\n....................\n.XXXXXXXXXXXXXXXXXX.\n"));
    let arguments = "gen walls --family noise --size 2x5-9 --count 2 --seed 3 --density 0.5";
    assert_eq!(
        directory.run(arguments).succeeds().stdout,
        "2 8\n10110101\n10110111\n2 7\n1011000\n1010011\n"
    );
}

#[test]
fn neither_threads_nor_the_count_change_a_case() {
    let directory = Directory::empty();
    let all = directory.run("gen swan --count 5000 -j 1").succeeds().stdout;
    assert_eq!(icebreak::solve_batch(all.as_bytes(), std::io::sink()).unwrap(), 5000);
    assert!(directory.run("gen swan --count 5000 -j 5").stdout == all);
    assert!(all.starts_with(&directory.run("gen swan --count 777").succeeds().stdout));
}

#[test]
fn only_force_overwrites_a_file_that_differs() {
    let directory = Directory::new(&[("a.in", "mine\n")]);
    directory.run("gen walls -o a.in").exits_with(1, "a.in: differs");
    assert_eq!(directory.read("a.in"), "mine\n");
    directory.run("gen walls -o a.in --force").succeeds();
    directory.run("gen walls -o a.in").succeeds();
    assert_eq!(directory.read("a.in"), directory.run("gen walls").stdout);
    assert_eq!(directory.files(), ["a.in"]);
}

#[test]
fn impossible_requests_are_refused() {
    let refusals = [
        ("swan --size 1x1", "at least two cells"),
        ("walls --family moat", "only lakes"),
        ("walls --size 0x5", "from 1 to 16384"),
        ("walls --size 9-3x5", "smaller end first"),
        ("walls --count 0", "1 or more"),
        ("walls --size 7", "ROWSxCOLUMNS"),
        ("walls --density NaN", "from 0 to 1"),
        ("walls --suite set --count 3", "cannot be used with"),
    ];
    for (arguments, message) in refusals {
        Directory::empty().run(&format!("gen {arguments}")).exits_with(2, message);
    }
}

#[test]
fn quiet_hides_all_but_errors() {
    let directory = Directory::empty();
    assert_eq!(directory.run("gen walls -q --package Walls").succeeds().stderr, "");
    directory.run("gen walls -q -o a.in").succeeds();
    directory.run("gen swan -q -o a.in").exits_with(1, "not overwritten");
}
