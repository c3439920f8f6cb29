//! The one way to write a file, a device or standard output; the progress bar; and signals.

mod draft;
mod progress;
mod signals;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

pub use self::draft::{Draft, Saved};
pub use self::progress::{Goal, Tally, print, say, with_bar};
pub use self::signals::tidy_up_on_signal;
use crate::dataset::FileError;
use crate::exit::Fatal;

/// Where the user has asked a command to write.
pub enum Output<'a> {
    Stdout,
    /// Something like `/dev/null` or a pipe, which is written to and never replaced.
    Device(&'a Path, File),
    File(Draft<'a>),
}

impl<'a> Output<'a> {
    /// No path, and `-`, stand for standard output.
    pub fn open(path: Option<&'a Path>) -> Result<Self, FileError> {
        match path.filter(|path| *path != "-") {
            None => Ok(Self::Stdout),
            Some(path) if is_device(path) => {
                let opened = File::options().write(true).open(path);
                Ok(Self::Device(path, opened.map_err(|error| FileError::write(path, error))?))
            }
            Some(path) => Ok(Self::File(Draft::new(path))),
        }
    }

    pub fn write_whole(path: &Path, bytes: &[u8], force: bool) -> Result<Saved, Fatal> {
        let mut output = Output::open(Some(path))?;
        output.write(bytes)?;
        Ok(output.finish(force)?)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Fatal> {
        match self {
            Self::Stdout => print(bytes).map_err(Fatal::Stdout),
            Self::Device(path, device) => {
                device.write_all(bytes).map_err(|error| FileError::write(path, error).into())
            }
            Self::File(draft) => Ok(draft.write(bytes)?),
        }
    }

    /// Puts a file in its place. Only with `force` does it take the place of a different one.
    pub fn finish(self, force: bool) -> Result<Saved, FileError> {
        match self {
            Self::Stdout | Self::Device(..) => Ok(Saved::Written),
            Self::File(draft) => draft.save(force),
        }
    }
}

fn is_device(path: &Path) -> bool {
    // `/dev/stdout` is a link, which may lead to a regular file.
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
        || (path.starts_with("/dev") && path.is_symlink())
}
