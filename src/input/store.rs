//! The cases that have been parsed from one chunk.
//!
//! A case in the canonical format stays in the chunk's text, and the store only records where it is. The cells of
//! any other case are copied into the store.

use crate::buffer::Buffer;
use crate::case::{BitGrids, Case, Shape, SmallShape};

/// The shape and position of one case. A chunk may hold a hundred thousand cases, so this struct is kept small.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The offset of the case's first cell.
    start: u32,
    shape: SmallShape,
    /// Whether `start` is an offset in [`Store::copies`] rather than in the chunk's text.
    pub is_copy: bool,
}

impl Entry {
    /// A case whose first cell is at the offset `start` in the chunk's text.
    #[inline]
    pub fn in_text(shape: Shape, start: usize) -> Self {
        Self { start: start as u32, shape: shape.into(), is_copy: false }
    }

    /// A case whose first cell is at the offset `start` in [`Store::copies`].
    #[inline]
    pub fn in_copies(shape: Shape, start: usize) -> Self {
        Self { start: start as u32, shape: shape.into(), is_copy: true }
    }

    #[inline]
    pub fn start(self) -> usize {
        self.start as usize
    }

    #[inline]
    pub fn shape(self) -> Shape {
        self.shape.into()
    }

    /// The case itself, given the chunk's `text` and the store's `copies`.
    #[inline]
    pub fn case<'a>(self, text: &'a [u8], copies: &'a [u8]) -> Case<'a> {
        let bytes = if self.is_copy { copies } else { text };
        Case::new(self.shape(), &bytes[self.start()..])
    }
}

#[derive(Default)]
pub(super) struct Store {
    /// An entry for each case, in order.
    pub entries: Vec<Entry>,
    /// The cells of the cases that cannot be read from the chunk's text: those in another format, those that began
    /// in an earlier chunk, and those from the random generator, which have no text.
    pub copies: Buffer<u8>,
    /// The cases in the canonical format, as bits for the solvers. The parser makes the bits while it checks the
    /// cells.
    pub grids: BitGrids,
}

impl Store {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.copies.truncate(0);
        self.grids.clear();
    }

    /// The bits of the cases in `entries`, or `None` if the bits and the entries do not match one to one.
    ///
    /// The bits and the entries can fail to match in two ways. A copied case has an entry but no bits. And when
    /// the parser rejects a case or carries it over to the next chunk, it removes the case's entry but leaves its
    /// bits.
    pub fn grids(&self) -> Option<&BitGrids> {
        let grids_match_entries = self.copies.is_empty() && self.grids.len() == self.entries.len();
        if grids_match_entries { Some(&self.grids) } else { None }
    }

    /// Removes `copies[start..]`, and replaces the contents of `destination` with those bytes.
    pub fn move_copies(&mut self, start: usize, destination: &mut Buffer<u8>) {
        destination.truncate(0);
        if start == 0 {
            // A large case may span many chunks, and its cells so far are carried over from each chunk to the
            // next. Swapping the buffers avoids copying them every time.
            std::mem::swap(&mut self.copies, destination);
        } else {
            destination.extend_from_slice(&self.copies[start..]);
            self.copies.truncate(start);
        }
    }
}
