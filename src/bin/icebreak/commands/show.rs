//! `icebreak show`, which explains the answer to a case as text, as a picture or as JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use icebreak::{Batch, Case, Steps};

use super::flags::{Threads, positive};
use super::planning::prompt_if_reading_terminal;
use crate::dataset::{
    InputFile, open_input, refuse_output_that_is_an_input, refuse_stdout_redirected_to_input,
};
use crate::error::{Fatal, FileError, RunError, input_name};
use crate::exit::Exit;
use crate::output::{Output, print, print_coloured};
use crate::report::{note_skipped_titles, report_saved};
use crate::show::{Explanation, Format, JsonWriter, Screen, draw_text};
use crate::words::counted;

/// If a case has more cells than this, its JSON is not collected in memory first, but is printed as it is
/// generated.
const MAX_BUFFERED_CELLS: usize = 1 << 22;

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

/// The picture that `--output` asks for.
struct PictureFile<'a> {
    path: &'a Path,
    format: Format,
}

/// `--json` handles each chunk of cases in two steps: one generates the JSON in parallel, and the other prints it
/// in order. This is what the first step passes to the second.
#[derive(Default)]
struct ChunkJson {
    writer: JsonWriter,
    /// The JSON of the chunk's cases. It is empty if one of them is too large to buffer.
    lines: Vec<u8>,
}

impl Show {
    pub fn run(self) -> Result<Exit, Fatal> {
        let picture = self.picture_file()?;
        let inputs = [InputFile::at(&self.file)];
        refuse_stdout_redirected_to_input(&inputs)?;
        if let Some(path) = &self.output {
            refuse_output_that_is_an_input(&inputs, path)?;
        }
        self.threads.start()?;
        prompt_if_reading_terminal(&inputs);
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
        if let Some(picture) = picture {
            return save_picture(&explanation, picture, self.force);
        }
        let text = draw_text(&explanation, Screen::of_stdout());
        print_coloured(&text).map_err(Fatal::Stdout)?;
        Ok(Exit::Success)
    }

    fn picture_file(&self) -> Result<Option<PictureFile<'_>>, Fatal> {
        let Some(path) = &self.output else { return Ok(None) };
        match Format::of(path) {
            Some(format) => Ok(Some(PictureFile { path, format })),
            None => Err(Fatal::Other("the name of a picture must end in .png or .gif".into())),
        }
    }

    /// Returns the case with this `number`. Reading stops there, so an error later in the input is not reported.
    fn find_case(&self, number: u64) -> Result<Case<'static>, Fatal> {
        let mut found = None;
        let steps = Steps::<(), RunError<Fatal>>::new().in_order(|chunk, ()| {
            let Some(case) = chunk.case(number) else { return Ok(()) };
            found = Some(case.into_owned());
            // Returning an error is how a step stops the batch.
            Err(RunError::Enough(chunk.totals()))
        });
        let (input, watch) = open_input(&self.file)?;
        let totals = watch.run_batch_checked(|| Batch::new().run(input, steps))?;
        note_skipped_titles(&self.file, totals);

        let name = input_name(&self.file);
        let case_count = counted(totals.cases, "case");
        found.ok_or(Fatal::Other(format!("{name}: no case {number}; it has {case_count}")))
    }

    /// Prints the JSON of every case. It is generated in parallel, a chunk of cases at a time, and printed in
    /// order. A chunk with a very large case is not done in parallel: its JSON is generated while it is printed.
    fn print_all_as_json(&self) -> Result<Exit, Fatal> {
        let steps = Steps::new()
            .parallel(|chunk, ChunkJson { writer, lines }| {
                lines.clear();
                if chunk.cases().all(|case| case.area() <= MAX_BUFFERED_CELLS) {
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
        let totals = watch.run_batch_checked(|| Batch::new().run(input, steps))?;
        note_skipped_titles(&self.file, totals);
        Ok(Exit::Success)
    }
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

fn save_picture(explanation: &Explanation, file: PictureFile, force: bool) -> Result<Exit, Fatal> {
    let PictureFile { path, format } = file;
    let bytes = format.encode(explanation).map_err(|error| FileError::write(path, error))?;
    let saved = Output::write_whole(path, bytes, force)?;
    Ok(report_saved(path, saved))
}
