//! Cases made from a seed. The same recipe gives the same bytes, everywhere and in every release.

mod family;
mod random;
mod suite;
mod terrain;
#[cfg(test)]
mod tests;

use std::ops::{Range, RangeInclusive};

pub(crate) use self::family::Family;
use self::random::Random;
pub(crate) use self::random::Share;
pub(crate) use self::suite::{Test, suite};
use crate::batch::{Filled, in_order};
use crate::grid::{Case, Puzzle};

pub(crate) const DEFAULT_SEED: u64 = 1;

/// Small cases are made in jobs of about so many cells, or so many cases.
const JOB_CELLS: usize = 256 << 10;
const JOB_CASES: usize = 4096;

/// The ranges that the sides are drawn from.
#[derive(Clone)]
pub(crate) struct Sizes {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
}

impl Sizes {
    pub fn most_cells(&self) -> usize {
        self.rows.end() * self.columns.end()
    }
}

/// An endless sequence of cases. For lakes, the sizes must allow two cells.
pub(crate) struct Recipe {
    pub puzzle: Puzzle,
    /// `None` mixes them.
    pub family: Option<Family>,
    pub sizes: Sizes,
    /// `None` varies it from case to case.
    pub density: Option<Share>,
    pub seed: u64,
}

impl Recipe {
    pub fn case(&self, index: u64) -> Case<'static> {
        let random = &mut Random::new(self.seed, index);
        let mix = Family::mix(self.puzzle);
        let family = self.family.unwrap_or(mix[random.below(mix.len())]);
        loop {
            let size =
                (random.within(self.sizes.rows.clone()), random.within(self.sizes.columns.clone()));
            if self.puzzle == Puzzle::Walls || size != (1, 1) {
                return family.draw(self.puzzle, size, self.density, random);
            }
        }
    }

    /// Makes the first `count` cases in parallel, and hands their text and number over in order.
    pub fn write<E: Send>(
        &self,
        count: u64,
        workers: usize,
        mut write: impl FnMut(&[u8], u64) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let cases_in_a_job = (JOB_CELLS / self.sizes.most_cells()).clamp(1, JOB_CASES);
        let mut next = 0;
        in_order(
            workers,
            |(indices, _): &mut (Range<u64>, Vec<u8>)| {
                *indices = next..count.min(next.saturating_add(cases_in_a_job as u64));
                next = indices.end;
                Filled { cells: cases_in_a_job * self.sizes.most_cells(), is_last: next == count }
            },
            |(indices, text)| {
                text.clear();
                indices.clone().for_each(|index| self.case(index).write_to(text));
            },
            |(indices, text)| write(text, indices.end - indices.start),
        )
    }
}
