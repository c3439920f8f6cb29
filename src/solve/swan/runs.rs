//! Whether the swans are joined on day 0, by one pass over the *runs* of water in the lake's
//! [slabs](super::slabs). Think of a slab as one row.
//!
//! Two runs *touch* if one has a cell directly above a cell of the other. Water is joined exactly where a
//! chain of touching runs leads, so the pass puts the runs into [`RunGroups`] of those that are joined:
//!
//! ```text
//!   a a X b X X c      A run that touches none above it starts a group: a, b, c, and later d.
//!   a X X b b X c      Any other takes the group of the first run that it touches,
//!   a a a a X d X      and where it touches a further one, the two groups are merged: a and b.
//! ```
//!
//! Each pair that touches is met once, from its lower run, and is left in one group. Nothing else joins
//! groups. So at the end, two runs share a group if and only if they are joined. Only the groups of the last
//! slab's runs need be remembered.
//!
//! The slabs are strings of bits, and the slab above is the same string `stride` bits earlier. A run is
//! known by its number: how many runs end before any place in it. The pass takes 64 bits at a time. One
//! addition finds the first touch of all their runs, since a carry that starts just after an end goes on
//! as far as the next touch or end, and no further:
//!
//! ```text
//!   ends        1 0 0 0 0 0 1 0 0 1 0      The lowest bit is on the left.
//!   touches     0 0 0 1 0 1 0 0 0 0 0
//!   neither     0 1 1 0 1 0 0 1 1 0 1
//!   + after end 0 1 0 0 0 0 0 1 0 0 1
//!   = stops     0 0 0 1 1 0 0 0 0 1 0      and a carry into the next word
//!                     │ │         └ on an end that is no touch: this run touches nothing
//!                     │ └ on neither: left over, and not used
//!                     └ on a touch: the run's first
//! ```

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::groups::RunGroups;
use super::slabs::Slabs;
use crate::case::{BitGrid, Shape};
use crate::solve::tiles::Arena;

/// A [`rank`] is from 0 to 64, as far as the compiler knows. An array this long needs no test of it.
const RANKS: usize = 65;

/// The pass stops after each *block* of words, to merge groups and to look whether the swans have met. A
/// block has this many words, and four slabs more, so that keeping the last slab costs little.
const BLOCK_WORDS: usize = 32;

/// The bytes of the arena that [`are_joined`] needs. It touches only those that it uses.
#[inline(always)]
pub(super) fn bytes_needed(shape: Shape) -> usize {
    let stride = Slabs::stride(shape);
    let numbers = most_runs(shape) + runs_kept(stride) + 2 * block_bits(stride);
    numbers * size_of::<u32>() + Slabs::bytes_needed(shape)
}

#[simd]
pub(super) fn are_joined<S: Simd>(simd: S, lake: BitGrid, mut arena: Arena) -> bool {
    let slabs = Slabs::of(lake, &mut arena);
    let mut groups = RunGroups::new(arena.stale(most_runs(lake.shape)));
    let group_of_run = Cell::from_mut(arena.stale(runs_kept(slabs.stride))).as_slice_of_cells();
    let (merges, mut pass) = (arena.stale(block_bits(slabs.stride)), Pass::START);
    let (mut group_of_swan, block_words) = ([None; 2], block_bits(slabs.stride) / 64);
    for first in (slabs.first_word..slabs.ends.len()).step_by(block_words) {
        let block = first..slabs.ends.len().min(first + block_words);
        let runs_before = pass.runs_here;
        let count = pass.take_block(simd, &slabs, block.clone(), group_of_run, merges);
        groups.grow_to(pass.groups);
        merges[..count].iter().for_each(|&[a, b]| groups.merge(a, b));

        for (group, place) in group_of_swan.iter_mut().zip(slabs.swans) {
            if group.is_none() && place < 64 * block.end {
                let run = runs_before
                    + count_before(&slabs.ends[first..], place.saturating_sub(64 * first));
                // A run that has not ended may have no group yet.
                *group = (run < pass.runs_here).then(|| group_of_run[run].get());
            }
        }
        if let [Some(a), Some(b)] = group_of_swan
            && groups.root(a) == groups.root(b)
        {
            return true;
        }
        pass.forget_old_runs(group_of_run);
    }
    false
}

/// Finds the first touch or end after each end, word after word.
#[derive(Clone, Copy)]
struct Stops {
    /// 1 if there has been no touch since the last end.
    carry: u64,
}

impl Stops {
    #[inline(always)]
    fn next_word(&mut self, ends: u64, touches: u64) -> u64 {
        let after_ends = u128::from(ends) << 1 | u128::from(self.carry);
        let sum = u128::from(!(ends | touches)) + after_ends;
        self.carry = (sum >> 64) as u64;
        sum as u64
    }
}

/// What one block hands to the next.
#[derive(Clone, Copy)]
struct Pass {
    groups: u32,
    /// The runs that have ended so far, in the string and in the string above.
    runs_here: usize,
    runs_above: usize,
    /// The stops of each run, and of each pair of a run and one above it.
    of_runs: Stops,
    of_pairs: Stops,
}

impl Pass {
    const START: Self = Self {
        groups: 0,
        runs_here: 0,
        runs_above: 0,
        of_runs: Stops { carry: 1 },
        of_pairs: Stops { carry: 1 },
    };

    /// Gives groups to the runs in the words of `block`. Puts the pairs of groups that touch in `merges`,
    /// and returns how many there are. What it reads of `group_of_run` may overlap what it writes.
    #[simd]
    fn take_block<S: Simd>(
        &mut self,
        _: S,
        slabs: &Slabs,
        block: Range<usize>,
        group_of_run: &[Cell<u32>],
        merges: &mut [[u32; 2]],
    ) -> usize {
        let (mut pass, mut count) = (*self, 0);
        // A slab is whole bytes, so the words above can be read where they lie.
        let earlier =
            &bytemuck::cast_slice::<_, u8>(slabs.ends)[8 * block.start - slabs.stride / 8..];
        let words = slabs.ends[block.clone()].iter().zip(&slabs.touches[block]);
        for ((&ends, &touches), &ends_above) in words.zip(earlier.as_chunks().0) {
            let ends_above = u64::from_le_bytes(ends_above);
            let stops = pass.of_runs.next_word(ends, touches);
            // Touches with no end between them join the same two runs, so the first of them is enough.
            let further_touches =
                pass.of_pairs.next_word(ends | ends_above, touches) & touches & !stops;

            let from =
                |run: usize| group_of_run[run..].first_chunk::<RANKS>().expect("there is room");
            let (of_above, of_here) = (from(pass.runs_above), from(pass.runs_here));
            let own = |place| &of_here[rank(ends, place)];
            let upper = |place| of_above[rank(ends_above, place)].get();
            // In a narrow lake the upper run may lie in this word too. It stops earlier, so in this
            // order it has its group when that is asked for.
            for place in each_place(stops & ends & !touches) {
                own(place).set(pass.groups);
                pass.groups += 1;
            }
            for place in each_place(stops & touches) {
                own(place).set(upper(place));
            }
            for place in each_place(further_touches) {
                let pair @ [a, b] = [own(place).get(), upper(place)];
                merges[count] = pair;
                count += usize::from(a != b);
            }
            pass.runs_above += ends_above.count_ones() as usize;
            pass.runs_here += ends.count_ones() as usize;
        }
        *self = pass;
        count
    }

    /// Numbers the runs afresh, from the first that has not ended above.
    #[inline(always)]
    fn forget_old_runs(&mut self, group_of_run: &[Cell<u32>]) {
        for (new, old) in group_of_run.iter().zip(&group_of_run[self.runs_above..=self.runs_here]) {
            new.set(old.get());
        }
        (self.runs_here, self.runs_above) = (self.runs_here - self.runs_above, 0);
    }
}

/// How many bits of the `words` are set before `place`.
#[inline(always)]
fn count_before(words: &[u64], place: usize) -> usize {
    let whole: u32 = words[..place / 64].iter().map(|word| word.count_ones()).sum();
    whole as usize + rank(words[place / 64], 1 << (place % 64))
}

/// Words whose lowest set bits are those of `bits`, in rising order.
#[inline(always)]
fn each_place(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let rest = bits & (bits - 1);
            std::mem::replace(&mut bits, rest)
        })
    })
}

/// How many of `ends` lie before the lowest set bit of `place`.
#[inline(always)]
fn rank(ends: u64, place: u64) -> usize {
    (ends & !place & (place - 1)).count_ones() as usize
}

/// The bits in a block. Each bit may end a run and may need a merge, so this bounds both.
#[inline(always)]
fn block_bits(stride: usize) -> usize {
    64 * (BLOCK_WORDS + 4 * stride.div_ceil(64))
}

/// Room for the runs of a slab, those of a block, and [`RANKS`] beyond.
#[inline(always)]
fn runs_kept(stride: usize) -> usize {
    stride + block_bits(stride) + RANKS
}

#[inline(always)]
fn most_runs(shape: Shape) -> usize {
    Slabs::most(shape) * shape.columns
}
