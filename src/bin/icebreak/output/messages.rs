//! Errors and notes, which go to standard error.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_QUIET: AtomicBool = AtomicBool::new(false);

/// In a quiet run, only errors are shown.
pub fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Relaxed);
}

pub fn is_quiet() -> bool {
    IS_QUIET.load(Relaxed)
}

macro_rules! error {
    ($($text:tt)*) => {
        $crate::output::print_message(format_args!("error: {}", format_args!($($text)*)))
    };
}

macro_rules! note {
    ($($text:tt)*) => {
        if !$crate::output::is_quiet() {
            $crate::output::print_message(format_args!("note: {}", format_args!($($text)*)))
        }
    };
}

pub(crate) use {error, note};
