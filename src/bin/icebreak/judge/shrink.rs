//! Making a failing case smaller and plainer for as long as it goes on failing.
//!
//! Every step removes cells, or turns water to ice or a wall to floor, so it cannot go in circles.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::Instant;

use icebreak::Case;

use super::mistakes::{ICE, OPEN};

/// Along a side of up to this length, a strip is tried at every offset. If both sides are as short,
/// rows and columns are also dropped together.
const SHORT_SIDE: usize = 12;

/// After this many tries in a row that gain nothing, a case is taken to be small enough.
const MOST_TRIES_IN_VAIN: usize = 50;

enum Reduction {
    /// Removes these rows and these columns. Either range may be empty.
    Drop { rows: Range<usize>, columns: Range<usize> },
    /// Fills the cells where these rows and columns cross with ice, or with open floor.
    Simplify { rows: Range<usize>, columns: Range<usize> },
}

/// Offers `fails` one smaller case after another, and goes on from each that it accepts.
pub(super) fn shrink<E>(
    mut case: Case<'static>,
    deadline: Instant,
    mut fails: impl FnMut(Case<'static>) -> Result<bool, E>,
) -> Result<(), E> {
    let (hasher, mut tried) = (RandomState::new(), HashSet::new());
    let key = |case: &Case| hasher.hash_one(case);
    let mut in_vain = 0;
    'smaller: loop {
        tried.insert(key(&case));
        for round in rounds((case.rows(), case.columns())) {
            // Going from the last rows and columns to the first, a step that succeeds does not move
            // the cells that the remaining steps name.
            let mut has_shrunk = false;
            for step in round.into_iter().rev() {
                if in_vain == MOST_TRIES_IN_VAIN || Instant::now() >= deadline {
                    return Ok(());
                }
                if let Some(smaller) = step.apply(&case)
                    && tried.insert(key(&smaller))
                {
                    in_vain += 1;
                    if fails(smaller.clone())? {
                        (case, has_shrunk, in_vain) = (smaller, true, 0);
                    }
                }
            }
            if has_shrunk {
                continue 'smaller;
            }
        }
        return Ok(());
    }
}

/// The steps to try on a case of this size, in rounds from the largest and fewest to the finest.
fn rounds((rows, columns): (usize, usize)) -> impl Iterator<Item = Vec<Reduction>> {
    let drop_rows = |rows| Reduction::Drop { rows, columns: 0..0 };
    let drop_columns = |columns| Reduction::Drop { rows: 0..0, columns };
    let parts =
        move || (0..=rows.max(columns).next_power_of_two().ilog2()).map(|halvings| 1 << halvings);

    // Trimming the ends by halves finds a threshold of size in few runs.
    let trims = parts().map(move |parts| {
        let ends = |side: usize| [0..side.div_ceil(parts), side - side.div_ceil(parts)..side];
        ends(rows).map(drop_rows).into_iter().chain(ends(columns).map(drop_columns)).collect()
    });
    let cuts = parts().flat_map(move |parts| {
        let strips = move |side: usize| {
            let width = side.div_ceil(parts);
            let stride = if side <= SHORT_SIDE { 1 } else { width };
            (0..side).step_by(stride).map(move |start| start..side.min(start + width))
        };
        let crossings = || {
            strips(rows)
                .flat_map(|rows| strips(columns).map(move |columns| (rows.clone(), columns)))
        };
        let both = crossings().filter(|_| rows.max(columns) <= SHORT_SIDE);
        [
            strips(rows).map(drop_rows).chain(strips(columns).map(drop_columns)).collect(),
            both.map(|(rows, columns)| Reduction::Drop { rows, columns }).collect(),
            crossings().map(|(rows, columns)| Reduction::Simplify { rows, columns }).collect(),
        ]
    });
    trims.chain(cuts)
}

impl Reduction {
    /// `None` if the result would be no valid case.
    fn apply(&self, case: &Case) -> Option<Case<'static>> {
        let (Self::Drop { rows, columns } | Self::Simplify { rows, columns }) = self;
        if rows.end > case.rows() || columns.end > case.columns() {
            return None;
        }
        let Self::Simplify { .. } = self else { return without(case, rows, columns) };
        let plain = if case.swans().is_some() { ICE } else { OPEN };
        let cells: Vec<&[u8]> = case.each_row().collect();
        build((case.rows(), case.columns()), case.swans(), |row, column| {
            if rows.contains(&row) && columns.contains(&column) {
                plain
            } else {
                cells[row][column]
            }
        })
    }
}

/// A swan whose row or column goes moves to the next one that stays.
fn without(case: &Case, rows: &Range<usize>, columns: &Range<usize>) -> Option<Case<'static>> {
    let (height, width) = (case.rows() - rows.len(), case.columns() - columns.len());
    let moved = |at: usize, gone: &Range<usize>, side: usize| {
        (at - (at.clamp(gone.start, gone.end) - gone.start)).min(side.saturating_sub(1))
    };
    let swans = case.swans().map(|swans| {
        swans.map(|(row, column)| (moved(row, rows, height), moved(column, columns, width)))
    });
    let old = |at: usize, gone: &Range<usize>| if at < gone.start { at } else { at + gone.len() };
    let cells: Vec<&[u8]> = case.each_row().collect();
    build((height, width), swans, |row, column| cells[old(row, rows)][old(column, columns)])
}

fn build(
    (rows, columns): (usize, usize),
    swans: Option<[(usize, usize); 2]>,
    cell: impl Fn(usize, usize) -> u8,
) -> Option<Case<'static>> {
    match swans {
        Some(swans) => {
            Case::lake(rows, columns, swans, |row, column| cell(row, column) == ICE).ok()
        }
        None => Case::walls(rows, columns, |row, column| cell(row, column) != OPEN).ok(),
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;
    use std::time::Duration;

    use super::*;
    use icebreak::{Answer, parse, regions, solve};

    /// Shrinks a case, and checks that every case on the way is valid.
    fn smallest(mut smallest: Case<'static>, fails: impl Fn(&Case) -> bool) -> Case<'static> {
        let no_hurry = Instant::now() + Duration::from_secs(3600);
        let Ok(()) = shrink(smallest.clone(), no_hurry, |case| {
            assert!(parse(case.to_string().as_bytes()).all(|case| case.is_ok()));
            let has_failed = fails(&case);
            if has_failed {
                smallest = case;
            }
            Ok::<_, Infallible>(has_failed)
        });
        smallest
    }

    #[test]
    fn a_day_that_overflows_a_byte_shrinks_to_day_256() {
        let lake = Case::lake(20, 700, [(0, 0), (19, 699)], |_, _| true).unwrap();
        let case = smallest(lake, |case| matches!(solve(case), Answer::Day(256..)));
        assert_eq!(solve(&case), Answer::Day(256));
    }

    #[test]
    fn a_region_that_is_too_large_shrinks_to_near_its_threshold() {
        let grid = Case::walls(60, 60, |row, column| row % 5 == 2 && column % 4 == 1).unwrap();
        let case = smallest(grid, |case| {
            let is_large_beside_a_wall = |&size: &u32| (2000..case.area() as u32).contains(&size);
            regions(case).unwrap().sizes().iter().any(is_large_beside_a_wall)
        });
        assert!((2001..2100).contains(&case.area()), "{}x{}", case.rows(), case.columns());
    }
}
