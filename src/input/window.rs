//! The part of an input that is in memory now.
//!
//! A large file is mapped a few megabytes at a time, and each map lives as long as a case in it is
//! being solved. So the workers share the cost of unmapping, which is a tenth of the fastest runs,
//! and resident memory does not grow with the file.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::ops::Deref;
use std::sync::Arc;

use memmap2::{Mmap, MmapOptions};

/// So much more is mapped than is needed at once.
const MAP_AHEAD: usize = if cfg!(test) { 100 } else { 4 << 20 };
const FIRST_READ: usize = 16 << 10;
const LARGEST_READ: usize = 256 << 10;

/// Text that stays valid after its window has moved on.
#[derive(Clone)]
pub(super) enum Lasting<'a> {
    Borrowed(&'a [u8]),
    Mapped(Arc<Mmap>),
}

impl Deref for Lasting<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(text) => text,
            Self::Mapped(map) => map,
        }
    }
}

pub(super) struct Window<'a> {
    /// Where in the input it starts.
    pub offset: u64,
    /// Whether the input ends where it does.
    pub is_last: bool,
    source: Source<'a>,
}

enum Source<'a> {
    /// With a file and its size, the text is a map that can be moved.
    Seekable(Lasting<'a>, Option<(&'a File, u64)>),
    Stream {
        stream: Box<dyn Read + Send + 'a>,
        buffer: Vec<u8>,
        filled: usize,
    },
}

impl<'a> Window<'a> {
    pub fn of_bytes(text: &'a [u8]) -> Self {
        Self { offset: 0, is_last: true, source: Source::Seekable(Lasting::Borrowed(text), None) }
    }

    pub fn of_file(file: &'a File, size: u64) -> io::Result<Self> {
        let mut window = Self {
            offset: 0,
            is_last: false,
            source: Source::Seekable(Lasting::Borrowed(&[]), Some((file, size))),
        };
        window.move_to(0, 0).map(|()| window)
    }

    pub fn of_stream(stream: impl Read + Send + 'a) -> Self {
        Self {
            offset: 0,
            is_last: false,
            source: Source::Stream { stream: Box::new(stream), buffer: Vec::new(), filled: 0 },
        }
    }

    #[inline]
    pub fn text(&self) -> &[u8] {
        match &self.source {
            Source::Seekable(text, _) => text,
            Source::Stream { buffer, filled, .. } => &buffer[..*filled],
        }
    }

    /// `None` for a stream, whose text is overwritten.
    #[inline]
    pub fn lasting(&self) -> Option<&Lasting<'a>> {
        match &self.source {
            Source::Seekable(text, _) => Some(text),
            Source::Stream { .. } => None,
        }
    }

    /// Makes the window of a file start at `offset`, and hold `len` bytes if there are so many.
    /// That of a stream can only move within its text, and then gains whatever one read brings.
    pub fn move_to(&mut self, offset: u64, len: usize) -> io::Result<()> {
        match &mut self.source {
            Source::Seekable(_, None) => return Ok(()),
            Source::Seekable(text, Some((file, size))) => {
                let len = (*size - offset).min((len + MAP_AHEAD) as u64);
                *text = Lasting::Mapped(map(file, offset, len as usize)?.into());
                self.is_last = offset + len == *size;
            }
            Source::Stream { stream, buffer, filled } => {
                let done = (offset - self.offset) as usize;
                if done > 0 {
                    buffer.copy_within(done..*filled, 0);
                    *filled -= done;
                }
                let room = offset.clamp(FIRST_READ as u64, LARGEST_READ as u64) as usize;
                buffer.resize(buffer.len().max(*filled + room), 0);
                let read = read_some(stream, &mut buffer[*filled..])?;
                *filled += read;
                self.is_last = read == 0;
            }
        }
        self.offset = offset;
        Ok(())
    }

    /// Puts something shorter in the place of part of a stream's text.
    pub fn shorten(&mut self, range: std::ops::Range<usize>, replacement: Vec<u8>) {
        if let Source::Stream { buffer, filled, .. } = &mut self.source {
            let saved = range.len() - replacement.len();
            buffer.splice(range, replacement);
            *filled -= saved;
            self.offset += saved as u64;
        }
    }
}

#[allow(unsafe_code)]
fn map(file: &File, offset: u64, len: usize) -> io::Result<Mmap> {
    // SAFETY: the map is only read, and every index into it is checked. Another process that
    // writes to the file meanwhile can change the answers, and one that cuts it short raises
    // SIGBUS. No program that maps files can prevent either; the manual says so.
    unsafe { MmapOptions::new().offset(offset).len(len).map(file) }
}

fn read_some(stream: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match stream.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
