//! Works out how deep a recursive flood fill would go on a case, by simulating it with an explicit stack.
//!
//! In a grid of walls, the simulated program fills each region from its first cell. In a lake, it fills the water
//! from the first swan. A fill stops at ice. On each later day, the program starts new fills from the ice that
//! stopped it on the day before, until it reaches the second swan.

use std::mem;

use icebreak::{Case, Puzzle};

use crate::judge::mistakes::{
    CORRECT_RULES, EAST, Grid, NEVER, NORTH, OPEN, SOUTH, Step, WEST, melt_days,
};

/// The order in which a flood fill tries the neighbours of a cell.
pub(super) type NeighbourOrder = [Step; 4];

/// The depth depends on the order, so the audit tries four common orders. Each starts in a different direction.
pub(super) const NEIGHBOUR_ORDERS: [NeighbourOrder; 4] = [
    [NORTH, SOUTH, WEST, EAST],
    [EAST, WEST, SOUTH, NORTH],
    [SOUTH, EAST, NORTH, WEST],
    [WEST, NORTH, EAST, SOUTH],
];

/// Whether the flood fill would ever have more than `max_depth` nested calls.
pub(super) fn recurses_deeper_than(max_depth: usize, case: &Case, order: NeighbourOrder) -> bool {
    if case.area() <= max_depth {
        return false;
    }
    let mut search = Search::new(case, order, max_depth);
    while !search.starts.is_empty() {
        for start in mem::take(&mut search.starts) {
            match search.fill_from(start) {
                FillOutcome::Returned => {}
                FillOutcome::ReachedGoal => return false,
                FillOutcome::TooDeep => return true,
            }
        }
        search.today += 1;
    }
    false
}

struct Search {
    grid: Grid,
    order: NeighbourOrder,
    max_depth: usize,
    /// The cell of the second swan. A grid of walls has no goal.
    goal: Option<usize>,
    /// For each cell, the first day on which the search can enter it. That is [`NEVER`] for a wall.
    opening_days: Vec<u32>,
    is_visited: Vec<bool>,
    today: u32,
    /// The cells from which the next day's fills will start.
    starts: Vec<usize>,
}

enum FillOutcome {
    /// The fill visited every cell that it could reach today.
    Returned,
    ReachedGoal,
    TooDeep,
}

impl Search {
    fn new(case: &Case, order: NeighbourOrder, max_depth: usize) -> Self {
        let grid = Grid::new(case);
        let starts;
        let goal;
        let opening_days;
        match case.puzzle() {
            Puzzle::Swan => {
                let swans = grid.swans();
                starts = vec![swans[0]];
                goal = Some(swans[1]);
                opening_days = melt_days(&grid, &CORRECT_RULES);
            }
            Puzzle::Walls => {
                starts = grid.cells_with(OPEN);
                goal = None;
                opening_days =
                    grid.cells.iter().map(|&cell| if cell == OPEN { 0 } else { NEVER }).collect();
            }
        }
        let is_visited = vec![false; case.area()];
        Self { grid, order, max_depth, goal, opening_days, is_visited, today: 0, starts }
    }

    /// Simulates one call of the recursive function on `start`, with all the calls that it makes.
    fn fill_from(&mut self, start: usize) -> FillOutcome {
        // The stack has an entry for each call in progress. The entry is an iterator over the neighbours that the
        // call has not tried yet.
        let mut stack = Vec::new();
        let mut next_cell = Some(start);
        while let Some(cell) = next_cell {
            if Some(cell) == self.goal {
                return FillOutcome::ReachedGoal;
            }
            let is_wall = self.opening_days[cell] == NEVER;
            if !self.is_visited[cell] && !is_wall {
                if self.opening_days[cell] > self.today {
                    // The cell is still ice, so the search comes back to it tomorrow.
                    self.starts.push(cell);
                } else if stack.len() == self.max_depth {
                    return FillOutcome::TooDeep;
                } else {
                    self.is_visited[cell] = true;
                    stack.push(self.grid.neighbours(cell, &self.order));
                }
            }
            next_cell = next_untried_neighbour(&mut stack);
        }
        FillOutcome::Returned
    }
}

/// Takes the next neighbour of the innermost call. A call that has tried all its neighbours returns, so it is
/// removed from the `stack`.
fn next_untried_neighbour(stack: &mut Vec<impl Iterator<Item = usize>>) -> Option<usize> {
    while let Some(untried) = stack.last_mut() {
        if let Some(neighbour) = untried.next() {
            return Some(neighbour);
        }
        stack.pop();
    }
    None
}

#[test]
fn the_depth_is_the_longest_chain_of_calls() {
    // In the lake, the fill of day 0 stops at the ice, so no chain of calls covers the water on both sides of it.
    let cases = [("1 7\n0001000", 3), ("3 3\n101\n000\n101", 3), ("1 9\nL..X...L.", 4)];
    for (text, depth) in cases {
        let case = icebreak::parse(text.as_bytes()).next().unwrap().unwrap();
        for order in NEIGHBOUR_ORDERS {
            assert!(recurses_deeper_than(depth - 1, &case, order), "{text}");
            assert!(!recurses_deeper_than(depth, &case, order), "{text}");
        }
    }
}
