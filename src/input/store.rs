//! Where the cases of one chunk are kept: in its text if they are clean, and otherwise as copies.

use crate::buffer::Buffer;
use crate::case::{BitGrids, Case, Shape, SmallShape};

/// One case. A chunk may hold tens of thousands, so it is small.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    start: u32,
    shape: SmallShape,
    pub is_copy: bool,
}

impl Entry {
    /// The case starts at `start` in the chunk's text, or in its copies.
    #[inline]
    pub fn new(shape: Shape, start: usize, is_copy: bool) -> Self {
        Self { start: start as u32, shape: shape.into(), is_copy }
    }

    #[inline]
    pub fn start(self) -> usize {
        self.start as usize
    }

    #[inline]
    pub fn shape(self) -> Shape {
        self.shape.into()
    }

    #[inline]
    pub fn case<'a>(self, text: &'a [u8], copies: &'a [u8]) -> Case<'a> {
        Case::new(self.shape(), &(if self.is_copy { copies } else { text })[self.start()..])
    }
}

#[derive(Default)]
pub(super) struct Store {
    pub entries: Vec<Entry>,
    /// The cells of the cases that are irregular, generated, or carried over from the chunk before.
    pub copies: Buffer<u8>,
    /// What the check of each clean case has left for the solvers.
    pub grids: BitGrids,
}

impl Store {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.copies.truncate(0);
        self.grids.clear();
    }

    /// The bits of exactly the cases in `entries`. `None` if a case is a copy, which has no bits,
    /// or if the grammar has taken a clean case back or carried it over, which leaves its bits behind.
    pub fn grids(&self) -> Option<&BitGrids> {
        let all_clean = self.copies.is_empty() && self.grids.len() == self.entries.len();
        all_clean.then_some(&self.grids)
    }

    /// Cuts the copies off at `start`, and puts the part that was cut off in `cells`.
    pub fn move_copies(&mut self, start: usize, cells: &mut Buffer<u8>) {
        cells.truncate(0);
        if start == 0 {
            // So a case that spans many chunks is not copied again for each.
            std::mem::swap(&mut self.copies, cells);
        } else {
            cells.extend_from_slice(&self.copies[start..]);
            self.copies.truncate(start);
        }
    }
}
