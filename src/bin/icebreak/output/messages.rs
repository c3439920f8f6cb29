//! The macros that print errors and notes to standard error, and the `--quiet` setting that hides the notes.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_QUIET: AtomicBool = AtomicBool::new(false);

/// In a quiet run, errors are the only messages that are printed.
pub fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Relaxed);
}

pub fn is_quiet() -> bool {
    IS_QUIET.load(Relaxed)
}

/// Prints a line that starts with `error:`. The arguments are those of `format!`.
macro_rules! error {
    ($($text:tt)*) => {
        $crate::output::print_message(format_args!("error: {}", format_args!($($text)*)))
    };
}

/// Prints a line that starts with `note:`, unless the run is quiet. The arguments are those of `format!`.
macro_rules! note {
    ($($text:tt)*) => {
        if !$crate::output::is_quiet() {
            $crate::output::print_message(format_args!("note: {}", format_args!($($text)*)))
        }
    };
}

pub(crate) use {error, note};
