//! The pointer from a bad case to `pick --skip-bad`, which gets past it.

use std::io::{self, Read};
use std::path::Path;

use icebreak::Cause;

use crate::compression::open_text;
use crate::dataset::AnswerLines;
use crate::error::{FileError, is_stdin};
use crate::escape;
use crate::output::say;

/// More than the largest case takes in the clean format.
const BYTES_SEARCHED: u64 = 300 << 20;

/// Gives the hint if `error` is a bad case that has others beside it.
pub fn point_to_skip_bad(error: &FileError) {
    let FileError::Invalid { path, error } = error else { return };
    let has_other_cases = match error.case() {
        None => false,
        Some(1) if matches!(error.cause(), Cause::HeaderAmongRows { .. }) => true,
        // A stream cannot be read again, so what follows its first case stays unknown.
        Some(1) => !is_stdin(path) && path.is_file() && has_two_headers(path).unwrap_or(false),
        Some(_) => true,
    };
    if has_other_cases {
        let command = format!("icebreak pick --skip-bad {}", as_argument(path));
        say(format_args!("note: to list every fault and keep the good cases, run: {command}"));
    }
}

/// A header here is two words of which the first is a number, so that a faulty one counts too.
fn has_two_headers(path: &Path) -> io::Result<bool> {
    let (mut lines, mut headers) = (AnswerLines::new(open_text(path)?.take(BYTES_SEARCHED)), 0);
    while headers < 2 && lines.advance()? {
        let line = lines.line().trim_ascii_start();
        let words = line.split(|byte| b" \t,;".contains(byte)).filter(|word| !word.is_empty());
        headers += usize::from(matches!(line, [b'1'..=b'9', ..]) && words.take(3).count() == 2);
    }
    Ok(headers == 2)
}

fn as_argument(path: &Path) -> String {
    let is_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-") && !is_stdin(path);
    let path = if is_like_a_flag { &Path::new(".").join(path) } else { path };
    escape::shell_word(path.as_os_str().as_encoded_bytes())
}
