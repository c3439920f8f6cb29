//! From files and streams to cases.
//!
//! `source` opens an input, `window` brings its bytes into memory, and `lines` cuts them up.
//! `syntax` and `row` say what one line is, and `reader` holds the grammar of a whole file.

mod cases;
mod error;
mod lines;
mod reader;
mod row;
mod shelf;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
mod window;

pub use cases::{Cases, parse};
pub use error::{Cause, ParseError};
pub(crate) use error::{Place, ReadError};
pub(crate) use lines::{Lines, is_utf16};
pub(crate) use reader::{Mark, Reader, Titles};
pub(crate) use shelf::{Found, Shelf};
pub(crate) use source::Input;
pub(crate) use syntax::opens_with_a_case;
