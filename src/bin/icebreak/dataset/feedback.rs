//! A command must not read what it writes.

use std::path::Path;

use same_file::Handle;

use super::{InputFile, input_name, is_stdin};
use crate::exit::Fatal;

/// Refuses an output, by default standard output, that is also one of `inputs`.
///
/// A lone input may be the output if that `is_draft`, which replaces it only at the end.
pub fn refuse_output_among(
    inputs: &[InputFile],
    output: Option<&Path>,
    is_draft: bool,
) -> Result<(), Fatal> {
    let output = match output.filter(|path| !is_stdin(path)) {
        Some(path) if (is_draft && inputs.len() == 1) || !path.is_file() => return Ok(()),
        Some(path) => Handle::from_path(path),
        None => Handle::stdout(),
    };
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|found| found.is_file());
    let Some(output) = output.ok().filter(is_file) else { return Ok(()) };
    let is_output = |input: &&InputFile| match input.size {
        _ if is_stdin(&input.path) => Handle::stdin().is_ok_and(|input| input == output),
        Some(_) => Handle::from_path(&input.path).is_ok_and(|input| input == output),
        // Opening a pipe would wait for its writer.
        None => false,
    };
    inputs.iter().find(is_output).map_or(Ok(()), |input| {
        Err(Fatal::Other(format!(
            "{}: it is both an input and the output",
            input_name(&input.path)
        )))
    })
}
