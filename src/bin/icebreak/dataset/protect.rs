//! A command must not write to a file that it reads.

use std::path::Path;

use same_file::Handle;

use super::read::InputFile;
use crate::error::{Fatal, input_name, is_stdin};

/// Refuses a standard output that is one of `inputs`, as after `>> a.in`.
pub fn refuse_stdout_among<'a>(
    inputs: impl IntoIterator<Item = &'a InputFile>,
) -> Result<(), Fatal> {
    Handle::stdout().map_or(Ok(()), |stdout| refuse(inputs, &stdout))
}

/// Refuses an `output` that is one of `inputs`.
pub fn refuse_output_among<'a>(
    inputs: impl IntoIterator<Item = &'a InputFile>,
    output: &Path,
) -> Result<(), Fatal> {
    // Opening a pipe would wait for its other end.
    let handle = (!is_stdin(output) && output.is_file()).then(|| Handle::from_path(output));
    handle.and_then(Result::ok).map_or(Ok(()), |output| refuse(inputs, &output))
}

fn refuse<'a>(
    inputs: impl IntoIterator<Item = &'a InputFile>,
    output: &Handle,
) -> Result<(), Fatal> {
    // A terminal may well be both.
    let Some(written) = output.as_file().metadata().ok().filter(|found| found.is_file()) else {
        return Ok(());
    };
    let is_output = |input: &&InputFile| {
        if is_stdin(&input.path) {
            return Handle::stdin().is_ok_and(|input| input == *output);
        }
        // The sizes spare opening every input.
        input.size() == Some(written.len())
            && Handle::from_path(&input.path).is_ok_and(|input| input == *output)
    };
    let Some(input) = inputs.into_iter().find(is_output) else { return Ok(()) };
    Err(Fatal::Other(format!("{}: it is both an input and the output", input_name(&input.path))))
}
