//! The single pass over a case's text, which checks its cells and turns them into bits for the solvers.
//!
//! The pass covers the case's *span*, which is the text from its first cell to its last, including line ends. It
//! reads the span in [blocks](super::block) of 64 bytes, and each block gives one word of bits. A bit is set if
//! its byte is a *free* cell: water, a swan or an open cell.

use fearless_simd::{prelude::*, u8x64};
use prefetch_index::prefetch_index;

use super::block::{BlockReader, PREFETCH_DISTANCE, low_bits, read_without_swans};
use super::line_ends::LineEndCheck;
use super::puzzle::{Puzzle, SWAN};
use super::shape::Shape;

/// A case of up to this many blocks is *small*. The loop for a small case has no branches, and also checks the
/// line ends. The loop for a larger case first tests each block for a swan, because nearly all its blocks have
/// none, and such blocks can be read more quickly.
const MAX_SMALL_CASE_BLOCKS: usize = 24;

/// The mask that selects all 64 bytes of a block.
const WHOLE_BLOCK: u64 = u64::MAX;

/// What the scan has found out about the span of a case.
#[derive(Clone, Copy)]
pub(crate) struct Scanned {
    /// Whether the span holds `rows × columns` valid cells. In a lake, exactly two of them must be swans.
    pub has_all_cells: bool,
    /// Whether an LF is known to follow each row but the last. If this is `false`, the line ends may still be
    /// valid, because the scan checks them only in small cases.
    pub has_line_feeds: bool,
}

/// Scans one case. `text` starts at its first cell. `words` gets a word for each block, and for a lake one more
/// word with the positions of the swans.
#[inline(always)]
pub(super) fn scan<S: Simd>(simd: S, shape: Shape, text: &[u8], words: &mut [u64]) -> Scanned {
    // Passing the puzzle as a constant makes the compiler generate separate loops for each puzzle.
    match shape.puzzle {
        Puzzle::Swan => scan_blocks(simd, BlockReader::new(Puzzle::Swan), shape, text, words),
        Puzzle::Walls => scan_blocks(simd, BlockReader::new(Puzzle::Walls), shape, text, words),
    }
}

#[inline(always)]
fn scan_blocks<S: Simd>(
    simd: S,
    mut reader: BlockReader,
    shape: Shape,
    text: &[u8],
    words: &mut [u64],
) -> Scanned {
    let last_index = (shape.span() - 1) / 64;
    let is_small = last_index < MAX_SMALL_CASE_BLOCKS;
    let (before_last_block, rest) = text.split_at(64 * last_index);
    let mut cell_count = 0;
    let mut line_ends = LineEndCheck::new(shape);

    // Every block before the last lies wholly within the span.
    let (whole_blocks, _) = before_last_block.as_chunks::<64>();
    let words_and_blocks = words.iter_mut().zip(whole_blocks).enumerate();
    if is_small {
        for (index, (word, bytes)) in words_and_blocks {
            prefetch_index(bytes, PREFETCH_DISTANCE);
            let block = u8x64::from_slice(simd, bytes);
            let bits = reader.read(block, index, WHOLE_BLOCK);
            *word = bits.free;
            cell_count += bits.cells.count_ones();
            line_ends.check_block(block, WHOLE_BLOCK);
        }
    } else {
        for (index, (word, bytes)) in words_and_blocks {
            prefetch_index(bytes, PREFETCH_DISTANCE);
            let block = u8x64::from_slice(simd, bytes);
            let bits = if has_swan(reader.puzzle, block) {
                reader.read(block, index, WHOLE_BLOCK)
            } else {
                read_without_swans(reader.puzzle, block, WHOLE_BLOCK)
            };
            *word = bits.free;
            cell_count += bits.cells.count_ones();
        }
    }

    // The last block may reach past the end of the span, and even past the end of the text.
    prefetch_index(rest, PREFETCH_DISTANCE);
    let block = match rest.first_chunk::<64>() {
        Some(bytes) => u8x64::from_slice(simd, bytes),
        None => u8x64::from_slice(simd, &pad_to_a_block(rest)),
    };
    let within_span = low_bits(shape.span() - before_last_block.len());
    let bits = reader.read(block, last_index, within_span);
    words[last_index] = bits.free;
    cell_count += bits.cells.count_ones();
    line_ends.check_block(block, within_span);

    let are_line_ends_checked = is_small && LineEndCheck::applies_to(shape);
    Scanned {
        has_all_cells: cell_count as usize == shape.cells() && reader.check_and_store_swans(words),
        has_line_feeds: are_line_ends_checked && line_ends.has_passed(),
    }
}

#[inline(always)]
fn has_swan<S: Simd>(puzzle: Puzzle, block: u8x64<S>) -> bool {
    match puzzle {
        Puzzle::Swan => block.simd_eq(SWAN).any_true(),
        Puzzle::Walls => false,
    }
}

#[cold]
fn pad_to_a_block(text: &[u8]) -> [u8; 64] {
    let mut padded = [0; 64];
    padded[..text.len()].copy_from_slice(text);
    padded
}
