//! What the start of a file says about it.

use std::io::{self, Read};
use std::path::Path;

use crate::compression::open_text;
use crate::dataset::compare::{AnswerLines, is_text};

#[derive(Clone, Copy)]
pub struct Holds {
    /// Whether it starts like an input.
    pub a_case: bool,
    /// Whether it starts like answers, right or wrong, or is empty. Logs, notes and programs do not.
    pub numbers: bool,
    pub text: bool,
}

impl Holds {
    /// A file that cannot be read may hold either. So it gets a part, and the run reports it.
    pub fn of(path: &Path) -> Self {
        Self::read(path).unwrap_or(Self { a_case: true, numbers: true, text: true })
    }

    fn read(path: &Path) -> io::Result<Self> {
        const FIRST_BYTES: usize = 4 << 10;
        /// Enough for some titles, a header, and the longest row with separators in UTF-16.
        const MOST_BYTES: usize = 256 << 10;
        let (mut text, mut start) = (open_text(path)?, Vec::with_capacity(FIRST_BYTES));
        text.by_ref().take(FIRST_BYTES as u64).read_to_end(&mut start)?;
        let (mut a_case, numbers) = (icebreak::opens_with_a_case(&start), is_numbers(&start)?);
        if !a_case && start.len() == FIRST_BYTES {
            text.take((MOST_BYTES - FIRST_BYTES) as u64).read_to_end(&mut start)?;
            a_case = icebreak::opens_with_a_case(&start);
        }
        Ok(Self { a_case, numbers, text: is_text(&start[..start.len().min(FIRST_BYTES)]) })
    }
}

/// Whether `text` has nothing but numbers, separators and labels such as `Case #1:`. Its last line may
/// be cut short.
fn is_numbers(text: &[u8]) -> io::Result<bool> {
    // The bytes above ASCII are those of a no-break space.
    let is_plain =
        |byte: &u8| matches!(byte, b'0'..=b'9' | b' ' | b'\t' | b',' | b';' | 0xc2 | 0xa0);
    let mut lines = AnswerLines::new(text);
    while lines.advance()? {
        let line = lines.line();
        let is_of_numbers = match line.strip_prefix(b"Case #") {
            Some(rest) => rest.iter().all(|byte| is_plain(byte) || b":-".contains(byte)),
            None => {
                line.strip_prefix(b"-").unwrap_or(line).iter().all(is_plain)
                    || b"Case #".starts_with(line)
            }
        };
        if !is_of_numbers {
            return Ok(false);
        }
    }
    Ok(true)
}
