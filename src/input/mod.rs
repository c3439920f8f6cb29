//! From files and streams to cases.
//!
//! [`Input`] gets the bytes, `lines` cuts them up, `syntax` and `row` say what one line is, and
//! [`Reader`] holds the grammar of a whole file.

mod cases;
mod error;
mod lines;
mod reader;
mod row;
mod source;
mod syntax;
#[cfg(test)]
mod tests;

pub use cases::{Cases, parse};
pub use error::{Cause, ParseError};
pub(crate) use error::{Place, ReadError};
pub(crate) use lines::Lines;
pub(crate) use reader::{Found, Mark, Reader, Titles};
pub(crate) use source::{Input, is_utf16};
pub(crate) use syntax::opens_with_a_case;
