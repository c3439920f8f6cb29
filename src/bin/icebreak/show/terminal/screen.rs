//! Finding the size of the terminal, and the colours that it supports.

use std::{env, io};

use anstream::{AutoStream, ColorChoice};

// The default size fits a grid of 80 by 80 cells, and the 11 lines that are reserved for the text around it.
const DEFAULT_COLUMNS: usize = 80;
const DEFAULT_ROWS: usize = 91;

#[derive(Clone, Copy)]
pub struct Screen {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) colour_mode: ColourMode,
}

#[derive(Clone, Copy)]
pub(super) enum ColourMode {
    None,
    /// The 256 colours of xterm.
    Indexed,
    /// 24-bit colour.
    TrueColour,
}

impl Screen {
    /// Describes the terminal on standard output. If standard output is not a terminal, the size comes from the
    /// environment variables `LINES` and `COLUMNS`, or else is the default.
    pub fn of_stdout() -> Self {
        let colour_mode = ColourMode::of_stdout();
        match terminal_size::terminal_size_of(io::stdout()) {
            Some((width, height)) => {
                Self { rows: height.0.into(), columns: width.0.into(), colour_mode }
            }
            None => Self {
                rows: positive_variable("LINES").unwrap_or(DEFAULT_ROWS),
                columns: positive_variable("COLUMNS").unwrap_or(DEFAULT_COLUMNS),
                colour_mode,
            },
        }
    }
}

impl ColourMode {
    fn of_stdout() -> Self {
        if AutoStream::choice(&io::stdout()) == ColorChoice::Never {
            return Self::None;
        }
        match env::var("COLORTERM").as_deref() {
            Ok("truecolor" | "24bit") => Self::TrueColour,
            _ => Self::Indexed,
        }
    }
}

/// Returns the value of an environment variable, if it is a positive number.
fn positive_variable(name: &str) -> Option<usize> {
    let number = env::var(name).ok()?.parse().ok()?;
    if number > 0 { Some(number) } else { None }
}
