//! Solving only the inputs that are not older than their answers, as `make` does.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::SystemTime;

use rayon::prelude::*;

use super::outcome::{Outcome, Status};
use super::solving::Solving;
use super::write::write_answer;
use crate::dataset::pair::Pair;
use crate::error::FileError;
use crate::output::Tally;

/// Sets each pair's `is_up_to_date`, and counts it on the `tally`.
pub fn mark_up_to_date(pairs: &mut [Pair], tally: &Tally) {
    pairs.par_iter_mut().for_each(|pair| {
        pair.is_up_to_date = pair.ensure_no_clash().is_ok() && has_newer_answer(pair);
        tally.add_file();
    });
}

/// Leaves the answer file right, and newer than its input.
pub fn update_answer(pair: &Pair, solving: Solving) -> Outcome {
    if pair.is_up_to_date {
        return Outcome::of(|_| Ok(Status::Skipped));
    }
    let input_time = modified(&pair.input.path);
    let mut outcome = write_answer(pair, true, solving);
    outcome.status = outcome.status.and_then(|status| {
        date_answer(pair, input_time).map_err(|error| FileError::write(&pair.answer, error))?;
        Ok(status)
    });
    outcome
}

/// `input_time` is the time that the input had before it was read.
fn date_answer(pair: &Pair, input_time: Option<SystemTime>) -> io::Result<()> {
    let time = match modified(&pair.input.path) {
        // The input was replaced meanwhile, so the next run must not skip it.
        Some(time) if Some(time) != input_time => time,
        _ if has_newer_answer(pair) => return Ok(()),
        _ => SystemTime::now(),
    };
    // On Unix the owner may date even a file that is read-only.
    File::options().read(true).write(cfg!(windows)).open(&pair.answer)?.set_modified(time)
}

/// Equal times do not count: a clock ticks too slowly to say which file came first.
fn has_newer_answer(pair: &Pair) -> bool {
    let times = modified(&pair.answer).zip(modified(&pair.input.path));
    times.is_some_and(|(answer, input)| answer > input)
}

/// `None` unless it is a regular file.
fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file)?.modified().ok()
}
