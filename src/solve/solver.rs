//! Chooses a solver for each case, and holds the buffers that a thread reuses from one case to the next.
//!
//! | Case | Solver |
//! |---|---|
//! | One row or one column, except a short column of the walls puzzle | [`strips`] |
//! | A small case, if others have the same puzzle and a similar width | [`lanes`], which solves many at once |
//! | Any other case, or a small one on which [`lanes`] gives up | The tile solvers, [`swan`] and [`walls`] |
//!
//! A thin case may be [transposed](transpose) first. That is how a long column of walls gets to [`strips`].
//!
//! The solvers read cases as [`BitGrids`], which have one bit for each cell. There, consecutive cases of the same
//! puzzle and size form a [`Series`].

use std::cell::RefCell;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::answers::Answers;
use super::lanes::{self, LaneResult, Lanes};
use super::swan::RouteFinder;
use super::tiles::Scratch;
use super::{strips, swan, transpose, walls};
use crate::buffer::Buffer;
use crate::case::{Answer, BitGrid, BitGrids, Case, MAX_SERIES_CASES, Puzzle, Series, Shape};

/// Cases are solved in groups of about this many. That is enough to fill the lanes of SIMD vectors, and few enough
/// to stay in a core's cache.
const CASES_PER_GROUP: usize = 4 * MAX_SERIES_CASES;

/// [`convert_next_cases`] stops when the bits that it has produced take this many bytes.
const BYTES_PER_CONVERSION: usize = 128 << 10;

/// After a case with more cells than this, the buffers are freed, so that idle threads hold little memory.
const MAX_CELLS_TO_KEEP_BUFFERS: usize = 1 << 24;

/// All the solvers, with their buffers. Each thread has one `Solver`, which [`Solver::with`] borrows.
pub(super) struct Solver {
    /// The SIMD instruction set to use.
    pub level: Level,
    pub lanes: Lanes,
    single_case_solver: SingleCaseSolver,
    /// The buffers for finding the swans' route, which `show` draws.
    route_finder: RouteFinder,
    /// A buffer for the bits of cases that are passed in as text.
    grids: BitGrids,
    /// A buffer for [`Self::solve`], whose caller does not pass an [`Answers`].
    answers: Answers,
    /// The number of cells in the largest case so far, which shows how large the buffers have grown.
    max_cells_seen: usize,
}

impl Solver {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            lanes: Lanes::default(),
            single_case_solver: SingleCaseSolver::default(),
            route_finder: RouteFinder::default(),
            grids: BitGrids::default(),
            answers: Answers::default(),
            max_cells_seen: 0,
        }
    }

    /// Calls `work` with this thread's solver. Only allocated memory is reused, so one call cannot affect the
    /// results of the next.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static SOLVER: RefCell<Solver> = RefCell::new(Solver::new(Level::new())));
        SOLVER.with_borrow_mut(|solver| {
            let result = work(solver);
            if solver.max_cells_seen > MAX_CELLS_TO_KEEP_BUFFERS {
                *solver = Self::new(solver.level);
            }
            result
        })
    }

    /// Solves `cases`, and returns their answers in order.
    pub fn solve(&mut self, cases: &[Case]) -> Vec<Answer> {
        let mut answers = std::mem::take(&mut self.answers);
        answers.clear();
        self.solve_cases(cases, &mut answers);
        self.answers = answers;
        self.answers.to_vec()
    }

    /// Solves `cases`, and appends their answers to `answers`.
    pub fn solve_cases(&mut self, mut cases: &[Case], answers: &mut Answers) {
        let mut grids = std::mem::take(&mut self.grids);
        while !cases.is_empty() {
            dispatch!(self.level, simd => convert_next_cases(simd, &mut cases, &mut grids));
            self.solve_grids(&grids, answers);
        }
        self.grids = grids;
    }

    /// Solves cases that have already been converted to bits, and appends their answers to `answers`.
    pub fn solve_grids(&mut self, grids: &BitGrids, answers: &mut Answers) {
        let group_of = |series: &Series| series.first_case() / CASES_PER_GROUP;
        for series_list in grids.series_list().chunk_by(|a, b| group_of(a) == group_of(b)) {
            self.lanes.solve(self.level, grids, series_list);
            for series in series_list {
                self.max_cells_seen = self.max_cells_seen.max(series.shape().cells());
            }
            let Self { level, lanes, single_case_solver, .. } = self;
            dispatch!(*level, simd => write_answers(simd, grids, series_list, lanes, single_case_solver, answers));
        }
    }

    /// Returns the route finder, for use on a lake with this many `cells`.
    pub fn route_finder(&mut self, cells: usize) -> &mut RouteFinder {
        self.max_cells_seen = self.max_cells_seen.max(cells);
        &mut self.route_finder
    }

    /// Converts `case` to bits, and calls `work` with them and with the tile solvers' scratch buffer.
    pub fn with_bits<T>(
        &mut self,
        case: &Case,
        work: impl FnOnce(Level, BitGrid, &mut Scratch) -> T,
    ) -> T {
        self.max_cells_seen = self.max_cells_seen.max(case.area());
        let mut cases = std::slice::from_ref(case);
        let grids = &mut self.grids;
        dispatch!(self.level, simd => convert_next_cases(simd, &mut cases, grids));
        let only_series = grids.series_list()[0];
        let grid = grids.bits_of(only_series).get(0);
        work(self.level, grid, &mut self.single_case_solver.scratch)
    }
}

/// Removes one or more cases from the front of `cases`, and replaces the contents of `grids` with their bits.
#[simd]
fn convert_next_cases<S: Simd>(simd: S, cases: &mut &[Case], grids: &mut BitGrids) {
    grids.clear();
    while grids.bytes_used() < BYTES_PER_CONVERSION {
        let Some(case) = cases.split_off_first() else { break };
        let scanned = grids.read(simd, case.shape, &case.text);
        assert!(scanned.has_all_cells, "a case is valid once it exists");
        grids.keep(case.shape);
    }
}

/// Appends the answers to the cases of `series_list`, in input order. If `lanes` has already solved a case, its
/// result is used. Any other case is solved here.
#[simd]
fn write_answers<S: Simd>(
    simd: S,
    grids: &BitGrids,
    series_list: &[Series],
    lanes: &Lanes,
    single_case_solver: &mut SingleCaseSolver,
    answers: &mut Answers,
) {
    for &series in series_list {
        let shape = series.shape();
        let cases = grids.bits_of(series);
        let results = lanes.results(series);
        match shape.puzzle {
            Puzzle::Swan if shape.is_strip() => strips::push_days(simd, cases, answers),
            Puzzle::Walls if shape.rows == 1 => strips::push_digits(simd, cases, answers),
            Puzzle::Swan => answers.push_days(
                series.len(),
                #[inline(always)]
                |index| match results[index] {
                    LaneResult::Day(day) => day,
                    _ => single_case_solver.meeting_day(simd, cases.get(index)),
                },
            ),
            Puzzle::Walls => answers.push_digits(
                series.len(),
                shape.digit_bytes(),
                text_capacity(shape),
                #[inline(always)]
                |index, text| match results[index] {
                    LaneResult::Digits(offset) => lanes.write_digits(simd, offset, shape, text),
                    _ => single_case_solver.write_digits(simd, cases.get(index), text),
                },
            ),
        }
    }
}

/// Returns the buffer size that any solver needs for a grid of walls with this shape. This is more than the
/// answer's length, because the solvers write past the end of the answer.
#[inline(always)]
fn text_capacity(shape: Shape) -> usize {
    if transpose::is_tall_and_thin(shape) {
        // For a tall, thin grid, only `lanes` writes straight into this buffer, so only its `TEXT_PADDING` is
        // needed. The other solvers write into a buffer of their own, and the answer is transposed from there.
        shape.digit_bytes() + lanes::TEXT_PADDING
    } else {
        walls::text_capacity(shape)
    }
}

/// Solves one case at a time, and transposes the case first if it is tall and thin.
#[derive(Default)]
struct SingleCaseSolver {
    /// The tile solvers' working memory.
    scratch: Scratch,
    /// The cells of a transposed case.
    transposed_bits: Vec<u8>,
    /// The answer to a transposed grid of walls, before it is transposed back.
    transposed_digits: Buffer<u8>,
}

impl SingleCaseSolver {
    /// Returns the day on which the swans of `lake` meet.
    #[simd]
    fn meeting_day<S: Simd>(&mut self, simd: S, lake: BitGrid) -> u32 {
        let lake = if transpose::is_tall_and_thin(lake.shape) {
            transpose::tall_to_wide(simd, lake, &mut self.transposed_bits)
        } else {
            lake
        };
        swan::meeting_day(simd, lake, &mut self.scratch)
    }

    /// Solves a grid of walls, and writes the answer at the start of `text`.
    #[simd]
    fn write_digits<S: Simd>(&mut self, simd: S, grid: BitGrid, text: &mut [u8]) {
        let shape = grid.shape;
        if !transpose::is_tall_and_thin(shape) {
            return walls::write_digits(simd, grid, &mut self.scratch, text);
        }
        let wide = transpose::tall_to_wide(simd, grid, &mut self.transposed_bits);
        let digits = self.transposed_digits.reuse(walls::text_capacity(wide.shape));
        if wide.shape.rows == 1 {
            strips::write_digits(simd, wide, digits);
        } else {
            walls::write_digits(simd, wide, &mut self.scratch, digits);
        }
        // Each line of `digits` has a digit for each row of the original grid, and a line end.
        let stride = shape.rows + 1;
        transpose::restore_digits(simd, digits, stride, shape, &mut text[..shape.digit_bytes()]);
    }
}
