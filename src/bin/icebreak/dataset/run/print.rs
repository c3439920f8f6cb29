//! Printing the answers of many inputs as one stream, in the order of the inputs.

use std::io::{self, Write};

use super::outcome::Outcome;
use super::solving::Solving;
use crate::compression::Compression;
use crate::dataset::compare::Solved;
use crate::dataset::read::InputFile;
use crate::error::FileError;
use crate::output::print;
use crate::parallel::map_and_deliver;

/// A group of small files is solved in parallel, and their answers wait in memory until they are printed.
/// This is the most that the files of a group may hold together.
const GROUP_BYTES: u64 = 32 << 20;
/// The most files in a group.
const GROUP_FILES: usize = 4096;

/// Prints the answers, and passes each input's outcome to `report`. Only a failure to print stops it.
pub fn print_answers(
    inputs: &[InputFile],
    solving: Solving,
    mut report: impl FnMut(&InputFile, Outcome) + Send,
) -> io::Result<()> {
    let mut rest = inputs;
    while let Some(group) = take_group(&mut rest) {
        if let [input] = group {
            let outcome = solve(input, solving, print);
            if let Err(FileError::Write { error, .. }) = outcome.statuses {
                return Err(error);
            }
            report(input, outcome);
            continue;
        }
        let solve_into_memory = |index| {
            let mut text = Vec::new();
            let outcome = solve(&group[index], solving, |part| text.write_all(part));
            (text, outcome)
        };
        map_and_deliver(0..group.len(), solve_into_memory, |index, (text, outcome)| {
            print(&text)?;
            report(&group[index], outcome);
            io::Result::Ok(())
        })?;
    }
    Ok(())
}

/// Takes the next group from the front of `inputs`. A file that fits in no group is one by itself.
fn take_group<'a>(inputs: &mut &'a [InputFile]) -> Option<&'a [InputFile]> {
    let mut count = 0;
    let mut bytes = 0;
    for input in inputs.iter().take(GROUP_FILES) {
        // A pipe or a compressed file may hold any amount of text.
        let is_compressed = Compression::of(&input.path) != Compression::Plain;
        match input.size() {
            Some(size) if !is_compressed && bytes + size <= GROUP_BYTES => bytes += size,
            _ => break,
        }
        count += 1;
    }
    inputs.split_off(..count.max(1))
}

fn solve(
    input: &InputFile,
    solving: Solving,
    mut write: impl FnMut(&[u8]) -> io::Result<()> + Send,
) -> Outcome {
    let write_chunk = |solved: &Solved| {
        write(solved.text()).map_err(|error| FileError::write(&input.path, error))
    };
    Outcome::of(|reading| {
        solving.solve(input, reading, Vec::new(), &[], write_chunk)?;
        // There are no answer files, and so no statuses.
        Ok(Vec::new())
    })
}
