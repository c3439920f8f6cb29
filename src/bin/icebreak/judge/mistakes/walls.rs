//! Solves a grid of walls in the way that a program with the given [`Rules`] would, mistakes included.
//!
//! A program that marks a cell as seen only when it leaves the queue can visit that cell many times. Every visit
//! after the first is a *repeated visit*. The functions here return `None` if there would be more than
//! `max_repeated_visits` of them in total, because such a program would not finish in time.

use std::collections::VecDeque;
use std::fmt::Write;

use super::grid::{Grid, OPEN, SIDE_STEPS};
use super::rules::Rules;

/// Returns what the program prints.
pub(super) fn answer(grid: &Grid, rules: &Rules, max_repeated_visits: u64) -> Option<String> {
    let counts = wall_counts(grid, rules, max_repeated_visits)?;
    let mut text = String::new();
    for row in counts.chunks(grid.columns) {
        for &count in row {
            let printed = if rules.skips_the_modulo { count } else { count % 10 };
            let _ = write!(text, "{printed}");
        }
        text.push('\n');
    }
    Some(text)
}

/// For each wall, the number of cells that could be reached from it if it were removed. An open cell gets 0.
pub fn wall_counts(grid: &Grid, rules: &Rules, max_repeated_visits: u64) -> Option<Vec<u64>> {
    let Regions { labels, sizes } = find_regions(grid, rules, max_repeated_visits)?;
    let mut counts = vec![0; grid.cells.len()];
    let mut adjacent_labels = Vec::new();
    for (cell, count) in counts.iter_mut().enumerate() {
        if grid.cells[cell] == OPEN {
            continue;
        }
        adjacent_labels.clear();
        adjacent_labels
            .extend(grid.neighbours(cell, SIDE_STEPS).filter_map(|neighbour| labels[neighbour]));
        if !rules.counts_region_per_side {
            adjacent_labels.sort_unstable();
            adjacent_labels.dedup();
        }
        *count = adjacent_labels.iter().map(|&label| sizes[label as usize]).sum();
        if !rules.omits_the_wall {
            *count += 1;
        }
    }
    Some(counts)
}

/// The connected regions of open cells.
struct Regions {
    /// For each cell, the index of its region in `sizes`. A wall has `None`.
    labels: Vec<Option<u32>>,
    /// The size of each region, as the program counts it: one for each visit to a cell.
    sizes: Vec<u64>,
}

/// Labels and measures the regions, with a BFS from the first cell of each.
///
/// A program with the mistake `marks_late` visits a cell once for each shortest path to it. The number of those
/// paths grows exponentially, so making all the visits would take too long. Instead, this search handles each cell
/// once, and computes how often the program would visit it. That number is the sum of the visits to the neighbours
/// that are one step nearer to the first cell.
fn find_regions(grid: &Grid, rules: &Rules, max_repeated_visits: u64) -> Option<Regions> {
    let mut labels = vec![None; grid.cells.len()];
    let mut sizes = Vec::new();
    let mut visits = vec![0; grid.cells.len()];
    let mut repeated_visits = 0;
    for first_cell in grid.cells_with(OPEN) {
        if labels[first_cell].is_some() {
            continue;
        }
        let label = sizes.len() as u32;
        let mut size = 0;
        let mut queue = VecDeque::from([first_cell]);
        visits[first_cell] = 1;
        while let Some(cell) = queue.pop_front() {
            labels[cell] = Some(label);
            size += visits[cell];
            repeated_visits += visits[cell] - 1;
            if repeated_visits > max_repeated_visits {
                return None;
            }
            for neighbour in grid.neighbours(cell, SIDE_STEPS) {
                let has_left_queue = labels[neighbour].is_some();
                if grid.cells[neighbour] != OPEN || has_left_queue {
                    continue;
                }
                let is_in_queue = visits[neighbour] > 0;
                if !is_in_queue {
                    queue.push_back(neighbour);
                }
                if rules.marks_late {
                    visits[neighbour] += visits[cell];
                } else {
                    visits[neighbour] = 1;
                }
            }
        }
        sizes.push(size % rules.size_wraps_at);
    }
    Some(Regions { labels, sizes })
}
