//! The progress line, and printing that does not run into it.
//!
//! Workers add to the `tally`. Ten times a second the `bar` reads it, and draws as many `fields` as
//! the terminal has room for.

mod bar;
mod fields;
mod forecast;
mod goal;
mod tally;
#[cfg(test)]
mod tests;

pub(super) use self::bar::abandon_bar;
pub use self::bar::{can_draw, print, print_message, with_bar};
pub use self::goal::Goal;
pub use self::tally::{Kept, Tally};
