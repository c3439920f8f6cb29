//! Random trees of files whose names are close enough to one another to be confused.

use std::collections::BTreeMap;
use std::fs;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::folder::{Folder, Ran};

const TREES: u64 = 400;
/// The number of files that are added in turn beside each wrong file.
const NEW_FILES: usize = 2;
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

/// A tree uses a few parts of names again and again, so that its names meet.
struct Vocabulary {
    folders: [&'static str; 2],
    stems: [&'static str; 2],
    input_endings: [&'static str; 2],
    other_endings: [&'static str; 2],
}

impl Vocabulary {
    fn new(random: &mut ChaCha8Rng) -> Self {
        let mut two_of = |parts: &[&'static str]| [(); 2].map(|()| one_of(random, parts));
        Self {
            folders: two_of(&FOLDERS),
            stems: two_of(&STEMS),
            input_endings: two_of(&INPUT_ENDINGS),
            other_endings: two_of(&OTHER_ENDINGS),
        }
    }

    fn name(&self, random: &mut ChaCha8Rng, endings: [&str; 2]) -> String {
        let parts = [self.folders, self.stems, endings];
        let name = parts.map(|[usual, other]| one_of(random, &[usual, usual, other])).concat();
        name.replace('#', one_of(random, &["1", "2", "3"]))
    }
}

/// Each lake has a day of its own.
fn random_tree(random: &mut ChaCha8Rng, vocabulary: &Vocabulary) -> Folder {
    let folder = Folder::new(&[]);
    for day in 1..=2 + random.next_u32() as usize % 7 {
        let is_lake = day == 1 || one_of(random, &[true, false]);
        let endings = if is_lake { vocabulary.input_endings } else { vocabulary.other_endings };
        let name = vocabulary.name(random, endings);
        let lake = format!("1 {}\nL{}L\n", 2 * day + 2, "X".repeat(2 * day));
        try_writing(&folder, &name, if is_lake { &lake } else { one_of(random, &OTHER_TEXTS) });
    }
    folder
}

/// A name that is both a file's and a directory's is left to whichever came first.
fn try_writing(folder: &Folder, name: &str, text: &str) {
    let path = folder.path(name);
    let _ = fs::create_dir_all(path.parent().unwrap());
    let _ = fs::write(path, text);
}

fn contents(folder: &Folder) -> BTreeMap<String, String> {
    let names = folder.files().into_iter().filter(|name| !name.ends_with(".icebreak.record"));
    names.map(|name| (name.clone(), folder.read(&name))).collect()
}

#[derive(PartialEq, Debug)]
struct Pair {
    input: String,
    file: String,
    is_answer: bool,
}

fn pairs(ran: &Ran) -> Vec<Pair> {
    let path =
        |path: &serde_json::Value| path.as_str().unwrap().trim_start_matches("./").to_owned();
    let lines = ran.json().into_iter().filter(|line| !line["kind"].is_null());
    let pair = |line: serde_json::Value| Pair {
        input: path(&line["input"]),
        file: path(&line["answer"]),
        is_answer: line["kind"] == "answer",
    };
    lines.map(pair).collect()
}

/// One random tree, with the flags that all its runs have.
struct Trial {
    random: ChaCha8Rng,
    vocabulary: Vocabulary,
    folder: Folder,
    flags: &'static str,
    plan: Vec<Pair>,
    /// What a failed assertion says about the tree.
    description: String,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let vocabulary = Vocabulary::new(&mut random);
        let folder = random_tree(&mut random, &vocabulary);
        let flags = one_of(&mut random, &FLAGS);
        let description = format!("seed {seed}, `{flags}`: {:?}", contents(&folder));
        let mut trial = Self { random, vocabulary, folder, flags, plan: Vec::new(), description };
        trial.plan = pairs(&trial.run("solve --dry-run"));
        trial
    }

    fn run(&self, command: &str) -> Ran {
        self.folder.run(&format!("{command} . --json {}", self.flags))
    }

    fn right_answer(&self, input: &str) -> String {
        format!("{}\n", self.folder.read(input).matches('X').count() / 2)
    }

    /// Runs a `command`, which must follow the plan and may change nothing but its answer files.
    fn solve(&self, command: &str) -> Ran {
        let tree = &self.description;
        let before = contents(&self.folder);
        let ran = self.run(command);
        assert_eq!(pairs(&ran), self.plan, "the plan has changed: {tree}");
        for (name, text) in &contents(&self.folder) {
            let is_answer = self.plan.iter().any(|pair| pair.is_answer && pair.file == *name);
            assert!(is_answer || before.get(name) == Some(text), "{name} was written: {tree}");
        }
        ran
    }

    /// Adds a few files of answers, one at a time. The `wrong` file must still fail the check.
    fn assert_no_new_file_hides(&mut self, wrong: &str) {
        for _ in 0..NEW_FILES {
            let endings =
                [self.vocabulary.other_endings[0], one_of(&mut self.random, &OTHER_ENDINGS)];
            let name = self.vocabulary.name(&mut self.random, endings);
            if self.folder.path(&name).exists() {
                continue;
            }
            try_writing(&self.folder, &name, "1\n");
            let mut ran = self.run("check");
            // A new file can make an input of a `.dat` file, whose claim on the wrong file then ties with the
            // first input's. The file is then ignored, which only `--strict` fails on.
            let is_known = |input: &str| self.plan.iter().any(|pair| pair.input == input);
            if !pairs(&ran).iter().all(|pair| is_known(&pair.input)) {
                ran = self.run("check --strict");
            }
            assert_ne!(ran.status, Some(0), "{name} hides {wrong}: {}", self.description);
            let _ = fs::remove_file(self.folder.path(&name));
        }
    }
}

/// Returns whether the tree could be solved. A run that fails has promised nothing about the next one.
fn try_tree(seed: u64) -> bool {
    let mut trial = Trial::new(seed);
    let tree = trial.description.clone();
    let first = trial.solve("solve --force --update");
    let is_done = |line: &serde_json::Value| match line["status"].as_str().unwrap() {
        "wrong" => line["kind"] == "output",
        status => ["written", "replaced", "unchanged"].contains(&status),
    };
    if trial.plan.is_empty() || !first.json().iter().all(is_done) {
        return false;
    }

    let solved = contents(&trial.folder);
    trial.solve("solve --force");
    assert_eq!(contents(&trial.folder), solved, "{tree}");
    for pair in &trial.plan {
        let right = trial.right_answer(&pair.input);
        assert!(!pair.is_answer || trial.folder.read(&pair.file) == right, "{tree}");
        trial.folder.write(&pair.file, right);
    }
    assert_eq!(trial.run("check").status, Some(0), "{tree}");

    let files: Vec<String> = trial.plan.iter().map(|pair| pair.file.clone()).collect();
    for file in files {
        let right = trial.folder.read(&file);
        trial.folder.write(&file, "99\n");
        assert_ne!(trial.run("check").status, Some(0), "{file} is not checked: {tree}");
        trial.assert_no_new_file_hides(&file);
        trial.folder.write(&file, right);
    }
    true
}

#[test]
fn a_run_keeps_its_plan_writes_only_answers_and_lets_no_wrong_file_hide() {
    let solved = (0..TREES).chain(DELICATE_SEEDS).filter(|&seed| try_tree(seed)).count() as u64;
    assert!(solved > TREES / 2, "only {solved} trees were solved");
}
