//! The public ways to solve cases, and to get intermediate results. [`solver`] chooses among the solvers.

mod answers;
mod arithmetic;
mod lanes;
#[cfg(test)]
mod naive;
mod solver;
mod strips;
mod swan;
#[cfg(test)]
mod tests;
mod tiles;
mod turn;
mod walls;

use rayon::prelude::*;

pub use self::answers::Answers;
use self::solver::Solver;
pub use self::swan::MeltDays;
pub use self::walls::Regions;
use crate::case::{Answer, Case, Puzzle};
use crate::input::Chunk;

/// Solves one case on this thread, in time and memory linear in its cells.
///
/// For many small cases, [`solve_all`] or [`Answers`] is several times as quick as a loop over this.
///
/// ```
/// use icebreak::{Answer, parse, solve};
///
/// let lake = parse(b"1 5\nLXXXL\n").next().unwrap()?;
/// assert_eq!(solve(&lake), Answer::Day(2));
///
/// let walls = parse(b"2 4\n0010\n0111\n").next().unwrap()?;
/// assert_eq!(solve(&walls).to_string(), "0050\n0412\n");
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn solve(case: &Case) -> Answer {
    Solver::with(|solver| solver.solve(std::slice::from_ref(case))).remove(0)
}

/// Solves cases on the current rayon pool, and returns their answers in order. Small cases go side
/// by side, which is several times as quick as a loop over [`solve`].
///
/// ```
/// use icebreak::{Answer, Case};
///
/// let lakes = [3, 5].map(|columns| Case::lake(1, columns, [(0, 0), (0, columns - 1)], |_, _| true));
/// let lakes = lakes.into_iter().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(icebreak::solve_all(&lakes), [Answer::Day(1), Answer::Day(2)]);
/// # Ok::<(), icebreak::BuildError>(())
/// ```
pub fn solve_all(cases: &[Case]) -> Vec<Answer> {
    const JOB_CELLS: usize = 1 << 16;
    let mut cells = 0;
    let jobs: Vec<&[Case]> = cases
        .split_inclusive(|case| {
            cells = if cells < JOB_CELLS { cells + case.area() } else { case.area() };
            cells >= JOB_CELLS
        })
        .collect();
    jobs.into_par_iter().flat_map_iter(|job| Solver::with(|solver| solver.solve(job))).collect()
}

impl Answers {
    /// Solves `cases` on this thread. Their answers take the place of any earlier ones.
    pub fn solve<'a>(&mut self, cases: impl IntoIterator<Item = Case<'a>>) {
        /// Enough to fill the lanes of vectors many times.
        const CASES_GATHERED: usize = 4096;
        self.clear();
        let (mut cases, mut gathered) = (cases.into_iter().fuse(), Vec::new());
        loop {
            // The iterator is the caller's code, which may solve too, so it runs without the solver.
            gathered.clear();
            gathered.extend(cases.by_ref().take(CASES_GATHERED));
            if gathered.is_empty() {
                return;
            }
            Solver::with(|solver| solver.solve_cases(&gathered, self));
        }
    }

    /// Like [`solve`](Self::solve) for all the cases of a chunk, and quicker: it goes on from what
    /// the parser has made of their text. [`Steps`](crate::Steps) has an example.
    pub fn solve_chunk(&mut self, chunk: &Chunk) {
        let Some(grids) = chunk.grids() else { return self.solve(chunk.cases()) };
        self.clear();
        Solver::with(|solver| solver.solve_grids(grids, self));
    }
}

/// The melt-day map of a lake, or `None` for a grid of walls. Linear in the number of cells.
///
/// ```
/// let lake = icebreak::parse(b"2 4\nLXXX\nLXXX\n").next().unwrap()?;
/// let days = icebreak::melt_days(&lake).unwrap();
/// assert_eq!((days.rows(), days.columns()), (2, 4));
/// assert_eq!(days.row(1), [0, 1, 2, 3]);
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn melt_days(case: &Case) -> Option<MeltDays> {
    let swans = case.swans()?;
    let Answer::Day(day) = solve(case) else { return None };
    Some(MeltDays::new(case, swans, day as u16))
}

/// A shortest route over the water of the day on which the swans meet, or `None` for a grid of
/// walls. Linear in the number of cells.
///
/// It gives each `(row, column)` from the first swan in reading order to the second, both included.
///
/// ```
/// let lake = icebreak::parse(b"2 3\nLXL\n...\n").next().unwrap()?;
/// assert_eq!(icebreak::route(&lake).unwrap(), [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]);
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn route(case: &Case) -> Option<Vec<(usize, usize)>> {
    melt_days(case).map(|days| days.route())
}

/// The regions of a grid of walls, or `None` for a lake. Linear in the number of cells.
///
/// ```
/// let walls = icebreak::parse(b"2 4\n0010\n0111\n").next().unwrap()?;
/// let regions = icebreak::regions(&walls).unwrap();
/// assert_eq!((regions.rows(), regions.columns()), (2, 4));
/// assert_eq!(regions.sizes(), [3, 1]);
/// assert_eq!((regions.label(0, 2), regions.label(0, 3)), (None, Some(1)));
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn regions(case: &Case) -> Option<Regions> {
    let label = || Solver::with(|solver| solver.with_bits(case, walls::regions));
    (case.puzzle() == Puzzle::Walls).then(label)
}

/// The number of [`regions`], or `None` for a lake. It keeps no label for each cell, so it needs
/// only as much memory as solving does.
///
/// ```
/// let walls = icebreak::parse(b"2 4\n0010\n0111\n").next().unwrap()?;
/// assert_eq!(icebreak::region_count(&walls), Some(2));
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn region_count(case: &Case) -> Option<usize> {
    let count = || Solver::with(|solver| solver.with_bits(case, walls::region_count));
    (case.puzzle() == Puzzle::Walls).then(count)
}
