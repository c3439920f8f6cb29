//! `icebreak judge`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use icebreak::Puzzle;
use rayon::prelude::*;

use super::files;
use super::flags::{DEFAULT_SEED, PuzzleName, Threads};
use crate::escape;
use crate::exit::{Exit, Fatal, ignore_closed_pipe};
use crate::judge::{
    ChosenLimits, Exam, JudgeError, Judgement, Language, Limits, MB, Program, Submission, Table,
    Verdict, VerdictReport, find_failure, run_all, save_case, source_files,
};
use crate::output::{Goal, Tally, print, with_bar};

const RANDOM_CASES: u64 = 300;

/// Judge solutions by the contest's rules, and find the smallest case that breaks one
#[derive(Args)]
#[command(
    override_usage = "icebreak judge <PUZZLE> [OPTIONS] <FILE>...\n       icebreak judge <PUZZLE> [OPTIONS] -- <COMMAND>...",
    after_help = "This is not a sandbox: run only programs that you trust.\n\n\
    Exit status: 0 if all are AC, 1 for WA, TLE, MLE, RE or CE, 2 if a file, a compiler or the command is missing."
)]
pub struct Judge {
    /// Which puzzle the programs solve; 3197 and 16946 stand for them too
    puzzle: PuzzleName,

    /// Source files in C, C++, Python, Java, JavaScript or Rust; executables; or directories of
    /// source files. Several give a table
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    files: Vec<PathBuf>,

    /// Time limit for a case [default: the contest's for the language]
    #[arg(short, long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,

    /// Limit on peak resident memory [default: the contest's for the language]
    #[arg(short, long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,

    /// Another seed gives other cases
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,

    /// How many small random cases [default: 300, or none for several files]
    #[arg(long, value_name = "N")]
    count: Option<u64>,

    /// Use the cases of this directory or file; --seed and --count then have no effect
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,

    /// Write the failing case to FILE
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Print one line of JSON for each program
    #[arg(long)]
    json: bool,

    /// Any other program and its arguments. It is run without a shell, with one case on standard input
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Judge {
    pub fn run(self) -> Result<Exit, Fatal> {
        Threads::default().start()?;
        let chosen = ChosenLimits {
            contest: Limits::of_the_contest(self.puzzle.into()),
            time: self.time,
            memory: self.memory.map(|megabytes| u64::from(megabytes) * MB),
        };
        match &source_files(&self.files)?[..] {
            [] => {
                let program = Program::from_command(self.command.clone(), chosen);
                self.judge_one(Ok(&program), program.limits, None)
            }
            [file] => {
                let submission = Submission::build(file, chosen)?;
                self.judge_one(submission.program.as_ref(), submission.limits, Some(&submission))
            }
            _ if self.save.is_some() => Err(Fatal::Other("--save needs a single program".into())),
            files => self.judge_several(files, chosen),
        }
    }

    fn judge_one(
        &self,
        program: Result<&Program, &Vec<u8>>,
        limits: Limits,
        submission: Option<&Submission>,
    ) -> Result<Exit, Fatal> {
        let exam = self.exam(RANDOM_CASES)?;
        let judgement = match program {
            Ok(program) => {
                smallest_failure(program, &exam).map_err(|error| self.fatal(program, error))?
            }
            Err(errors) => Judgement::of_failed_build(&exam, errors),
        };
        // The verdict is worth having even if the case cannot be saved.
        let to_save = judgement
            .failure
            .as_ref()
            .filter(|failure| self.save.is_some() || !failure.is_printable());
        let saved = to_save
            .map(|failure| save_case(&failure.trial.question.case, self.save.as_deref()))
            .transpose();
        let report = VerdictReport {
            judgement: &judgement,
            limits,
            submission,
            saved: saved.as_ref().ok().and_then(Option::as_deref),
        };
        show(&if self.json { report.json() } else { report.text() })?;
        saved.map(|_| exit_for(&judgement))
    }

    /// A file that cannot be built or run is reported, and stops no other.
    fn judge_several(&self, files: &[PathBuf], chosen: ChosenLimits) -> Result<Exit, Fatal> {
        let (exam, mut table, mut exit) = (self.exam(0)?, Table::new(files), Exit::Fine);
        with_bar(Goal::Trials(exam.total.saturating_mul(files.len() as u64)), |tally| {
            let built: Vec<_> =
                files.par_iter().map(|file| Submission::build(file, chosen)).collect();
            if !self.json {
                show(&table.headings())?;
            }
            for submission in built {
                let graded = submission.and_then(|submission| {
                    self.grade(&submission, &exam, tally).map(|judgement| (submission, judgement))
                });
                match &graded {
                    Ok((submission, judgement)) if self.json => {
                        let (limits, submission) = (submission.limits, Some(submission));
                        show(&VerdictReport { judgement, limits, submission, saved: None }.json())?;
                    }
                    Ok((submission, judgement)) => show(&table.row(submission, judgement))?,
                    Err(_) => {}
                }
                exit = exit
                    .max(graded.map_or_else(Fatal::report, |(_, judgement)| exit_for(&judgement)));
            }
            show(&table.notes()).map(|()| exit)
        })
    }

    fn grade(
        &self,
        submission: &Submission,
        exam: &Exam,
        tally: &Tally,
    ) -> Result<Judgement, Fatal> {
        match &submission.program {
            Ok(program) => {
                run_all(program, exam, tally).map_err(|error| self.fatal(program, error))
            }
            Err(errors) => {
                tally.add(0, exam.total);
                Ok(Judgement::of_failed_build(exam, errors))
            }
        }
    }

    fn exam(&self, default_count: u64) -> Result<Exam, Fatal> {
        let puzzle = Puzzle::from(self.puzzle);
        let Some(directory) = &self.tests else {
            return Ok(Exam::generated(puzzle, self.seed, self.count.unwrap_or(default_count)));
        };
        let (inputs, exit) = files::inputs(std::slice::from_ref(directory), false)?;
        if exit != Exit::Fine || inputs.iter().any(|input| input.size.is_none()) {
            return Err(Fatal::Other(
                "--tests needs a directory or a file that can be read whole".into(),
            ));
        }
        Some(Exam::dataset(puzzle, inputs)?)
            .filter(|exam| exam.total > 0)
            .ok_or_else(|| Fatal::Other(format!("the dataset has no cases of the {puzzle} puzzle")))
    }

    fn fatal(&self, program: &Program, error: JudgeError) -> Fatal {
        let error = match error {
            JudgeError::CannotRun(error) => error,
            JudgeError::Dataset(error) => return error.into(),
        };
        let path = Path::new(&program.command[0]);
        let (name, puzzle) = (escape::path(path), Puzzle::from(self.puzzle));
        let hint = if self.command.is_empty() {
            String::new()
        } else if Language::of(path).is_some() && (path.exists() || !name.contains(' ')) {
            let file = escape::shell_word(path.as_os_str().as_encoded_bytes());
            format!("; a source file goes without `--`: icebreak judge {puzzle} {file}")
        } else if path.is_file() && !name.contains('/') {
            format!("; a program in this folder is `./{name}`")
        } else if !path.exists() && name.contains(' ') {
            "; there is no shell, so give the program and its arguments as separate words".into()
        } else {
            String::new()
        };
        Fatal::Other(format!("cannot run `{name}`: {error}{hint}"))
    }
}

fn smallest_failure(program: &Program, exam: &Exam) -> Result<Judgement, JudgeError> {
    let mut judgement =
        with_bar(Goal::Trials(exam.total), |tally| find_failure(program, exam, tally))?;
    with_bar(Goal::Shrinking, |tally| judgement.shrink(program, tally))?;
    Ok(judgement)
}

fn show(text: &str) -> Result<(), Fatal> {
    ignore_closed_pipe(print(text.as_bytes()))
}

fn exit_for(judgement: &Judgement) -> Exit {
    if judgement.verdict() == Verdict::Accepted { Exit::Fine } else { Exit::Rejected }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("a time limit is from 0.001 to 86400 seconds")
}
