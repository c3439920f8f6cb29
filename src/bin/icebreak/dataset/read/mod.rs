//! Opening the input that a path stands for, and making sure that it stays the same while it is read.

mod input_file;
mod meter;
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
use self::meter::Meter;
pub(super) use self::stamp::Stamp;
pub use self::survival::survive_changing_inputs;
pub use self::watch::Watch;
use crate::compression::{Compression, must_be_unpacked};
use crate::error::{FileError, is_stdin};
use crate::output::Tally;

/// A file, a pipe, or standard input for `-`. What is made of it counts only if the watch agrees.
pub fn open_input(path: &Path) -> Result<(Input<'static>, Watch<'_>), FileError> {
    open(path, None)
}

/// Like [`open_input`], with a meter that adds the input's progress to the `tally`.
pub fn open_metered<'a, 't>(
    file: &'a InputFile,
    tally: &'t Tally,
) -> Result<(Input<'static>, Watch<'a>, Meter<'t>), FileError> {
    // The cost has been worked out only if there is a progress line.
    let cost_per_byte = file.cost_per_byte.get().copied().unwrap_or(1);
    let mut meter = Meter::new(tally, cost_per_byte);
    let (input, watch) = open(&file.path, Some(&mut meter))?;
    Ok((input, watch, meter))
}

fn open<'a>(
    path: &'a Path,
    meter: Option<&mut Meter>,
) -> Result<(Input<'static>, Watch<'a>), FileError> {
    if must_be_unpacked(path) {
        return Err(FileError::Archive(path.into()));
    }
    let open = || -> io::Result<_> {
        if is_stdin(path) {
            return Ok((Input::reader(stream::stdin()?), Watch::new(path, watch::stamp_of(path))));
        }
        let file = File::open(path)?;
        let (metadata, compression) = (file.metadata()?, Compression::of(path));
        if let Some(meter) = meter.filter(|_| metadata.is_file()) {
            meter.size = Some(metadata.len());
            meter.compressed_file =
                (compression != Compression::Plain).then(|| file.try_clone()).transpose()?;
        }
        let mut watch = Watch::new(path, Stamp::of(&metadata));
        let input = match compression {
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
