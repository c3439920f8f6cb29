//! Printing the answers of many inputs to standard output, in the order of the inputs.
//!
//! Consecutive small files form a *group*. The files of a group are solved in parallel, and each file's answers
//! wait in memory until those of the earlier files have been printed. Any other input is solved by itself, and its
//! answers are printed as they are computed.

use std::io::{self, Write};

use super::context::RunContext;
use super::outcome::Outcome;
use crate::compression::Compression;
use crate::dataset::compare::Solved;
use crate::dataset::read::InputFile;
use crate::error::FileError;
use crate::output::print;
use crate::parallel::map_and_deliver;

/// The limit on the total size of the files in a group.
const MAX_GROUP_BYTES: u64 = 32 << 20;
const MAX_GROUP_FILES: usize = 4096;

/// Prints the answers, and passes each input's outcome to `report`. An invalid input does not stop the run, but
/// a failure to print does.
pub fn print_answers(
    inputs: &[InputFile],
    context: RunContext,
    mut report: impl FnMut(&InputFile, Outcome) + Send,
) -> io::Result<()> {
    let mut rest = inputs;
    while !rest.is_empty() {
        let (group, after_group) = rest.split_at(next_group_length(rest));
        match group {
            [input] => print_one(input, context, &mut report)?,
            _ => print_group(group, context, &mut report)?,
        }
        rest = after_group;
    }
    Ok(())
}

/// Returns how many of the first `inputs` form the next group. An input that fits in no group is a group of one.
fn next_group_length(inputs: &[InputFile]) -> usize {
    let mut count = 0;
    let mut bytes = 0;
    for input in inputs.iter().take(MAX_GROUP_FILES) {
        // A pipe or a compressed file may hold any amount of text, so it fits in no group.
        let is_compressed = Compression::of(&input.path) != Compression::Plain;
        match input.size() {
            Some(size) if !is_compressed && bytes + size <= MAX_GROUP_BYTES => bytes += size,
            _ => break,
        }
        count += 1;
    }
    count.max(1)
}

fn print_one(
    input: &InputFile,
    context: RunContext,
    report: &mut impl FnMut(&InputFile, Outcome),
) -> io::Result<()> {
    let outcome = solve(input, context, print);
    // No file is written here, so an error in writing is a failure to print, which stops the run.
    if let Err(FileError::Write { error, .. }) = outcome.statuses {
        return Err(error);
    }
    report(input, outcome);
    Ok(())
}

fn print_group(
    group: &[InputFile],
    context: RunContext,
    report: &mut (impl FnMut(&InputFile, Outcome) + Send),
) -> io::Result<()> {
    let solve_into_memory = |index| {
        let mut text = Vec::new();
        let outcome = solve(&group[index], context, |part| text.write_all(part));
        (text, outcome)
    };
    map_and_deliver(0..group.len(), solve_into_memory, |index, (text, outcome)| {
        print(&text)?;
        report(&group[index], outcome);
        Ok(())
    })
}

/// Solves the `input` one chunk of cases at a time, and calls `write` with each chunk's answers.
fn solve(
    input: &InputFile,
    context: RunContext,
    mut write: impl FnMut(&[u8]) -> io::Result<()> + Send,
) -> Outcome {
    let write_chunk = |solved: &Solved| {
        write(solved.text()).map_err(|error| FileError::write(&input.path, error))
    };
    Outcome::of(|input_info| {
        let no_old_files = Vec::new();
        let no_compressions = &[];
        context.solve(input, input_info, no_old_files, no_compressions, write_chunk)?;
        // There are no answer files, and so no statuses.
        Ok(Vec::new())
    })
}
