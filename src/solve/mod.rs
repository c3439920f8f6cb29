//! One door to all the solvers: it picks the SIMD level and keeps each thread's buffers.

mod answers;
mod arithmetic;
mod lanes;
#[cfg(test)]
mod naive;
mod swan;
#[cfg(test)]
mod tests;
mod tiles;
mod walls;

use std::cell::RefCell;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

pub use self::answers::Answers;
use self::lanes::{LaneResult, Lanes};
pub use self::swan::{MeltDays, route};
use self::tiles::Scratch;
pub use self::walls::Regions;
use crate::case::{Answer, Case, Puzzle, View};

/// The buffers of a larger case are freed after it, so that idle threads hold little memory.
const MOST_CELLS_KEPT: usize = 1 << 24;

/// Solves one case on this thread, in time and memory linear in its cells.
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
    (case.puzzle() == Puzzle::Swan).then(|| MeltDays::new(case.view()))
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
    (case.puzzle() == Puzzle::Walls).then(|| Solver::with(|solver| solver.regions(case)))
}

struct Solver {
    level: Level,
    lanes: Lanes,
    scratch: Scratch,
    /// For callers who bring no [`Answers`] of their own.
    answers: Answers,
    most_cells: usize,
}

impl Solver {
    fn new(level: Level) -> Self {
        Self {
            level,
            lanes: Lanes::default(),
            scratch: Scratch::default(),
            answers: Answers::default(),
            most_cells: 0,
        }
    }

    /// Lends this thread's solver. It carries nothing from call to call but empty room.
    fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static SOLVER: RefCell<Solver> = RefCell::new(Solver::new(Level::new())));
        SOLVER.with_borrow_mut(|solver| {
            let result = work(solver);
            if solver.most_cells > MOST_CELLS_KEPT {
                *solver = Self::new(solver.level);
            }
            result
        })
    }

    fn append_answers(&mut self, cases: &[Case], answers: &mut Answers) {
        self.lanes.solve(self.level, cases);
        for (nth, case) in cases.iter().enumerate() {
            match self.lanes.outcome(nth) {
                LaneResult::Day(day) => answers.write_day(day),
                LaneResult::Digits(place) => {
                    self.lanes.write_digits(place, case.view().shape, &mut answers.text);
                }
                LaneResult::Unsolved => self.write_from_tiles(case.view(), answers),
            }
            answers.end_answer();
        }
    }

    fn write_from_tiles(&mut self, view: View, answers: &mut Answers) {
        let (level, scratch) = (self.level_for(view), &mut self.scratch);
        match view.shape.puzzle {
            Puzzle::Swan => {
                answers.write_day(dispatch!(level, simd => swan::meeting_day(simd, view, scratch)));
            }
            Puzzle::Walls => {
                dispatch!(level, simd => walls::write_digits(simd, view, scratch, &mut answers.text));
            }
        }
    }

    fn solve(&mut self, cases: &[Case]) -> Vec<Answer> {
        let mut answers = std::mem::take(&mut self.answers);
        answers.clear();
        self.append_answers(cases, &mut answers);
        let typed = cases.iter().zip(answers.each()).map(|(case, text)| {
            let text = str::from_utf8(text).expect("answers are ASCII");
            match case.puzzle() {
                Puzzle::Swan => Answer::Day(text.trim_end().parse().expect("a day is a number")),
                Puzzle::Walls => Answer::Digits(text.into()),
            }
        });
        let typed = typed.collect();
        self.answers = answers;
        typed
    }

    fn regions(&mut self, case: &Case) -> Regions {
        let view = case.view();
        dispatch!(self.level_for(view), simd => walls::regions(simd, view, &mut self.scratch))
    }

    /// The level to solve `view` at. Notes its size on the way.
    fn level_for(&mut self, view: View) -> Level {
        self.most_cells = self.most_cells.max(view.shape.cells());
        self.level
    }
}
