//! Tests the rules for names on random directory trees, whose file names are similar enough to be confused.
//!
//! The *plan* of a tree is the list of pairs that `solve --dry-run` prints. Later runs must follow that plan and
//! write only its answer files, and `check` must fail if any file of the plan is wrong.

use std::collections::BTreeMap;
use std::fs;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use serde_json::Value;

use crate::helpers::{Directory, Run, lake_with_answer};

const TREES: u64 = 400;

/// The number of files that are added in turn beside each wrong file.
const NEW_FILES: usize = 2;

/// The seeds of rare trees in which a new answer could turn another file into an input, or change the name of a
/// later answer.
const RARE_SEEDS: [u64; 9] = [388, 1147, 1437, 3739, 6755, 6893, 7787, 11111, 18919];

// The parts of names, the texts and the flags that a tree chooses from. A repeated item is chosen more often.

const DIRECTORIES: [&str; 12] =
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

/// The parts from which one tree builds its names. There are only two of each kind, so that the names are similar.
struct Vocabulary {
    directories: [&'static str; 2],
    stems: [&'static str; 2],
    input_endings: [&'static str; 2],
    other_endings: [&'static str; 2],
}

fn two_of(random: &mut ChaCha8Rng, items: &[&'static str]) -> [&'static str; 2] {
    [one_of(random, items), one_of(random, items)]
}

impl Vocabulary {
    fn new(random: &mut ChaCha8Rng) -> Self {
        Self {
            directories: two_of(random, &DIRECTORIES),
            stems: two_of(random, &STEMS),
            input_endings: two_of(random, &INPUT_ENDINGS),
            other_endings: two_of(random, &OTHER_ENDINGS),
        }
    }

    fn random_name(&self, random: &mut ChaCha8Rng, endings: [&str; 2]) -> String {
        let mut name = String::new();
        for [usual, other] in [self.directories, self.stems, endings] {
            name += one_of(random, &[usual, usual, other]);
        }
        name.replace('#', one_of(random, &["1", "2", "3"]))
    }
}

/// Creates a tree of up to eight files. Its lakes all have different answers.
fn random_tree(random: &mut ChaCha8Rng, vocabulary: &Vocabulary) -> Directory {
    let directory = Directory::empty();
    let file_count = 2 + random.next_u32() as usize % 7;
    for number in 1..=file_count {
        let is_lake = number == 1 || one_of(random, &[true, false]);
        if is_lake {
            let name = vocabulary.random_name(random, vocabulary.input_endings);
            try_writing(&directory, &name, &lake_with_answer(number));
        } else {
            let name = vocabulary.random_name(random, vocabulary.other_endings);
            try_writing(&directory, &name, one_of(random, &OTHER_TEXTS));
        }
    }
    directory
}

/// Writes a file, or does nothing if that would need one name for both a file and a directory.
fn try_writing(directory: &Directory, name: &str, text: &str) {
    let path = directory.path(name);
    let _ = fs::create_dir_all(path.parent().unwrap());
    let _ = fs::write(path, text);
}

/// Returns the text of each file by its name, without the records of `--update`.
fn contents(directory: &Directory) -> BTreeMap<String, String> {
    let names = directory.files().into_iter().filter(|name| !name.ends_with(".icebreak.record"));
    names.map(|name| (name.clone(), directory.read(&name))).collect()
}

/// An input with its answer file, or with a program's output if `is_answer` is false.
#[derive(PartialEq, Debug)]
struct Pair {
    input: String,
    file: String,
    is_answer: bool,
}

/// Returns the pairs in the JSON of a run.
fn pairs(run: &Run) -> Vec<Pair> {
    let name = |path: &Value| path.as_str().unwrap().trim_start_matches("./").to_owned();
    let mut pairs = Vec::new();
    for line in run.json() {
        if !line["kind"].is_null() {
            pairs.push(Pair {
                input: name(&line["input"]),
                file: name(&line["answer"]),
                is_answer: line["kind"] == "answer",
            });
        }
    }
    pairs
}

/// One random tree, with the flags that all its runs have.
struct Tree {
    random: ChaCha8Rng,
    vocabulary: Vocabulary,
    directory: Directory,
    flags: &'static str,
    plan: Vec<Pair>,
    /// The seed, the flags and the files, for the message of a failed assertion.
    description: String,
}

impl Tree {
    fn new(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let vocabulary = Vocabulary::new(&mut random);
        let directory = random_tree(&mut random, &vocabulary);
        let flags = one_of(&mut random, &FLAGS);
        let description = format!("seed {seed}, `{flags}`: {:?}", contents(&directory));
        let mut tree = Self { random, vocabulary, directory, flags, plan: Vec::new(), description };
        tree.plan = pairs(&tree.run("solve --dry-run"));
        tree
    }

    fn run(&self, command: &str) -> Run {
        self.directory.run(&format!("{command} . --json {}", self.flags))
    }

    fn right_answer(&self, input: &str) -> String {
        format!("{}\n", self.directory.read(input).matches('X').count() / 2)
    }

    /// Runs `command`, and asserts that it follows the plan and changes nothing but the answer files.
    fn solve(&self, command: &str) -> Run {
        let description = &self.description;
        let before = contents(&self.directory);
        let run = self.run(command);
        assert_eq!(pairs(&run), self.plan, "the plan has changed: {description}");
        for (name, text) in &contents(&self.directory) {
            let is_answer = self.plan.iter().any(|pair| pair.is_answer && pair.file == *name);
            assert!(
                is_answer || before.get(name) == Some(text),
                "{name} was written: {description}"
            );
        }
        run
    }

    /// Adds a few files of answers, one at a time, and asserts that `check` still fails on the `wrong` file.
    fn assert_no_new_file_hides(&mut self, wrong: &str) {
        for _ in 0..NEW_FILES {
            let endings =
                [self.vocabulary.other_endings[0], one_of(&mut self.random, &OTHER_ENDINGS)];
            let name = self.vocabulary.random_name(&mut self.random, endings);
            if self.directory.path(&name).exists() {
                continue;
            }
            try_writing(&self.directory, &name, "1\n");
            let mut run = self.run("check");
            // The new file can turn a `.dat` file into an input. If the wrong file is then an equally good answer
            // for two inputs, it is ignored, and only `--strict` fails on it.
            let is_planned = |input: &str| self.plan.iter().any(|pair| pair.input == input);
            let has_new_input = pairs(&run).iter().any(|pair| !is_planned(&pair.input));
            if has_new_input {
                run = self.run("check --strict");
            }
            assert_ne!(run.status, Some(0), "{name} hides {wrong}: {}", self.description);
            let _ = fs::remove_file(self.directory.path(&name));
        }
    }
}

/// Tests one tree, and returns whether it could be solved. If the first run fails, the other steps are skipped,
/// because nothing is promised about the run after a failed one.
fn test_tree(seed: u64) -> bool {
    let mut tree = Tree::new(seed);
    let description = tree.description.clone();
    let first_run = tree.solve("solve --force --update");
    let is_done = |line: &Value| match line["status"].as_str().unwrap() {
        "wrong" => line["kind"] == "output",
        status => ["written", "replaced", "unchanged"].contains(&status),
    };
    if tree.plan.is_empty() || !first_run.json().iter().all(is_done) {
        return false;
    }

    // A second run changes nothing.
    let solved = contents(&tree.directory);
    tree.solve("solve --force");
    assert_eq!(contents(&tree.directory), solved, "{description}");

    // The answers are right. Once the program outputs are right too, the check passes.
    for pair in &tree.plan {
        let right = tree.right_answer(&pair.input);
        assert!(!pair.is_answer || tree.directory.read(&pair.file) == right, "{description}");
        tree.directory.write(&pair.file, right);
    }
    assert_eq!(tree.run("check").status, Some(0), "{description}");

    // Any one wrong file fails the check.
    let files: Vec<String> = tree.plan.iter().map(|pair| pair.file.clone()).collect();
    for file in files {
        let right = tree.directory.read(&file);
        tree.directory.write(&file, "99\n");
        assert_ne!(tree.run("check").status, Some(0), "{file} is not checked: {description}");
        tree.assert_no_new_file_hides(&file);
        tree.directory.write(&file, right);
    }
    true
}

#[test]
fn a_run_keeps_its_plan_writes_only_answers_and_lets_no_wrong_file_hide() {
    let mut solved = 0;
    for seed in (0..TREES).chain(RARE_SEEDS) {
        let is_solved = test_tree(seed);
        solved += u64::from(is_solved);
    }
    assert!(solved > TREES / 2, "only {solved} trees were solved");
}
