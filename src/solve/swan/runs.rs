//! Decides whether the swans are joined on day 0, in one pass over the lake's *runs*.
//!
//! The lake's rows are first merged into fewer [slabs](super::slabs). Think of a slab as one row, and of a run as
//! an unbroken stretch of water in that row.
//!
//! Two runs *touch* if one has a cell directly above a cell of the other. Two cells of water are joined exactly if
//! a chain of touching runs leads from one to the other. So the pass puts joined runs into the same group:
//!
//! ```text
//!   a a X b X X c      A run that touches no run above it starts a group: a, b, c, and later d.
//!   a X X b b X c      Any other run takes the group of the first run that it touches.
//!   a a a a X d X      If it touches a further run, the two groups are merged: a and b.
//! ```
//!
//! Each pair of touching runs is seen once, from its lower run, and ends up in one group. Nothing else merges
//! groups. So at the end, two runs share a group if and only if they are joined. The pass has to remember the
//! groups of only the last slab's runs.
//!
//! # Working on bits
//!
//! The slabs lie one after another in two strings of bits. `ends` has a 1 at each *end*, which is the last column
//! of a run. `touches` has a 1 at each *touch*, which is a column in which a run touches a run above it. The same
//! column of the slab above is `stride` bits earlier. Runs are numbered in order, so a run's number is the count
//! of ends before it.
//!
//! A run's *stop* is its first touch, or its end if it has no touch. One addition finds all the stops in a word of
//! 64 bits. It adds 1 just after each end, and the carry travels as far as the next touch or end:
//!
//! ```text
//!   ends          1 0 0 0 0 0 1 0 0 1 0      The lowest bit is on the left.
//!   touches       0 0 0 1 0 1 0 0 0 0 0
//!
//!   neither       0 1 1 0 1 0 0 1 1 0 1
//!   + after end   0 1 0 0 0 0 0 1 0 0 1
//!   = sum         0 0 0 1 1 0 0 0 0 1 0      There is also a carry into the next word.
//!                       │ │         └ This stop is an end and not a touch, so its run touches nothing.
//!                       │ └ This bit is neither an end nor a touch, so it is ignored.
//!                       └ This stop is the first touch of its run.
//! ```

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::groups::RunGroups;
use super::slabs::Slabs;
use crate::case::{BitGrid, Shape};
use crate::solve::tiles::Arena;

/// The pass keeps an array with the group of each run, and a *window* is the part of that array for the runs of one
/// word. A run's index in its window is the number of ends before it in that word, from 0 to 64. So a window of
/// this length needs no bounds check.
const WINDOW_LEN: usize = 65;

/// The pass works on a *block* of words at a time. After each block it merges groups, and checks whether the swans
/// have met. A block has this many words, plus the words of [`BLOCK_EXTRA_SLABS`] slabs.
const BLOCK_BASE_WORDS: usize = 32;

/// After each block, [`Pass::forget_old_runs`] copies the groups of one slab's runs. If a block has several slabs,
/// that copying is a small part of the work.
const BLOCK_EXTRA_SLABS: usize = 4;

/// The most bytes that [`are_joined`] takes from its arena. It usually uses far fewer of them.
#[inline(always)]
pub(super) fn bytes_needed(shape: Shape) -> usize {
    let stride = Slabs::stride(shape);
    let group_bytes = max_runs(shape) * size_of::<i32>();
    let run_bytes = max_remembered_runs(stride) * size_of::<u32>();
    let merge_bytes = block_bits(stride) * size_of::<[u32; 2]>();
    group_bytes + run_bytes + merge_bytes + Slabs::bytes_needed(shape)
}

/// Whether water joins the swans before any ice has melted.
#[simd]
pub(super) fn are_joined<S: Simd>(simd: S, lake: BitGrid, mut arena: Arena) -> bool {
    let slabs = Slabs::of(lake, &mut arena);
    let mut groups = RunGroups::new(arena.uncleared(max_runs(lake.shape)));
    // The pass reads and writes this array through windows that can overlap, so it needs `std::cell::Cell`.
    let group_of_run = arena.uncleared(max_remembered_runs(slabs.stride));
    let group_of_run = Cell::from_mut(group_of_run).as_slice_of_cells();
    let merges = arena.uncleared(block_bits(slabs.stride));
    let block_words = block_bits(slabs.stride) / 64;

    let mut pass = Pass::START;
    let mut swan_groups = [None; 2];
    for first_word in (slabs.first_word..slabs.ends.len()).step_by(block_words) {
        let block = first_word..slabs.ends.len().min(first_word + block_words);
        let runs_before_block = pass.runs_ended;
        let merge_count = pass.group_runs(simd, &slabs, block.clone(), group_of_run, merges);
        groups.grow_to(pass.group_count);
        for &[a, b] in &merges[..merge_count] {
            groups.merge(a, b);
        }

        // A swan's group is looked up in the block in which its run ends. Until then, the run may have no group.
        for (swan_group, position) in swan_groups.iter_mut().zip(slabs.swan_positions) {
            if swan_group.is_none() && position < 64 * block.end {
                // If the swan is in an earlier block but has no group yet, its run continues into this block. So
                // that run is the first of this block. The subtraction then saturates to the offset 0, which lies
                // in that run.
                let offset = position.saturating_sub(64 * first_word);
                let run = runs_before_block + count_before(&slabs.ends[first_word..], offset);
                if run < pass.runs_ended {
                    *swan_group = Some(group_of_run[run].get());
                }
            }
        }
        if let [Some(a), Some(b)] = swan_groups
            && groups.root(a) == groups.root(b)
        {
            return true;
        }
        pass.forget_old_runs(group_of_run);
    }
    false
}

/// Does the addition that is pictured at the top of this file, one word at a time.
#[derive(Clone, Copy)]
struct StopFinder {
    /// The carry into the next word. It is 1 if there has been no touch since the last end.
    carry: u64,
}

impl StopFinder {
    /// Returns the sum for the next word. Those of its bits that are also in `ends` or `touches` are the stops.
    #[inline(always)]
    fn next_word(&mut self, ends: u64, touches: u64) -> u64 {
        let neither = u128::from(!(ends | touches));
        let after_ends = u128::from(ends) << 1 | u128::from(self.carry);
        let sum = neither + after_ends;
        self.carry = (sum >> 64) as u64;
        sum as u64
    }
}

/// The state of the pass, which is kept from block to block.
#[derive(Clone, Copy)]
struct Pass {
    /// The number of groups that have been started.
    group_count: u32,
    /// The number of runs that end before the current position.
    runs_ended: usize,
    /// The number of runs that end before the same column of the slab above.
    runs_ended_above: usize,
    /// Finds the stop of each run.
    run_stops: StopFinder,
    /// Finds the first touch of each pair of runs. A new pair can begin only after a run ends, in this slab or the
    /// one above. So this finder is given the ends of both slabs, and finds the first touch after each.
    pair_stops: StopFinder,
}

impl Pass {
    const START: Self = Self {
        group_count: 0,
        runs_ended: 0,
        runs_ended_above: 0,
        run_stops: StopFinder { carry: 1 },
        pair_stops: StopFinder { carry: 1 },
    };

    /// Gives a group to each run that has its stop in the words of `block`. Writes the pairs of groups that must
    /// be merged to `merges`, and returns the number of pairs.
    ///
    /// `group_of_run` is indexed by a run's number. It holds the groups of the slab above the block, and receives
    /// those of the block's runs.
    #[simd]
    fn group_runs<S: Simd>(
        &mut self,
        _: S,
        slabs: &Slabs,
        block: Range<usize>,
        group_of_run: &[Cell<u32>],
        merges: &mut [[u32; 2]],
    ) -> usize {
        // A local copy of the state can stay in registers.
        let mut pass = *self;
        let mut merge_count = 0;
        // The stride is a whole number of bytes, so the ends of the slab above can be read without shifting.
        let end_bytes: &[u8] = bytemuck::cast_slice(slabs.ends);
        let (words_above, _) = end_bytes[8 * block.start - slabs.stride / 8..].as_chunks();
        let words = slabs.ends[block.clone()].iter().zip(&slabs.touches[block]);
        for ((&ends, &touches), &ends_above) in words.zip(words_above) {
            let ends_above = u64::from_le_bytes(ends_above);
            let run_sum = pass.run_stops.next_word(ends, touches);
            let pair_sum = pass.pair_stops.next_word(ends | ends_above, touches);
            let ends_without_touch = run_sum & ends & !touches;
            let first_touches = run_sum & touches;
            // These are the columns where a run begins to touch a second or later run above it.
            let further_touches = pair_sum & touches & !run_sum;

            let groups_above = window(group_of_run, pass.runs_ended_above);
            let groups_here = window(group_of_run, pass.runs_ended);
            let group_here = |cursor| &groups_here[count_below(ends, cursor)];
            let group_above = |cursor| groups_above[count_below(ends_above, cursor)].get();
            // In a narrow lake, one word holds several slabs, so the run above may get its group in this word too.
            // The order of these loops ensures that each group is set before it is read: new groups are started
            // first, then groups are passed down in the order of the slabs, and the merges come last.
            for cursor in cursors(ends_without_touch) {
                group_here(cursor).set(pass.group_count);
                pass.group_count += 1;
            }
            for cursor in cursors(first_touches) {
                group_here(cursor).set(group_above(cursor));
            }
            for cursor in cursors(further_touches) {
                let lower = group_here(cursor).get();
                let upper = group_above(cursor);
                // To avoid a branch, the pair is always written, but counted only if the groups differ.
                merges[merge_count] = [lower, upper];
                merge_count += usize::from(lower != upper);
            }
            pass.runs_ended_above += ends_above.count_ones() as usize;
            pass.runs_ended += ends.count_ones() as usize;
        }
        *self = pass;
        merge_count
    }

    /// Drops the runs that ended more than a slab ago, since no later run can touch them. The remaining runs are
    /// renumbered from 0.
    #[inline(always)]
    fn forget_old_runs(&mut self, group_of_run: &[Cell<u32>]) {
        let remaining = &group_of_run[self.runs_ended_above..=self.runs_ended];
        for (new, old) in group_of_run.iter().zip(remaining) {
            new.set(old.get());
        }
        self.runs_ended -= self.runs_ended_above;
        self.runs_ended_above = 0;
    }
}

/// Returns the groups of all the runs that can lie in one word, given the number of the word's first run.
#[inline(always)]
fn window(group_of_run: &[Cell<u32>], first_run: usize) -> &[Cell<u32>; WINDOW_LEN] {
    group_of_run[first_run..].first_chunk().expect("the array has a window to spare")
}

/// Yields a *cursor* for each set bit of `bits`, lowest first. A cursor is a word whose lowest set bit is that
/// bit. [`count_below`] can use it directly, which is faster than computing the bit's index.
#[inline(always)]
fn cursors(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let cursor = bits;
        bits &= bits - 1;
        Some(cursor)
    })
}

/// Counts the set bits of `word` that lie below the lowest set bit of `cursor`.
#[inline(always)]
fn count_below(word: u64, cursor: u64) -> usize {
    (word & !cursor & (cursor - 1)).count_ones() as usize
}

/// Counts the set bits of `words` that lie before the bit at `position`.
#[inline(always)]
fn count_before(words: &[u64], position: usize) -> usize {
    let in_whole_words: u32 = words[..position / 64].iter().map(|word| word.count_ones()).sum();
    in_whole_words as usize + count_below(words[position / 64], 1 << (position % 64))
}

/// The number of bits in a block. A block has at most this many runs, and at most this many merges.
#[inline(always)]
fn block_bits(stride: usize) -> usize {
    64 * (BLOCK_BASE_WORDS + BLOCK_EXTRA_SLABS * stride.div_ceil(64))
}

/// The length of `group_of_run`. It holds the runs of one slab and of one block, and a [`window`] may reach past
/// them.
#[inline(always)]
fn max_remembered_runs(stride: usize) -> usize {
    stride + block_bits(stride) + WINDOW_LEN
}

/// The most runs that a whole lake can have.
#[inline(always)]
fn max_runs(shape: Shape) -> usize {
    Slabs::max_count(shape) * shape.columns
}
