//! The cases that a program is run on.
//!
//! A set's *listed* tests are those of the suite, or of the user's files. The suite is followed by
//! small random cases as well.

use std::iter;
use std::path::Path;

use icebreak::{Answer, Case, Puzzle, Recipe, SuiteCase, suite};

use crate::dataset::{InputFile, open_input};
use crate::error::FileError;
use crate::escape;

/// Cases of up to this many cells run side by side, and are compared with the known mistakes.
const SMALL_CELLS: usize = 2500;
/// The random cases take turns to have sides of up to each of these lengths.
const RANDOM_SIDES: [usize; 3] = [4, 8, 20];

#[derive(Clone)]
pub struct Test {
    pub name: String,
    /// What a large test of the suite is hard on.
    pub stresses: Option<&'static str>,
    pub case: Case<'static>,
}

pub(super) type Tests<'a> = Box<dyn Iterator<Item = Result<Test, FileError>> + 'a>;

pub struct TestSet {
    pub(super) puzzle: Puzzle,
    pub listed_count: u64,
    random_count: u64,
    seed: u64,
    origin: Origin,
}

enum Origin {
    Suite(Vec<SuiteCase>),
    /// The files are read anew for each pass, so a dataset of any size fits in memory.
    Dataset(Vec<InputFile>),
}

impl TestSet {
    pub fn generated(puzzle: Puzzle, seed: u64, random_count: u64) -> Self {
        let mut suite = suite(puzzle, seed);
        suite.retain(|test| !has_swans_joined(&test.case));
        Self {
            puzzle,
            listed_count: suite.len() as u64,
            random_count,
            seed,
            origin: Origin::Suite(suite),
        }
    }

    /// Reads the inputs through, so any fault in them shows here. Cases of the other puzzle are
    /// left out.
    pub fn dataset(puzzle: Puzzle, inputs: Vec<InputFile>) -> Result<Self, FileError> {
        let origin = Origin::Dataset(inputs);
        let set = Self { puzzle, listed_count: 0, random_count: 0, seed: 0, origin };
        let listed_count =
            set.listed(|_| true).try_fold(0, |count, next| next.map(|_| count + 1))?;
        Ok(Self { listed_count, ..set })
    }

    /// The number of listed tests and random cases together.
    pub fn total(&self) -> u64 {
        self.listed_count.saturating_add(self.random_count)
    }

    /// The files that its tests are read from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let inputs = if let Origin::Dataset(inputs) = &self.origin { &inputs[..] } else { &[] };
        inputs.iter().map(|input| input.path.as_path())
    }

    /// The names of the listed tests, in their own order.
    pub fn names(&self) -> Result<Vec<String>, FileError> {
        self.listed(|_| true).map(|test| Ok(test?.name)).collect()
    }

    pub(super) fn small(&self) -> Tests<'_> {
        self.listed(is_small)
    }

    pub(super) fn large(&self) -> Tests<'_> {
        self.listed(|case| !is_small(case))
    }

    pub(super) fn random(&self) -> Tests<'_> {
        let tests = (0..).map(|index: u64| {
            let side = RANDOM_SIDES[index as usize % RANDOM_SIDES.len()];
            let recipe = Recipe::new(self.puzzle, self.seed)
                .with_sizes(1..=side, 1..=side)
                .expect("the sides are within the limits");
            let name = format!("random case {}", index + 1);
            Test { name, stresses: None, case: recipe.case(index) }
        });
        let tests = tests.filter(|test| !has_swans_joined(&test.case));
        Box::new(tests.take(self.random_count as usize).map(Ok))
    }

    pub(super) fn listed(&self, has_size: fn(&Case) -> bool) -> Tests<'_> {
        let is_wanted = move |case: &Case| case.puzzle() == self.puzzle && has_size(case);
        match &self.origin {
            Origin::Suite(suite) => {
                Box::new(suite.iter().filter(move |test| is_wanted(&test.case)).map(|test| {
                    let (name, case) = (test.name.clone(), test.case.clone());
                    Ok(Test { name, stresses: test.stresses, case })
                }))
            }
            Origin::Dataset(inputs) => Box::new(
                inputs
                    .iter()
                    .flat_map(|input| read(&input.path))
                    .filter(move |test| test.as_ref().map_or(true, |test| is_wanted(&test.case))),
            ),
        }
    }
}

/// Whether it is a lake whose answer is 0. The problem has the swans start apart, so a right program may fail
/// on such a lake, and the judge makes none of its own.
pub(super) fn has_swans_joined(case: &Case) -> bool {
    case.puzzle() == Puzzle::Swan && icebreak::solve(case) == Answer::Day(0)
}

pub(super) fn is_small(case: &Case) -> bool {
    case.area() <= SMALL_CELLS
}

fn read(path: &Path) -> Tests<'_> {
    let (mut cases, watch) = match open_input(path) {
        Ok((input, watch)) => (input.cases(), watch),
        Err(error) => return Box::new(iter::once(Err(error))),
    };
    let watched = iter::from_fn(move || {
        let next = watch.over(|| cases.next()).transpose()?;
        Some(next.and_then(|case| case.map_err(|error| watch.blame(error))))
    });
    Box::new(watched.zip(1_u64..).map(move |(case, number)| {
        let case = case?;
        Ok(Test { name: format!("case {number} of {}", escape::path(path)), stresses: None, case })
    }))
}
