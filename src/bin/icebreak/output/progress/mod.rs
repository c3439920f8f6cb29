//! The progress line, and functions that print without disturbing it.
//!
//! Worker threads count their finished work in a [`Tally`], and a [`Goal`] says how much work there is in total.
//! Ten times a second, a thread in `bar` reads the tally and redraws the line. `fields` formats the text beside
//! the bar, and `forecast` estimates the time that is left.

mod bar;
mod fields;
mod forecast;
mod goal;
mod tally;

pub(super) use self::bar::clear_bar_before_exit;
pub use self::bar::{can_draw_bar, print, print_message, with_bar};
pub use self::goal::Goal;
pub use self::tally::{Kept, Tally};
