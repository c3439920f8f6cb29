//! Generates cases from a seed.
//!
//! Users store seeds instead of datasets, so a seed must give the same cases on every machine and in every
//! release. The order and the number of random draws in this module must therefore never change.

mod family;
mod random;
mod stresses;
mod suite;
mod terrain;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use self::family::Family;
use self::random::{Fraction, Random};
pub use self::suite::{SuiteCase, suite};
use crate::case::{BuildError, Case, Puzzle, Size, check_sides};

/// A seed and settings that define an endless sequence of cases. The sequence is the same on every machine and in
/// every release.
///
/// The same small case can occur more than once by chance, with one seed or with different seeds.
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
    density: Option<Fraction>,
    seed: u64,
}

impl Recipe {
    /// Creates a recipe for a mix of [families](Family) and densities, with 4 to 24 rows and columns.
    pub fn new(puzzle: Puzzle, seed: u64) -> Self {
        Self { puzzle, family: None, rows: 4..=24, columns: 4..=24, density: None, seed }
    }

    /// Restricts the recipe to one family.
    ///
    /// # Errors
    /// Fails if the puzzle has no such family.
    pub fn with_family(self, family: Family) -> Result<Self, BuildError> {
        if (self.puzzle, family) == (Puzzle::Walls, Family::Moat) {
            return Err(BuildError::MoatOfWalls);
        }
        Ok(Self { family: Some(family), ..self })
    }

    /// Sets the ranges from which the numbers of rows and columns are drawn.
    ///
    /// # Errors
    /// Fails if a range is empty or not within 1 to [`MAX_SIDE`](crate::MAX_SIDE), or if every lake would be too
    /// small for two swans.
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
        if recipe.max_cells() < min_cells(recipe.puzzle) {
            return Err(BuildError::NoRoomForSwans);
        }
        Ok(recipe)
    }

    /// Sets the fraction of cells that are ice or walls, in the families that [use it](Family::takes_density).
    ///
    /// # Errors
    /// Fails unless `density` is from 0 to 1.
    pub fn with_density(self, density: f64) -> Result<Self, BuildError> {
        let density = Fraction::new(density).ok_or(BuildError::BadDensity)?;
        Ok(Self { density: Some(density), ..self })
    }

    /// Generates the case at `index`, counted from 0. The time is linear in the number of cells. To generate many
    /// cases in parallel, use [`Batch::generate`](crate::Batch::generate).
    pub fn case(&self, index: u64) -> Case<'static> {
        let random = &mut Random::new(self.seed, index);
        // A family is drawn even if the recipe has one. Skipping the draw would change the numbers that follow.
        let mix = Family::default_mix(self.puzzle);
        let random_family = mix[random.below(mix.len())];
        let family = self.family.unwrap_or(random_family);
        let size = self.draw_size(random);
        family.generate(self.puzzle, size, self.density, random)
    }

    /// Draws sizes until one is large enough for the puzzle.
    fn draw_size(&self, random: &mut Random) -> Size {
        loop {
            let rows = random.within(self.rows.clone());
            let columns = random.within(self.columns.clone());
            if rows * columns >= min_cells(self.puzzle) {
                return (rows, columns);
            }
        }
    }

    /// The number of cells in the largest case that this recipe can generate.
    pub(crate) fn max_cells(&self) -> usize {
        self.rows.end() * self.columns.end()
    }
}

/// The number of cells in the smallest valid case. A lake needs a cell for each swan.
fn min_cells(puzzle: Puzzle) -> usize {
    match puzzle {
        Puzzle::Swan => 2,
        Puzzle::Walls => 1,
    }
}
