//! The compression formats that icebreak supports, and how each is recognised, read and written.
//!
//! A compressed file is a sequence of parts that were compressed separately. gzip calls such a part a *member*,
//! and zstd calls it a *frame*. This module says "member" for both.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::bufread::GzEncoder;

use super::decompressor::Decompressor;

// On grids, higher levels take several times as long, and make the files only a few percent smaller.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

/// The order of the variants matters. If a file exists in several forms, such as `a.in` and `a.in.gz`, icebreak
/// prefers the form that is listed first here.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Compression {
    Plain,
    Gzip,
    Zstd,
}

impl Compression {
    pub fn of(path: &Path) -> Self {
        let (compression, _) = Self::split(path.as_os_str().as_encoded_bytes());
        compression
    }

    /// Returns the compression that a file's `name` or path indicates, and the name without `.gz` or `.zst`.
    pub fn split(name: &[u8]) -> (Self, &[u8]) {
        for compression in [Self::Gzip, Self::Zstd] {
            let suffix = compression.suffix().as_bytes();
            if let Some(start) = name.len().checked_sub(suffix.len())
                && name[start..].eq_ignore_ascii_case(suffix)
            {
                return (compression, &name[..start]);
            }
        }
        (Self::Plain, name)
    }

    /// Returns `plain_name` with this compression's extension added.
    pub fn name_for(self, mut plain_name: OsString) -> OsString {
        plain_name.push(self.suffix());
        plain_name
    }

    /// Returns a reader of the text in the `file`, which decompresses it if necessary.
    pub fn reader(self, file: File) -> Box<dyn Read + Send> {
        match self {
            Self::Plain => Box::new(file),
            Self::Gzip | Self::Zstd => Box::new(self.decompressor(file)),
        }
    }

    /// Returns a reader that decompresses the `file` and can verify its checksums. `self` must not be `Plain`.
    pub fn decompressor(self, file: File) -> Decompressor {
        let is_gzip = self == Self::Gzip;
        Decompressor::new(file, is_gzip)
    }

    /// Compresses `text` into one member, or returns `None` for `Plain`. The parts of a long text can be
    /// compressed in parallel, because their members form a valid file when they are concatenated.
    pub fn compress(self, text: &[u8]) -> Option<Vec<u8>> {
        let member = match self {
            Self::Plain => return None,
            Self::Gzip => compress_with_gzip(text),
            Self::Zstd => compress_with_zstd(text),
        };
        Some(member.expect("compressing in memory cannot fail"))
    }

    /// Replaces `text` with the result of [`compress`](Self::compress). Empty text stays empty.
    pub fn compress_in_place(self, text: &mut Vec<u8>) {
        if !text.is_empty()
            && let Some(member) = self.compress(text)
        {
            *text = member;
        }
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Gzip => ".gz",
            Self::Zstd => ".zst",
        }
    }
}

/// Opens a file for reading its text, which is decompressed if the file's name ends in `.gz` or `.zst`.
pub fn open_text(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    let file = File::open(path)?;
    Ok(Compression::of(path).reader(file))
}

fn compress_with_gzip(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut member = Vec::new();
    let mut encoder = GzEncoder::new(text, flate2::Compression::new(GZIP_LEVEL));
    encoder.read_to_end(&mut member)?;
    Ok(member)
}

fn compress_with_zstd(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(ZSTD_LEVEL)?;
    compressor.include_checksum(true)?;
    compressor.compress(text)
}
