//! Messages about a single input or output file, which several commands share.

use std::path::Path;

use icebreak::{Cause, Totals};

use super::error_log::ErrorLog;
use crate::dataset::Outcome;
use crate::error::{FileError, input_name, is_stdin};
use crate::escape;
use crate::exit::Exit;
use crate::output::{Saved, error, note};

/// Reports any title lines that were skipped in an input, and any error that kept the input from being solved.
pub fn report_input(path: &Path, outcome: &Outcome, errors: &mut ErrorLog) {
    note_skipped_titles(path, outcome.input_info.totals);
    if let Err(error) = &outcome.statuses {
        errors.report_with_advice(error, || suggest_skip_bad(error));
    }
}

/// Prints a note if the parser has skipped any title lines, such as `Case 1`, between the cases of an input.
pub fn note_skipped_titles(path: &Path, totals: Totals) {
    let Some(line) = totals.first_skipped_line else { return };
    let skipped = match totals.skipped_lines {
        1 => "a title line".into(),
        count => format!("{count} title lines, starting with this one"),
    };
    note!("{}:{line}: skipped {skipped}", input_name(path));
}

/// Returns the exit status for an attempt to save a file. Prints an error if the file was not saved, because a
/// different file is already at its `path`.
pub fn report_saved(path: &Path, saved: Saved) -> Exit {
    if saved != Saved::Differs {
        return Exit::Success;
    }
    let name = escape::path(path);
    error!("{name}: differs from the new contents; not overwritten (--force replaces it)");
    Exit::Rejected
}

/// If the `error` is in one case of an input, suggests `pick --skip-bad`, which skips invalid cases.
///
/// There are three errors for which that command is not suggested. The command cannot help with a file of JSON, or
/// with a line that is too long. After a git conflict marker, it would keep the cases from both sides of the
/// conflict.
fn suggest_skip_bad(error: &FileError) {
    if let FileError::Invalid { path, error } = error
        && error.case().is_some()
        && !matches!(error.cause(), Cause::ConflictMarker | Cause::LineTooLong | Cause::Json)
    {
        // In the suggested command, a path that starts with `-` would be read as a flag, so it gets a `./`.
        let looks_like_a_flag =
            path.as_os_str().as_encoded_bytes().starts_with(b"-") && !is_stdin(path);
        let path = if looks_like_a_flag { &Path::new(".").join(path) } else { path };
        let file = escape::shell_word(path.as_os_str().as_encoded_bytes());
        note!("to list every error and keep the good cases, run: icebreak pick --skip-bad {file}");
    }
}
