//! Printing text that contains escape codes for colours.

use std::io::{self, Write};

/// Prints `text` to standard output. It goes through `anstream`, because a classic Windows console does not
/// understand escape codes.
pub fn print_coloured(text: &str) -> io::Result<()> {
    let mut stdout = anstream::AutoStream::always(io::stdout().lock());
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
