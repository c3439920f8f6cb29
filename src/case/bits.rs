//! Cases as the solvers see them: one bit for each byte of their text.
//!
//! ```text
//!   text   L X . ⏎ X X L ⏎        A bit is set for water, a swan or an open cell. The bits keep
//!   bits   1 0 1 0 0 0 1          their places, so a row starts every `stride` bits.
//! ```
//!
//! The comparisons that make the bits also [check](scan) the cells. So the parser's check of a clean
//! case leaves the bits behind, and if a whole chunk is clean, its text is not read again.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::puzzle::Puzzle;
use super::scan::{self, Extent, Scanned};
use super::shape::{Cell, Shape, SmallShape};
use crate::buffer::Buffer;

/// The bytes that can be read after a case's last bit, so that no load needs a special ending.
pub(crate) const PADDING: usize = 16;

/// The solvers work through a few runs at a time, and those should stay in a core's cache.
pub(crate) const LONGEST_RUN: usize = 1024;

/// One case.
#[derive(Clone, Copy)]
pub(crate) struct BitGrid<'a> {
    pub shape: Shape,
    /// Starts at the first cell, and goes on for at least [`PADDING`] bytes after the last.
    pub bits: &'a [u8],
    /// The positions of a lake's swans among the bits. Unless it was turned, the lower is first.
    pub swans: [u32; 2],
}

impl BitGrid<'_> {
    /// The bits from `position` on. Only the lowest 57 are sure to be there.
    #[inline(always)]
    pub fn short_word(self, position: usize) -> u64 {
        let bytes = self.bits[position / 8..position / 8 + 8].try_into().expect("eight bytes");
        u64::from_le_bytes(bytes) >> (position % 8)
    }

    /// The 64 bits from `position` on.
    #[inline(always)]
    pub fn word(self, position: usize) -> u64 {
        // Two loads, one byte apart, which agree where they overlap.
        let bytes = &self.bits[position / 8..position / 8 + 9];
        let load =
            |from: usize| u64::from_le_bytes(bytes[from..from + 8].try_into().expect("eight"));
        load(0) >> (position % 8) | load(1) << (8 - position % 8)
    }

    #[inline(always)]
    pub fn swan_cells(self) -> [Cell; 2] {
        let stride = self.shape.stride as u32;
        self.swans.map(|position| ((position / stride) as usize, (position % stride) as usize))
    }
}

/// Cases of one shape that follow one another. Whatever depends only on the shape, such as the
/// choice of a solver, is worked out once for the run.
///
/// Where sizes are mixed, a chunk may hold a hundred thousand runs, so one is small.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    shape: SmallShape,
    first: u32,
    len: u32,
    first_word: u32,
    words_each: u32,
}

impl Run {
    #[inline(always)]
    pub fn shape(self) -> Shape {
        self.shape.into()
    }

    /// The index of its first case.
    #[inline(always)]
    pub fn first(self) -> usize {
        self.first as usize
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.len as usize
    }
}

/// The cases of one [`Run`].
#[derive(Clone, Copy)]
pub(crate) struct RunBits<'a> {
    pub shape: Shape,
    pub len: usize,
    words: &'a [u64],
    words_each: usize,
}

impl<'a> RunBits<'a> {
    #[inline(always)]
    pub fn get(self, nth: usize) -> BitGrid<'a> {
        let words = &self.words[nth * self.words_each..];
        let swans = bytemuck::cast(words[self.words_each - 1]);
        BitGrid { shape: self.shape, bits: bytemuck::cast_slice(words), swans }
    }
}

/// A case takes whole words, and a lake one more for its swans.
#[inline(always)]
fn words_of(shape: Shape) -> usize {
    shape.span().div_ceil(64) + usize::from(shape.puzzle == Puzzle::Swan)
}

/// Many cases in one flat array.
#[derive(Default)]
pub(crate) struct BitGrids {
    words: Buffer<u64>,
    words_used: usize,
    runs: Vec<Run>,
    len: usize,
}

impl BitGrids {
    pub fn clear(&mut self) {
        self.runs.clear();
        (self.words_used, self.len) = (0, 0);
    }

    /// The number of cases.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes_used(&self) -> usize {
        self.words_used * size_of::<u64>()
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    #[inline(always)]
    pub fn of(&self, run: Run) -> RunBits<'_> {
        let words = &self.words[run.first_word as usize..];
        RunBits { shape: run.shape(), len: run.len(), words, words_each: run.words_each as usize }
    }

    /// Makes the bits of the next case, which is not added unless it is [kept](Self::keep).
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, shape: Shape, text: &[u8]) -> Scanned {
        scan::scan(simd, shape, text, self.room(words_of(shape)))
    }

    /// Adds the case that was last read, which has this `shape`.
    #[inline(always)]
    pub fn keep(&mut self, shape: Shape) {
        let (words_each, shape) = (words_of(shape), SmallShape::from(shape));
        match self.runs.last_mut() {
            Some(run) if run.shape == shape && run.len() < LONGEST_RUN => run.len += 1,
            _ => {
                let [first, first_word, words_each] =
                    [self.len, self.words_used, words_each].map(|n| n as u32);
                self.runs.push(Run { shape, first, len: 1, first_word, words_each });
            }
        }
        self.words_used += words_each;
        self.len += 1;
    }

    /// Adds the cases that follow the last one and differ from it only in their cells, for as long
    /// as its run has room. Returns how many. `text` starts with the header of that last case.
    #[simd]
    pub fn push_repeats<S: Simd>(&mut self, simd: S, text: &[u8], extent: Extent) -> usize {
        let Some(&run) = self.runs.last() else { return 0 };
        let most = (LONGEST_RUN - run.len()).min(text.len() / extent.len);
        let room = self.room(most * run.words_each as usize);
        let count = scan::read_repeats(simd, run.shape(), extent, text, room);
        self.runs.last_mut().into_iter().for_each(|run| run.len += count as u32);
        self.words_used += count * run.words_each as usize;
        self.len += count;
        count
    }

    /// The next `count` words, which are not yet in use.
    #[inline(always)]
    fn room(&mut self, count: usize) -> &mut [u64] {
        let end = self.words_used + count;
        if self.words.len() < end + PADDING / 8 {
            self.words.append((end + PADDING / 8).next_multiple_of(64) - self.words.len());
        }
        &mut self.words[self.words_used..end]
    }
}
