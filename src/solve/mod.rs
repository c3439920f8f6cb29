//! The public functions that solve cases, or return intermediate results such as a lake's melt days.
//!
//! The work is done by the modules below. [`solver`] chooses which of them solves each case.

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
mod transpose;
mod walls;

use rayon::prelude::*;

pub use self::answers::Answers;
use self::solver::Solver;
pub use self::swan::MeltDays;
pub use self::walls::Regions;
use crate::case::{Answer, Case, Puzzle};
use crate::input::Chunk;

/// Solves one case on this thread. Time and memory are linear in the number of cells.
///
/// For many small cases, [`solve_all`] or [`Answers`] is several times as fast as calling this function in a loop.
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

/// Solves cases on the current rayon pool, and returns their answers in order. Many small cases are solved at
/// once with SIMD, which is several times as fast as calling [`solve`] in a loop.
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
    let jobs = split_into_jobs(cases);
    jobs.into_par_iter().flat_map_iter(|job| Solver::with(|solver| solver.solve(job))).collect()
}

/// Splits `cases` into slices that are each large enough to be worth giving to a thread. The last may be smaller.
fn split_into_jobs<'a>(cases: &'a [Case<'a>]) -> Vec<&'a [Case<'a>]> {
    const MIN_JOB_CELLS: usize = 1 << 16;

    let mut jobs = Vec::new();
    let mut job_start = 0;
    let mut job_cells = 0;
    for (index, case) in cases.iter().enumerate() {
        job_cells += case.area();
        if job_cells >= MIN_JOB_CELLS || index + 1 == cases.len() {
            jobs.push(&cases[job_start..=index]);
            job_start = index + 1;
            job_cells = 0;
        }
    }
    jobs
}

impl Answers {
    /// Solves `cases` on this thread. Their answers replace any earlier ones.
    pub fn solve<'a>(&mut self, cases: impl IntoIterator<Item = Case<'a>>) {
        /// Small cases are solved side by side in SIMD vectors, and a group of this size fills many vectors.
        const CASES_PER_GROUP: usize = 4096;

        self.clear();
        let mut cases = cases.into_iter().fuse();
        let mut group = Vec::new();
        loop {
            // The caller's iterator may itself solve a case, which borrows this thread's solver. So each group is
            // collected before the solver is borrowed here.
            group.clear();
            group.extend(cases.by_ref().take(CASES_PER_GROUP));
            if group.is_empty() {
                return;
            }
            Solver::with(|solver| solver.solve_cases(&group, self));
        }
    }

    /// Solves all the cases of a chunk. This is faster than passing them to [`solve`](Self::solve), because it
    /// reuses the parser's work instead of reading their text again. [`Steps`](crate::Steps) has an example.
    pub fn solve_chunk(&mut self, chunk: &Chunk) {
        let Some(grids) = chunk.grids() else { return self.solve(chunk.cases()) };
        self.clear();
        Solver::with(|solver| solver.solve_grids(grids, self));
    }
}

/// Returns the day on which each cell of a lake melts, or `None` for a grid of walls. The time is linear in the
/// number of cells.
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

/// Returns a shortest route by which the swans can swim to each other on the day they meet, or `None` for a grid
/// of walls. The time is linear in the number of cells.
///
/// The route lists the `(row, column)` of each of its cells, including both swans. It starts at the swan that
/// comes first in reading order.
///
/// ```
/// let lake = icebreak::parse(b"2 3\nLXL\n...\n").next().unwrap()?;
/// assert_eq!(icebreak::route(&lake).unwrap(), [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]);
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn route(case: &Case) -> Option<Vec<(usize, usize)>> {
    melt_days(case).map(|days| days.route())
}

impl MeltDays {
    /// Returns the lake's [`route`], without computing the melt days again.
    ///
    /// ```
    /// let lake = icebreak::parse(b"1 3\nLXL\n").next().unwrap()?;
    /// assert_eq!(icebreak::melt_days(&lake).unwrap().route(), [(0, 0), (0, 1), (0, 2)]);
    /// # Ok::<(), icebreak::ParseError>(())
    /// ```
    pub fn route(&self) -> Vec<(usize, usize)> {
        Solver::with(|solver| self.find_route(solver.route_finder(self.as_slice().len())))
    }
}

/// Returns the regions of a grid of walls, or `None` for a lake. A region is a connected set of open cells. The
/// time is linear in the number of cells.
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
    match case.puzzle() {
        Puzzle::Swan => None,
        Puzzle::Walls => Some(Solver::with(|solver| solver.with_bits(case, walls::regions))),
    }
}

/// Returns the number of [`regions`], or `None` for a lake. This function does not store a label for each cell, so
/// it needs only as much memory as solving does.
///
/// ```
/// let walls = icebreak::parse(b"2 4\n0010\n0111\n").next().unwrap()?;
/// assert_eq!(icebreak::region_count(&walls), Some(2));
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn region_count(case: &Case) -> Option<usize> {
    match case.puzzle() {
        Puzzle::Swan => None,
        Puzzle::Walls => Some(Solver::with(|solver| solver.with_bits(case, walls::region_count))),
    }
}
