//! Opening the input that a path stands for, and making sure that it stays the same while it is read.

mod input_file;
mod stamp;
#[cfg(unix)]
mod stream;
mod survival;
#[cfg(test)]
mod tests;
mod watch;

use std::fs::File;
use std::io;
use std::path::Path;

use icebreak::Input;

pub use self::input_file::InputFile;
pub(super) use self::stamp::Stamp;
pub use self::survival::survive_changing_inputs;
pub use self::watch::Watch;
use crate::compression::{Compression, must_be_unpacked};
use crate::error::{FileError, is_stdin};
use crate::output::{Meter, Tally};

/// A file, a pipe, or standard input for `-`. What is made of it counts only if the watch agrees.
pub fn open_input(path: &Path) -> Result<(Input<'static>, Watch<'_>), FileError> {
    open(path, |_, _| Ok(()))
}

/// Like [`open_input`], with the meter of its share of a bar.
pub fn open_metered<'p, 't>(
    file: &'p InputFile,
    tally: &'t Tally,
) -> Result<(Input<'static>, Watch<'p>, Meter<'t>), FileError> {
    // The cost has been worked out only if there is a bar.
    let (path, cost_per_byte) = (&file.path, file.cost_per_byte.get().copied().unwrap_or(1));
    let mut meter = tally.meter(Compression::of(path), cost_per_byte);
    let (input, watch) = open(path, |file, size| meter.start(file, size))?;
    Ok((input, watch, meter))
}

/// `on_regular` is shown a regular file, with its size, before it is read.
fn open(
    path: &Path,
    on_regular: impl FnOnce(&File, u64) -> io::Result<()>,
) -> Result<(Input<'static>, Watch<'_>), FileError> {
    if must_be_unpacked(path) {
        return Err(FileError::Archive(path.into()));
    }
    let open = || {
        if is_stdin(path) {
            return Ok((Input::reader(stream::stdin()?), Watch::of_stdin(path)));
        }
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if metadata.is_file() {
            on_regular(&file, metadata.len())?;
        }
        let mut watch = Watch::new(path, Stamp::of(&metadata));
        let input = match Compression::of(path) {
            Compression::Plain if metadata.is_file() => Input::file(file, &metadata)?,
            Compression::Plain => Input::reader(stream::from_file(file)),
            compression => Input::reader(watch.members.insert(compression.members(file)).clone()),
        };
        Ok((input, watch))
    };
    open().map_err(|error| FileError::read(path, error))
}

#[cfg(not(unix))]
mod stream {
    use super::File;
    use super::io;

    pub fn stdin() -> io::Result<io::Stdin> {
        Ok(io::stdin())
    }

    pub fn from_file(file: File) -> File {
        file
    }
}
