//! Reading many small cases of the same size without parsing their headers.
//!
//! A case that is known to be valid and in the canonical format serves as the *pattern*. A later case is a
//! *repeat* if it has the same header and line ends as the pattern, and valid cells everywhere else:
//!
//! ```text
//!   pattern    2 3 ⏎ 0 1 0 ⏎ 1 1 1 ⏎
//!   repeat     2 3 ⏎ 1 1 0 ⏎ 0 0 1 ⏎
//!              = = = c c c = c c c =        A byte marked = must equal the pattern's, and c must be a cell.
//! ```
//!
//! A case's *span* is its text from the first cell to the last. It is read in [blocks](super::block) of 64 bytes,
//! and each block gives one word of bits for the solvers. A bit is set for a *free* cell, which is water, a swan
//! or an open cell. For a lake, the positions of the swans are stored after those words.

use fearless_simd::{prelude::*, u8x64};
use prefetch_index::prefetch_index;

use super::block::{BlockReader, PREFETCH_DISTANCE, low_bits, swan_word_count};
use super::puzzle::Puzzle;
use super::shape::Shape;

/// A header, and the line end after a case's last row, are each compared as one word of this many bytes.
const WORD_BYTES: usize = size_of::<u64>();

/// The lengths of a case's text, in bytes.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// The length of the header and its line end.
    pub header_len: usize,
    /// The length of the whole case, with its header and all its line ends.
    pub case_len: usize,
}

impl Extent {
    /// The maximum length of a pattern. In a longer case, parsing the header and checking the line ends take too
    /// small a share of the time to be worth saving.
    pub const MAX_BYTES: usize = 1280;
}

/// What each byte of one block of a repeat must be. Each mask has one bit for each byte.
#[derive(Clone, Copy)]
struct BlockLayout {
    cells: u64,
    line_ends: u64,
}

/// Reads the repeats that follow the pattern at the start of `text`, and writes their bits to `output`. It stops
/// at the first case that is not a repeat, or when `output` is full. Returns the number of repeats.
#[inline(always)]
pub(super) fn read_repeats<S: Simd>(
    simd: S,
    shape: Shape,
    extent: Extent,
    text: &[u8],
    output: &mut [u64],
) -> usize {
    // Passing constants makes the compiler generate separate loops for each puzzle, and for cases of one block.
    match (shape.puzzle, shape.span().div_ceil(64)) {
        (Puzzle::Swan, 1) => compare(simd, Puzzle::Swan, 1, shape, extent, text, output),
        (Puzzle::Swan, blocks) => compare(simd, Puzzle::Swan, blocks, shape, extent, text, output),
        (Puzzle::Walls, 1) => compare(simd, Puzzle::Walls, 1, shape, extent, text, output),
        (Puzzle::Walls, blocks) => {
            compare(simd, Puzzle::Walls, blocks, shape, extent, text, output)
        }
    }
}

/// Does the work of [`read_repeats`] for cases whose rows take `block_count` blocks.
#[inline(always)]
fn compare<S: Simd>(
    simd: S,
    puzzle: Puzzle,
    block_count: usize,
    shape: Shape,
    Extent { header_len, case_len }: Extent,
    text: &[u8],
    output: &mut [u64],
) -> usize {
    // Each window starts at a case's header, and is long enough for every load below, so it may overlap the next
    // case.
    let window_len = header_len + 64 * block_count + WORD_BYTES;
    let mut cases = text.windows(window_len).step_by(case_len);
    let Some(pattern) = cases.next() else { return 0 };
    // A longer header cannot be compared as one word.
    if header_len > WORD_BYTES {
        return 0;
    }

    // The pattern shows which bytes of each block must be cells, and which must be line ends.
    let mut layouts = [BlockLayout { cells: 0, line_ends: 0 }; Extent::MAX_BYTES / 64];
    let layouts = &mut layouts[..block_count];
    for (index, layout) in layouts.iter_mut().enumerate() {
        let block = load_block(simd, pattern, header_len + 64 * index);
        let up_to_last_cell = low_bits(shape.span() - 64 * index);
        let cells = BlockReader::new(puzzle).read(block, index, up_to_last_cell).cells;
        *layout = BlockLayout { cells, line_ends: up_to_last_cell ^ cells };
    }
    let cells_end = header_len + shape.span();
    let header_mask = low_bits(8 * header_len);
    let last_line_end_mask = low_bits(8 * (case_len - cells_end));

    let words_per_case = block_count + swan_word_count(puzzle);
    let mut repeat_count = 0;
    for (words, case) in output.chunks_exact_mut(words_per_case).zip(cases) {
        // To avoid branches, every check sets bits in `mismatches`, which is tested once for each case.
        let mut mismatches = differing_bits(case, pattern, 0) & header_mask;
        mismatches |= differing_bits(case, pattern, cells_end) & last_line_end_mask;

        let mut reader = BlockReader::new(puzzle);
        for (index, &layout) in layouts.iter().enumerate() {
            prefetch_index(case, 64 * index + PREFETCH_DISTANCE);
            let offset = header_len + 64 * index;
            let block = load_block(simd, case, offset);
            let bits = reader.read(block, index, layout.cells);
            words[index] = bits.free;
            mismatches |= layout.cells ^ bits.cells;
            let same_as_pattern = block.simd_eq(load_block(simd, pattern, offset)).to_bitmask();
            mismatches |= layout.line_ends & !same_as_pattern;
        }
        if mismatches != 0 {
            break;
        }
        let are_swans_valid = reader.check_and_store_swans(words);
        if !are_swans_valid {
            break;
        }
        repeat_count += 1;
    }
    repeat_count
}

#[inline(always)]
fn load_block<S: Simd>(simd: S, text: &[u8], offset: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &text[offset..][..64])
}

/// The bits in which `case` and `pattern` differ, in the word that starts at the byte `offset`.
#[inline(always)]
fn differing_bits(case: &[u8], pattern: &[u8], offset: usize) -> u64 {
    load_word(case, offset) ^ load_word(pattern, offset)
}

#[inline(always)]
fn load_word(text: &[u8], offset: usize) -> u64 {
    bytemuck::pod_read_unaligned(&text[offset..offset + WORD_BYTES])
}
