//! The one pass over a case's text, 64 bytes at a time, which checks its cells and makes their bits.
//!
//! A case's `words` get a bit for each byte of its span. A lake has one more word, for the
//! positions of its swans.

use fearless_simd::{prelude::*, u8x64};
use prefetch_index::prefetch_index;

use super::line_ends::LineEnds;
use super::puzzle::{ICE, OPEN, Puzzle, SWAN, WALL, WATER};
use super::shape::Shape;

/// This pass is the first to touch the text, and a CPU's own prefetching stops at the end of each page.
/// So each block asks for the one that lies a page further on. Asking past the text's end is harmless.
const FETCHED_AHEAD: usize = 4096;

/// A word whose lowest `count` bits are set, or all 64 if `count` is more. `count` is not 0.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    u64::MAX >> 64_usize.saturating_sub(count)
}

/// What the scan has found out about the span of a case.
#[derive(Clone, Copy)]
pub(crate) struct Scanned {
    /// Whether it holds `rows × columns` cells, among them two swans if it is a lake.
    pub is_full: bool,
    /// Whether an LF is known to follow each row but the last. The scan checks that only in small cases.
    pub has_line_feeds: bool,
}

#[inline(always)]
pub(super) fn scan<S: Simd>(simd: S, shape: Shape, text: &[u8], words: &mut [u64]) -> Scanned {
    // Each puzzle gets a loop of its own.
    match shape.puzzle {
        Puzzle::Swan => count_cells(simd, Scan::new(Puzzle::Swan), shape, text, words),
        Puzzle::Walls => count_cells(simd, Scan::new(Puzzle::Walls), shape, text, words),
    }
}

/// In a lake of more blocks, so few hold a swan that it pays to test for one and branch.
const MANY_BLOCKS: usize = 24;

#[inline(always)]
fn count_cells<S: Simd>(
    simd: S,
    mut scan: Scan,
    shape: Shape,
    text: &[u8],
    words: &mut [u64],
) -> Scanned {
    let last = (shape.span() - 1) / 64;
    let (whole, rest) = text.split_at(64 * last);
    let mut cells = 0;
    let mut line_ends = LineEnds::new(shape);
    let blocks = words.iter_mut().zip(whole.as_chunks::<64>().0).enumerate();
    if last < MANY_BLOCKS {
        for (nth, (word, block)) in blocks {
            prefetch_index(block, FETCHED_AHEAD);
            let bytes = u8x64::from_slice(simd, block);
            cells += scan.read(bytes, nth, u64::MAX, word).count_ones();
            line_ends.check(bytes, u64::MAX);
        }
    } else {
        for (nth, (word, block)) in blocks {
            prefetch_index(block, FETCHED_AHEAD);
            let bytes = u8x64::from_slice(simd, block);
            let found = if scan.puzzle == Puzzle::Swan && bytes.simd_eq(SWAN).any_true() {
                scan.read(bytes, nth, u64::MAX, word)
            } else {
                read_without_swans(scan.puzzle, bytes, u64::MAX, word)
            };
            cells += found.count_ones();
        }
    }
    prefetch_index(rest, FETCHED_AHEAD);
    let block = match rest.first_chunk::<64>() {
        Some(block) => u8x64::from_slice(simd, block),
        None => u8x64::from_slice(simd, &pad(rest)),
    };
    let inside = low_bits(shape.span() - whole.len());
    cells += scan.read(block, last, inside, &mut words[last]).count_ones();
    line_ends.check(block, inside);
    let are_line_ends_checked = last < MANY_BLOCKS && LineEnds::applies_to(shape);
    Scanned {
        is_full: cells as usize == shape.cells() && scan.finish(words),
        has_line_feeds: are_line_ends_checked && line_ends.are_in_place(),
    }
}

#[cold]
fn pad(text: &[u8]) -> [u8; 64] {
    let mut padded = [0; 64];
    padded[..text.len()].copy_from_slice(text);
    padded
}

/// The bytes that a small case takes, with its header and all its line ends.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub header_len: usize,
    pub len: usize,
}

impl Extent {
    /// In a larger case, the header and the line ends take little time.
    pub const MOST_BYTES: usize = 1280;
}

/// Fills `room` with the cases that follow the first in `text`, for as long as they differ from it
/// only in their cells, and those are valid. Returns how many.
///
/// The first case is known to be clean, so it can serve as a pattern: comparing with it checks a
/// header and all the line ends, and nothing is parsed.
#[inline(always)]
pub(super) fn read_repeats<S: Simd>(
    simd: S,
    shape: Shape,
    extent: Extent,
    text: &[u8],
    room: &mut [u64],
) -> usize {
    let blocks = shape.span().div_ceil(64);
    // Each puzzle gets a loop of its own, and one more for cases of a single block.
    match (shape.puzzle, blocks) {
        (Puzzle::Swan, 1) => compare(simd, Puzzle::Swan, 1, shape, extent, text, room),
        (Puzzle::Swan, _) => compare(simd, Puzzle::Swan, blocks, shape, extent, text, room),
        (Puzzle::Walls, 1) => compare(simd, Puzzle::Walls, 1, shape, extent, text, room),
        (Puzzle::Walls, _) => compare(simd, Puzzle::Walls, blocks, shape, extent, text, room),
    }
}

#[inline(always)]
fn compare<S: Simd>(
    simd: S,
    puzzle: Puzzle,
    blocks: usize,
    shape: Shape,
    Extent { header_len, len }: Extent,
    text: &[u8],
    room: &mut [u64],
) -> usize {
    // From the start of a case, this is as far as any load reaches.
    let reach = header_len + 64 * blocks + 8;
    let mut cases = text.windows(reach).step_by(len);
    let Some(pattern) = cases.next().filter(|_| header_len <= 8) else { return 0 };
    let block =
        |case: &[u8], nth: usize| u8x64::from_slice(simd, &case[header_len + 64 * nth..][..64]);
    let word = |case: &[u8], at: usize| bytemuck::pod_read_unaligned::<u64>(&case[at..at + 8]);

    // For each block, the bytes that must be cells, and those that must be as in the pattern.
    let mut places = [[0; 2]; Extent::MOST_BYTES / 64];
    let places = &mut places[..blocks];
    for (nth, places) in places.iter_mut().enumerate() {
        let inside = low_bits(shape.span() - 64 * nth);
        let cells = Scan::new(puzzle).read(block(pattern, nth), nth, inside, &mut 0);
        *places = [cells, inside ^ cells];
    }
    let end = header_len + shape.span();
    let [header, last_line_end] = [header_len, len - end].map(|bytes| low_bits(8 * bytes));

    let mut count = 0;
    for (words, case) in
        room.chunks_exact_mut(blocks + usize::from(puzzle == Puzzle::Swan)).zip(cases)
    {
        let mut scan = Scan::new(puzzle);
        let mut wrong = (word(case, 0) ^ word(pattern, 0)) & header
            | (word(case, end) ^ word(pattern, end)) & last_line_end;
        for (nth, &[cells, line_ends]) in places.iter().enumerate() {
            prefetch_index(case, 64 * nth + FETCHED_AHEAD);
            let bytes = block(case, nth);
            wrong |= cells ^ scan.read(bytes, nth, cells, &mut words[nth]);
            wrong |= line_ends & !bytes.simd_eq(block(pattern, nth)).to_bitmask();
        }
        if wrong != 0 || !scan.finish(words) {
            break;
        }
        count += 1;
    }
    count
}

/// [`Scan::read`] for a block that holds no swan.
#[inline(always)]
fn read_without_swans<S: Simd>(
    puzzle: Puzzle,
    bytes: u8x64<S>,
    inside: u64,
    word: &mut u64,
) -> u64 {
    let [free, blocked] = if puzzle == Puzzle::Swan { [WATER, ICE] } else { [OPEN, WALL] };
    *word = bytes.simd_eq(free).to_bitmask() & inside;
    *word | bytes.simd_eq(blocked).to_bitmask() & inside
}

/// One case that is being read.
struct Scan {
    puzzle: Puzzle,
    /// The first blocks that hold swans: the swans' bits, and the index of the block.
    with_swans: [(u64, u32); 4],
    blocks_with_swans: usize,
}

impl Scan {
    #[inline(always)]
    fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, with_swans: [(0, 0); 4], blocks_with_swans: 0 }
    }

    /// Reads those `bytes` of the `nth` block that are `inside`. Sets `word` to the water or the
    /// open cells among them, and returns all the cells.
    #[inline(always)]
    fn read<S: Simd>(&mut self, bytes: u8x64<S>, nth: usize, inside: u64, word: &mut u64) -> u64 {
        if self.puzzle == Puzzle::Walls {
            return read_without_swans(Puzzle::Walls, bytes, inside, word);
        }
        // Two masks tell the three kinds of cell apart: a swan is in both.
        let is_swan = bytes.simd_eq(SWAN);
        let water = (bytes.simd_eq(WATER) | is_swan).to_bitmask() & inside;
        let ice = (bytes.simd_eq(ICE) | is_swan).to_bitmask() & inside;
        // Which blocks hold the swans is as good as random, so every block is noted, and then kept
        // or not. Past the second that is kept, the notes no longer matter.
        self.with_swans[self.blocks_with_swans % 4] = (water & ice, nth as u32);
        self.blocks_with_swans += usize::from(water & ice != 0);
        *word = water;
        water | ice
    }

    /// Puts a lake's swans in the last of its `words`. Returns `false` unless it has two.
    #[inline(always)]
    fn finish(self, words: &mut [u64]) -> bool {
        if self.puzzle == Puzzle::Walls {
            return true;
        }
        let blocks = self.blocks_with_swans;
        let (first, last) = (self.with_swans[0], self.with_swans[blocks.wrapping_sub(1) % 4]);
        let positions =
            [64 * first.1 + first.0.trailing_zeros(), 64 * last.1 + (last.0 | 1).ilog2()];
        words[words.len() - 1] = bytemuck::cast(positions);
        // One block with two swans is counted twice here, and two blocks with one swan once each.
        let count = (first.0.count_ones() + last.0.count_ones()) as usize;
        matches!((blocks, count), (1, 4) | (2, 2))
    }
}
