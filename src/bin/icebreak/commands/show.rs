//! `icebreak show`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use icebreak::{Batch, Case, Steps};

use super::flags::{Threads, positive};
use super::planning::prompt_if_typed;
use crate::dataset::{InputFile, open_input, refuse_output_among, refuse_stdout_among};
use crate::error::{Fatal, FileError, RunError, input_name};
use crate::exit::Exit;
use crate::output::{Output, print, print_coloured};
use crate::report::{note_skipped_titles, report_saved};
use crate::show::{Colours, Explanation, Format, JsonWriter, Screen, draw_text};
use crate::words::counted;

/// The JSON of a larger case is printed as it is made, and never held in memory.
const MOST_CELLS_HELD: usize = 1 << 22;

#[derive(Args)]
#[command(after_help = include_str!("help/show.txt"))]
pub struct Show {
    /// The input file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The case to show, counting from 1 [default: the first, or all of them with --json]
    #[arg(long, value_name = "N", value_parser = positive)]
    case: Option<u64>,

    /// Save a picture as NAME.png, or an animation of the melting lake as NAME.gif
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,

    /// Overwrite PICTURE if it differs
    #[arg(long, requires = "output")]
    force: bool,

    /// Print a line of JSON for each case, with its grid, answer and intermediate results
    #[arg(long, conflicts_with = "output")]
    json: bool,

    #[command(flatten)]
    threads: Threads,
}

impl Show {
    pub fn run(self) -> Result<Exit, Fatal> {
        let no_format = || Fatal::Other("the name of a picture must end in .png or .gif".into());
        let picture = self
            .output
            .as_deref()
            .map(|path| Format::of(path).map(|format| (path, format)).ok_or_else(no_format))
            .transpose()?;
        let inputs = [InputFile::at(&self.file)];
        refuse_stdout_among(&inputs)?;
        if let Some(path) = &self.output {
            refuse_output_among(&inputs, path)?;
        }
        self.threads.start()?;
        prompt_if_typed(&inputs);
        if self.json && self.case.is_none() {
            return self.print_all_as_json();
        }
        let number = self.case.unwrap_or(1);
        let case = self.find_case(number)?;
        if self.json {
            print_json(&mut JsonWriter::default(), number, [case].into_iter())?;
            return Ok(Exit::Success);
        }
        let explanation = Explanation::new(&case, number);
        match picture {
            Some((path, format)) => return save_picture(&explanation, path, format, self.force),
            None => print_coloured(&draw_text(&explanation, screen())).map_err(Fatal::Stdout)?,
        }
        Ok(Exit::Success)
    }

    /// Reads no further than the case with this `number`, so a later fault does not matter.
    fn find_case(&self, number: u64) -> Result<Case<'static>, Fatal> {
        let mut found = None;
        let steps = Steps::<(), RunError<Fatal>>::new().in_order(|chunk, ()| {
            found = chunk.case(number).map(Case::into_owned);
            if found.is_some() { Err(RunError::Enough(chunk.totals())) } else { Ok(()) }
        });
        let (input, watch) = open_input(&self.file)?;
        let totals = watch.over_batch(|| Batch::new().run(input, steps))?;
        note_skipped_titles(&self.file, totals);
        let (name, cases) = (input_name(&self.file), counted(totals.cases, "case"));
        found.ok_or(Fatal::Other(format!("{name}: no case {number}; it has {cases}")))
    }

    /// The lines of small cases are made in parallel. A chunk with a large case is left with no
    /// `lines`, and is printed in order as its JSON is made.
    fn print_all_as_json(&self) -> Result<Exit, Fatal> {
        let steps = Steps::new()
            .parallel(|chunk, ChunkJson { writer, lines }| {
                lines.clear();
                if chunk.cases().all(|case| case.area() <= MOST_CELLS_HELD) {
                    let written = writer.write(chunk.numbers().start, chunk.cases(), lines);
                    written.expect("writing to memory cannot fail");
                }
            })
            .in_order(|chunk, ChunkJson { writer, lines }| {
                let printed = if lines.is_empty() {
                    print_json(writer, chunk.numbers().start, chunk.cases())
                } else {
                    print(lines).map_err(Fatal::Stdout)
                };
                printed.map_err(RunError::Step)
            });
        let (input, watch) = open_input(&self.file)?;
        let totals = watch.over_batch(|| Batch::new().run(input, steps))?;
        note_skipped_titles(&self.file, totals);
        Ok(Exit::Success)
    }
}

/// What goes along with a chunk from the step that makes its JSON to the step that prints it.
#[derive(Default)]
struct ChunkJson {
    writer: JsonWriter,
    lines: Vec<u8>,
}

fn print_json<'a>(
    writer: &mut JsonWriter,
    first_number: u64,
    cases: impl Iterator<Item = Case<'a>> + Clone,
) -> Result<(), Fatal> {
    let mut stdout = io::stdout().lock();
    writer.write(first_number, cases, &mut stdout).map_err(Fatal::Stdout)?;
    stdout.flush().map_err(Fatal::Stdout)
}

fn save_picture(
    explanation: &Explanation,
    path: &Path,
    format: Format,
    force: bool,
) -> Result<Exit, Fatal> {
    let bytes = format.encode(explanation).map_err(|error| FileError::write(path, error))?;
    Ok(report_saved(path, Output::write_whole(path, bytes, force)?))
}

/// The size and colours of the terminal on standard output. A pipe gets `LINES` and `COLUMNS`, or
/// else room for a grid of 80 by 80.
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
