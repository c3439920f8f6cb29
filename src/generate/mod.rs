//! Cases made from a seed. The same recipe gives the same bytes, everywhere and in every release.

mod family;
mod random;
mod stresses;
mod suite;
mod terrain;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use self::family::Family;
use self::random::{Random, Share};
pub use self::suite::{SuiteCase, suite};
use crate::case::{BuildError, Case, Puzzle, check_sides};

/// An endless sequence of cases, which is the same on every machine and in every release.
///
/// Small cases repeat, within a seed and across seeds.
///
/// ```
/// use icebreak::{Family, Puzzle, Recipe};
///
/// let recipe = Recipe::new(Puzzle::Walls, 3).with_family(Family::Noise)?;
/// let recipe = recipe.with_sizes(2..=2, 5..=9)?.with_density(0.5)?;
/// assert_eq!(recipe.case(1).to_string(), "2 7\n1011000\n1010011\n");
/// # Ok::<(), icebreak::BuildError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recipe {
    puzzle: Puzzle,
    family: Option<Family>,
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
    density: Option<Share>,
    seed: u64,
}

impl Recipe {
    /// A mix of families and densities, with sides from 4 to 24.
    pub fn new(puzzle: Puzzle, seed: u64) -> Self {
        Self { puzzle, family: None, rows: 4..=24, columns: 4..=24, density: None, seed }
    }

    /// Makes only one kind of case.
    ///
    /// # Errors
    /// If the puzzle has no such family.
    pub fn with_family(self, family: Family) -> Result<Self, BuildError> {
        if (self.puzzle, family) == (Puzzle::Walls, Family::Moat) {
            return Err(BuildError::MoatOfWalls);
        }
        Ok(Self { family: Some(family), ..self })
    }

    /// Draws the sides from these ranges.
    ///
    /// # Errors
    /// If a range is empty or not within 1 to [`MAX_SIDE`](crate::MAX_SIDE), or no lake would have
    /// room for two swans.
    pub fn with_sizes(
        self,
        rows: RangeInclusive<usize>,
        columns: RangeInclusive<usize>,
    ) -> Result<Self, BuildError> {
        for sides in [&rows, &columns] {
            check_sides([*sides.start(), *sides.end()])?;
            if sides.is_empty() {
                return Err(BuildError::EmptyRange);
            }
        }
        let recipe = Self { rows, columns, ..self };
        if recipe.puzzle == Puzzle::Swan && recipe.most_cells() < 2 {
            return Err(BuildError::NoRoomForSwans);
        }
        Ok(recipe)
    }

    /// Fixes the share of ice or walls, in the families that [take one](Family::takes_density).
    ///
    /// # Errors
    /// If it is not from 0 to 1.
    pub fn with_density(self, density: f64) -> Result<Self, BuildError> {
        Ok(Self { density: Some(Share::new(density).ok_or(BuildError::BadDensity)?), ..self })
    }

    /// The case at an index, counted from 0, in time linear in its cells. To make many in parallel,
    /// use [`Batch::generate`](crate::Batch::generate).
    pub fn case(&self, index: u64) -> Case<'static> {
        let random = &mut Random::new(self.seed, index);
        let mix = Family::mix(self.puzzle);
        let family = self.family.unwrap_or(mix[random.below(mix.len())]);
        loop {
            let size = (random.within(self.rows.clone()), random.within(self.columns.clone()));
            if self.puzzle == Puzzle::Walls || size != (1, 1) {
                return family.draw(self.puzzle, size, self.density, random);
            }
        }
    }

    pub(crate) fn most_cells(&self) -> usize {
        self.rows.end() * self.columns.end()
    }
}
