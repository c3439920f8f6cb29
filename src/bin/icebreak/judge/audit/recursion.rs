//! How deep a recursive flood fill would go.

use std::mem;

use icebreak::{Case, Puzzle};

use crate::judge::mistakes::{Grid, NEVER, OPEN, RIGHT, STEPS};

/// The order in which a search tries a cell's neighbours.
type Order = [(isize, isize); 4];

const NORTH: (isize, isize) = STEPS[0];
const WEST: (isize, isize) = STEPS[1];
const EAST: (isize, isize) = STEPS[2];
const SOUTH: (isize, isize) = STEPS[3];

/// The depth depends on the order, so some usual ones are tried, each with another first step.
pub(super) const ORDERS: [Order; 4] = [
    [NORTH, SOUTH, WEST, EAST],
    [EAST, WEST, SOUTH, NORTH],
    [SOUTH, EAST, NORTH, WEST],
    [WEST, NORTH, EAST, SOUTH],
];

/// Whether more than `depth` calls would be under way at once.
///
/// In a grid of walls, the search fills each region from its first cell. In a lake it starts from
/// the first swan, goes on each day from the ice that it met the day before, and ends at the second.
pub(super) fn goes_deeper_than(depth: usize, case: &Case, order: Order) -> bool {
    if case.area() <= depth {
        return false;
    }
    let grid = Grid::new(case);
    let (mut starts, goal, open_from) = match case.puzzle() {
        Puzzle::Swan => (vec![grid.swans()[0]], Some(grid.swans()[1]), RIGHT.melt_days(&grid)),
        Puzzle::Walls => {
            let open_from = grid.cells.iter().map(|&cell| if cell == OPEN { 0 } else { NEVER });
            (grid.places(OPEN), None, open_from.collect())
        }
    };
    let (mut seen, mut day) = (vec![false; case.area()], 0);
    // Each call is its cell's neighbours that are still to try.
    let mut calls = Vec::new();
    while !starts.is_empty() {
        for start in mem::take(&mut starts) {
            let mut next = Some(start);
            loop {
                match next {
                    None => drop(calls.pop()),
                    Some(at) if Some(at) == goal => return false,
                    Some(at) if seen[at] || open_from[at] == NEVER => {}
                    Some(at) if open_from[at] > day => starts.push(at),
                    Some(_) if calls.len() == depth => return true,
                    Some(at) => {
                        seen[at] = true;
                        calls.push(grid.around(at, &order));
                    }
                }
                let Some(call) = calls.last_mut() else { break };
                next = call.next();
            }
        }
        day += 1;
    }
    false
}

#[test]
fn the_depth_is_the_longest_chain_of_calls() {
    // The lake's search stops at the ice on day 0, so no chain spans both of its pools.
    let cases = [("1 7\n0001000", 3), ("3 3\n101\n000\n101", 3), ("1 9\nL..X...L.", 4)];
    for (text, depth) in cases {
        let case = icebreak::parse(text.as_bytes()).next().unwrap().unwrap();
        for order in ORDERS {
            assert!(goes_deeper_than(depth - 1, &case, order), "{text}");
            assert!(!goes_deeper_than(depth, &case, order), "{text}");
        }
    }
}
