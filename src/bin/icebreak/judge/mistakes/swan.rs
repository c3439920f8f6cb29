//! Solves a lake in the way that a program with the given [`Rules`] would, mistakes included.
//!
//! One search finds the day on which each cell melts. A second search finds the day on which one swan can reach
//! each cell.

use super::grid::{Grid, ICE, NEVER, SIDE_AND_DIAGONAL_STEPS, SIDE_STEPS, Step, WATER};
use super::rules::{Rules, Scan};

/// Returns what the program prints, or `None` if its swans never meet.
pub(super) fn answer(lake: &Grid, rules: &Rules) -> Option<String> {
    let other_swan = lake.swans()[1 - rules.searching_swan];
    let meeting_day = arrival_days(lake, rules)[other_swan];
    if meeting_day == NEVER {
        return None;
    }
    let printed_day = (rules.printed_day)(meeting_day.into());
    Some(format!("{printed_day}\n"))
}

/// For each cell, the first day on which the searching swan can be there.
pub fn arrival_days(lake: &Grid, rules: &Rules) -> Vec<u32> {
    let melt_days = melt_days(lake, rules);
    let start = lake.swans()[rules.searching_swan];
    let steps = allowed_steps(rules.swims_diagonally);
    lake.first_days(vec![start], steps, rules.ice_queue_capacity, |today, _from, to| {
        if melt_days[to] <= today {
            today
        } else if rules.assumes_queued_ice_melts {
            // The program queues this ice for tomorrow, and will enter it then whether or not it has melted.
            today + 1
        } else {
            melt_days[to]
        }
    })
}

/// For each cell, the first day on which it is not ice.
pub fn melt_days(lake: &Grid, rules: &Rules) -> Vec<u32> {
    let mut days = match rules.melts_in_place {
        None => spread_into_ice(lake, rules, |day, _from, _to| day + 1),
        Some(Scan::ForIce) => melt_days_of_scan_for_ice(lake, rules),
        Some(Scan::ForWater) => melt_days_of_scan_for_water(lake, rules),
    };
    // A swan that melts nothing is not a start of the search, so its cell may still have the day `NEVER`. That
    // cell is not ice, so it gets day 0, like the water.
    for (day, &character) in days.iter_mut().zip(&lake.cells) {
        if character != ICE {
            *day = 0;
        }
    }
    days
}

/// The melt days for a program that scans the lake in reading order once a day, and at once melts any ice that has
/// water beside it.
///
/// After a cell melts, the same scan still reaches the neighbours below it and to its right (`to > from`), so they
/// melt on the same day. The scan has already passed the other neighbours, so they melt on the next day.
///
/// The water has day 0, but the first scan is on day 1. So `max(1)` keeps any ice from melting on day 0.
fn melt_days_of_scan_for_ice(lake: &Grid, rules: &Rules) -> Vec<u32> {
    spread_into_ice(lake, rules, |day, from, to| if to > from { day.max(1) } else { day + 1 })
}

/// The melt days for a program that scans the lake in reading order once a day, and at once melts all the
/// neighbours of any water that it finds.
///
/// The same scan still reaches the melted neighbours below and to the right, and treats them as water. It has
/// already passed the other neighbours, so only the next scan finds water there.
fn melt_days_of_scan_for_water(lake: &Grid, rules: &Rules) -> Vec<u32> {
    // For each cell, this is the index of the first scan that finds water there. Scan 0 happens on day 1.
    let first_scans =
        spread_into_ice(lake, rules, |scan, from, to| if to > from { scan } else { scan + 1 });
    let steps = allowed_steps(rules.melts_diagonally);
    let mut days = vec![0; lake.cells.len()];
    for (cell, day) in days.iter_mut().enumerate() {
        if lake.cells[cell] == ICE {
            // The ice melts in the first scan that finds water in any of its neighbours. Scan `n` happens on day
            // `n + 1`.
            let scans = lake.neighbours(cell, steps).map(|neighbour| first_scans[neighbour]);
            *day = scans.min().unwrap_or(NEVER).saturating_add(1);
        }
    }
    days
}

/// Searches from the water into the ice, and returns the first day on which each cell is reached.
///
/// When the search has reached the cell `from` on some `day`, it calls `next_day(day, from, to)` to learn on which
/// day it can enter the neighbouring ice `to`.
fn spread_into_ice(
    lake: &Grid,
    rules: &Rules,
    next_day: impl Fn(u32, usize, usize) -> u32,
) -> Vec<u32> {
    let mut starts = lake.cells_with(WATER);
    for (swan, melts_nothing) in lake.swans().into_iter().zip(rules.swan_melts_nothing) {
        if !melts_nothing {
            starts.push(swan);
        }
    }
    let steps = allowed_steps(rules.melts_diagonally);
    let unlimited_queue_capacity = usize::MAX;
    lake.first_days(starts, steps, unlimited_queue_capacity, |day, from, to| {
        if lake.cells[to] == ICE { next_day(day, from, to) } else { NEVER }
    })
}

fn allowed_steps(includes_diagonals: bool) -> &'static [Step] {
    if includes_diagonals { SIDE_AND_DIAGONAL_STEPS } else { SIDE_STEPS }
}
