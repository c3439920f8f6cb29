//! A failure in words.

use std::fmt::Write;

use icebreak::{Puzzle, printable};

use super::judgement::Failure;
use super::process::{Ending, Limits, MB};
use super::test_set::is_small;
use super::trial::Verdict;
use crate::dataset::AnswerLines;
use crate::show::Explanation;

/// A case is printed only if it has at most this many rows and columns, and so fits on a screen.
const MOST_ROWS: usize = 40;
const MOST_COLUMNS: usize = 100;
/// The lines that are shown from each end of standard error.
const STDERR_LINES: usize = 6;
const COMPILER_LINES: usize = 20;

impl Failure {
    pub fn is_printable(&self) -> bool {
        self.trial.test.case.rows() <= MOST_ROWS && self.trial.test.case.columns() <= MOST_COLUMNS
    }

    /// What went wrong, in a sentence or two. `may_advise_more_time` says whether a higher limit could be the cure.
    pub fn explanation(&self, limits: Limits, may_advise_more_time: bool) -> String {
        let seconds = limits.time.as_secs_f64();
        match &self.trial.execution.ending {
            Ending::Exited(0) => {
                let sentences = self
                    .trial
                    .invisible_fault
                    .map(String::from)
                    .into_iter()
                    .chain(self.wrong_cell());
                sentences.collect::<Vec<_>>().join(" ")
            }
            Ending::Exited(code) => format!("The program exited with status {code}."),
            Ending::Killed(signal) => format!("The program was killed by {signal}."),
            Ending::TooManyProcesses => {
                "The program started too many processes, and was stopped.".into()
            }
            Ending::TooMuchOutput => {
                "The program printed far more than the answer, and was stopped.".into()
            }
            Ending::OutOfMemory => format!(
                "The program needed more than {} MB of memory; -m MB sets another limit.",
                limits.memory / MB
            ),
            Ending::Stalled => format!(
                "The program was idle for {} s and did not exit. It may be waiting for input that never comes.",
                limits.longest_sleep().as_secs_f64()
            ),
            Ending::OutOfTime if is_small(&self.trial.test.case) => format!(
                "The program took more than {seconds} s on a tiny case. That points to an infinite loop, not to a slow language."
            ),
            Ending::OutOfTime if !may_advise_more_time => {
                format!("The program took more than {seconds} s.")
            }
            Ending::OutOfTime => format!(
                "The program took more than {seconds} s. The contest gives Java, Python and JavaScript more time: \
                 judge the source file to get it, or raise the limit with -t SECONDS."
            ),
        }
    }

    /// The case, both outputs with the wrong place marked, and both ends of standard error.
    pub fn evidence(&self) -> String {
        let trial = &self.trial;
        let mut text = String::new();
        let wrong_place = trial
            .difference
            .as_ref()
            .filter(|_| trial.execution.ending == Ending::Exited(0))
            .map(|at| (at.row, at.column));
        if self.is_printable() {
            block(&mut text, "Input", trial.test.case.to_string().as_bytes(), None, MOST_ROWS + 1);
        }
        if self.is_printable() || trial.test.case.puzzle() == Puzzle::Swan {
            block(&mut text, "Expected", trial.expected.as_bytes(), wrong_place, MOST_ROWS);
            if !trial.execution.stdout.is_empty() || trial.verdict() == Verdict::WrongAnswer {
                block(
                    &mut text,
                    "Output",
                    &trial.execution.stdout,
                    wrong_place,
                    trial.expected.lines().count() + 5,
                );
            }
        }
        let mut lines: Vec<&[u8]> =
            trial.execution.stderr.trim_ascii().split_inclusive(|&byte| byte == b'\n').collect();
        if lines.len() > 2 * STDERR_LINES + 1 {
            lines.splice(STDERR_LINES..lines.len() - STDERR_LINES, [&b"...\n"[..]]);
        }
        if !lines.is_empty() {
            block(&mut text, "Standard error", &lines.concat(), None, lines.len());
        }
        text
    }

    fn wrong_cell(&self) -> Option<String> {
        let difference = self.trial.difference.as_ref()?;
        let (case, cell) = (&self.trial.test.case, (difference.row - 1, difference.column - 1));
        let explanation = Explanation::new(case, 1);
        let reason = match case.puzzle() {
            _ if difference.expected.is_none() => "The answer has ended there.".into(),
            Puzzle::Swan => explanation.conclusion(),
            Puzzle::Walls => {
                explanation.sum_at(cell).map_or("An open cell gives 0.".into(), |sum| {
                    format!("The wall there joins {sum}.")
                })
            }
        };
        let place = match case.puzzle() {
            Puzzle::Swan if difference.row == 1 => "For the day".into(),
            Puzzle::Swan => "After the day".into(),
            Puzzle::Walls => format!("At row {}, column {}", difference.row, difference.column),
        };
        Some(format!("{place}: {}. {reason}", difference.values()))
    }
}

pub(super) fn build_errors(errors: &[u8]) -> String {
    let mut text = String::new();
    block(&mut text, "The compiler's first errors", errors, None, COMPILER_LINES);
    text
}

/// Appends `content` under a heading, with a caret below the row and column of `mark`. Blank lines
/// are left out, as they are in comparing, so that the rows have the same numbers.
fn block(
    text: &mut String,
    heading: &str,
    content: &[u8],
    mark: Option<(usize, usize)>,
    most_rows: usize,
) {
    let _ = writeln!(text, "\n{heading}:");
    let (mut lines, mut row) = (AnswerLines::new(content), 0);
    while lines.advance().unwrap_or(false) {
        let line = lines.line();
        row += 1;
        if row > most_rows {
            return text.push_str("    ...\n");
        }
        let spaced: Vec<u8> =
            line.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }).collect();
        let _ = writeln!(text, "    {}", printable(&spaced, 2 * MOST_COLUMNS));
        if let Some((_, column)) = mark.filter(|&(marked, _)| marked == row) {
            let _ = writeln!(text, "    {:>column$}", "^");
        }
    }
    if row == 0 {
        text.push_str("    (nothing)\n");
    }
}
