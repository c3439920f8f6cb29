//! Which solver a case goes to, and the buffers that a thread keeps for them all.
//!
//! | Case | Solver |
//! |---|---|
//! | One row or one column | [`strips`], except for a short column of walls |
//! | Small, with others of its kind | [`lanes`], until its allowance of work is spent |
//! | Any other, and those that the lanes hand over | The tile solvers, [`swan`] and [`walls`] |
//!
//! A thin case may be [turned](turn) on its side first.

use std::cell::RefCell;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::answers::Answers;
use super::lanes::{self, LaneResult, Lanes};
use super::swan::RouteFinder;
use super::tiles::Scratch;
use super::{strips, swan, turn, walls};
use crate::buffer::Buffer;
use crate::case::{Answer, BitGrid, BitGrids, Case, LONGEST_RUN, Puzzle, Run, Shape};

/// Enough cases to fill the lanes of vectors, and few enough to stay in a core's cache.
const CASES_AT_ONCE: usize = 4 * LONGEST_RUN;

/// Cases that come as text are solved once their bits take this many bytes.
const BYTES_AT_ONCE: usize = 128 << 10;

/// The buffers of a larger case are freed after it, so that idle threads hold little memory.
const MOST_CELLS_KEPT: usize = 1 << 24;

pub(super) struct Solver {
    pub level: Level,
    pub lanes: Lanes,
    room: Room,
    route_finder: RouteFinder,
    /// For cases that bring no bits of their own.
    grids: BitGrids,
    /// For callers who bring no [`Answers`] of their own.
    answers: Answers,
    /// The cells of the largest case so far.
    most_cells: usize,
}

/// Buffers for the cases that are solved one at a time.
#[derive(Default)]
struct Room {
    scratch: Scratch,
    turned_bits: Vec<u8>,
    turned_digits: Buffer<u8>,
}

impl Solver {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            lanes: Lanes::default(),
            room: Room::default(),
            route_finder: RouteFinder::default(),
            grids: BitGrids::default(),
            answers: Answers::default(),
            most_cells: 0,
        }
    }

    /// Lends this thread's solver. It carries nothing from call to call but empty room.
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

    pub fn solve(&mut self, cases: &[Case]) -> Vec<Answer> {
        let mut answers = std::mem::take(&mut self.answers);
        answers.clear();
        self.solve_cases(cases, &mut answers);
        self.answers = answers;
        self.answers.to_vec()
    }

    /// Appends to `answers`.
    pub fn solve_cases(&mut self, mut cases: &[Case], answers: &mut Answers) {
        let mut grids = std::mem::take(&mut self.grids);
        while !cases.is_empty() {
            dispatch!(self.level, simd => read_some(simd, &mut cases, &mut grids));
            self.solve_grids(&grids, answers);
        }
        self.grids = grids;
    }

    /// Appends to `answers`.
    pub fn solve_grids(&mut self, grids: &BitGrids, answers: &mut Answers) {
        let block = |run: &Run| run.first() / CASES_AT_ONCE;
        for runs in grids.runs().chunk_by(|a, b| block(a) == block(b)) {
            self.lanes.solve(self.level, grids, runs);
            self.most_cells =
                runs.iter().map(|run| run.shape().cells()).fold(self.most_cells, usize::max);
            let Self { level, lanes, room, .. } = self;
            dispatch!(*level, simd => write_answers(simd, grids, runs, lanes, room, answers));
        }
    }

    /// Lends the buffers for finding a route in a lake with this many `cells`.
    pub fn route_finder(&mut self, cells: usize) -> &mut RouteFinder {
        self.most_cells = self.most_cells.max(cells);
        &mut self.route_finder
    }

    /// Calls `work` with the bits of one case.
    pub fn with_bits<T>(
        &mut self,
        case: &Case,
        work: impl FnOnce(Level, BitGrid, &mut Scratch) -> T,
    ) -> T {
        self.most_cells = self.most_cells.max(case.area());
        let (mut cases, grids) = (std::slice::from_ref(case), &mut self.grids);
        dispatch!(self.level, simd => read_some(simd, &mut cases, grids));
        work(self.level, grids.of(grids.runs()[0]).get(0), &mut self.room.scratch)
    }
}

/// Writes in the order of the input, and solves on the way what the `lanes` have not.
#[simd]
fn write_answers<S: Simd>(
    simd: S,
    grids: &BitGrids,
    runs: &[Run],
    lanes: &Lanes,
    room: &mut Room,
    answers: &mut Answers,
) {
    for &run in runs {
        let (shape, cases, results) = (run.shape(), grids.of(run), lanes.results(run));
        match shape.puzzle {
            Puzzle::Swan if shape.is_strip() => strips::push_days(simd, cases, answers),
            Puzzle::Walls if shape.rows == 1 => strips::push_digits(simd, cases, answers),
            Puzzle::Swan => answers.push_days(
                run.len(),
                #[inline(always)]
                |nth| match results[nth] {
                    LaneResult::Day(day) => day,
                    _ => room.meeting_day(simd, cases.get(nth)),
                },
            ),
            Puzzle::Walls => answers.push_digits(
                run.len(),
                [shape.digit_bytes(), text_room(shape)],
                #[inline(always)]
                |nth, text| match results[nth] {
                    LaneResult::Digits(place) => lanes.write_digits(simd, place, shape, text),
                    _ => room.write_digits(simd, cases.get(nth), text),
                },
            ),
        }
    }
}

/// The bytes that any solver may write to, while it makes the answer to a grid of this shape.
#[inline(always)]
fn text_room(shape: Shape) -> usize {
    if turn::is_tall(shape) {
        shape.digit_bytes() + lanes::TEXT_SLACK
    } else {
        walls::text_room(shape)
    }
}

/// Fills `grids` with some of the first `cases`, at least one, and takes those off.
#[simd]
fn read_some<S: Simd>(simd: S, cases: &mut &[Case], grids: &mut BitGrids) {
    grids.clear();
    while grids.bytes_used() < BYTES_AT_ONCE
        && let Some(case) = cases.split_off_first()
    {
        assert!(grids.read(simd, case.shape, &case.text).is_full, "a case is valid once it exists");
        grids.keep(case.shape);
    }
}

impl Room {
    #[simd]
    fn meeting_day<S: Simd>(&mut self, simd: S, lake: BitGrid) -> u32 {
        let is_tall = turn::is_tall(lake.shape);
        let lake = if is_tall { turn::lay_flat(simd, lake, &mut self.turned_bits) } else { lake };
        swan::meeting_day(simd, lake, &mut self.scratch)
    }

    /// Writes the lines of digits over the start of `text`.
    #[simd]
    fn write_digits<S: Simd>(&mut self, simd: S, grid: BitGrid, text: &mut [u8]) {
        let shape = grid.shape;
        if !turn::is_tall(shape) {
            return walls::write_digits(simd, grid, &mut self.scratch, text);
        }
        let flat = turn::lay_flat(simd, grid, &mut self.turned_bits);
        let digits = self.turned_digits.reuse(walls::text_room(flat.shape));
        if flat.shape.rows == 1 {
            strips::write_digits(simd, flat, digits);
        } else {
            walls::write_digits(simd, flat, &mut self.scratch, digits);
        }
        turn::turn_digits(simd, digits, shape.rows + 1, shape, &mut text[..shape.digit_bytes()]);
    }
}
