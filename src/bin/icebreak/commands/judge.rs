//! `icebreak judge`

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use icebreak::{Case, Puzzle};

use super::files;
use super::flags::{DEFAULT_SEED, PuzzleName, Threads};
use crate::dataset::FileError;
use crate::escape;
use crate::exit::{Exit, Fatal, ignore_closed_pipe};
use crate::judge::{Exam, JudgeError, Limits, Program, Verdict, VerdictReport, judge};
use crate::output::{Draft, Goal, Output, Saved, print, with_bar};

/// Judge your own solution, and find the smallest case that breaks it
#[derive(Args)]
#[command(after_help = "This is not a sandbox: run only programs that you trust.\n\n\
    Exit status: 0 for AC, 1 for WA, TLE, MLE or RE, 2 if the command cannot be started or a file fails.")]
pub struct Judge {
    /// Which puzzle the program solves
    puzzle: PuzzleName,

    /// Time limit for a case [default: 1 for swan, 2 for walls]
    #[arg(short, long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,

    /// Limit on peak resident memory [default: 256 for swan, 512 for walls]
    #[arg(short, long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,

    /// Another seed gives other cases
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,

    /// How many small random cases
    #[arg(long, value_name = "N", default_value_t = 300)]
    count: u64,

    /// Use the cases of this directory or file; --seed and --count then have no effect
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,

    /// Write the failing case to FILE
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    /// The program and its arguments. It is run without a shell, with one case on standard input
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Judge {
    pub fn run(self) -> Result<Exit, Fatal> {
        Threads::default().start()?;
        let puzzle = self.puzzle.into();
        let contest = Limits::of_the_contest(puzzle);
        let limits = Limits {
            time: self.time.unwrap_or(contest.time),
            memory: self.memory.map_or(contest.memory, |mb| u64::from(mb) << 20),
        };
        let program = Program { command: self.command.clone(), limits };
        let (exam, count) = self.exam(puzzle)?;

        let failed = |error| match error {
            JudgeError::CannotRun(error) => cannot_run(self.command[0].as_ref(), &error),
            JudgeError::Dataset(error) => error.into(),
        };
        let mut judgement =
            with_bar(Goal::Trials(count), |tally| judge(&program, &exam, tally)).map_err(failed)?;
        if judgement.can_shrink() {
            with_bar(Goal::Shrinking, |tally| judgement.shrink(&program, tally)).map_err(failed)?;
        }

        // The verdict is worth having even if the case cannot be saved.
        let to_save =
            judgement.failure().filter(|failure| self.save.is_some() || !failure.is_printable());
        let saved =
            to_save.map(|failure| save(&failure.trial.case, self.save.as_deref())).transpose();
        let report = VerdictReport {
            judgement: &judgement,
            limits,
            saved: saved.as_ref().ok().and_then(Option::as_deref),
        };
        ignore_closed_pipe(print(
            if self.json { report.json() } else { report.text() }.as_bytes(),
        ))?;
        saved?;
        Ok(if judgement.verdict() == Verdict::Accepted { Exit::Fine } else { Exit::Rejected })
    }

    fn exam(&self, puzzle: Puzzle) -> Result<(Exam, u64), Fatal> {
        let exam = match &self.tests {
            None => Exam::generated(puzzle, self.seed, self.count),
            Some(directory) => match files::inputs(std::slice::from_ref(directory), false)? {
                (inputs, Exit::Fine) if inputs.iter().all(|input| input.size.is_some()) => {
                    Exam::dataset(puzzle, inputs)
                }
                _ => {
                    return Err(Fatal::Other(
                        "--tests needs a directory or a file that can be read whole".into(),
                    ));
                }
            },
        };
        match exam.count()? {
            0 => Err(Fatal::Other(format!("the dataset has no cases of the {puzzle} puzzle"))),
            count => Ok((exam, count)),
        }
    }
}

fn cannot_run(program: &Path, error: &io::Error) -> Fatal {
    let name = escape::path(program);
    let hint = if program.is_file() && !name.contains('/') {
        format!("; a program in this folder is `./{name}`")
    } else if !program.exists() && name.contains(' ') {
        "; there is no shell, so give the program and its arguments as separate words".into()
    } else {
        String::new()
    };
    Fatal::Other(format!("cannot run `{name}`: {error}{hint}"))
}

/// Without a `chosen` path, it takes the first name that holds no other case.
fn save(case: &Case, chosen: Option<&Path>) -> Result<PathBuf, Fatal> {
    let text = case.to_string();
    let under_a_free_name = |folder: PathBuf| {
        let mut number = 0;
        loop {
            number += 1;
            let path = folder.join(format!("failing-{}-{number}.in", case.puzzle()));
            if Draft::save_whole(&path, text.as_bytes(), false)? != Saved::Differs {
                return Ok(path);
            }
        }
    };
    match chosen {
        Some(path) => Output::write_whole(path, text.clone().into(), true).map(|_| path.into()),
        None => Ok(under_a_free_name(PathBuf::new())
            .or_else(|_: FileError| under_a_free_name(std::env::temp_dir()))?),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("a time limit is from 0.001 to 86400 seconds")
}
