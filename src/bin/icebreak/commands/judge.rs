//! The flags and the wiring of `icebreak judge`.
//!
//! The command does one of three things. It judges one program and prints a report, or it judges several programs
//! and prints a table, or it audits a test set.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use icebreak::{Case, Puzzle};

use super::flags::{DEFAULT_SEED, PuzzleName, Threads};
use super::planning::find_inputs;
use crate::dataset::Request;
use crate::error::Fatal;
use crate::exit::{Exit, ignore_closed_pipe};
use crate::judge::{
    Audit, Judgement, LimitSettings, Limits, MB, Submission, Table, TestSet, Verdict,
    VerdictReport, is_printable, judge_alone, judge_for_table, refuse_unsafe_save,
    save_under_a_new_name, source_files,
};
use crate::output::{Goal, Output, Tally, note, print, with_bar};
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
    #[arg(short, long, value_name = "SECONDS", value_parser = parse_time_limit)]
    time: Option<Duration>,

    /// Limit on peak resident memory [default: the contest's limit for the language]
    #[arg(short, long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,

    /// The random seed for the built-in cases
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,

    /// Number of small random cases to run besides the built-in suite. The table for several programs does not
    /// count these cases among the tests passed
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
        let has_several_programs =
            self.files.len() > 1 || self.files.iter().any(|path| path.is_dir());
        let files = source_files(&self.files)?;
        let set = self.test_set()?;
        if let Some(path) = &self.save {
            refuse_unsafe_save(path, &self.paths_to_read(&files, &set))?;
            if has_several_programs {
                return Err(Fatal::Other("--save needs a single program".into()));
            }
        }
        if has_several_programs {
            return self.judge_several(&files, &set);
        }
        let submission = match files.first() {
            Some(file) => Submission::of_file(file, self.limit_settings())?,
            None => Submission::of_command(self.command.clone(), self.limit_settings()),
        };
        self.judge_one(&submission, &set)
    }

    fn limit_settings(&self) -> LimitSettings {
        LimitSettings {
            default_limits_for_c: Limits::of_the_contest(self.puzzle.into()),
            time: self.time,
            memory: self.memory.map(|megabytes| u64::from(megabytes) * MB),
        }
    }

    /// The paths that judging may read, which `--save` must not overwrite. They are the judged files, the files of
    /// tests, and every word of the command after `--`, because any word may name a file.
    fn paths_to_read<'a>(&'a self, files: &'a [PathBuf], set: &'a TestSet) -> Vec<&'a Path> {
        let mut paths: Vec<&Path> = files.iter().map(PathBuf::as_path).collect();
        paths.extend(self.command.iter().map(Path::new));
        paths.extend(set.files());
        paths
    }

    fn judge_one(&self, submission: &Submission, set: &TestSet) -> Result<Exit, Fatal> {
        let judgement = judge_alone(submission, set)?;
        let save_result = match &judgement.failure {
            Some(failure) => self.save_failing_case(&failure.trial.test.case),
            None => Ok(None),
        };
        let saved_path = match &save_result {
            Ok(path) => path.as_deref(),
            Err(_) => None,
        };
        let report =
            VerdictReport { judgement: &judgement, submission, saved_path, test_names: None };
        let text = if self.json { report.json() } else { report.text() };
        print_text(&text)?;
        // An error in saving is returned only now, because the verdict is worth printing either way.
        save_result?;
        Ok(exit_for(&judgement))
    }

    /// Saves the case if `--save` was passed, or if the case is too large to print. Returns the path of the saved
    /// file.
    fn save_failing_case(&self, case: &Case) -> Result<Option<PathBuf>, Fatal> {
        if let Some(path) = &self.save {
            let saved = Output::write_whole(path, case.to_string().into(), self.force)?;
            let exit = report_saved(path, saved);
            if exit == Exit::Success {
                return Ok(Some(path.clone()));
            }
            // The file already holds something else, and was not overwritten. Go on as if there were no `--save`.
        }
        if is_printable(case) {
            return Ok(None);
        }
        Ok(Some(save_under_a_new_name(case)?))
    }

    /// Judges each file, and prints a row of the table or a line of JSON for it. If a file cannot be built or run,
    /// the error is reported, and the other files are still judged.
    fn judge_several(&self, files: &[PathBuf], set: &TestSet) -> Result<Exit, Fatal> {
        let mut table = Table::new(files);
        let test_names = if self.json { set.non_random_test_names()? } else { Vec::new() };
        let submissions = build_in_parallel(files, self.limit_settings());
        let total_runs = set.total().saturating_mul(files.len() as u64);
        with_bar(Goal::Trials(total_runs), |tally| {
            if !self.json {
                print_text(&table.headings())?;
            }
            let mut exit = Exit::Success;
            for (submission, files_done) in submissions.into_iter().zip(1..) {
                let result = judge_if_built(submission, set, tally);
                // Judging a file can end before all its tests have run. The progress line counts the rest as done.
                tally.set_cases(set.total().saturating_mul(files_done));
                let file_exit = match result {
                    Ok(judged) => {
                        let line = if self.json {
                            judged.json(&test_names)
                        } else {
                            table.add_row(&judged.submission, &judged.judgement)
                        };
                        print_text(&line)?;
                        exit_for(&judged.judgement)
                    }
                    Err(error) => error.report(),
                };
                exit = exit.max(file_exit);
            }
            print_text(&table.footer())?;
            Ok(exit)
        })
    }

    fn audit_tests(&self) -> Result<Exit, Fatal> {
        let audit = Audit::of(&self.test_set()?, self.seed)?;
        let text = if self.json { audit.json() } else { audit.text() };
        print_text(&text)?;
        if !audit.has_missed_mistakes() {
            return Ok(Exit::Success);
        }
        let puzzle = Puzzle::from(self.puzzle);
        let seed = self.seed;
        note!("`icebreak gen {puzzle} --seed {seed} --suite DIR` writes the tests to add");
        Ok(Exit::Rejected)
    }

    /// The cases of `--tests`, or else the built-in cases.
    fn test_set(&self) -> Result<TestSet, Fatal> {
        let puzzle = Puzzle::from(self.puzzle);
        let Some(path) = &self.tests else {
            return Ok(TestSet::built_in(puzzle, self.seed, self.count));
        };
        let request = Request { paths: std::slice::from_ref(path), ..Request::default() };
        let mut errors = ErrorLog::default();
        let inputs = find_inputs(request, &mut errors)?;
        // The tests are read several times, which is not possible with a pipe or a device. Such an input is
        // recognised by having no size.
        if errors.exit != Exit::Success || inputs.iter().any(|input| input.size().is_none()) {
            return Err(Fatal::Other(
                "--tests needs a directory or a regular file that is readable".into(),
            ));
        }
        let set = TestSet::from_files(puzzle, inputs)?;
        if set.non_random_count == 0 {
            return Err(Fatal::Other(format!("the dataset has no cases of the {puzzle} puzzle")));
        }
        Ok(set)
    }
}

/// One of several files, after it has been judged.
struct JudgedFile<'a> {
    submission: Submission<'a>,
    judgement: Judgement,
}

impl JudgedFile<'_> {
    fn json(&self, test_names: &[String]) -> String {
        let report = VerdictReport {
            judgement: &self.judgement,
            submission: &self.submission,
            saved_path: None,
            test_names: Some(test_names),
        };
        report.json()
    }
}

fn build_in_parallel(
    files: &[PathBuf],
    limits: LimitSettings,
) -> Vec<Result<Submission<'_>, Fatal>> {
    with_bar(Goal::Files("building"), |tally| {
        parallel::map(files, |file| {
            let submission = Submission::of_file(file, limits);
            tally.add_visited_file();
            submission
        })
    })
}

/// Judges one result of [`build_in_parallel`]. If that result is an error, it is passed on.
fn judge_if_built<'a>(
    submission: Result<Submission<'a>, Fatal>,
    set: &TestSet,
    tally: &Tally,
) -> Result<JudgedFile<'a>, Fatal> {
    let submission = submission?;
    let judgement = judge_for_table(&submission, set, tally)?;
    Ok(JudgedFile { submission, judgement })
}

fn print_text(text: &str) -> Result<(), Fatal> {
    ignore_closed_pipe(print(text.as_bytes()))
}

fn exit_for(judgement: &Judgement) -> Exit {
    if judgement.verdict() == Verdict::Accepted { Exit::Success } else { Exit::Rejected }
}

fn parse_time_limit(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.001..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("the time limit must be from 0.001 to 86400 seconds"),
    }
}
