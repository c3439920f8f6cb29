//! Random trees of files whose names are close enough to one another to be confused.

use std::collections::BTreeMap;
use std::fs;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::folder::{Folder, Ran};

const TREES: u64 = 400;
/// Rare trees in which a new answer could make an input of another file, or change a later name.
const DELICATE_SEEDS: [u64; 9] = [388, 1147, 1437, 3739, 6755, 6893, 7787, 11111, 18919];
const FOLDERS: [&str; 12] =
    ["", "", "", "in/", "out/", "input/", "output/", "sol/", "in/x/", "out/x/", "in/out/", "a/"];
/// `#` stands for a number.
const STEMS: [&str; 12] =
    ["#", "#", "#", "a", "A", "input#", "output#", "i#", "o#", "x.i0#", "x", "x.in.#"];
const INPUT_ENDINGS: [&str; 9] = [".in", ".in", ".in", ".txt", ".txt", ".inp", ".dat", ".data", ""];
const OTHER_ENDINGS: [&str; 11] =
    [".ans", ".out", ".out", ".sol", ".sol", ".diff", ".txt", "", ".dat", ".log", ".in"];
const OTHER_TEXTS: [&str; 7] = ["1\n", "1\n", "1\n", "7\n", "", "built in 0.3 s\n", "\x7fELF\0"];
const FLAGS: [&str; 6] = ["", "", "", "-o .tree", "-o out", "--ext out"];

fn one_of<T: Copy>(random: &mut ChaCha8Rng, items: &[T]) -> T {
    items[random.next_u32() as usize % items.len()]
}

/// A tree uses a few parts of names again and again, so that its names meet. Each lake has a day of its own.
fn random_tree(random: &mut ChaCha8Rng) -> Folder {
    let folder = Folder::new(&[]);
    let mut two_of = |parts: &[&'static str]| [(); 2].map(|()| one_of(random, parts));
    let (folders, stems) = (two_of(&FOLDERS), two_of(&STEMS));
    let (input_endings, other_endings) = (two_of(&INPUT_ENDINGS), two_of(&OTHER_ENDINGS));
    for day in 1..=2 + random.next_u32() as usize % 7 {
        let is_lake = day == 1 || one_of(random, &[true, false]);
        let endings = if is_lake { input_endings } else { other_endings };
        let name =
            [folders, stems, endings].map(|[usual, other]| one_of(random, &[usual, usual, other]));
        let name = name.concat().replace('#', one_of(random, &["1", "2", "3"]));
        let lake = format!("1 {}\nL{}L\n", 2 * day + 2, "X".repeat(2 * day));
        let path = folder.path(&name);
        // A name that is both a file's and a folder's is left to whichever came first.
        let _ = fs::create_dir_all(path.parent().unwrap());
        let _ = fs::write(path, if is_lake { &lake } else { one_of(random, &OTHER_TEXTS) });
    }
    folder
}

fn contents(folder: &Folder) -> BTreeMap<String, String> {
    folder.files().into_iter().map(|name| (name.clone(), folder.read(&name))).collect()
}

/// Each input with each of its answers.
fn pairs(ran: &Ran) -> Vec<(String, String)> {
    let text = |path: &serde_json::Value| Some(path.as_str()?.to_owned());
    ran.json().iter().filter_map(|line| text(&line["input"]).zip(text(&line["answer"]))).collect()
}

/// Returns whether the first run succeeded. One that fails has promised nothing.
fn try_tree(seed: u64) -> bool {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let (folder, flags) = (random_tree(random), one_of(random, &FLAGS));
    let run = |command: &str| folder.run(&format!("{command} . --json {flags}"));
    let (before, plan) = (contents(&folder), pairs(&run("solve --dry-run")));
    let tree = format!("seed {seed}, `{flags}`: {before:?}");

    let first = run("solve --force");
    let after = contents(&folder);
    assert_eq!(pairs(&first), plan, "{tree}");
    for (name, text) in &after {
        let is_answer = plan.iter().any(|(_, answer)| answer.trim_start_matches("./") == name);
        assert!(is_answer || before.get(name) == Some(text), "{name} was written: {tree}");
    }
    if first.status != Some(0) {
        return false;
    }

    let second = run("solve --force");
    assert_eq!(pairs(&second), plan, "the run changed the plan: {tree}");
    assert!(second.field("status").iter().all(|status| status == "unchanged"), "{tree}");
    assert_eq!(contents(&folder), after, "{tree}");

    for (input, answer) in &plan {
        let right = folder.read(answer);
        assert_eq!(right, format!("{}\n", folder.read(input).matches('X').count() / 2), "{tree}");
        folder.write(answer, one_of(random, &["99\n", "1O\n", ""]));
        assert_ne!(run("check").status, Some(0), "{answer} is not checked: {tree}");
        folder.write(answer, right);
    }
    true
}

#[test]
fn a_run_keeps_its_plan_and_every_answer_file_is_checked() {
    let solved = (0..TREES).chain(DELICATE_SEEDS).filter(|&seed| try_tree(seed)).count() as u64;
    assert!(solved > TREES / 2, "only {solved} trees were solved");
}
