//! Both puzzles solved by rules that can be changed, to give the answers of wrong programs.
//!
//! Each answer takes time linear in the cells, even where the program that it stands for would take
//! far longer, so an audit can try it on tests of any size.

use std::collections::VecDeque;
use std::fmt::Write;

use icebreak::{Case, Puzzle};

use super::grid::{Grid, ICE, NEVER, OPEN, STEPS, WATER};

/// Each field but `searching_swan` is one way to get a puzzle wrong. [`RIGHT`] has none of them.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The test for the edge compares a row with the number of columns.
    pub bounds_rows_by_columns: bool,
    /// The test for the edge compares a column with the number of rows.
    pub bounds_columns_by_rows: bool,

    /// The swan that the search starts from: 0 or 1, in reading order.
    pub searching_swan: usize,
    /// For each swan, whether its cell fails to melt its neighbours.
    pub swan_melts_nothing: [bool; 2],
    /// The search enters the ice that it met yesterday without asking whether it has melted. The
    /// usual search with two queues does, which is harmless unless another rule is wrong too.
    pub assumes_shore_melts: bool,
    pub swims_diagonally: bool,
    pub melts_diagonally: bool,
    /// A day's scan of the lake sees the cells that it has itself just melted.
    pub melts_in_place: Option<Sought>,
    /// The queue of ice for the search to enter tomorrow has room for this many cells.
    pub longest_shore: usize,
    /// From the day that was found to the day that is printed.
    pub printed_day: fn(i64) -> i64,

    pub counts_each_side: bool,
    pub omits_the_wall: bool,
    pub skips_the_modulo: bool,
    /// A cell is marked as it leaves the queue, so it is counted each time that it was queued.
    pub marks_late: bool,
    /// A region's size wraps around when it reaches this.
    pub size_wraps_at: u64,
}

pub const RIGHT: Rules = Rules {
    bounds_rows_by_columns: false,
    bounds_columns_by_rows: false,
    searching_swan: 0,
    swan_melts_nothing: [false; 2],
    assumes_shore_melts: false,
    swims_diagonally: false,
    melts_diagonally: false,
    melts_in_place: None,
    longest_shore: usize::MAX,
    printed_day: |day| day,
    counts_each_side: false,
    omits_the_wall: false,
    skips_the_modulo: false,
    marks_late: false,
    size_wraps_at: u64::MAX,
};

/// What a scan of the lake in reading order looks for.
#[derive(Clone, Copy)]
pub enum Sought {
    /// It melts each cell of ice that has water beside it.
    Ice,
    /// It melts the neighbours of each cell of water.
    Water,
}

impl Rules {
    /// The text of the answer, or `None` if the program would not finish: its swans never meet, or
    /// it marks cells late and queues them more than `most_repeats` times over in all.
    pub fn answer(&self, case: &Case, most_repeats: u64) -> Option<String> {
        let mut grid = Grid::new(case);
        let shorter_side = case.rows().min(case.columns());
        if self.bounds_rows_by_columns {
            grid.bounds.0 = shorter_side;
        }
        if self.bounds_columns_by_rows {
            grid.bounds.1 = shorter_side;
        }
        match case.puzzle() {
            Puzzle::Swan => {
                let day = self.arrival_days(&grid)[grid.swans()[1 - self.searching_swan]];
                (day != NEVER).then(|| format!("{}\n", (self.printed_day)(day.into())))
            }
            Puzzle::Walls => self.digits(&grid, most_repeats),
        }
    }

    /// The first day on which the searching swan can be in each cell.
    pub fn arrival_days(&self, lake: &Grid) -> Vec<u32> {
        let melt_days = self.melt_days(lake);
        let (start, steps) = (lake.swans()[self.searching_swan], steps(self.swims_diagonally));
        lake.first_days(vec![start], steps, self.longest_shore, |day, _, to| {
            let latest = if self.assumes_shore_melts { day + 1 } else { NEVER };
            melt_days[to].clamp(day, latest)
        })
    }

    /// The first day on which each cell is not ice.
    pub fn melt_days(&self, lake: &Grid) -> Vec<u32> {
        let mut water = lake.places(WATER);
        let swans = lake.swans().into_iter().zip(self.swan_melts_nothing);
        water.extend(swans.filter(|&(_, melts_nothing)| !melts_nothing).map(|(swan, _)| swan));
        let steps = steps(self.melts_diagonally);
        // In place, the thaw moves on within the day to the cells that the scan has yet to reach.
        let days =
            lake.first_days(water, steps, usize::MAX, |day, from, to| match self.melts_in_place {
                _ if lake.cells[to] != ICE => NEVER,
                Some(Sought::Ice) if to > from => day.max(1),
                Some(Sought::Water) if to > from => day,
                _ => day + 1,
            });
        let melt_day = |at: usize| match self.melts_in_place {
            _ if lake.cells[at] != ICE => 0,
            // Here `days` counts the scans that pass before one finds the cell to be water. That
            // scan melts its neighbours.
            Some(Sought::Water) => lake
                .around(at, steps)
                .map(|next| days[next])
                .fold(NEVER, u32::min)
                .saturating_add(1),
            _ => days[at],
        };
        (0..days.len()).map(melt_day).collect()
    }

    fn digits(&self, grid: &Grid, most_repeats: u64) -> Option<String> {
        let mut text = String::new();
        for row in self.counts(grid, most_repeats)?.chunks(grid.columns) {
            for &count in row {
                let _ = write!(text, "{}", if self.skips_the_modulo { count } else { count % 10 });
            }
            text.push('\n');
        }
        Some(text)
    }

    /// The number of cells that each wall would join, and 0 for each open cell.
    pub fn counts(&self, grid: &Grid, most_repeats: u64) -> Option<Vec<u64>> {
        let (labels, sizes) = self.regions(grid, most_repeats)?;
        let mut beside = Vec::new();
        let count = |at: usize| {
            if grid.cells[at] == OPEN {
                return 0;
            }
            beside.clear();
            beside.extend(grid.around(at, steps(false)).filter_map(|next| labels[next]));
            if !self.counts_each_side {
                beside.sort_unstable();
                beside.dedup();
            }
            let joined: u64 = beside.iter().map(|&label| sizes[label as usize]).sum();
            joined + u64::from(!self.omits_the_wall)
        };
        Some((0..grid.cells.len()).map(count).collect())
    }

    /// Each open cell's label, and each label's size, by a BFS from each region's first cell.
    ///
    /// A search that marks late queues a cell once for each shortest path to it. Those numbers grow
    /// exponentially, so they are added up here, and each cell is visited once.
    fn regions(&self, grid: &Grid, most_repeats: u64) -> Option<(Vec<Option<u32>>, Vec<u64>)> {
        let (mut labels, mut sizes) = (vec![None; grid.cells.len()], Vec::new());
        let (mut times_queued, mut repeats) = (vec![0; grid.cells.len()], 0);
        for first in grid.places(OPEN) {
            if labels[first].is_some() {
                continue;
            }
            let (mut queue, mut size) = (VecDeque::from([first]), 0);
            times_queued[first] = 1;
            while let Some(at) = queue.pop_front() {
                labels[at] = Some(sizes.len() as u32);
                size += times_queued[at];
                repeats += times_queued[at] - 1;
                if repeats > most_repeats {
                    return None;
                }
                for next in grid.around(at, steps(false)) {
                    if grid.cells[next] != OPEN || labels[next].is_some() {
                        continue;
                    }
                    if times_queued[next] == 0 {
                        queue.push_back(next);
                    }
                    times_queued[next] =
                        if self.marks_late { times_queued[next] + times_queued[at] } else { 1 };
                }
            }
            sizes.push(size % self.size_wraps_at);
        }
        Some((labels, sizes))
    }
}

fn steps(diagonally: bool) -> &'static [(isize, isize)] {
    &STEPS[..if diagonally { 8 } else { 4 }]
}

#[test]
fn the_right_rules_give_the_right_answers() {
    for puzzle in [Puzzle::Swan, Puzzle::Walls] {
        let recipe = icebreak::Recipe::new(puzzle, 1);
        for case in (0..300).map(|index| recipe.case(index)) {
            for rules in [RIGHT, Rules { searching_swan: 1, assumes_shore_melts: true, ..RIGHT }] {
                assert_eq!(rules.answer(&case, 0), Some(icebreak::solve(&case).to_string()));
            }
        }
    }
}
