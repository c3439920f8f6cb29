//! The text of a compressed file, read a member at a time so that it is known how much is verified.
//!
//! A gzip member or a zstd frame has its checksum at its end. Until that is read, a flipped bit can
//! pass for good text, or for a bad case.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::sync::Arc;

use flate2::bufread::GzDecoder;
use parking_lot::Mutex;

const READ_AT_ONCE: usize = 128 << 10;

/// Its clones share one position, so one can read on after another has been given away.
#[derive(Clone)]
pub struct Members(Arc<Mutex<Progress>>);

struct Progress {
    /// `None` at the end of the file.
    member: Option<Member>,
    /// Bytes of text that have been read, and those of them whose checksums have been.
    read: u64,
    verified: u64,
    /// What ended the reading early. Each further read gives it again.
    failure: Option<io::Error>,
}

enum Member {
    Gzip(Box<GzDecoder<BufReader<File>>>),
    Zstd(zstd::Decoder<'static, BufReader<File>>),
}

impl Members {
    pub(super) fn new(file: File, is_gzip: bool) -> Self {
        let member = Some(Member::new(BufReader::with_capacity(READ_AT_ONCE, file), is_gzip));
        Self(Arc::new(Progress { member, read: 0, verified: 0, failure: None }.into()))
    }

    /// Reads some of the text, and returns how many bytes of it each byte of the file has stood for.
    pub fn expansion(mut self) -> Option<u64> {
        const SAMPLE: u64 = 256 << 10;
        let text = io::copy(&mut self.by_ref().take(SAMPLE), &mut io::sink()).ok()?;
        let position = match self.0.lock().member.as_mut()? {
            Member::Gzip(member) => member.get_mut().stream_position(),
            Member::Zstd(frame) => frame.get_mut().stream_position(),
        };
        text.checked_div(position.ok()?)
    }

    /// Reads to the end of the file, which tests all its checksums.
    pub fn verify_all(&self) -> io::Result<()> {
        io::copy(&mut self.clone(), &mut io::sink()).map(drop)
    }

    /// Reads on until the first `bytes` of the text are verified, or all that has been read if that is less.
    pub fn verify(&self, bytes: u64) -> io::Result<()> {
        let (mut progress, mut text) = (self.0.lock(), vec![0; READ_AT_ONCE]);
        let bytes = bytes.min(progress.read);
        while progress.verified < bytes {
            progress.read_member(&mut text)?;
        }
        Ok(())
    }
}

impl Read for Members {
    fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let mut progress = self.0.lock();
        while progress.member.is_some() && !text.is_empty() {
            if let read @ 1.. = progress.read_member(text)? {
                return Ok(read);
            }
        }
        Ok(0)
    }
}

impl Progress {
    /// Returns 0 at the end of each member.
    fn read_member(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let failure = match self.failure.take() {
            Some(failure) => failure,
            None => match self.try_read(text) {
                Ok(read) => return Ok(read),
                Err(failure) => failure,
            },
        };
        let failure = self.failure.insert(failure);
        let copy = || io::Error::new(failure.kind(), failure.to_string());
        Err(failure.raw_os_error().map_or_else(copy, io::Error::from_raw_os_error))
    }

    fn try_read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        let (read, file) = match &mut self.member {
            Some(Member::Gzip(member)) => (member.read(text)?, member.get_mut()),
            Some(Member::Zstd(frame)) => (frame.read(text)?, frame.get_mut()),
            None => return Ok(0),
        };
        self.read += read as u64;
        if read == 0 {
            self.verified = self.read;
            let has_more = !file.fill_buf()?.is_empty();
            self.member = self.member.take().filter(|_| has_more).map(Member::next);
        }
        Ok(read)
    }
}

impl Member {
    fn new(file: BufReader<File>, is_gzip: bool) -> Self {
        if is_gzip {
            Self::Gzip(GzDecoder::new(file).into())
        } else {
            Self::Zstd(zstd::Decoder::with_buffer(file).expect("memory takes it").single_frame())
        }
    }

    fn next(self) -> Self {
        match self {
            Self::Gzip(member) => Self::new(member.into_inner(), true),
            Self::Zstd(frame) => Self::new(frame.finish(), false),
        }
    }
}
