//! `icebreak gen`

use crate::folder::Folder;

#[test]
fn the_defaults_stand_for_the_same_cases_for_ever() {
    let folder = Folder::new(&[]);
    let explicit = folder.run("gen swan --size 4-24x4-24 --count 1 --seed 1").succeeds().stdout;
    assert_eq!(folder.run("gen swan").stdout, explicit);
    assert!(explicit.starts_with("10 20\n....................\n.XXXXXXXXXXXXXXXXXX.\n"));
    let arguments = "gen walls --family noise --size 2x5-9 --count 2 --seed 3 --density 0.5";
    assert_eq!(
        folder.run(arguments).succeeds().stdout,
        "2 8\n10110101\n10110111\n2 7\n1011000\n1010011\n"
    );
}

#[test]
fn neither_threads_nor_the_count_change_a_case() {
    let folder = Folder::new(&[]);
    let all = folder.run("gen swan --count 5000 -j 1").succeeds().stdout;
    assert_eq!(icebreak::solve_batch(all.as_bytes(), std::io::sink()).unwrap(), 5000);
    assert!(folder.run("gen swan --count 5000 -j 5").stdout == all);
    assert!(all.starts_with(&folder.run("gen swan --count 777").succeeds().stdout));
}

#[test]
fn a_differing_file_is_kept_unless_forced() {
    let folder = Folder::new(&[("a.in", "mine\n")]);
    folder.run("gen walls -o a.in").ends(1, "a.in: differs");
    assert_eq!(folder.read("a.in"), "mine\n");
    folder.run("gen walls -o a.in --force").succeeds();
    folder.run("gen walls -o a.in").succeeds();
    assert_eq!(folder.read("a.in"), folder.run("gen walls").stdout);
    assert_eq!(folder.files(), ["a.in"]);
}

#[test]
fn a_suite_passes_the_strict_check_and_overwrites_nothing() {
    for (puzzle, count) in [("swan", 43), ("walls", 40)] {
        let folder = Folder::new(&[]);
        folder.run(&format!("gen {puzzle} --suite set")).succeeds();
        folder.run("check --strict set/sample").ends(0, ": 2 ok");
        folder.run("check --strict set/secret").ends(0, &format!(": {} ok", count - 2));

        let texts = || folder.files().iter().map(|name| folder.read(name)).collect::<Vec<_>>();
        let before = texts();
        folder.run(&format!("gen {puzzle} --suite set --seed 2")).ends(1, "not overwritten");
        assert!(texts() == before);
    }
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
        Folder::new(&[]).run(&format!("gen {arguments}")).ends(2, message);
    }
}

#[test]
fn quiet_hides_all_but_errors() {
    let folder = Folder::new(&[]);
    assert_eq!(folder.run("gen walls -q --package Walls").succeeds().stderr, "");
    folder.run("gen walls -q -o a.in").succeeds();
    folder.run("gen swan -q -o a.in").ends(1, "not overwritten");
}
