//! The indented blocks of a report: the failing case, its answer, and what the program or the compiler printed.
//!
//! ```text
//! Output:
//!     00
//!     07
//!      ^
//! ```

use std::fmt::Write;

use icebreak::{Case, Puzzle, printable};

use super::execution::Ending;
use super::trial::{Trial, Verdict};
use crate::dataset::{AnswerLines, Difference};

const MAX_PRINTED_ROWS: usize = 40;
const MAX_PRINTED_COLUMNS: usize = 100;
/// A longer line in a block is cut short.
const MAX_LINE_LENGTH: usize = 2 * MAX_PRINTED_COLUMNS;
/// If the program prints more lines than the answer has, this many of the extra lines are shown.
const MAX_EXTRA_OUTPUT_LINES: usize = 5;
/// This many lines are shown from the start of standard error, and this many from its end.
const STDERR_LINES_AT_EACH_END: usize = 6;
const MAX_COMPILER_LINES: usize = 20;

/// Whether the case fits on a screen. A report does not print a larger case.
pub fn is_printable(case: &Case) -> bool {
    case.rows() <= MAX_PRINTED_ROWS && case.columns() <= MAX_PRINTED_COLUMNS
}

/// The blocks for a failed `trial`: the input, the expected answer, the program's output and its standard error.
pub(super) fn failure_blocks(trial: &Trial) -> String {
    let case = &trial.test.case;
    let mut text = String::new();
    if is_printable(case) {
        // The input has a header line above its rows.
        text += &block("Input", case.to_string().as_bytes(), MAX_PRINTED_ROWS + 1, None);
    }
    if is_answer_printable(case) {
        text += &answer_blocks(trial);
    }
    text + &stderr_block(&trial.execution.stderr)
}

pub(super) fn compiler_errors_block(errors: &[u8]) -> String {
    block("The compiler's first errors", errors, MAX_COMPILER_LINES, None)
}

fn is_answer_printable(case: &Case) -> bool {
    match case.puzzle() {
        // The answer is a single number, however large the lake is.
        Puzzle::Swan => true,
        Puzzle::Walls => is_printable(case),
    }
}

/// The expected answer and the program's output. If the program exited normally, the first difference between
/// them is marked in both.
fn answer_blocks(trial: &Trial) -> String {
    let mark = match trial.execution.ending {
        Ending::Exited(0) => trial.difference.as_ref(),
        _ => None,
    };
    let mut text = block("Expected", trial.expected.as_bytes(), MAX_PRINTED_ROWS, mark);
    let output = &trial.execution.stdout;
    if !output.is_empty() || trial.verdict() == Verdict::WrongAnswer {
        let max_lines = trial.expected.lines().count() + MAX_EXTRA_OUTPUT_LINES;
        text += &block("Output", output, max_lines, mark);
    }
    text
}

/// The first and last lines of standard error, or an empty string if there are none.
fn stderr_block(stderr: &[u8]) -> String {
    const GAP: &[u8] = b"...\n";
    let mut lines: Vec<&[u8]> =
        stderr.trim_ascii().split_inclusive(|&byte| byte == b'\n').collect();
    if lines.is_empty() {
        return String::new();
    }
    // `GAP` takes a line itself, so it is used only if it replaces at least two lines.
    if lines.len() > 2 * STDERR_LINES_AT_EACH_END + 1 {
        let middle = STDERR_LINES_AT_EACH_END..lines.len() - STDERR_LINES_AT_EACH_END;
        lines.splice(middle, [GAP]);
    }
    block("Standard error", &lines.concat(), lines.len(), None)
}

/// Indents the first `max_lines` lines of `content` under a heading, and puts a caret below the character that
/// `mark` points to.
///
/// Blank lines are left out. The comparison that found `mark` skipped them too, so the row numbers agree.
fn block(heading: &str, content: &[u8], max_lines: usize, mark: Option<&Difference>) -> String {
    let mut text = format!("\n{heading}:\n");
    let mut lines = AnswerLines::new(content);
    let mut row = 0;
    while let Ok(true) = lines.advance() {
        row += 1;
        if row > max_lines {
            text.push_str("    ...\n");
            break;
        }
        let line = replace_tabs_with_spaces(lines.line());
        let _ = writeln!(text, "    {}", printable(&line, MAX_LINE_LENGTH));
        if let Some(mark) = mark
            && mark.row == row
        {
            let _ = writeln!(text, "    {:>width$}", "^", width = mark.column);
        }
    }
    if row == 0 {
        text.push_str("    (nothing)\n");
    }
    text
}

fn replace_tabs_with_spaces(line: &[u8]) -> Vec<u8> {
    line.iter().map(|&byte| if byte == b'\t' { b' ' } else { byte }).collect()
}
