//! The answers of many inputs as one stream, in their order.

use std::io;

use super::outcome::{Outcome, Status};
use super::solving::Solving;
use crate::compression::Compression;
use crate::dataset::read::InputFile;
use crate::error::FileError;
use crate::output::print;
use crate::parallel::in_order;

/// A group of small files is solved side by side, and its answers wait in memory for their turn.
/// This is the most that its files may hold together.
const GROUP_BYTES: u64 = 32 << 20;
/// The most files in a group.
const GROUP_FILES: usize = 4096;

/// Prints the answers, and passes each file's outcome to `report`. Only a failed write stops it.
pub fn print_answers(
    inputs: &[InputFile],
    solving: Solving,
    mut report: impl FnMut(&InputFile, Outcome) + Send,
) -> io::Result<()> {
    let mut rest = inputs;
    while let Some(group) = take_group(&mut rest) {
        if let [input] = group {
            let outcome = solve(input, solving, print);
            if let Err(FileError::Write { error, .. }) = outcome.status {
                return Err(error);
            }
            report(input, outcome);
            continue;
        }
        let solve_into_memory = |nth| {
            let (input, mut text) = (&group[nth], Vec::new());
            let outcome = solve(input, solving, |part| io::Write::write_all(&mut text, part));
            (input, text, outcome)
        };
        in_order(0..group.len(), solve_into_memory, |(input, text, outcome)| {
            print(&text).map(|()| report(input, outcome))
        })?;
    }
    Ok(())
}

/// Takes the next group from the front of `inputs`. A file that fits in no group is one by itself.
fn take_group<'a>(inputs: &mut &'a [InputFile]) -> Option<&'a [InputFile]> {
    let mut bytes = 0_u64;
    let fitting = inputs.iter().take(GROUP_FILES).take_while(|input| {
        // A compressed file may hold any amount.
        let size = input.size().filter(|_| Compression::of(&input.path) == Compression::Plain);
        bytes = bytes.saturating_add(size.unwrap_or(u64::MAX));
        bytes <= GROUP_BYTES
    });
    inputs.split_off(..fitting.count().max(1))
}

fn solve(
    input: &InputFile,
    solving: Solving,
    mut write: impl FnMut(&[u8]) -> io::Result<()> + Send,
) -> Outcome {
    Outcome::of(|outcome| {
        let write = |text: &[u8]| write(text).map_err(|error| FileError::write(&input.path, error));
        solving.solve(input, outcome, None, Compression::Plain, write).map(|_| Status::Right)
    })
}
