//! The search for a smaller case that a program still fails on.
//!
//! The search tries *reductions*, which remove rows or columns, turn water into ice, or turn walls into open
//! cells. No reduction can undo another, so the search always ends. The reductions come in *rounds*, from coarse
//! to fine. After a round in which some reduction succeeded, the search starts again from the coarsest round.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use icebreak::Case;

use super::reductions::{Reduction, rounds};

/// The search gives up after this many attempts in a row on which the program did not fail.
const MAX_ATTEMPTS_WITHOUT_PROGRESS: usize = 50;

/// Calls `still_fails` on one reduced case after another. Whenever it returns `true`, the search goes on from
/// that case. So the last case for which it returned `true` is the smallest, and the caller should keep that one.
pub(super) fn shrink<E>(
    case: Case<'static>,
    deadline: Instant,
    mut still_fails: impl FnMut(Case<'static>) -> Result<bool, E>,
) -> Result<(), E> {
    let mut search = Search::new(case, deadline);
    'restart: loop {
        for round in rounds(search.smallest.rows(), search.smallest.columns()) {
            match search.try_round(round, &mut still_fails)? {
                RoundOutcome::NoProgress => {}
                RoundOutcome::Progress => continue 'restart,
                RoundOutcome::GaveUp => return Ok(()),
            }
        }
        return Ok(());
    }
}

struct Search {
    /// The smallest failing case so far.
    smallest: Case<'static>,
    /// The hashes of the cases that have been tried, so that no case is tried twice.
    tried: HashSet<u64>,
    hasher: RandomState,
    attempts_without_progress: usize,
    deadline: Instant,
}

enum RoundOutcome {
    Progress,
    NoProgress,
    /// The search has run out of attempts or of time.
    GaveUp,
}

impl Search {
    fn new(case: Case<'static>, deadline: Instant) -> Self {
        let hasher = RandomState::new();
        let tried = HashSet::from([hasher.hash_one(&case)]);
        Self { smallest: case, tried, hasher, attempts_without_progress: 0, deadline }
    }

    fn try_round<E>(
        &mut self,
        round: Vec<Reduction>,
        still_fails: &mut impl FnMut(Case<'static>) -> Result<bool, E>,
    ) -> Result<RoundOutcome, E> {
        let mut outcome = RoundOutcome::NoProgress;
        // Removing a row or a column renumbers those after it. So the round is tried from the last rows and
        // columns to the first, which keeps the numbers in the remaining reductions right.
        for reduction in round.into_iter().rev() {
            if self.should_give_up() {
                return Ok(RoundOutcome::GaveUp);
            }
            let Some(reduced) = reduction.apply(&self.smallest) else { continue };
            let is_new = self.tried.insert(self.hasher.hash_one(&reduced));
            if !is_new {
                continue;
            }
            if still_fails(reduced.clone())? {
                self.smallest = reduced;
                self.attempts_without_progress = 0;
                outcome = RoundOutcome::Progress;
            } else {
                self.attempts_without_progress += 1;
            }
        }
        Ok(outcome)
    }

    fn should_give_up(&self) -> bool {
        self.attempts_without_progress == MAX_ATTEMPTS_WITHOUT_PROGRESS
            || Instant::now() >= self.deadline
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;
    use std::time::Duration;

    use icebreak::{Answer, parse, regions, solve};

    use super::*;

    /// Returns the smallest case that is found on which `fails` holds. Checks that every case on the way is valid.
    fn smallest_failing(case: Case<'static>, fails: impl Fn(&Case) -> bool) -> Case<'static> {
        let distant_deadline = Instant::now() + Duration::from_secs(3600);
        let mut smallest = case.clone();
        let Ok(()) = shrink::<Infallible>(case, distant_deadline, |reduced| {
            assert!(parse(reduced.to_string().as_bytes()).all(|case| case.is_ok()));
            let still_fails = fails(&reduced);
            if still_fails {
                smallest = reduced;
            }
            Ok(still_fails)
        });
        smallest
    }

    #[test]
    fn a_day_that_overflows_a_byte_shrinks_to_day_256() {
        // The lake is all ice, and is wide enough for the swans to meet well after day 256.
        let lake = Case::lake(20, 700, [(0, 0), (19, 699)], |_, _| true).unwrap();
        let case = smallest_failing(lake, |case| matches!(solve(case), Answer::Day(256..)));
        assert_eq!(solve(&case), Answer::Day(256));
    }

    #[test]
    fn a_region_that_is_too_large_shrinks_to_near_its_threshold() {
        const LARGE_REGION: u32 = 2000;
        // The walls are scattered, so the open cells form one region, which is well above that size.
        let grid = Case::walls(60, 60, |row, column| row % 5 == 2 && column % 4 == 1).unwrap();
        let case = smallest_failing(grid, |case| {
            // This imitates a program that gets a wall's digit wrong if a large region is beside it. A region has
            // a wall beside it unless it covers the whole grid.
            let is_large_beside_a_wall =
                |&size: &u32| size >= LARGE_REGION && size < case.area() as u32;
            regions(case).unwrap().sizes().iter().any(is_large_beside_a_wall)
        });
        // The smallest failing case has the large region and one wall. Shrinking only has to come close to that.
        let min_area = LARGE_REGION as usize + 1;
        let too_large_area = LARGE_REGION as usize + 100;
        assert!(
            (min_area..too_large_area).contains(&case.area()),
            "{}x{}",
            case.rows(),
            case.columns()
        );
    }
}
