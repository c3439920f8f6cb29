//! Shrinking: making a failing case smaller and simpler, for as long as the program still fails on it.
//!
//! `reductions` lists the ways to change a case, `search` decides which to try next, and this file runs the
//! program on each changed case.

mod reductions;
mod search;

use std::time::{Duration, Instant};

use self::search::shrink;
use super::judgement::Judgement;
use super::limits::Limits;
use super::program::Program;
use super::test_set::{Test, swans_start_together};
use super::trial::{Trial, Verdict};
use crate::error::Fatal;
use crate::output::Tally;

/// Shrinking is stopped after this long. It usually ends sooner, unless the program is slow or the case is large.
const MAX_SHRINKING_TIME: Duration = Duration::from_secs(4);

/// If the verdict is a wrong answer or a runtime error, replaces the judgement's failing case with the smallest
/// case that is found to give the same verdict.
pub(super) fn shrink_failing_case(
    judgement: &mut Judgement,
    program: &Program,
    tally: &Tally,
) -> Result<(), Fatal> {
    let Some(failure) = &mut judgement.failure else { return Ok(()) };
    let smallest = &mut failure.trial;
    let verdict = smallest.verdict();
    if !matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        return Ok(());
    }
    let limits = limits_for_smaller_cases(program, smallest);
    let deadline = Instant::now() + MAX_SHRINKING_TIME;
    shrink(smallest.test.case.clone(), deadline, |case| {
        // The contest promises that the swans start apart, so a correct program may fail on a lake where they
        // start in the same water. Shrinking must not turn a fair test into such a lake.
        if swans_start_together(&case) && !swans_start_together(&smallest.test.case) {
            return Ok(false);
        }
        tally.add_cases(1, case.area() as u64);
        let test =
            Test { name: smallest.test.name.clone(), stresses: smallest.test.stresses, case };
        let trial = program.run_test_with_limits(test, limits)?;
        let still_fails = trial.verdict() == verdict;
        if still_fails {
            *smallest = trial;
        }
        Ok(still_fails)
    })
}

/// Returns the program's limits with a lower time limit. If the program takes far longer on a smaller case than it
/// took in the `failed` run, it has hung, and there is no point in waiting for the full limit.
fn limits_for_smaller_cases(program: &Program, failed: &Trial) -> Limits {
    // The factor and the extra time only need to be large enough to cover the noise in the timing.
    let far_longer = 10 * failed.execution.judged_time + Duration::from_millis(200);
    Limits { time: program.limits.time.min(far_longer), ..program.limits }
}
