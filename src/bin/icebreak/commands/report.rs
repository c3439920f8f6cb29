//! What became of each file, in words and in JSON.

use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use icebreak::Totals;
use indicatif::HumanCount;
use serde_json::Value;

use super::faults::{FaultKind, Faults, point_to_skip_bad};
use super::json_lines;
use super::summary::{Summary, Verb};
use crate::dataset::{Differences, Frame, Outcome, Pair, Status, WhyKept};
use crate::error::{Fatal, input_name};
use crate::escape;
use crate::exit::{Exit, ignore_closed_pipe};
use crate::output::{Saved, error, is_quiet, note, print, say, say_on_signal};
use crate::parallel::in_order;
use crate::words::counted;

/// The report of one run of `solve` or `check` over answer files.
pub struct FileReport {
    verb: Verb,
    json: bool,
    /// Whether to name answer files that are right, which is done if `solve` has a single input.
    names_answers: bool,
    pub faults: Faults,
    /// The answer files that are in another frame: the first, its frame, and how many there are.
    misframed: Option<(PathBuf, Frame, u64)>,
    /// The first failure to print JSON, after which no more is printed.
    printed: io::Result<()>,
    summary: Arc<Summary>,
}

impl FileReport {
    /// The summary's time counts from here.
    pub fn new(verb: Verb, json: bool) -> Self {
        let (summary, faults) = (Summary::start(verb).into(), Faults::default());
        Self { verb, json, names_answers: false, faults, misframed: None, printed: Ok(()), summary }
    }

    /// Works on the pairs in parallel, by their indices, and reports each as soon as those before it are
    /// done. An answer that is a symlink waits for the pairs before it, which may write its target.
    pub fn for_each(&mut self, pairs: &[Pair], work: impl Fn(usize) -> Outcome + Sync) {
        let has_one_input = pairs.iter().filter(|pair| !pair.is_further_answer).count() == 1;
        self.names_answers = has_one_input && self.verb == Verb::Solve && !is_quiet();
        let (summary, files) = (self.summary.clone(), pairs.len());
        if !is_quiet() {
            let summary = summary.clone();
            say_on_signal(move || format!("Interrupted. {}", summary.line(files)));
        }
        let work_and_count = |nth| {
            let outcome = work(nth);
            summary.add(&pairs[nth], &outcome);
            (nth, outcome)
        };
        // The answer files of one input are reported together.
        let (mut done, mut of_one_input) = (0, Vec::new());
        for round in pairs.chunk_by(|a, b| a.links_to_answer >= b.links_to_answer) {
            let Ok(()) = in_order(done..done + round.len(), work_and_count, |(nth, outcome)| {
                of_one_input.push((&pairs[nth], outcome));
                let has_more = |next: &Pair| {
                    next.is_further_answer && next.input.path == pairs[nth].input.path
                };
                if !pairs.get(nth + 1).is_some_and(has_more) {
                    let has_right = of_one_input.iter().any(|(_, outcome)| outcome.is_right());
                    of_one_input
                        .drain(..)
                        .for_each(|(pair, outcome)| self.tell_of_file(pair, &outcome, has_right));
                }
                Ok::<(), Infallible>(())
            });
            done += round.len();
        }
    }

    pub fn tell_of_orphan(&mut self, answer: &Path) {
        let message = [format!("{}: this answer file has no input", escape::path(answer))];
        self.faults.tell(FaultKind::Orphan, &message, &message[0]);
        self.print_json(|| json_lines::of_orphan(answer, &message[0]));
    }

    /// Prints the summary of a run over `pairs`.
    pub fn finish(mut self, pairs: &[Pair]) -> Result<Exit, Fatal> {
        self.tell_of_frames();
        let exit = self.faults.finish();
        if !is_quiet() && !pairs.is_empty() {
            say(self.summary.line(pairs.len()));
        }
        ignore_closed_pipe(self.printed)?;
        Ok(exit)
    }

    /// `has_right` says whether any answer file of the same input is right.
    fn tell_of_file(&mut self, pair: &Pair, outcome: &Outcome, has_right: bool) {
        // What is said of an input is said once, however many answer files it has.
        if !pair.is_further_answer {
            tell_of_input(&pair.input.path, outcome, &mut self.faults);
        } else if let Some(error) =
            outcome.status.as_ref().err().filter(|error| !error.is_bad_data())
        {
            self.faults.tell_of_error(error);
        }
        let answer = || escape::path(&pair.answer);
        match &outcome.status {
            Ok(Status::Written) if self.names_answers => say(format!("Wrote {}", answer())),
            Ok(Status::Skipped | Status::Right) if self.names_answers => {
                say(format!("{} is already right", answer()))
            }
            Ok(Status::Written | Status::Skipped | Status::Right) | Err(_) => {}
            Ok(Status::Replaced(old)) => note!("{}; replaced", old.first(&answer())),
            Ok(Status::Wrong(Differences { other_frame: Some(frame), .. }, _)) if !has_right => {
                self.misframed.get_or_insert_with(|| (pair.answer.clone(), *frame, 0)).2 += 1;
            }
            Ok(Status::Wrong(differences, kept)) => {
                self.tell_of_wrong(&answer(), differences, *kept, has_right)
            }
            Ok(Status::Missing) => {
                let input = escape::path(&pair.input.path);
                let message = [format!("{input}: its answer file {} is missing", answer())];
                self.faults.tell(FaultKind::Missing, &message, &message[0]);
            }
            Ok(Status::NotStrict(breaches)) => {
                self.faults.tell(FaultKind::NotStrict, breaches, &breaches[0])
            }
        }
        let status = self.verb.status_word(outcome);
        self.print_json(|| json_lines::of_outcome(pair, outcome, status));
    }

    fn tell_of_wrong(
        &mut self,
        answer: &str,
        differences: &Differences,
        kept: Option<WhyKept>,
        has_right: bool,
    ) {
        let ending = match kept {
            Some(why) => format!("; {}", why_kept(why)),
            None if differences.count < 2 || differences.damage.is_some() => String::new(),
            None => format!("; {}", counted(differences.count - 1, "more wrong answer")),
        };
        let mut in_brief = differences.first(answer) + &ending;
        let mut in_full = if kept.is_some() || differences.damage.is_some() {
            vec![in_brief.clone()]
        } else {
            let unlisted = differences.count - differences.listed.len() as u64;
            let more = (unlisted > 0).then(|| counted(unlisted, "more wrong answer"));
            let lines = differences.listed.iter().map(ToString::to_string).chain(more);
            lines.map(|line| format!("{answer}: {line}")).collect()
        };
        for line in in_full.last_mut().into_iter().chain([&mut in_brief]).filter(|_| has_right) {
            *line += "; another answer file of this input is right, and --exclude or --ext can leave this one out";
        }
        self.faults.tell(FaultKind::Wrong, &in_full, &in_brief);
    }

    fn tell_of_frames(&mut self) {
        let Some((first, frame, files)) = &self.misframed else { return };
        let mut names = escape::path(first);
        if *files > 1 {
            names += &format!(" and {}", counted(HumanCount(files - 1), "more file"));
        }
        let cause = match frame {
            Frame::Case => "the answers follow `Case #k:`, so pass --frame case",
            Frame::Bare | Frame::Blank => {
                "the answers have no `Case #k:`, so do not pass --frame case"
            }
        };
        let remedy =
            if self.verb == Verb::Solve { "; not overwritten (--force replaces them)" } else { "" };
        error!("{names}: {cause}{remedy}");
        self.faults.exit = self.faults.exit.max(Exit::Rejected);
    }

    fn print_json(&mut self, line: impl FnOnce() -> Value) {
        if self.json && self.printed.is_ok() {
            self.printed = print(format!("{}\n", line()).as_bytes());
        }
    }
}

fn why_kept(why: WhyKept) -> String {
    let reason = match why {
        WhyKept::Unforced => "",
        WhyKept::NotOnRecord => ", because it is not on record",
        WhyKept::Edited => ", because it has been edited",
        WhyKept::ReadOnly => ", because it is read-only",
        WhyKept::Symlink => ", because it is a symlink",
        WhyKept::NotAnswers => {
            return "not overwritten, because it holds something other than answers (delete it, or --exclude it)".into();
        }
    };
    format!("not overwritten{reason} (--force replaces it)")
}

/// Reports an error, or the titles that were skipped.
pub fn tell_of_input(path: &Path, outcome: &Outcome, faults: &mut Faults) {
    tell_of_titles(path, outcome.totals);
    if let Err(error) = &outcome.status
        && faults.tell_of_error(error)
    {
        point_to_skip_bad(error);
    }
}

pub fn tell_of_titles(path: &Path, totals: Totals) {
    let Some(line) = totals.first_skipped_line else { return };
    let skipped = match totals.skipped_lines {
        1 => "a title line".into(),
        count => format!("{count} title lines, starting with this one"),
    };
    note!("{}:{line}: skipped {skipped}", input_name(path));
}

/// Reports a file that was kept because it differs from what a command made.
pub fn tell_of_saved(path: &Path, saved: Saved) -> Exit {
    if saved != Saved::Differs {
        return Exit::Fine;
    }
    let name = escape::path(path);
    error!("{name}: differs from the new contents; not overwritten (--force replaces it)");
    Exit::Rejected
}
