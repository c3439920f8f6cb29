//! Messages about a single input or output file, which several commands share.

use std::path::Path;

use icebreak::{Cause, Totals};

use super::error_log::ErrorLog;
use crate::dataset::Outcome;
use crate::error::{FileError, input_name, is_stdin};
use crate::escape;
use crate::exit::Exit;
use crate::output::{Saved, error, note};

/// Reports the titles that were skipped in an input, and the error that kept it from being solved.
pub fn report_input(path: &Path, outcome: &Outcome, errors: &mut ErrorLog) {
    note_skipped_titles(path, outcome.reading.totals);
    if let Err(error) = &outcome.statuses {
        errors.report_with_advice(error, || suggest_skip_bad(error));
    }
}

pub fn note_skipped_titles(path: &Path, totals: Totals) {
    let Some(line) = totals.first_skipped_line else { return };
    let skipped = match totals.skipped_lines {
        1 => "a title line".into(),
        count => format!("{count} title lines, starting with this one"),
    };
    note!("{}:{line}: skipped {skipped}", input_name(path));
}

/// Reports a file that was not overwritten, because it differs from what the command would write.
pub fn report_saved(path: &Path, saved: Saved) -> Exit {
    if saved != Saved::Differs {
        return Exit::Success;
    }
    let name = escape::path(path);
    error!("{name}: differs from the new contents; not overwritten (--force replaces it)");
    Exit::Rejected
}

/// Suggests the command that skips invalid cases. That command cannot get past a line that is too long, and
/// it would keep both sides of a merge conflict, so it is not suggested for those.
fn suggest_skip_bad(error: &FileError) {
    if let FileError::Invalid { path, error } = error
        && error.case().is_some()
        && !matches!(error.cause(), Cause::ConflictMarker | Cause::LineTooLong | Cause::Json)
    {
        let looks_like_a_flag =
            path.as_os_str().as_encoded_bytes().starts_with(b"-") && !is_stdin(path);
        let path = if looks_like_a_flag { &Path::new(".").join(path) } else { path };
        let file = escape::shell_word(path.as_os_str().as_encoded_bytes());
        note!("to list every error and keep the good cases, run: icebreak pick --skip-bad {file}");
    }
}
