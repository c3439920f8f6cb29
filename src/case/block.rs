//! Turning a *block*, which is 64 bytes of a case's text, into masks that have one bit for each byte.
//!
//! For a lake, the same pass finds the two swans. Their positions are stored in one extra word after the lake's
//! bits.

use fearless_simd::{prelude::*, u8x64};

use super::puzzle::{ICE, OPEN, Puzzle, SWAN, WALL, WATER};

/// How many bytes ahead of the current block the text is prefetched.
///
/// The loops over blocks are the first code to read the text, so it is not in the cache yet. A CPU's own
/// prefetching stops at the end of each page of memory, so the loops prefetch one page ahead. Prefetching past the
/// end of the text is harmless.
pub(super) const PREFETCH_DISTANCE: usize = 4096;

/// The number of slots in [`BlockReader::swan_blocks`]. Every block is written to the next free slot, and keeps the
/// slot only if it holds a swan. So a valid lake needs two slots for its swans, and a third for the blocks after
/// them. That is rounded up to a power of two, so that `%` is cheap.
const SWAN_SLOTS: usize = 4;

/// A word whose lowest `count` bits are set, or all 64 bits if `count` is larger. `count` must not be 0.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    u64::MAX >> 64_usize.saturating_sub(count)
}

/// The number of words after a case's bits that hold the positions of its swans.
#[inline(always)]
pub(super) fn swan_word_count(puzzle: Puzzle) -> usize {
    match puzzle {
        Puzzle::Swan => 1,
        Puzzle::Walls => 0,
    }
}

/// Masks that classify the bytes of one block.
pub(super) struct BlockBits {
    /// The bytes that are water, swans or open cells. These are the bits that the solvers get.
    pub free: u64,
    /// The bytes that are valid cells of any kind.
    pub cells: u64,
}

/// Reads the blocks of one case, and remembers where its swans are.
pub(super) struct BlockReader {
    pub puzzle: Puzzle,
    /// The blocks that hold swans, in order. Only the first two matter, because a valid lake has two swans.
    swan_blocks: [SwanBlock; SWAN_SLOTS],
    /// The number of blocks so far that hold a swan.
    swan_block_count: usize,
}

#[derive(Clone, Copy)]
struct SwanBlock {
    /// The bytes of the block that are swans.
    swans: u64,
    /// The block's index in its case.
    index: u32,
}

impl BlockReader {
    #[inline(always)]
    pub fn new(puzzle: Puzzle) -> Self {
        let swan_blocks = [SwanBlock { swans: 0, index: 0 }; SWAN_SLOTS];
        Self { puzzle, swan_blocks, swan_block_count: 0 }
    }

    /// Reads the `block` that has this `index` in the case. Bytes whose bits are not set in `mask` are ignored.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, block: u8x64<S>, index: usize, mask: u64) -> BlockBits {
        match self.puzzle {
            Puzzle::Swan => self.read_lake(block, index, mask),
            Puzzle::Walls => read_without_swans(Puzzle::Walls, block, mask),
        }
    }

    #[inline(always)]
    fn read_lake<S: Simd>(&mut self, block: u8x64<S>, index: usize, mask: u64) -> BlockBits {
        // Making a bit mask is the costly step, so two masks are used to tell the three kinds of cell apart.
        let is_swan = block.simd_eq(SWAN);
        let water_or_swan = (block.simd_eq(WATER) | is_swan).to_bitmask() & mask;
        let ice_or_swan = (block.simd_eq(ICE) | is_swan).to_bitmask() & mask;
        let swans = water_or_swan & ice_or_swan;

        // The CPU cannot predict which blocks hold swans, so this avoids a branch. Every block is written to the
        // next free slot, but the slot counts as used only if the block holds a swan.
        let slot = self.swan_block_count % SWAN_SLOTS;
        self.swan_blocks[slot] = SwanBlock { swans, index: index as u32 };
        self.swan_block_count += usize::from(swans != 0);

        BlockBits { free: water_or_swan, cells: water_or_swan | ice_or_swan }
    }

    /// Ends the case, whose bits are in `words`. For a lake, this stores the swans' positions in the last word,
    /// and returns `false` unless there are exactly two swans.
    #[inline(always)]
    pub fn check_and_store_swans(self, words: &mut [u64]) -> bool {
        match self.puzzle {
            Puzzle::Swan => self.finish_lake(words),
            Puzzle::Walls => true,
        }
    }

    #[inline(always)]
    fn finish_lake(self, words: &mut [u64]) -> bool {
        // To avoid a branch, the positions are computed even if the lake has no swans. For such a lake, the
        // wrapping subtraction prevents an overflow, and `| 1` keeps `ilog2` from panicking on 0.
        let first = self.swan_blocks[0];
        let last = self.swan_blocks[self.swan_block_count.wrapping_sub(1) % SWAN_SLOTS];
        let first_position = 64 * first.index + first.swans.trailing_zeros();
        let last_position = 64 * last.index + (last.swans | 1).ilog2();
        words[words.len() - 1] = bytemuck::cast([first_position, last_position]);

        // A valid lake has either two blocks with one swan each, or one block with both swans. A single block is
        // both `first` and `last`, so its two swans are counted twice, and the sum is 4.
        let sum = (first.swans.count_ones() + last.swans.count_ones()) as usize;
        matches!((self.swan_block_count, sum), (1, 4) | (2, 2))
    }
}

/// A quicker [`BlockReader::read`] for a block that is known to hold no swan.
#[inline(always)]
pub(super) fn read_without_swans<S: Simd>(puzzle: Puzzle, block: u8x64<S>, mask: u64) -> BlockBits {
    let (free_cell, blocked_cell) = match puzzle {
        Puzzle::Swan => (WATER, ICE),
        Puzzle::Walls => (OPEN, WALL),
    };
    let free = block.simd_eq(free_cell).to_bitmask() & mask;
    let blocked = block.simd_eq(blocked_cell).to_bitmask() & mask;
    BlockBits { free, cells: free | blocked }
}
