//! Printing text that contains escape codes for colours.

use std::io::{self, Write};

/// Prints `text` to standard output. A classic Windows console does not understand escape codes, so the text goes
/// through `anstream`, which turns them into calls to the console there.
pub fn print_coloured(text: &str) -> io::Result<()> {
    let mut stdout = anstream::AutoStream::always(io::stdout().lock());
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
