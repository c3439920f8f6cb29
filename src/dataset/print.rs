//! The answers of many inputs as one stream, in their order.

use std::io;

use super::{FileError, Outcome, Run, Source, Status};
use crate::batch::{Filled, in_order};

/// A file up to this size is one job, and its answers wait in memory for their turn.
const SMALL_FILE_BYTES: u64 = 3 << 20;

/// Passes the answers to `write`, and each file's outcome to `report`. Only `write` can stop it.
pub(crate) fn print_all(
    sources: &[Source],
    run: Run,
    mut write: impl FnMut(&[u8]) -> io::Result<()> + Send,
    mut report: impl FnMut(&Source, Outcome) + Send,
) -> io::Result<()> {
    let is_small = |source: &Source| source.size.is_some_and(|size| size <= SMALL_FILE_BYTES);
    for group in sources.chunk_by(|a, b| is_small(a) && is_small(b)) {
        if let [source] = group {
            let outcome = solve(source, run, &mut write);
            if let Err(FileError::Write { error, .. }) = outcome.status {
                return Err(error);
            }
            report(source, outcome);
        } else {
            print_side_by_side(group, run, &mut write, &mut report)?;
        }
    }
    Ok(())
}

fn print_side_by_side(
    sources: &[Source],
    run: Run,
    mut write: impl FnMut(&[u8]) -> io::Result<()> + Send,
    mut report: impl FnMut(&Source, Outcome) + Send,
) -> io::Result<()> {
    #[derive(Default)]
    struct Job {
        nth: usize,
        text: Vec<u8>,
        outcome: Option<Outcome>,
    }
    let mut next = 0;
    in_order(
        run.workers,
        |job: &mut Job| {
            (job.nth, next) = (next, next + 1);
            // The file's own chunks draw on the budget.
            Filled { cells: 0, is_last: next == sources.len() }
        },
        |job| {
            job.text.clear();
            let keep = |text: &[u8]| io::Write::write_all(&mut job.text, text);
            job.outcome = Some(solve(&sources[job.nth], Run { workers: 1, ..run }, keep));
        },
        |job| {
            write(&job.text)?;
            job.outcome.take().into_iter().for_each(|outcome| report(&sources[job.nth], outcome));
            Ok(())
        },
    )
}

fn solve(
    source: &Source,
    run: Run,
    mut write: impl FnMut(&[u8]) -> io::Result<()> + Send,
) -> Outcome {
    Outcome::of(|outcome| {
        run.solve(source, outcome, |answers| {
            write(answers.text()).map_err(|error| FileError::write(&source.path, error))
        })?;
        Ok(Status::Right)
    })
}
