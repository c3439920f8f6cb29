//! Opening the input that a path stands for.

use std::path::Path;
use std::{fs, io};

use icebreak::Input;

use super::find::InputFile;
use crate::compression::{Compression, must_be_unpacked};
use crate::error::{FileError, is_stdin};
use crate::output::{Meter, Tally};

/// A file, a pipe, or standard input for `-`.
pub fn open_input(path: &Path) -> Result<Input<'static>, FileError> {
    open(path, |_| Ok(()))
}

/// Like [`open_input`], with the meter of its share of a bar.
pub fn open_metered<'t>(
    file: &InputFile,
    tally: &'t Tally,
) -> Result<(Input<'static>, Meter<'t>), FileError> {
    let mut meter = tally.meter(file.size, Compression::of(&file.path));
    let input =
        open(&file.path, |compressed| compressed.try_clone().map(|file| meter.follow(file)))?;
    Ok((input, meter))
}

/// `on_compressed` is shown a compressed file before it is read.
fn open(
    path: &Path,
    on_compressed: impl FnOnce(&fs::File) -> io::Result<()>,
) -> Result<Input<'static>, FileError> {
    if must_be_unpacked(path) {
        return Err(FileError::Archive(path.into()));
    }
    let compression = Compression::of(path);
    let opened = if is_stdin(path) {
        stream::stdin().map(Input::reader)
    } else if compression != Compression::Plain {
        fs::File::open(path)
            .and_then(|file| on_compressed(&file).map(|()| Input::reader(compression.reader(file))))
    } else if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        fs::File::open(path).map(stream::from_file).map(Input::reader)
    } else {
        Input::open(path)
    };
    opened.map_err(|error| FileError::read(path, error))
}

#[cfg(unix)]
mod stream {
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, poll};

    use super::fs::File;
    use super::io::{self, ErrorKind, Read};

    /// A pipe or terminal whose `read` returns `Interrupted` when nothing has come for a while. The
    /// batch can then answer the cases that it has, or end if it has failed meanwhile.
    pub struct Stream(File);

    /// Standard input without the standard library's buffer, which `poll` cannot see.
    pub fn stdin() -> io::Result<Stream> {
        Ok(from_file(io::stdin().as_fd().try_clone_to_owned()?.into()))
    }

    pub fn from_file(file: File) -> Stream {
        // With the default of 64 kB, waking the writer costs more than solving what it wrote.
        #[cfg(target_os = "linux")]
        let _ = nix::fcntl::fcntl(&file, nix::fcntl::FcntlArg::F_SETPIPE_SZ(1 << 20));
        Stream(file)
    }

    impl Read for Stream {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            const PAUSE_MILLISECONDS: u8 = 50;
            match poll(&mut [PollFd::new(self.0.as_fd(), PollFlags::POLLIN)], PAUSE_MILLISECONDS)? {
                0 => Err(ErrorKind::Interrupted.into()),
                _ => self.0.read(buffer),
            }
        }
    }
}

#[cfg(not(unix))]
mod stream {
    use super::fs::File;
    use super::io;

    pub fn stdin() -> io::Result<io::Stdin> {
        Ok(io::stdin())
    }

    pub fn from_file(file: File) -> File {
        file
    }
}
