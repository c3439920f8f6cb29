//! Compressed files. A file's extension alone says whether it is one.

mod members;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::GzEncoder;
use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode;

pub use self::members::Members;

/// On grids, higher levels take several times as long for files a few percent smaller.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

/// In order of preference, for files that differ only in their compression.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Compression {
    Plain,
    Gzip,
    Zstd,
}

impl Compression {
    pub fn of(path: &Path) -> Self {
        Self::split(path.as_os_str().as_encoded_bytes()).0
    }

    /// The compression of a file, and its name or path without `.gz` or `.zst`.
    pub fn split(name: &[u8]) -> (Self, &[u8]) {
        let strip = |kind: Self| {
            let (plain, ending) = name.split_at(name.len().checked_sub(kind.ending().len())?);
            ending.eq_ignore_ascii_case(kind.ending().as_bytes()).then_some((kind, plain))
        };
        strip(Self::Gzip).or_else(|| strip(Self::Zstd)).unwrap_or((Self::Plain, name))
    }

    /// `plain_name` with this compression's extension added.
    pub fn name_for(self, mut plain_name: OsString) -> OsString {
        plain_name.push(self.ending());
        plain_name
    }

    /// Reads the text of all the file's members or frames.
    pub fn reader(self, file: File) -> Box<dyn Read + Send> {
        if self == Self::Plain { Box::new(file) } else { Box::new(self.members(file)) }
    }

    /// The same, for a `file` that is compressed.
    pub fn members(self, file: File) -> Members {
        Members::new(file, self == Self::Gzip)
    }

    /// `text` as one member or frame, or `None` if it stays as it is. Such parts can be made in
    /// parallel, and joined they are a whole file.
    pub fn compress(self, text: &[u8]) -> Option<Vec<u8>> {
        match self {
            Self::Plain => None,
            Self::Gzip => {
                let mut member = Vec::new();
                let mut encoder = GzEncoder::new(text, flate2::Compression::new(GZIP_LEVEL));
                encoder.read_to_end(&mut member).expect("memory takes it");
                Some(member)
            }
            Self::Zstd => {
                let frame = zstd::bulk::Compressor::new(ZSTD_LEVEL).and_then(|mut compressor| {
                    compressor.include_checksum(true)?;
                    compressor.compress(text)
                });
                Some(frame.expect("memory takes it"))
            }
        }
    }

    /// Replaces `text` with what [`compress`](Self::compress) gives. Empty text stays empty.
    pub fn compress_in_place(self, text: &mut Vec<u8>) {
        if !text.is_empty()
            && let Some(part) = self.compress(text)
        {
            *text = part;
        }
    }

    fn ending(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Gzip => ".gz",
            Self::Zstd => ".zst",
        }
    }
}

/// The text of a file, compressed or not.
pub fn open_text(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(Compression::of(path).reader(File::open(path)?))
}

/// Whether `error` says that such a file is damaged, and not that the system or a limit is in the way.
pub fn is_damage(compression: Compression, error: &io::Error) -> bool {
    compression != Compression::Plain && is_invalid_data(error)
}

/// Whether a decompressor has raised the `error` because of the bytes that it was given.
fn is_invalid_data(error: &io::Error) -> bool {
    error.raw_os_error().is_none() && !is_window_too_large(error)
}

/// Whether zstd refused a frame that would take more than its default of 128 MiB to decompress.
pub fn is_window_too_large(error: &io::Error) -> bool {
    // The crate keeps only an error's name. The library returns the code negated.
    let code = ZSTD_ErrorCode::ZSTD_error_frameParameter_windowTooLarge as usize;
    error.to_string() == zstd::zstd_safe::get_error_name(code.wrapping_neg())
}

/// Whether two readers give the same text. A compressed file that is damaged is like no other.
pub fn have_same_text(first: impl Read, second: impl Read) -> io::Result<bool> {
    const BUFFER_BYTES: usize = 64 << 10;
    let mut first = BufReader::with_capacity(BUFFER_BYTES, first);
    let mut second = BufReader::with_capacity(BUFFER_BYTES, second);
    loop {
        let (first_part, second_part) = match (first.fill_buf(), second.fill_buf()) {
            (Ok(first_part), Ok(second_part)) => (first_part, second_part),
            (Err(error), _) | (_, Err(error)) if is_invalid_data(&error) => return Ok(false),
            (Err(error), _) | (_, Err(error)) => return Err(error),
        };
        let length = first_part.len().min(second_part.len());
        if length == 0 {
            return Ok(first_part.is_empty() && second_part.is_empty());
        }
        if first_part[..length] != second_part[..length] {
            return Ok(false);
        }
        first.consume(length);
        second.consume(length);
    }
}

/// Whether the file is an archive, or is compressed in a way that icebreak does not read.
pub fn must_be_unpacked(path: &Path) -> bool {
    const UNREAD_COMPRESSIONS: [&str; 10] =
        ["bgz", "br", "bz2", "gzip", "lz", "lz4", "lzma", "lzo", "xz", "zstd"];
    is_archive(path) || has_extension_among(path, &UNREAD_COMPRESSIONS)
}

pub fn is_archive(path: &Path) -> bool {
    const ARCHIVES: [&str; 9] = ["7z", "rar", "tar", "tbz", "tbz2", "tgz", "txz", "tzst", "zip"];
    has_extension_among(path, &ARCHIVES)
}

/// A `.gz` or `.zst` after the extension is ignored.
pub fn has_extension_among(path: &Path, extensions: &[&str]) -> bool {
    let (_, uncompressed) = Compression::split(path.as_os_str().as_encoded_bytes());
    let Some(dot) = memchr::memrchr(b'.', uncompressed) else { return false };
    let extension = &uncompressed[dot + 1..];
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known.as_bytes()))
}
