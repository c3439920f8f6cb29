//! The tests that a program is run on.
//!
//! The tests come either from the built-in suite or from the files of `--tests`. A set that uses the suite also
//! has small random cases. The other tests are called *non-random* to tell them apart from those cases.

use std::iter;
use std::path::Path;

use icebreak::{Answer, Case, Puzzle, Recipe, SuiteCase, suite};

use crate::dataset::{InputFile, open_input};
use crate::error::FileError;
use crate::escape;

/// A case of up to this many cells is *small*. Small cases are run in parallel, and are used to identify known
/// mistakes.
const MAX_SMALL_CELLS: usize = 2500;
/// The limit on the rows and columns of a random case. Successive cases cycle through these limits.
const MAX_RANDOM_SIDES: [usize; 3] = [4, 8, 20];

#[derive(Clone)]
pub struct Test {
    pub name: String,
    /// For a large test of the suite, a phrase that names the part of a program that the test stresses.
    pub stresses: Option<&'static str>,
    pub case: Case<'static>,
}

/// A sequence of tests. An item is an error if a file of tests is unreadable or invalid.
pub(super) type Tests<'a> = Box<dyn Iterator<Item = Result<Test, FileError>> + 'a>;

pub struct TestSet {
    pub(super) puzzle: Puzzle,
    origin: Origin,
    pub non_random_count: u64,
    random_count: u64,
    /// The seed of the random cases.
    seed: u64,
}

/// Where the non-random tests come from.
enum Origin {
    Suite(Vec<SuiteCase>),
    /// The files are read again each time that their tests are needed, so they do not have to fit in memory.
    Files(Vec<InputFile>),
}

impl TestSet {
    /// The built-in suite and `random_count` random cases.
    pub fn built_in(puzzle: Puzzle, seed: u64, random_count: u64) -> Self {
        let mut suite = suite(puzzle, seed);
        suite.retain(|test| !swans_start_together(&test.case));
        let non_random_count = suite.len() as u64;
        Self { puzzle, origin: Origin::Suite(suite), non_random_count, random_count, seed }
    }

    /// The cases of this `puzzle` in the `inputs`. The files are read to the end to count their cases, so an error
    /// in one of them is found before any program runs.
    pub fn from_files(puzzle: Puzzle, inputs: Vec<InputFile>) -> Result<Self, FileError> {
        let origin = Origin::Files(inputs);
        let set = Self { puzzle, origin, non_random_count: 0, random_count: 0, seed: 0 };
        let mut non_random_count = 0;
        for test in set.non_random_tests() {
            test?;
            non_random_count += 1;
        }
        Ok(Self { non_random_count, ..set })
    }

    /// The number of non-random tests and random cases together.
    pub fn total(&self) -> u64 {
        self.non_random_count.saturating_add(self.random_count)
    }

    /// The files that the tests are read from.
    pub fn files(&self) -> Vec<&Path> {
        match &self.origin {
            Origin::Suite(_) => Vec::new(),
            Origin::Files(inputs) => inputs.iter().map(|input| input.path.as_path()).collect(),
        }
    }

    /// The names of the non-random tests, in the order of the suite or of the files.
    pub fn non_random_test_names(&self) -> Result<Vec<String>, FileError> {
        self.non_random_tests().map(|test| Ok(test?.name)).collect()
    }

    pub(super) fn non_random_tests(&self) -> Tests<'_> {
        self.non_random_tests_where(|_| true)
    }

    /// The non-random tests that are small.
    pub(super) fn small_tests(&self) -> Tests<'_> {
        self.non_random_tests_where(is_small)
    }

    /// The non-random tests that are not small.
    pub(super) fn large_tests(&self) -> Tests<'_> {
        self.non_random_tests_where(|case| !is_small(case))
    }

    pub(super) fn random_tests(&self) -> Tests<'_> {
        let tests = (0..)
            .map(|index| self.random_test(index))
            .filter(|test| !swans_start_together(&test.case))
            .take(self.random_count as usize);
        Box::new(tests.map(Ok))
    }

    fn random_test(&self, index: u64) -> Test {
        let max_side = MAX_RANDOM_SIDES[index as usize % MAX_RANDOM_SIDES.len()];
        let recipe = Recipe::new(self.puzzle, self.seed)
            .with_sizes(1..=max_side, 1..=max_side)
            .expect("the sides are within the limits");
        let name = format!("random case {}", index + 1);
        Test { name, stresses: None, case: recipe.case(index) }
    }

    fn non_random_tests_where(&self, condition: fn(&Case) -> bool) -> Tests<'_> {
        let is_wanted = move |case: &Case| case.puzzle() == self.puzzle && condition(case);
        match &self.origin {
            Origin::Suite(suite) => {
                let wanted = suite.iter().filter(move |test| is_wanted(&test.case));
                Box::new(wanted.map(test_of_suite).map(Ok))
            }
            Origin::Files(inputs) => {
                let tests = inputs.iter().flat_map(|input| read_tests(&input.path));
                Box::new(tests.filter(move |test| match test {
                    Ok(test) => is_wanted(&test.case),
                    Err(_) => true,
                }))
            }
        }
    }
}

/// Whether the case is a lake whose answer is 0. The contest promises that the swans start apart, so a correct
/// program may fail on such a lake, and the judge leaves such lakes out of its own tests.
pub(super) fn swans_start_together(case: &Case) -> bool {
    match case.puzzle() {
        Puzzle::Swan => icebreak::solve(case) == Answer::Day(0),
        Puzzle::Walls => false,
    }
}

pub(super) fn is_small(case: &Case) -> bool {
    case.area() <= MAX_SMALL_CELLS
}

fn test_of_suite(test: &SuiteCase) -> Test {
    Test { name: test.name.clone(), stresses: test.stresses, case: test.case.clone() }
}

/// Reads a file one case at a time, and gives each test a name such as `case 3 of PATH`.
fn read_tests(path: &Path) -> Tests<'_> {
    let (input, watch) = match open_input(path) {
        Ok(opened) => opened,
        Err(error) => return Box::new(iter::once(Err(error))),
    };
    let mut cases = input.cases();
    // The `watch` gives an error if the file changes while it is being read.
    let read_next_case = move || match watch.run_checked(|| cases.next()) {
        // If a parse error is really due to a damaged compressed file, `root_cause` returns that error instead.
        Ok(Some(parsed)) => Some(parsed.map_err(|error| watch.root_cause(error))),
        Ok(None) => None,
        Err(file_changed) => Some(Err(file_changed)),
    };
    let numbered_cases = iter::from_fn(read_next_case).zip(1_u64..);
    Box::new(numbered_cases.map(move |(case, number)| {
        let name = format!("case {number} of {}", escape::path(path));
        Ok(Test { name, stresses: None, case: case? })
    }))
}
