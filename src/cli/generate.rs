//! `icebreak gen`

use std::fs::File;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;

use super::exit::{Exit, Failure};
use super::flags::{PuzzleName, Threads, positive};
use super::progress::{Goal, print, say, with_bar};
use super::signals::tidy_up_on_signal;
use crate::dataset::{Draft, FileError, Saved, is_device};
use crate::escape;
use crate::generate::{DEFAULT_SEED, Family, Recipe, Share, Sizes, Test, suite};
use crate::grid::{MAX_SIDE, Puzzle};
use crate::words::counted;

/// Generate cases from a seed, or a whole test set for a judge
#[derive(Args)]
#[command(
    after_help = "The same arguments give the same bytes on every machine and in every release.\n\n\
    Exit status: 0 when all is well, 1 if a differing file was kept, 2 for bad usage or an I/O failure."
)]
pub(super) struct Generate {
    /// Which puzzle
    puzzle: PuzzleName,

    /// The kind of case [default: a mix]
    #[arg(long, value_name = "NAME")]
    family: Option<Family>,

    /// Rows and columns; either may be a range
    #[arg(long, value_name = "RxC", default_value = "4-24x4-24", value_parser = sizes)]
    size: Sizes,

    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive)]
    count: u64,

    /// Another seed gives other cases
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,

    /// The share of ice or walls in noise and blobs, from 0 to 1 [default: varies by case]
    #[arg(long, value_name = "P", value_parser = share)]
    density: Option<Share>,

    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a test set, with its answers, to DIR/sample and DIR/secret
    #[arg(long, value_name = "DIR", conflicts_with_all = ["family", "size", "count", "density", "output"])]
    suite: Option<PathBuf>,

    /// Replace files that differ
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    threads: Threads,
}

impl Generate {
    pub fn run(self) -> Result<Exit, Failure> {
        let puzzle = Puzzle::from(self.puzzle);
        if puzzle == Puzzle::Walls && self.family == Some(Family::Moat) {
            return Err(Failure::Other("the family `moat` has only lakes".into()));
        }
        if puzzle == Puzzle::Swan && self.size.most_cells() < 2 {
            return Err(Failure::Other(
                "a lake needs at least two cells, one for each swan".into(),
            ));
        }
        if self.density.is_some() && self.family.is_some_and(|family| !family.takes_density()) {
            say("note: --density changes only the families `noise` and `blobs`");
        }
        let workers = self.threads.start()?;
        tidy_up_on_signal(|| {})?;
        match &self.suite {
            Some(directory) => self.write_suite(directory),
            None => self.write_cases(workers),
        }
    }

    fn write_cases(&self, workers: usize) -> Result<Exit, Failure> {
        let recipe = Recipe {
            puzzle: self.puzzle.into(),
            family: self.family,
            sizes: self.size.clone(),
            density: self.density,
            seed: self.seed,
        };
        let generate = |write: &mut (dyn FnMut(&[u8]) -> Result<(), Failure> + Send)| {
            with_bar(Goal::Cases(self.count), |tally| {
                recipe.write(self.count, workers, |text, cases| {
                    write(text).map(|()| tally.add(text.len() as u64, cases))
                })
            })
        };
        match self.output.as_deref().filter(|path| *path != "-") {
            None => generate(&mut |text| print(text).map_err(Failure::Stdout))?,
            Some(path) if is_device(path) => {
                let failed = |error| Failure::from(FileError::write(path, error));
                let mut device = File::options().write(true).open(path).map_err(failed)?;
                generate(&mut |text| device.write_all(text).map_err(failed))?;
            }
            Some(path) => {
                let mut draft = Draft::new(path);
                generate(&mut |text| Ok(draft.write(text)?))?;
                return Ok(tell_of(path, draft.save(self.force)?));
            }
        }
        Ok(Exit::Fine)
    }

    fn write_suite(&self, directory: &Path) -> Result<Exit, Failure> {
        let tests = suite(self.puzzle.into(), self.seed);
        let saved: Vec<_> = with_bar(Goal::Cases(tests.len() as u64), |tally| {
            let save = |test: &Test| {
                self.save_test(directory, test).inspect(|_| tally.add(test.case.area() as u64, 1))
            };
            tests.par_iter().map(save).collect()
        });
        let mut exit = Exit::Fine;
        for saved in saved {
            // A folder that cannot be written would fail every test alike, so one error is enough.
            if let Some(differing) = saved? {
                exit = tell_of(&differing, Saved::Differs);
            }
        }
        if exit == Exit::Fine {
            say(format_args!(
                "{} with their answers are in {}",
                counted(tests.len(), "test"),
                escape::path(directory)
            ));
        }
        Ok(exit)
    }

    /// Returns a file that differs. An input that is kept is never given another case's answer.
    fn save_test(&self, directory: &Path, test: &Test) -> Result<Option<PathBuf>, FileError> {
        for (extension, text) in
            [("in", test.case.to_string()), ("ans", crate::solve(&test.case).to_string())]
        {
            let path = directory.join(&test.name).with_extension(extension);
            if Draft::save_whole(&path, text.as_bytes(), self.force)? == Saved::Differs {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }
}

fn tell_of(path: &Path, saved: Saved) -> Exit {
    if saved != Saved::Differs {
        return Exit::Fine;
    }
    let name = escape::path(path);
    say(format_args!("error: {name}: differs from what was generated; kept (--force replaces it)"));
    Exit::Rejected
}

fn sizes(text: &str) -> Result<Sizes, String> {
    let (rows, columns) = text
        .split_once(['x', 'X', '×'])
        .ok_or("a size is ROWSxCOLUMNS, such as 100x200 or 4-24x4-24")?;
    Ok(Sizes { rows: sides(rows)?, columns: sides(columns)? })
}

fn sides(text: &str) -> Result<RangeInclusive<usize>, String> {
    let side = |text: &str| {
        text.parse()
            .ok()
            .filter(|side| (1..=MAX_SIDE).contains(side))
            .ok_or(format!("a side is a number from 1 to {MAX_SIDE}"))
    };
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    Some(side(least)?..=side(most)?)
        .filter(|sides| !sides.is_empty())
        .ok_or("a range has its smaller end first".into())
}

fn share(text: &str) -> Result<Share, &'static str> {
    text.parse().ok().and_then(Share::new).ok_or("a density is a number from 0 to 1")
}
