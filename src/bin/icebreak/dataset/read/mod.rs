//! Opening the input that a path stands for, and making sure that it stays the same while it is read.

mod stamp;
#[cfg(unix)]
mod stream;
mod survival;
mod watch;

use std::fs::File;
use std::io;
use std::path::Path;

use icebreak::Input;

pub(super) use self::stamp::Stamp;
pub use self::survival::survive_changing_inputs;
pub use self::watch::Watch;
use crate::compression::{Compression, must_be_unpacked};
use crate::error::{FileError, is_stdin};
use crate::output::{Meter, Tally};

/// A file, a pipe, or standard input for `-`. What is made of it counts only if the watch agrees.
pub fn open_input(path: &Path) -> Result<(Input<'static>, Watch<'_>), FileError> {
    let watch = Watch::start(path)?;
    Ok((open(path, &watch, |_| Ok(()))?, watch))
}

/// Like [`open_input`], with the meter of its share of a bar.
pub fn open_metered<'p, 't>(
    path: &'p Path,
    tally: &'t Tally,
) -> Result<(Input<'static>, Watch<'p>, Meter<'t>), FileError> {
    let watch = Watch::start(path);
    let size = watch.as_ref().ok().and_then(Watch::stamp).map(|stamp| stamp.size);
    let (mut meter, watch) = (tally.meter(size, Compression::of(path)), watch?);
    let input =
        open(path, &watch, |compressed| compressed.try_clone().map(|file| meter.follow(file)))?;
    Ok((input, watch, meter))
}

/// `on_compressed` is shown a compressed file before it is read.
fn open(
    path: &Path,
    watch: &Watch,
    on_compressed: impl FnOnce(&File) -> io::Result<()>,
) -> Result<Input<'static>, FileError> {
    if must_be_unpacked(path) {
        return Err(FileError::Archive(path.into()));
    }
    let compression = Compression::of(path);
    let opened = if is_stdin(path) {
        stream::stdin().map(Input::reader)
    } else if compression != Compression::Plain {
        File::open(path)
            .and_then(|file| on_compressed(&file).map(|()| Input::reader(compression.reader(file))))
    } else if watch.stamp().is_none() {
        File::open(path).map(stream::from_file).map(Input::reader)
    } else {
        Input::open(path)
    };
    opened.map_err(|error| FileError::read(path, error))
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
