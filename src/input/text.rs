//! A part of an input's text, which may be borrowed, memory-mapped or held in a buffer.

use std::ops::{Deref, Range};
use std::sync::Arc;

use memmap2::Mmap;

use crate::buffer::Buffer;

pub(super) enum Text<'a> {
    /// A part of the text that the library's caller holds in memory.
    Borrowed(&'a [u8]),
    /// A range of a memory map. Several chunks can share one map.
    Mapped(Arc<Mmap>, Range<usize>),
    /// Bytes that were read from a stream or a small file.
    Owned(Buffer<u8>),
}

impl Text<'_> {
    /// Removes the first `len` bytes and returns them. `spare` is an old text whose buffer may be reused.
    pub fn take_front(&mut self, len: usize, spare: Self) -> Self {
        match self {
            Self::Borrowed(text) => {
                let (front, rest) = text.split_at(len);
                *text = rest;
                Self::Borrowed(front)
            }
            Self::Mapped(map, range) => {
                let front = range.start..range.start + len;
                range.start = front.end;
                Self::Mapped(map.clone(), front)
            }
            Self::Owned(buffer) => {
                // The front is usually most of the text. So the front keeps the buffer, and only the rest is
                // copied.
                let mut rest = spare.into_empty_buffer();
                rest.extend_from_slice(&buffer[len..]);
                let mut front = std::mem::replace(buffer, rest);
                front.truncate(len);
                Self::Owned(front)
            }
        }
    }

    /// Returns an empty buffer, which reuses this text's memory if the text owns any.
    fn into_empty_buffer(self) -> Buffer<u8> {
        match self {
            Self::Owned(mut buffer) => {
                buffer.truncate(0);
                buffer
            }
            Self::Borrowed(_) | Self::Mapped(..) => Buffer::default(),
        }
    }
}

impl Default for Text<'_> {
    fn default() -> Self {
        Self::Borrowed(&[])
    }
}

impl Deref for Text<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(text) => text,
            Self::Mapped(map, range) => &map[range.clone()],
            Self::Owned(buffer) => buffer,
        }
    }
}
