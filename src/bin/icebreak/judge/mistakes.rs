//! The mistakes that people often make, each as the naive solver with one thing changed.

use icebreak::{Case, Puzzle};

use super::process::Ending;
use super::rules::Rules;
use super::trial::Trial;

#[derive(Clone, Copy, PartialEq)]
pub struct Mistake {
    /// For programs.
    pub name: &'static str,
    /// For people.
    pub description: &'static str,
}

/// On fewer, any program may match a mistake by chance.
pub(super) const FEWEST_CASES: u64 = 5;

/// No wrong solver stands for this one, since a program may fail those lakes in any way.
pub(super) const JOINED: Mistake = Mistake {
    name: "joined-from-the-start",
    description: "it fails where the swans are joined on day 0, though the original statement has them start apart",
};
const NO_MELT: Mistake = Mistake {
    name: "swan-does-not-melt",
    description: "a swan's cell does not melt its neighbours, though it counts as water",
};
const DIAGONAL: Mistake = Mistake {
    name: "diagonal-moves",
    description: "diagonal moves, though only cells that share a side are neighbours",
};
const OFF_BY_ONE: Mistake = Mistake {
    name: "off-by-one",
    description: "the day is off by one; swans that are joined from the start meet on day 0",
};
const EACH_SIDE: Mistake = Mistake {
    name: "region-counted-per-side",
    description: "a region is counted once for each side on which it touches the wall",
};
const NO_WALL: Mistake =
    Mistake { name: "wall-left-out", description: "the wall itself is left out of its count" };
const NO_MODULO: Mistake = Mistake {
    name: "no-modulo",
    description: "no modulo; only the last digit of each count is wanted",
};

/// One way to make a mistake.
#[derive(Clone, Copy)]
struct WrongSolver {
    mistake: Mistake,
    rules: Rules,
    miscount: fn(i64) -> i64,
}

impl WrongSolver {
    fn all(puzzle: Puzzle) -> Vec<Self> {
        let right = Rules::default();
        let bent = |mistake, rules| Self { mistake, rules, miscount: |day| day };
        let off = |miscount| Self { mistake: OFF_BY_ONE, rules: right, miscount };
        match puzzle {
            Puzzle::Swan => vec![
                bent(NO_MELT, Rules { cold_swans: [true, true], ..right }),
                // A search that takes yesterday's shore for water hides the slip for its own swan.
                bent(NO_MELT, Rules { cold_swans: [false, true], ..right }),
                bent(NO_MELT, Rules { cold_swans: [true, false], ..right }),
                bent(DIAGONAL, Rules { swims_diagonally: true, ..right }),
                bent(DIAGONAL, Rules { swims_diagonally: true, hasty_swan: Some(0), ..right }),
                bent(DIAGONAL, Rules { swims_diagonally: true, hasty_swan: Some(1), ..right }),
                bent(DIAGONAL, Rules { melts_diagonally: true, ..right }),
                bent(DIAGONAL, Rules { swims_diagonally: true, melts_diagonally: true, ..right }),
                off(|day| day + 1),
                off(|day| day - 1),
                off(|day| day + day.signum()),
                off(|day| day - day.signum()),
            ],
            Puzzle::Walls => vec![
                bent(EACH_SIDE, Rules { counts_each_side: true, ..right }),
                bent(NO_WALL, Rules { omits_the_wall: true, ..right }),
                bent(NO_MODULO, Rules { skips_the_modulo: true, ..right }),
            ],
        }
    }

    /// `None` if it would never finish.
    fn answer(&self, case: &Case) -> Option<String> {
        let text = self.rules.answer(case)?;
        match case.puzzle() {
            Puzzle::Swan => {
                text.trim_end().parse().ok().map(|day| format!("{}\n", (self.miscount)(day)))
            }
            Puzzle::Walls => Some(text),
        }
    }

    /// Where it would never finish, a real program may do anything: hang, crash or give up.
    fn explains(&self, trial: &Trial) -> bool {
        self.answer(&trial.question.case).is_none_or(|answer| {
            trial.execution.ending == Ending::Exited(0) && trial.difference_from(&answer).is_none()
        })
    }
}

/// The wrong solvers that have matched the program on every case so far.
pub(super) struct Suspects {
    solvers: Vec<WrongSolver>,
    cases: u64,
    /// Whether they have shared a wrong answer with it, and not only right ones.
    has_evidence: bool,
}

impl Suspects {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { solvers: WrongSolver::all(puzzle), cases: 0, has_evidence: false }
    }

    pub fn observe(&mut self, trial: &Trial) {
        self.solvers.retain(|solver| solver.explains(trial));
        self.cases += 1;
        self.has_evidence |=
            trial.difference.is_some() && !self.one_would_hang_on(&trial.question.case);
    }

    pub fn are_left(&self) -> bool {
        !self.solvers.is_empty()
    }

    pub fn one_would_hang_on(&self, case: &Case) -> bool {
        self.solvers.iter().any(|solver| solver.answer(case).is_none())
    }

    /// The mistake, if just one fits.
    pub fn culprit(&self) -> Option<Mistake> {
        let first = self.solvers.first().filter(|_| self.cases >= FEWEST_CASES)?.mistake;
        (self.has_evidence && self.solvers.iter().all(|solver| solver.mistake == first))
            .then_some(first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use icebreak::suite;

    /// Only the cases that are spelled out are used, so this holds for every seed.
    #[test]
    fn the_suite_catches_every_wrong_solver() {
        for puzzle in [Puzzle::Swan, Puzzle::Walls] {
            let tests = suite(puzzle, 1);
            for solver in WrongSolver::all(puzzle) {
                let is_caught_by = |case| {
                    solver
                        .answer(case)
                        .is_some_and(|answer| answer != icebreak::solve(case).to_string())
                };
                assert!(
                    tests[..18].iter().any(|test| is_caught_by(&test.case)),
                    "{}",
                    solver.mistake.name
                );
            }
        }
    }
}
