//! Cases as the solvers see them, with one bit for each byte of their text.
//!
//! ```text
//!   text   L X . ⏎ X X L
//!   bits   1 0 1 0 0 0 1
//! ```
//!
//! A bit is set for water, a swan or an open cell. The line ends between rows get bits too, so a row starts every
//! [`stride`](Shape::stride) bits, just as it starts every `stride` bytes in the text.
//!
//! The pass that makes the bits also [checks](scan) the cells. So the parser gets the bits for free when it checks
//! a case in the canonical format. For a chunk with cases in any other format, the solvers run that pass
//! themselves.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::block::swan_word_count;
use super::repeats::{Extent, read_repeats};
use super::scan::{self, Scanned};
use super::shape::{Cell, Shape, SmallShape};
use crate::buffer::Buffer;

/// The number of bytes that can safely be read after a case's last bit, so that no load has to test for the end.
pub(crate) const PADDING: usize = 16;

/// The maximum number of cases in a [`Series`]. The solvers work on a few full series at a time, and that many
/// cases should fit in a core's cache.
pub(crate) const MAX_SERIES_CASES: usize = 1024;

/// The bits of one case.
#[derive(Clone, Copy)]
pub(crate) struct BitGrid<'a> {
    pub shape: Shape,
    /// The bits, starting at the first cell. At least [`PADDING`] more bytes follow the last cell's bit.
    pub bits: &'a [u8],
    /// For a lake, the indices of the swans' bits. They are in ascending order, unless a solver has transposed the
    /// grid.
    pub swans: [u32; 2],
}

impl BitGrid<'_> {
    /// A quicker [`Self::word`] that needs only one load. Only the lowest 57 bits of its result are reliable.
    #[inline(always)]
    pub fn short_word(self, position: usize) -> u64 {
        load_word(self.bits, position / 8) >> (position % 8)
    }

    /// The 64 bits that start at the bit `position`.
    #[inline(always)]
    pub fn word(self, position: usize) -> u64 {
        // The 64 bits may be spread over nine bytes, so this combines two loads that are one byte apart. After the
        // shifts, the two loads agree wherever they overlap.
        let bytes = &self.bits[position / 8..position / 8 + 9];
        let low = load_word(bytes, 0) >> (position % 8);
        let high = load_word(bytes, 1) << (8 - position % 8);
        low | high
    }

    /// The row and column of each swan.
    #[inline(always)]
    pub fn swan_cells(self) -> [Cell; 2] {
        let stride = self.shape.stride as u32;
        self.swans.map(|position| ((position / stride) as usize, (position % stride) as usize))
    }
}

/// The eight bytes that start at `offset`.
#[inline(always)]
fn load_word(bytes: &[u8], offset: usize) -> u64 {
    u64::from_le_bytes(bytes[offset..offset + 8].try_into().expect("eight bytes"))
}

/// Consecutive cases in a [`BitGrids`] that have the same shape. Whatever depends only on the shape, such as the
/// choice of a solver, is worked out once for the whole series.
///
/// A chunk of mixed sizes may hold a hundred thousand series, so this struct is kept small.
#[derive(Clone, Copy)]
pub(crate) struct Series {
    shape: SmallShape,
    first_case: u32,
    case_count: u32,
    /// The index in [`BitGrids::words`] at which the first case starts.
    first_word: u32,
    words_per_case: u32,
}

impl Series {
    #[inline(always)]
    pub fn shape(self) -> Shape {
        self.shape.into()
    }

    /// The index of the first case of this series, among all the cases of its [`BitGrids`].
    #[inline(always)]
    pub fn first_case(self) -> usize {
        self.first_case as usize
    }

    /// The number of cases.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.case_count as usize
    }
}

/// The bits of the cases of one [`Series`].
#[derive(Clone, Copy)]
pub(crate) struct SeriesBits<'a> {
    pub shape: Shape,
    /// The number of cases.
    pub len: usize,
    words: &'a [u64],
    words_per_case: usize,
}

impl<'a> SeriesBits<'a> {
    /// The case that has this `index` in the series.
    #[inline(always)]
    pub fn get(self, index: usize) -> BitGrid<'a> {
        let words = &self.words[index * self.words_per_case..];
        // A lake's last word holds the positions of its swans. A grid of walls has no such word, so its `swans`
        // are meaningless, and are never used.
        let swans = bytemuck::cast(words[self.words_per_case - 1]);
        BitGrid { shape: self.shape, bits: bytemuck::cast_slice(words), swans }
    }
}

/// The number of words for one case: its bits, rounded up to whole words, and for a lake one more word for the
/// positions of its swans.
#[inline(always)]
fn words_per_case(shape: Shape) -> usize {
    shape.span().div_ceil(64) + swan_word_count(shape.puzzle)
}

/// The bits of many cases, in one flat array.
#[derive(Default)]
pub(crate) struct BitGrids {
    words: Buffer<u64>,
    /// The number of words that hold cases. The words after them are spare.
    words_used: usize,
    series_list: Vec<Series>,
    case_count: usize,
}

impl BitGrids {
    pub fn clear(&mut self) {
        self.series_list.clear();
        self.words_used = 0;
        self.case_count = 0;
    }

    /// The number of cases.
    pub fn len(&self) -> usize {
        self.case_count
    }

    pub fn bytes_used(&self) -> usize {
        self.words_used * size_of::<u64>()
    }

    pub fn series_list(&self) -> &[Series] {
        &self.series_list
    }

    /// The bits of the cases in `series`.
    #[inline(always)]
    pub fn bits_of(&self, series: Series) -> SeriesBits<'_> {
        SeriesBits {
            shape: series.shape(),
            len: series.len(),
            words: &self.words[series.first_word as usize..],
            words_per_case: series.words_per_case as usize,
        }
    }

    /// Checks one case, and writes its bits to the spare words. `text` starts at the case's first cell. The case
    /// is added only if the caller then calls [`Self::keep`].
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, shape: Shape, text: &[u8]) -> Scanned {
        let words = self.spare_words(words_per_case(shape));
        scan::scan(simd, shape, text, words)
    }

    /// Adds the case that was last passed to [`Self::read`], which has this `shape`.
    #[inline(always)]
    pub fn keep(&mut self, shape: Shape) {
        let words_per_case = words_per_case(shape);
        let shape = SmallShape::from(shape);
        match self.series_list.last_mut() {
            Some(series) if series.shape == shape && series.len() < MAX_SERIES_CASES => {
                series.case_count += 1
            }
            _ => self.series_list.push(Series {
                shape,
                first_case: self.case_count as u32,
                case_count: 1,
                first_word: self.words_used as u32,
                words_per_case: words_per_case as u32,
            }),
        }
        self.words_used += words_per_case;
        self.case_count += 1;
    }

    /// Adds the [repeats](super::repeats) of the last case that was kept, which are the cases after it that differ
    /// from it only in their cells. It stops early if the series becomes full. Returns the number of cases added.
    ///
    /// `text` starts with the header of the last case that was kept, and `extent` gives that case's length in
    /// bytes.
    #[simd]
    pub fn push_repeats<S: Simd>(&mut self, simd: S, text: &[u8], extent: Extent) -> usize {
        let Some(&series) = self.series_list.last() else { return 0 };
        let words_per_case = series.words_per_case as usize;
        let max_count = (MAX_SERIES_CASES - series.len()).min(text.len() / extent.case_len);
        let output = self.spare_words(max_count * words_per_case);
        let count = read_repeats(simd, series.shape(), extent, text, output);
        if let Some(last_series) = self.series_list.last_mut() {
            last_series.case_count += count as u32;
        }
        self.words_used += count * words_per_case;
        self.case_count += count;
        count
    }

    /// Returns the first `count` spare words. The array grows if it cannot hold those words and the padding.
    #[inline(always)]
    fn spare_words(&mut self, count: usize) -> &mut [u64] {
        /// The array's length is a multiple of this many words, so that most small cases need not change it.
        const GROWTH_STEP: usize = 64;

        let end = self.words_used + count;
        let min_len = end + PADDING / size_of::<u64>();
        if self.words.len() < min_len {
            self.words.append(min_len.next_multiple_of(GROWTH_STEP) - self.words.len());
        }
        &mut self.words[self.words_used..end]
    }
}
