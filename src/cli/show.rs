//! `icebreak show`

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Exit, Failure};
use super::flags::positive;
use super::progress::print;
use super::report::tell_of_titles;
use super::signals::tidy_up_on_signal;
use crate::dataset::{Draft, FileError, input_name};
use crate::input::{Input, Reader};
use crate::show::{Colours, Format, Screen, Working, draw_text, write_json};
use crate::words::counted;

/// Draw a case with the working behind its answer
#[derive(Args)]
pub(super) struct Show {
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Which case, counted from 1 [default: the first, or with --json all]
    #[arg(long, value_name = "N", value_parser = positive)]
    case: Option<u64>,

    /// Write a picture: NAME.png, or NAME.gif, which plays the thaw
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,

    /// Print one line of JSON for each case, with its grid, answer and working
    #[arg(long, conflicts_with = "output")]
    json: bool,
}

impl Show {
    pub fn run(self) -> Result<Exit, Failure> {
        let no_format = || Failure::Other("the name of a picture ends in .png or .gif".into());
        let picture = self
            .output
            .as_deref()
            .map(|path| Format::of(path).map(|format| (path, format)).ok_or_else(no_format))
            .transpose()?;
        let wanted = self.case.or((!self.json).then_some(1));
        let mut input =
            Input::open(&self.file).map_err(|error| FileError::read(&self.file, error))?;
        let mut reader = Reader::new(input.lines());
        let mut lines = BufWriter::with_capacity(64 << 10, io::stdout().lock());

        while wanted.is_none_or(|wanted| reader.cases() < wanted) {
            if reader.would_wait() {
                lines.flush().map_err(Failure::Stdout)?;
            }
            let Some(case) =
                reader.next_case().map_err(|error| FileError::read(&self.file, error))?
            else {
                break;
            };
            if wanted.is_some_and(|wanted| wanted != reader.cases()) {
                continue;
            }
            let working = Working::new(&case, reader.cases());
            match picture {
                Some((path, format)) => save_picture(&working, path, format)?,
                None if self.json => write_json(&working, &mut lines).map_err(Failure::Stdout)?,
                None => print(draw_text(&working, screen()).as_bytes()).map_err(Failure::Stdout)?,
            }
        }
        lines.flush().map_err(Failure::Stdout)?;
        tell_of_titles(&self.file, reader.titles());
        match wanted.filter(|&wanted| wanted > reader.cases()) {
            Some(wanted) => Err(Failure::Other(format!(
                "{}: no case {wanted}; it has {}",
                input_name(&self.file),
                counted(reader.cases(), "case")
            ))),
            None => Ok(Exit::Fine),
        }
    }
}

fn save_picture(working: &Working, path: &Path, format: Format) -> Result<(), Failure> {
    tidy_up_on_signal(|| {})?;
    let bytes = format.encode(working).map_err(|error| FileError::write(path, error))?;
    Draft::save_whole(path, &bytes, true)?;
    Ok(())
}

/// The terminal that standard output is. A pipe gets `LINES` and `COLUMNS`, or else a roomy page.
fn screen() -> Screen {
    let variable = |name| std::env::var(name).ok();
    let side = |name, default| {
        variable(name)
            .and_then(|text| text.parse().ok())
            .filter(|&side| side > 0)
            .unwrap_or(default)
    };
    let (columns, rows) = match terminal_size::terminal_size_of(io::stdout()) {
        Some((width, height)) => (width.0.into(), height.0.into()),
        None => (side("COLUMNS", 80), side("LINES", 91)),
    };
    let colours = match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => Colours::None,
        _ if matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit")) => {
            Colours::True
        }
        _ => Colours::Indexed,
    };
    Screen { rows, columns, colours }
}
