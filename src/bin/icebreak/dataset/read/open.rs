//! Opening an input, which may be a plain file, a compressed file, a pipe or standard input.

use std::fs::File;
use std::io;
use std::path::Path;

use icebreak::Input;

use super::input_file::InputFile;
use super::meter::Meter;
use super::stamp::Stamp;
use super::stream;
use super::watch::Watch;
use crate::compression::{Compression, is_unsupported_format};
use crate::error::{FileError, is_stdin};
use crate::output::Tally;

/// Opens the input at `path`, or standard input for `-`.
///
/// The caller must use the [`Watch`] to check that the input did not change while it was being read.
pub fn open_input(path: &Path) -> Result<(Input<'static>, Watch<'_>), FileError> {
    open(path, None)
}

/// Like [`open_input`], but also returns a [`Meter`], which adds the input's progress to the `tally` that the
/// progress line shows.
pub fn open_metered<'a, 't>(
    file: &'a InputFile,
    tally: &'t Tally,
) -> Result<(Input<'static>, Watch<'a>, Meter<'t>), FileError> {
    // The estimated work for each byte is slow to compute, and only the progress line needs it. If that line is
    // shown, the estimate has been cached already. Otherwise any value will do.
    let cost_per_byte = file.cost_per_byte.get().copied().unwrap_or(1);
    let mut meter = Meter::new(tally, cost_per_byte);
    let (input, watch) = open(&file.path, Some(&mut meter))?;
    Ok((input, watch, meter))
}

fn open<'a>(
    path: &'a Path,
    meter: Option<&mut Meter>,
) -> Result<(Input<'static>, Watch<'a>), FileError> {
    if is_unsupported_format(path) {
        return Err(FileError::Archive(path.into()));
    }
    let opened = if is_stdin(path) { open_stdin(path) } else { open_file(path, meter) };
    opened.map_err(|error| FileError::read(path, error))
}

fn open_stdin(path: &Path) -> io::Result<(Input<'static>, Watch<'_>)> {
    let input = Input::reader(stream::stdin()?);
    let watch = Watch::new(path, Stamp::of_stdin());
    Ok((input, watch))
}

fn open_file<'a>(
    path: &'a Path,
    meter: Option<&mut Meter>,
) -> io::Result<(Input<'static>, Watch<'a>)> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    let compression = Compression::of(path);
    if let Some(meter) = meter
        && metadata.is_file()
    {
        meter.input_size = Some(metadata.len());
        if compression != Compression::Plain {
            meter.compressed_file = Some(file.try_clone()?);
        }
    }

    let mut watch = Watch::new(path, Stamp::of(&metadata));
    let input = match compression {
        Compression::Plain if metadata.is_file() => Input::file(file, &metadata)?,
        Compression::Plain => Input::reader(stream::from_file(file)),
        Compression::Gzip | Compression::Zstd => {
            let decompressor = compression.decompressor(file);
            watch.decompressor = Some(decompressor.clone());
            Input::reader(decompressor)
        }
    };
    Ok((input, watch))
}
