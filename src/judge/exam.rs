//! The cases that a program is put to: the small ones, and then the large.

use std::fs::File;
use std::path::Path;

use crate::dataset::{FileError, Source};
use crate::escape;
use crate::generate::{Recipe, Sizes, Test, suite};
use crate::grid::{Case, Puzzle};
use crate::input::{Lines, Reader};

/// Up to this size, cases run side by side, and the naive solvers are quick.
const SMALL_CELLS: usize = 2500;

pub(crate) struct Question {
    pub name: String,
    pub case: Case<'static>,
}

type Questions<'a> = Box<dyn Iterator<Item = Result<Question, FileError>> + Send + 'a>;

pub(crate) struct Exam {
    pub(super) puzzle: Puzzle,
    origin: Origin,
}

enum Origin {
    Generated {
        suite: Vec<Test>,
        seed: u64,
        random_count: u64,
    },
    /// The files are read anew for each pass, so a dataset of any size fits in memory.
    Dataset(Vec<Source>),
}

impl Exam {
    pub fn generated(puzzle: Puzzle, seed: u64, random_count: u64) -> Self {
        Self {
            puzzle,
            origin: Origin::Generated { suite: suite(puzzle, seed), seed, random_count },
        }
    }

    /// Cases of the other puzzle are left out.
    pub fn dataset(puzzle: Puzzle, sources: Vec<Source>) -> Self {
        Self { puzzle, origin: Origin::Dataset(sources) }
    }

    /// Reads a dataset through, so any fault in it shows here.
    pub fn count(&self) -> Result<u64, FileError> {
        match &self.origin {
            Origin::Generated { suite, random_count, .. } => {
                Ok(random_count.saturating_add(suite.len() as u64))
            }
            Origin::Dataset(_) => {
                self.listed(|_| true).try_fold(0, |count, question| question.map(|_| count + 1))
            }
        }
    }

    pub(super) fn small(&self) -> Questions<'_> {
        let listed = self.listed(|area| area <= SMALL_CELLS);
        let Origin::Generated { seed, random_count, .. } = self.origin else { return listed };
        Box::new(listed.chain((0..random_count).map(move |index| {
            let side = [4, 8, 20][index as usize % 3];
            let recipe = Recipe {
                puzzle: self.puzzle,
                family: None,
                sizes: Sizes { rows: 1..=side, columns: 1..=side },
                density: None,
                seed,
            };
            Ok(Question { name: format!("random case {}", index + 1), case: recipe.case(index) })
        })))
    }

    pub(super) fn large(&self) -> Questions<'_> {
        self.listed(|area| area > SMALL_CELLS)
    }

    fn listed(&self, has_size: fn(usize) -> bool) -> Questions<'_> {
        let wanted = move |case: &Case| case.puzzle() == self.puzzle && has_size(case.area());
        match &self.origin {
            Origin::Generated { suite, .. } => {
                Box::new(suite.iter().filter(move |test| wanted(&test.case)).map(|test| {
                    Ok(Question { name: escape::path(&test.name), case: test.case.clone() })
                }))
            }
            Origin::Dataset(sources) => Box::new(
                sources.iter().flat_map(|source| read(&source.path)).filter(move |question| {
                    question.as_ref().map_or(true, |question| wanted(&question.case))
                }),
            ),
        }
    }
}

fn read(path: &Path) -> Questions<'_> {
    let mut reader = match File::open(path) {
        Ok(file) => Reader::new(Lines::of_stream(file)),
        Err(error) => return Box::new(std::iter::once(Err(FileError::read(path, error)))),
    };
    Box::new(std::iter::from_fn(move || {
        let case = reader.next_case().map_err(|error| FileError::read(path, error)).transpose()?;
        Some(case.map(|case| Question {
            name: format!("case {} of {}", reader.cases(), escape::path(path)),
            case,
        }))
    }))
}
