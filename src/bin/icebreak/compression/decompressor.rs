//! Decompressing a file while keeping track of how much of its text has been verified by checksums.
//!
//! A compressed file is a sequence of *members*, which zstd calls frames. Each member ends with a checksum. Until
//! that checksum has been read, a flipped bit can look like valid text, or like an invalid case. So the file is
//! read one member at a time, and text counts as verified only when its member has ended.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::sync::Arc;

use flate2::bufread::GzDecoder;
use parking_lot::Mutex;

const BUFFER_BYTES: usize = 128 << 10;

/// A reader of the decompressed text. Clones share their position, so a caller can give one clone to the parser,
/// and use another afterwards to verify what the parser has read.
#[derive(Clone)]
pub struct Decompressor(Arc<Mutex<State>>);

struct State {
    /// The decoder of the current member, or `None` at the end of the file.
    decoder: Option<Decoder>,
    /// The number of bytes of text that have been read.
    bytes_read: u64,
    /// The number of bytes of text in the members that have ended with a correct checksum.
    bytes_verified: u64,
    /// The first error that occurred. Every later read returns it again.
    error: Option<io::Error>,
}

/// Decompresses a single member.
enum Decoder {
    Gzip(Box<GzDecoder<BufReader<File>>>),
    Zstd(zstd::Decoder<'static, BufReader<File>>),
}

impl Decompressor {
    pub(super) fn new(file: File, is_gzip: bool) -> Self {
        let file = BufReader::with_capacity(BUFFER_BYTES, file);
        let decoder = if is_gzip { Decoder::gzip(file) } else { Decoder::zstd(file) };
        let state = State { decoder: Some(decoder), bytes_read: 0, bytes_verified: 0, error: None };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Estimates the compression ratio from the start of the file, as bytes of text for each compressed byte.
    /// Returns `None` if the file is too short for a sample, or cannot be read.
    pub fn estimate_compression_ratio(mut self) -> Option<u64> {
        const SAMPLE_BYTES: u64 = 256 << 10;
        let text_bytes = io::copy(&mut self.by_ref().take(SAMPLE_BYTES), &mut io::sink()).ok()?;
        let mut state = self.0.lock();
        let compressed_bytes = state.decoder.as_mut()?.file().stream_position().ok()?;
        text_bytes.checked_div(compressed_bytes)
    }

    /// Reads to the end of the file, which verifies all its checksums.
    pub fn verify_all(&self) -> io::Result<()> {
        io::copy(&mut self.clone(), &mut io::sink())?;
        Ok(())
    }

    /// Verifies the first `bytes` of the text, or all the text that has been read so far if that is less. To reach
    /// the checksum, it reads and discards the rest of the member in which those bytes end.
    pub fn verify(&self, bytes: u64) -> io::Result<()> {
        let mut state = self.0.lock();
        let bytes = bytes.min(state.bytes_read);
        let mut discarded = vec![0; BUFFER_BYTES];
        while state.bytes_verified < bytes {
            state.read_from_member(&mut discarded)?;
        }
        Ok(())
    }
}

impl Read for Decompressor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        let mut state = self.0.lock();
        while state.decoder.is_some() {
            let length = state.read_from_member(buffer)?;
            if length > 0 {
                return Ok(length);
            }
        }
        Ok(0)
    }
}

impl State {
    /// Reads text from the current member. At the end of the member, this returns 0 and moves to the next one.
    fn read_from_member(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(error) = &self.error {
            return Err(clone_error(error));
        }
        let result = self.decode(buffer);
        if let Err(error) = &result {
            self.error = Some(clone_error(error));
        }
        result
    }

    fn decode(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(decoder) = &mut self.decoder else { return Ok(0) };
        let length = decoder.read(buffer)?;
        self.bytes_read += length as u64;
        if length == 0 {
            // The member has ended, so the decoder has checked its checksum.
            self.bytes_verified = self.bytes_read;
            let is_end_of_file = decoder.file().fill_buf()?.is_empty();
            if is_end_of_file {
                self.decoder = None;
            } else {
                self.decoder = self.decoder.take().map(Decoder::for_next_member);
            }
        }
        Ok(length)
    }
}

impl Decoder {
    fn gzip(file: BufReader<File>) -> Self {
        Self::Gzip(Box::new(GzDecoder::new(file)))
    }

    fn zstd(file: BufReader<File>) -> Self {
        let decoder =
            zstd::Decoder::with_buffer(file).expect("creating a decoder needs only memory");
        Self::Zstd(decoder.single_frame())
    }

    fn for_next_member(self) -> Self {
        match self {
            Self::Gzip(decoder) => Self::gzip(decoder.into_inner()),
            Self::Zstd(decoder) => Self::zstd(decoder.finish()),
        }
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Gzip(decoder) => decoder.read(buffer),
            Self::Zstd(decoder) => decoder.read(buffer),
        }
    }

    fn file(&mut self) -> &mut BufReader<File> {
        match self {
            Self::Gzip(decoder) => decoder.get_mut(),
            Self::Zstd(decoder) => decoder.get_mut(),
        }
    }
}

/// `io::Error` does not implement `Clone`. This copy keeps the system's error code, or else the kind and message.
fn clone_error(error: &io::Error) -> io::Error {
    match error.raw_os_error() {
        Some(code) => io::Error::from_raw_os_error(code),
        None => io::Error::new(error.kind(), error.to_string()),
    }
}
