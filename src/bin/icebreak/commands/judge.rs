//! `icebreak judge`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use icebreak::Puzzle;

use super::flags::{DEFAULT_SEED, PuzzleName, Threads};
use super::planning::find_inputs;
use crate::dataset::Request;
use crate::error::Fatal;
use crate::exit::{Exit, ignore_closed_pipe};
use crate::judge::{
    Audit, ChosenLimits, Failure, Judgement, Limits, MB, Submission, Table, TestSet, Verdict,
    VerdictReport, find_failure, refuse_unsafe_save, run_all, save_under_a_new_name, source_files,
};
use crate::output::{Goal, Output, note, print, with_bar};
use crate::parallel;
use crate::report::{ErrorLog, report_saved};

#[derive(Args)]
#[command(
    override_usage = "icebreak judge <PUZZLE> [OPTIONS] <FILE>...\n       icebreak judge <PUZZLE> [OPTIONS] -- <COMMAND>...\n       icebreak judge <PUZZLE> --audit --tests <DIR> [--json]",
    after_help = include_str!("help/judge.txt")
)]
pub struct Judge {
    /// The puzzle that the programs solve; 3197 and 16946 are aliases
    puzzle: PuzzleName,

    /// Source files in C, C++, Python, Java, JavaScript or Rust, executables, or directories of source
    /// files. For a directory or several files, the results are shown as a table
    #[arg(value_name = "FILE", required_unless_present_any = ["command", "audit"], conflicts_with = "command")]
    files: Vec<PathBuf>,

    /// Time limit for each case [default: the contest's limit for the language]
    #[arg(short, long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,

    /// Limit on peak resident memory [default: the contest's limit for the language]
    #[arg(short, long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,

    /// The random seed for the built-in cases
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,

    /// Number of small random cases to run besides the built-in suite; a table does not count them
    #[arg(long, value_name = "N", default_value_t = 300)]
    count: u64,

    /// Use the cases in this directory or file instead of the built-in ones
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,

    /// Instead of judging a program, list the common mistakes that --tests would catch or miss
    #[arg(long, requires = "tests", conflicts_with_all = ["files", "command", "time", "memory", "count", "save"])]
    audit: bool,

    /// Save the failing case in FILE
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Overwrite the FILE of --save if it differs
    #[arg(long, requires = "save")]
    force: bool,

    /// Print a line of JSON for each program, or for each mistake in an audit
    #[arg(long)]
    json: bool,

    /// A command to judge, with its arguments. It is run without a shell, and gets one case on standard
    /// input
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Judge {
    pub fn run(self) -> Result<Exit, Fatal> {
        Threads::default().start()?;
        if self.audit {
            return self.audit_tests();
        }
        let chosen = ChosenLimits {
            contest: Limits::of_the_contest(self.puzzle.into()),
            time: self.time,
            memory: self.memory.map(|megabytes| u64::from(megabytes) * MB),
        };
        let is_class = self.files.len() > 1 || self.files.iter().any(|path| path.is_dir());
        let (files, set) = (source_files(&self.files)?, self.test_set()?);
        if let Some(path) = &self.save {
            let command = self.command.iter().map(Path::new);
            refuse_unsafe_save(
                path,
                files.iter().map(PathBuf::as_path).chain(command).chain(set.files()),
            )?;
        }
        match files.first() {
            _ if is_class && self.save.is_some() => {
                Err(Fatal::Other("--save needs a single program".into()))
            }
            _ if is_class => self.judge_class(&files, &set, chosen),
            Some(file) => self.judge_one(&Submission::build(file, chosen)?, &set),
            None => {
                self.judge_one(&Submission::of_command(self.command.clone(), None, chosen), &set)
            }
        }
    }

    fn judge_one(&self, submission: &Submission, set: &TestSet) -> Result<Exit, Fatal> {
        let judgement = submission.judge(set.total(), |program| {
            let mut judgement =
                with_bar(Goal::Trials(set.total()), |tally| find_failure(program, set, tally))?;
            with_bar(Goal::Shrinking, |tally| judgement.shrink(program, tally))?;
            Ok(judgement)
        })?;
        // The verdict is worth having even if the case cannot be saved.
        let saved = judgement.failure.as_ref().map_or(Ok(None), |failure| self.save(failure));
        let report = VerdictReport {
            judgement: &judgement,
            submission,
            saved: saved.as_ref().ok().and_then(Option::as_deref),
            test_names: None,
        };
        show(&if self.json { report.json() } else { report.text() })?;
        saved.map(|_| exit_for(&judgement))
    }

    /// Returns where the case was saved, if it was. One that is too large to print always is.
    fn save(&self, failure: &Failure) -> Result<Option<PathBuf>, Fatal> {
        let case = &failure.trial.test.case;
        if let Some(path) = &self.save {
            let saved = Output::write_whole(path, case.to_string().into(), self.force)?;
            if report_saved(path, saved) == Exit::Success {
                return Ok(Some(path.clone()));
            }
        }
        Ok((!failure.is_printable()).then(|| save_under_a_new_name(case)).transpose()?)
    }

    /// A file that cannot be built or run is reported, and stops no other.
    fn judge_class(
        &self,
        files: &[PathBuf],
        set: &TestSet,
        chosen: ChosenLimits,
    ) -> Result<Exit, Fatal> {
        let (mut table, mut exit) = (Table::new(files), Exit::Success);
        let test_names = self.json.then(|| set.names()).transpose()?;
        let built = with_bar(Goal::Files("building"), |tally| {
            parallel::map(files, 1, |file| {
                let submission = Submission::build(file, chosen);
                tally.add_visited_file();
                submission
            })
        });
        with_bar(Goal::Trials(set.total().saturating_mul(files.len() as u64)), |tally| {
            if !self.json {
                show(&table.headings())?;
            }
            for (submission, done) in built.into_iter().zip(1..) {
                let graded = submission.and_then(|submission| {
                    Ok((
                        submission
                            .judge(set.listed_count, |program| run_all(program, set, tally))?,
                        submission,
                    ))
                });
                // The tests that were not run count as done.
                tally.set_cases(set.total().saturating_mul(done));
                match &graded {
                    Ok((judgement, submission)) if self.json => {
                        let test_names = test_names.as_deref();
                        show(
                            &VerdictReport { judgement, submission, saved: None, test_names }
                                .json(),
                        )?;
                    }
                    Ok((judgement, submission)) => show(&table.row(submission, judgement))?,
                    Err(_) => {}
                }
                exit = exit
                    .max(graded.map_or_else(Fatal::report, |(judgement, _)| exit_for(&judgement)));
            }
            show(&table.notes()).map(|()| exit)
        })
    }

    fn audit_tests(&self) -> Result<Exit, Fatal> {
        let audit = Audit::of(&self.test_set()?, self.seed)?;
        show(&if self.json { audit.json() } else { audit.text() })?;
        if !audit.misses_any() {
            return Ok(Exit::Success);
        }
        let (puzzle, seed) = (Puzzle::from(self.puzzle), self.seed);
        note!("`icebreak gen {puzzle} --seed {seed} --suite DIR` writes the tests to add");
        Ok(Exit::Rejected)
    }

    fn test_set(&self) -> Result<TestSet, Fatal> {
        let puzzle = Puzzle::from(self.puzzle);
        let Some(directory) = &self.tests else {
            return Ok(TestSet::generated(puzzle, self.seed, self.count));
        };
        let request = Request { paths: std::slice::from_ref(directory), ..Request::default() };
        let mut errors = ErrorLog::default();
        let inputs = find_inputs(request, &mut errors)?;
        if errors.exit != Exit::Success || inputs.iter().any(|input| input.size().is_none()) {
            return Err(Fatal::Other(
                "--tests needs a directory or a regular file that is readable".into(),
            ));
        }
        Some(TestSet::dataset(puzzle, inputs)?)
            .filter(|set| set.listed_count > 0)
            .ok_or_else(|| Fatal::Other(format!("the dataset has no cases of the {puzzle} puzzle")))
    }
}

fn show(text: &str) -> Result<(), Fatal> {
    ignore_closed_pipe(print(text.as_bytes()))
}

fn exit_for(judgement: &Judgement) -> Exit {
    if judgement.verdict() == Verdict::Accepted { Exit::Success } else { Exit::Rejected }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("the time limit must be from 0.001 to 86400 seconds")
}
