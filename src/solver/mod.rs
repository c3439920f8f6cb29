//! One door to both solvers: it picks the SIMD level and keeps each thread's buffers.

#[cfg(test)]
pub(crate) mod tests;

use std::cell::RefCell;
use std::fmt;

use fearless_simd::{Level, dispatch};

use crate::grid::{Buffer, Case, Misfit, Puzzle, Scratch, View};
use crate::swan::{self, MeltDays};
use crate::walls::{self, Regions};

/// The buffers of a larger case are freed after it, so that idle threads hold little memory.
pub(crate) const MOST_CELLS_KEPT: usize = 1 << 24;

const CHECKED: &str = "a case is checked when it is made";

/// The answer to one case. It displays as it stands in an answer file, line ends included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The first day on which water joins the swans.
    Day(u32),
    /// The grid of digits, with a line feed after each row.
    Digits(String),
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Day(day) => writeln!(f, "{day}"),
            Self::Digits(rows) => f.write_str(rows),
        }
    }
}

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
    Solver::with(|solver| solver.solve(case))
}

/// The melt-day map of a lake, or `None` for a grid of walls. Linear in the number of cells.
///
/// ```
/// let lake = icebreak::parse(b"2 4\nLXXX\nLXXX\n").next().unwrap()?;
/// assert_eq!(icebreak::melt_days(&lake).unwrap().row(1), [0, 1, 2, 3]);
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn melt_days(case: &Case) -> Option<MeltDays> {
    (case.puzzle() == Puzzle::Swan).then(|| Solver::with(|solver| solver.melt_days(case)))
}

/// The regions of a grid of walls, or `None` for a lake. Linear in the number of cells.
///
/// ```
/// let walls = icebreak::parse(b"2 4\n0010\n0111\n").next().unwrap()?;
/// let regions = icebreak::regions(&walls).unwrap();
/// assert_eq!(regions.sizes(), [3, 1]);
/// assert_eq!((regions.label(0, 2), regions.label(0, 3)), (None, Some(1)));
/// # Ok::<(), icebreak::ParseError>(())
/// ```
pub fn regions(case: &Case) -> Option<Regions> {
    (case.puzzle() == Puzzle::Walls).then(|| Solver::with(|solver| solver.regions(case)))
}

pub(crate) struct Solver {
    level: Level,
    scratch: Scratch,
    digits: Buffer<u8>,
    most_cells: usize,
}

impl Solver {
    fn new(level: Level) -> Self {
        Self { level, scratch: Scratch::default(), digits: Buffer::default(), most_cells: 0 }
    }

    /// Lends this thread's solver.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static SOLVER: RefCell<Solver> = RefCell::new(Solver::new(Level::new())));
        SOLVER.with_borrow_mut(|solver| {
            let result = work(solver);
            if solver.most_cells > MOST_CELLS_KEPT {
                *solver = Self::new(solver.level);
            }
            result
        })
    }

    /// Checks a view and appends its answer to `text`.
    pub fn write_answer(&mut self, view: View, text: &mut Buffer<u8>) -> Result<(), Misfit> {
        match view.shape.puzzle {
            Puzzle::Swan => {
                let day = self.meeting_day(view)?;
                text.extend_from_slice(itoa::Buffer::new().format(day).as_bytes());
                text.extend_from_slice(b"\n");
                Ok(())
            }
            Puzzle::Walls => {
                dispatch!(self.level_for(view), simd => walls::write_digits(simd, view, &mut self.scratch, text))
            }
        }
    }

    fn solve(&mut self, case: &Case) -> Answer {
        if case.puzzle() == Puzzle::Swan {
            return Answer::Day(self.meeting_day(case.view()).expect(CHECKED));
        }
        let mut digits = std::mem::take(&mut self.digits);
        self.write_answer(case.view(), &mut digits).expect(CHECKED);
        let answer = Answer::Digits(str::from_utf8(&digits).expect("digits are ASCII").to_owned());
        digits.truncate(0);
        self.digits = digits;
        answer
    }

    fn meeting_day(&mut self, view: View) -> Result<u32, Misfit> {
        dispatch!(self.level_for(view), simd => swan::meeting_day(simd, view, &mut self.scratch))
    }

    fn melt_days(&mut self, case: &Case) -> MeltDays {
        let view = case.view();
        dispatch!(self.level_for(view), simd => swan::melt_days(simd, view, &mut self.scratch))
            .expect(CHECKED)
    }

    fn regions(&mut self, case: &Case) -> Regions {
        let view = case.view();
        dispatch!(self.level_for(view), simd => walls::regions(simd, view, &mut self.scratch))
            .expect(CHECKED)
    }

    /// The level to solve `view` at. Notes its size on the way.
    fn level_for(&mut self, view: View) -> Level {
        self.most_cells = self.most_cells.max(view.shape.cells());
        self.level
    }
}
