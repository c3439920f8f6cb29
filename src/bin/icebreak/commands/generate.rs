//! The command `icebreak gen`, which generates random cases, a test suite or a problem package.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use icebreak::{Batch, BuildError, Family, Recipe, Steps, suite};

use super::flags::{
    DEFAULT_SEED, PuzzleName, Quiet, Threads, extension, positive, refuse_json_name,
};
use crate::dataset::DEFAULT_EXTENSION;
use crate::error::Fatal;
use crate::escape;
use crate::exit::Exit;
use crate::output::{Goal, Output, Saved, is_quiet, note, print_message, with_bar};
use crate::package;
use crate::report::report_saved;
use crate::words::counted;

/// The flags that apply only to random cases, and so conflict with `--suite` and `--package`.
const CASE_FLAGS: [&str; 5] = ["family", "size", "count", "density", "output"];

#[derive(Args)]
#[command(after_help = include_str!("help/gen.txt"))]
pub struct Generate {
    /// The puzzle to generate cases for
    puzzle: PuzzleName,

    /// The kind of grid [default: a mix of all kinds]
    #[arg(long, value_name = "NAME", value_parser = family_parser())]
    family: Option<Family>,

    /// Rows and columns of each case; either can be a range
    #[arg(long, value_name = "RxC", default_value = "4-24x4-24", value_parser = parse_sizes)]
    size: Sizes,

    /// Number of cases
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive)]
    count: u64,

    /// The random seed [default: 1; for --package, a secret seed that is saved in the package]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The fraction of cells that are ice or walls, from 0 to 1, in the families noise and blobs [default:
    /// varies by case]
    #[arg(long, value_name = "P")]
    density: Option<f64>,

    /// Write to FILE instead of standard output; FILE.gz and FILE.zst are compressed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a test suite with answers to DIR/sample and DIR/secret. Anyone can generate these tests too, so
    /// for a contest use --package, whose seed is secret
    #[arg(long, value_name = "DIR", conflicts_with_all = CASE_FLAGS)]
    suite: Option<PathBuf>,

    /// Name the suite's answer files NAME.EXT instead of NAME.ans
    #[arg(long, value_parser = extension, requires = "suite", conflicts_with_all = CASE_FLAGS)]
    ext: Option<String>,

    /// Write a problem package in the ICPC (Kattis) format to DIR, with a statement, secret tests, an input
    /// validator and example submissions
    #[arg(long, value_name = "DIR", conflicts_with_all = CASE_FLAGS, conflicts_with_all = ["suite", "ext"])]
    package: Option<PathBuf>,

    /// Overwrite existing files that differ
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

/// The value of `--size`: the ranges from which the numbers of rows and columns are drawn.
#[derive(Clone)]
struct Sizes {
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
}

impl Generate {
    pub fn run(self) -> Result<Exit, Fatal> {
        self.quiet.apply();
        refuse_json_name(
            self.output.as_deref(),
            "pipe the cases into `icebreak pick --json -o FILE`",
        )?;
        let recipe = self.recipe().map_err(|error| Fatal::Other(error.to_string()))?;
        if self.density.is_some() && self.family.is_some_and(|family| !family.takes_density()) {
            note!("--density changes only the families `noise` and `blobs`");
        }
        self.threads.start()?;
        match (&self.suite, &self.package) {
            (Some(directory), _) => self.write_suite(directory),
            (_, Some(directory)) => self.write_package(directory),
            (None, None) => self.write_cases(&recipe),
        }
    }

    fn recipe(&self) -> Result<Recipe, BuildError> {
        let mut recipe = Recipe::new(self.puzzle.into(), self.seed.unwrap_or(DEFAULT_SEED));
        if let Some(family) = self.family {
            recipe = recipe.with_family(family)?;
        }
        if let Some(density) = self.density {
            recipe = recipe.with_density(density)?;
        }
        recipe.with_sizes(self.size.rows.clone(), self.size.columns.clone())
    }

    fn write_cases(&self, recipe: &Recipe) -> Result<Exit, Fatal> {
        let mut output = Output::open(self.output.as_deref())?;
        // The message after Ctrl-C says that the file was not written. It can also say how far the run got, but
        // `gen` leaves that part empty.
        let describe_progress = String::new;
        output.set_interruption_message(describe_progress);
        let compression = output.compression;
        // No progress line is shown if the output is a pipe. The program that reads the pipe, such as `pick`, may
        // draw a progress line of its own, and may stop before all the cases have been generated.
        let goal = if output.is_pipe() { Goal::NoBar } else { Goal::Cases(self.count) };
        with_bar(goal, |tally| {
            let steps = Steps::new()
                .parallel(|chunk, text: &mut Vec<u8>| {
                    text.clear();
                    for case in chunk.cases() {
                        case.append_to(text);
                    }
                    compression.compress_in_place(text);
                })
                .in_order(|chunk, text| {
                    tally.add_cases(chunk.cases().len() as u64, text.len() as u64);
                    output.write(text)
                });
            Batch::new().generate(recipe, self.count, steps)
        })?;
        let nothing_to_check_before_saving = || Ok(());
        let saved = output.finish(self.force, nothing_to_check_before_saving)?;
        match &self.output {
            Some(path) => Ok(report_saved(path, saved)),
            None => Ok(Exit::Success),
        }
    }

    fn write_suite(&self, directory: &Path) -> Result<Exit, Fatal> {
        let tests = suite(self.puzzle.into(), self.seed.unwrap_or(DEFAULT_SEED));
        let extension = self.ext.as_deref().unwrap_or(DEFAULT_EXTENSION);
        let differing = package::write_suite(directory, &tests, extension, self.force)?;
        let test_count = counted(tests.len(), "test");
        let success = format!("{test_count} with their answers are in {}", escape::path(directory));
        Ok(report_outcome(&differing, &success))
    }

    fn write_package(&self, directory: &Path) -> Result<Exit, Fatal> {
        let puzzle = self.puzzle.into();
        package::refuse_other_puzzle(directory, puzzle)?;
        let seed = package::choose_seed(directory, self.seed, DEFAULT_SEED, self.force)?;
        let tests = suite(puzzle, seed);
        let differing = package::write_package(directory, puzzle, &tests, self.force)?;
        if !package::has_valid_name(directory) {
            note!(
                "rename the directory, because the package format allows only a-z and 0-9 in its name"
            );
        }
        let test_count = counted(tests.len(), "test");
        let success =
            format!("a problem package with {test_count} is in {}", escape::path(directory));
        Ok(report_outcome(&differing, &success))
    }
}

/// Reports the existing files that differ and were not overwritten. If there are none, prints `success_message`.
fn report_outcome(differing: &[PathBuf], success_message: &str) -> Exit {
    if differing.is_empty() && !is_quiet() {
        print_message(success_message);
    }
    let mut exit = Exit::Success;
    for path in differing {
        let file_exit = report_saved(path, Saved::Differs);
        exit = exit.max(file_exit);
    }
    exit
}

/// The parser of `--family`, which also gives `--help` the name and description of each family.
fn family_parser() -> impl TypedValueParser<Value = Family> {
    let value = |family: &Family| PossibleValue::new(family.name()).help(family.description());
    PossibleValuesParser::new(Family::ALL.iter().map(value)).map(|name| {
        *Family::ALL.iter().find(|family| family.name() == name).expect("clap has checked the name")
    })
}

fn parse_sizes(text: &str) -> Result<Sizes, String> {
    let (rows, columns) = text
        .split_once(['x', 'X', '×'])
        .ok_or("expected ROWSxCOLUMNS, such as 100x200 or 4-24x4-24")?;
    Ok(Sizes { rows: parse_side_range(rows)?, columns: parse_side_range(columns)? })
}

/// Parses a single number such as `100`, or a range such as `4-24`.
fn parse_side_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let parse_side = |text: &str| text.parse().map_err(|_| BuildError::BadSide.to_string());
    let (min, max) = text.split_once('-').unwrap_or((text, text));
    Ok(parse_side(min)?..=parse_side(max)?)
}
