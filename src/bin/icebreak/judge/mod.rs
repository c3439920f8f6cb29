//! Judging someone's program, and finding the smallest case that breaks it.

mod exam;
mod explain;
mod mistakes;
mod process;
mod report;
mod rules;
mod screening;
mod shrink;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unsupported.rs")]
mod system;
mod trial;

use std::io;
use std::time::{Duration, Instant};

use icebreak::{Case, Puzzle};

pub use self::exam::Exam;
use self::exam::Question;
use self::mistakes::Mistake;
pub use self::process::{Limits, Program};
pub use self::report::VerdictReport;
pub use self::system::{serve_as_warden, stop_all};
use self::trial::Trial;
pub use self::trial::Verdict;
use crate::dataset::FileError;
use crate::output::Tally;

const SHRINKING_TIME: Duration = Duration::from_secs(20);

impl Limits {
    pub fn of_the_contest(puzzle: Puzzle) -> Self {
        match puzzle {
            Puzzle::Swan => Self { time: Duration::from_secs(1), memory: 256 << 20 },
            Puzzle::Walls => Self { time: Duration::from_secs(2), memory: 512 << 20 },
        }
    }
}

pub enum JudgeError {
    CannotRun(io::Error),
    Dataset(FileError),
}

#[derive(Default)]
pub struct Judgement {
    /// How many cases were run, leaving out those tried in shrinking.
    pub cases: u64,
    pub slowest: (Duration, String),
    pub peak_memory: u64,
    pub mistake: Option<Mistake>,
    /// A few with one verdict, the smallest first.
    failures: Vec<Failure>,
}

pub struct Failure {
    /// The name and size of the case that first failed.
    pub name: String,
    pub first_size: (usize, usize),
    pub trial: Trial,
}

/// Runs the small cases in parallel, and if all pass, the large ones alone until one fails.
pub fn judge(program: &Program, exam: &Exam, tally: &Tally) -> Result<Judgement, JudgeError> {
    let mut judgement = screening::run_small_cases(program, exam, tally)?;
    let mut large = exam.large();
    while judgement.failures.is_empty()
        && let Some(question) = large.next()
    {
        let Question { name, case } = question.map_err(JudgeError::Dataset)?;
        let trial = program.attempt(case).and_then(|trial| program.retry_if_slow(trial))?;
        judgement.record(name, trial, tally);
    }
    Ok(judgement)
}

impl Program {
    fn attempt(&self, case: Case<'static>) -> Result<Trial, JudgeError> {
        Trial::new(self, self.limits, case).map_err(JudgeError::CannotRun)
    }

    /// A busy machine is not the program's fault. Nothing else of ours may be running.
    fn retry_if_slow(&self, trial: Trial) -> Result<Trial, JudgeError> {
        if trial.verdict() == Verdict::TimeLimit { self.attempt(trial.case) } else { Ok(trial) }
    }
}

impl Judgement {
    pub fn failure(&self) -> Option<&Failure> {
        self.failures.first()
    }

    pub fn verdict(&self) -> Verdict {
        self.failure().map_or(Verdict::Accepted, |failure| failure.trial.verdict())
    }

    pub fn can_shrink(&self) -> bool {
        matches!(self.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
    }

    /// Shrinks each failure in turn, and puts the smallest result first.
    pub fn shrink(&mut self, program: &Program, tally: &Tally) -> Result<(), JudgeError> {
        let (verdict, deadline) = (self.verdict(), Instant::now() + SHRINKING_TIME);
        for failure in &mut self.failures {
            // A smaller case that takes far longer has hung, and is not worth the wait.
            let time = program
                .limits
                .time
                .min(10 * failure.trial.execution.time + Duration::from_millis(200));
            shrink::shrink(failure.trial.case.clone(), deadline, |case| {
                tally.add(case.area() as u64, 1);
                let trial = Trial::new(program, Limits { time, ..program.limits }, case)
                    .map_err(JudgeError::CannotRun)?;
                let fails = trial.verdict() == verdict;
                if fails {
                    failure.trial = trial;
                }
                Ok(fails)
            })?;
        }
        self.keep_the_smallest();
        Ok(())
    }

    fn record(&mut self, name: String, trial: Trial, tally: &Tally) {
        tally.add(trial.case.area() as u64, 1);
        self.cases += 1;
        self.peak_memory = self.peak_memory.max(trial.execution.memory);
        if trial.execution.time >= self.slowest.0 {
            self.slowest = (trial.execution.time, name.clone());
        }
        // The first failure sets the verdict.
        if trial.verdict() != Verdict::Accepted
            && (self.failures.is_empty() || trial.verdict() == self.verdict())
        {
            self.failures.push(Failure {
                name,
                first_size: (trial.case.rows(), trial.case.columns()),
                trial,
            });
            self.keep_the_smallest();
        }
    }

    fn keep_the_smallest(&mut self) {
        const MOST_SHRUNK: usize = 4;
        self.failures.sort_by_key(|failure| failure.trial.case.area());
        self.failures.truncate(MOST_SHRUNK);
    }
}
