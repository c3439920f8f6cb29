//! Making a failing case smaller and plainer for as long as it goes on failing.
//!
//! Every step removes cells, or turns water to ice or a wall to floor, so it cannot go in circles.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::Instant;

use icebreak::Case;

use super::rules::{ICE, OPEN};

/// On a side of up to so many cells, strips are tried at every place, and in both directions at once.
const SHORT_SIDE: usize = 12;

/// After so many tries in a row that gain nothing, a case is taken to be small enough.
const PATIENCE: usize = 50;

enum Reduction {
    /// Either range may be empty.
    Drop {
        rows: Range<usize>,
        columns: Range<usize>,
    },
    Simplify {
        rows: Range<usize>,
        columns: Range<usize>,
    },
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
            // Steps come last first, so those that remain are still in place after a success.
            let mut has_shrunk = false;
            for step in round.into_iter().rev() {
                if in_vain == PATIENCE || Instant::now() >= deadline {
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
    use std::time::Duration;

    use super::*;
    use icebreak::{Answer, Puzzle, parse, regions, solve, suite};

    /// Shrinks one of the suite's cases, and checks that every case on the way is valid.
    fn smallest(puzzle: Puzzle, name: &str, fails: impl Fn(&Case) -> bool) -> Case<'static> {
        let mut smallest =
            suite(puzzle, 1).into_iter().find(|test| test.name.ends_with(name)).unwrap().case;
        let mut runs = 0;
        let _ = shrink(smallest.clone(), Instant::now() + Duration::from_secs(3600), |case| {
            assert!(parse(case.to_string().as_bytes()).all(|case| case.is_ok()));
            runs += 1;
            let has_failed = fails(&case);
            if has_failed {
                smallest = case;
            }
            if runs < 1000 { Ok(has_failed) } else { Err(()) }
        });
        smallest
    }

    #[test]
    fn a_day_that_overflows_a_byte_shrinks_to_day_256() {
        let case = smallest(Puzzle::Swan, "030-thaw-past-a-byte", |case| {
            matches!(solve(case), Answer::Day(256..))
        });
        assert_eq!(solve(&case), Answer::Day(256));
    }

    #[test]
    fn a_region_that_overflows_two_bytes_shrinks_to_near_65536_cells() {
        let overflows = |case: &Case| {
            regions(case)
                .unwrap()
                .sizes()
                .iter()
                .any(|&size| size >= 1 << 16 && (size as usize) < case.area())
        };
        let case = smallest(Puzzle::Walls, "030-region-past-two-bytes", overflows);
        assert!((65_537..67_000).contains(&case.area()), "{}x{}", case.rows(), case.columns());
    }
}
