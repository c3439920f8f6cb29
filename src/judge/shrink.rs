//! Making a failing case smaller and plainer for as long as it goes on failing.
//!
//! Every step removes cells, or turns water to ice or a wall to floor, so it cannot go in circles.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::time::Instant;

use crate::grid::{Case, Cell, ICE, OPEN, Puzzle, SWAN};

/// On a side of up to so many cells, strips are tried at every place, and in both directions at once.
const SHORT_SIDE: usize = 12;

enum Step {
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
    let key = |case: &Case| hasher.hash_one((case.columns(), case.view().text));
    'smaller: loop {
        tried.insert(key(&case));
        for round in rounds((case.rows(), case.columns())) {
            // Steps come last first, so those that remain are still in place after a success.
            let mut has_shrunk = false;
            for step in round.into_iter().rev() {
                if Instant::now() >= deadline {
                    return Ok(());
                }
                if let Some(smaller) = step.apply(&case)
                    && tried.insert(key(&smaller))
                    && fails(smaller.clone())?
                {
                    (case, has_shrunk) = (smaller, true);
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
fn rounds((rows, columns): Cell) -> impl Iterator<Item = Vec<Step>> {
    let drop_rows = |rows| Step::Drop { rows, columns: 0..0 };
    let drop_columns = |columns| Step::Drop { rows: 0..0, columns };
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
            both.map(|(rows, columns)| Step::Drop { rows, columns }).collect(),
            crossings().map(|(rows, columns)| Step::Simplify { rows, columns }).collect(),
        ]
    });
    trims.chain(cuts)
}

impl Step {
    /// `None` if the result would be no valid case.
    fn apply(&self, case: &Case) -> Option<Case<'static>> {
        let (Self::Drop { rows, columns } | Self::Simplify { rows, columns }) = self;
        if rows.end > case.rows() || columns.end > case.columns() {
            return None;
        }
        match self {
            Self::Drop { .. } => without(case, rows, columns),
            Self::Simplify { .. } => {
                let plain = if case.puzzle() == Puzzle::Swan { ICE } else { OPEN };
                let mut cells = case.to_cells();
                let block = cells
                    .chunks_mut(case.columns())
                    .take(rows.end)
                    .skip(rows.start)
                    .flat_map(|row| &mut row[columns.clone()]);
                block.filter(|cell| **cell != SWAN).for_each(|cell| *cell = plain);
                Some(Case::from_cells(case.puzzle(), case.columns(), cells))
            }
        }
    }
}

/// A swan whose row or column goes moves to the next one that stays.
fn without(case: &Case, rows: &Range<usize>, columns: &Range<usize>) -> Option<Case<'static>> {
    let (height, width) = (case.rows() - rows.len(), case.columns() - columns.len());
    if height * width == 0 {
        return None;
    }
    let mut cells = Vec::with_capacity(height * width);
    for (_, row) in case.each_row().enumerate().filter(|(nth, _)| !rows.contains(nth)) {
        cells.extend_from_slice(&row[..columns.start]);
        cells.extend_from_slice(&row[columns.end..]);
    }
    if let Some(swans) = case.swans() {
        let moved = |at: usize, gone: &Range<usize>, side: usize| {
            (at - (at.clamp(gone.start, gone.end) - gone.start)).min(side - 1)
        };
        let [first, second] = swans
            .map(|(row, column)| moved(row, rows, height) * width + moved(column, columns, width));
        if first == second {
            return None;
        }
        (cells[first], cells[second]) = (SWAN, SWAN);
    }
    Some(Case::from_cells(case.puzzle(), width, cells))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::generate::suite;
    use crate::{Answer, parse, regions, solve};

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
        let case = smallest(Puzzle::Walls, "036-large-tangled-regions", overflows);
        assert!((65_537..67_000).contains(&case.area()), "{}x{}", case.rows(), case.columns());
    }
}
