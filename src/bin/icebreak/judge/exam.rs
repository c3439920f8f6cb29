//! The cases that a program is put to: the small ones, and then the large.

use std::path::Path;

use icebreak::{Case, Puzzle, Recipe, SuiteCase, suite};

use crate::dataset::{FileError, InputFile, open_input};
use crate::escape;

/// Up to this size, cases run side by side, and the naive solvers are quick.
const SMALL_CELLS: usize = 2500;

#[derive(Clone)]
pub struct Question {
    pub name: String,
    /// What a large test of the suite is hard on.
    pub stresses: Option<&'static str>,
    pub case: Case<'static>,
}

pub(super) type Questions<'a> = Box<dyn Iterator<Item = Result<Question, FileError>> + 'a>;

pub struct Exam {
    pub(super) puzzle: Puzzle,
    /// How many cases it has.
    pub total: u64,
    origin: Origin,
}

enum Origin {
    Generated {
        suite: Vec<SuiteCase>,
        seed: u64,
        random_count: u64,
    },
    /// The files are read anew for each pass, so a dataset of any size fits in memory.
    Dataset(Vec<InputFile>),
}

impl Exam {
    pub fn generated(puzzle: Puzzle, seed: u64, random_count: u64) -> Self {
        let suite = suite(puzzle, seed);
        let total = random_count.saturating_add(suite.len() as u64);
        Self { puzzle, total, origin: Origin::Generated { suite, seed, random_count } }
    }

    /// Reads the inputs through, so any fault in them shows here. Cases of the other puzzle are
    /// left out.
    pub fn dataset(puzzle: Puzzle, inputs: Vec<InputFile>) -> Result<Self, FileError> {
        let exam = Self { puzzle, total: 0, origin: Origin::Dataset(inputs) };
        let total = exam.listed(|_| true).try_fold(0, |count, next| next.map(|_| count + 1))?;
        Ok(Self { total, ..exam })
    }

    pub(super) fn questions(&self) -> Questions<'_> {
        Box::new(self.small().chain(self.listed(|case| !is_small(case))))
    }

    fn small(&self) -> Questions<'_> {
        let listed = self.listed(is_small);
        let Origin::Generated { seed, random_count, .. } = self.origin else { return listed };
        Box::new(listed.chain((0..random_count).map(move |index| {
            let side = [4, 8, 20][index as usize % 3];
            let recipe = Recipe::new(self.puzzle, seed)
                .with_sizes(1..=side, 1..=side)
                .expect("they are sides");
            Ok(Question {
                name: format!("random case {}", index + 1),
                stresses: None,
                case: recipe.case(index),
            })
        })))
    }

    fn listed(&self, has_size: fn(&Case) -> bool) -> Questions<'_> {
        let wanted = move |case: &Case| case.puzzle() == self.puzzle && has_size(case);
        match &self.origin {
            Origin::Generated { suite, .. } => {
                Box::new(suite.iter().filter(move |test| wanted(&test.case)).map(|test| {
                    Ok(Question {
                        name: test.name.clone(),
                        stresses: test.stresses,
                        case: test.case.clone(),
                    })
                }))
            }
            Origin::Dataset(inputs) => Box::new(
                inputs.iter().flat_map(|input| read(&input.path)).filter(move |question| {
                    question.as_ref().map_or(true, |question| wanted(&question.case))
                }),
            ),
        }
    }
}

pub(super) fn is_small(case: &Case) -> bool {
    case.area() <= SMALL_CELLS
}

fn read(path: &Path) -> Questions<'_> {
    let cases = match open_input(path) {
        Ok(input) => input.cases(),
        Err(error) => return Box::new(std::iter::once(Err(error))),
    };
    Box::new(cases.zip(1_u64..).map(move |(case, number)| {
        let case = case.map_err(|error| FileError::of_input(path, error))?;
        Ok(Question {
            name: format!("case {number} of {}", escape::path(path)),
            stresses: None,
            case,
        })
    }))
}
