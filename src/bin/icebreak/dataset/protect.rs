//! Checks that keep a command from writing to a file that it also reads.

use std::path::Path;

use same_file::Handle;

use super::read::InputFile;
use crate::error::{Fatal, input_name, is_stdin};

/// Fails if standard output is one of the `inputs`, as in `icebreak solve < a.in >> a.in`.
pub fn refuse_stdout_redirected_to_input<'a>(
    inputs: impl IntoIterator<Item = &'a InputFile>,
) -> Result<(), Fatal> {
    let Ok(stdout) = Handle::stdout() else { return Ok(()) };
    refuse_open_file_among(inputs, &stdout)
}

/// Fails if the file at the path `output` is one of the `inputs`.
pub fn refuse_output_that_is_an_input<'a>(
    inputs: impl IntoIterator<Item = &'a InputFile>,
    output: &Path,
) -> Result<(), Fatal> {
    // `is_stdin` tests for the path `-`, which as an output means standard output and is not a file. Any other
    // path is opened only if it is a regular file, because opening a pipe would block until its other end is
    // opened.
    if is_stdin(output) || !output.is_file() {
        return Ok(());
    }
    let Ok(output) = Handle::from_path(output) else { return Ok(()) };
    refuse_open_file_among(inputs, &output)
}

fn refuse_open_file_among<'a>(
    inputs: impl IntoIterator<Item = &'a InputFile>,
    output: &Handle,
) -> Result<(), Fatal> {
    let Ok(metadata) = output.as_file().metadata() else { return Ok(()) };
    // Only a regular file needs protection. It is normal for a terminal to be both the input and the output.
    if !metadata.is_file() {
        return Ok(());
    }
    for input in inputs {
        if is_same_file(input, output, metadata.len()) {
            let name = input_name(&input.path);
            return Err(Fatal::Other(format!("{name}: it is both an input and the output")));
        }
    }
    Ok(())
}

fn is_same_file(input: &InputFile, output: &Handle, output_size: u64) -> bool {
    if is_stdin(&input.path) {
        return Handle::stdin().is_ok_and(|stdin| stdin == *output);
    }
    // The sizes are compared first, so that most inputs need not be opened.
    input.size() == Some(output_size)
        && Handle::from_path(&input.path).is_ok_and(|handle| handle == *output)
}
