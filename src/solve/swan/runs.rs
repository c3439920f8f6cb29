//! Whether the swans are joined on day 0, by one pass over the *runs* of water in the lake's rows.
//!
//! Two runs *touch* if one has a cell directly above a cell of the other. Water is joined just where a
//! chain of touching runs leads, so the pass puts the runs into [`RunGroups`] of those that are joined:
//!
//! ```text
//!   a a X b X X c      A run that touches none above it starts a group: a, b, c, and later d.
//!   a X X b b X c      Any other takes the group of the first run that it touches,
//!   a a a a X d X      and where it touches a further one, the two groups are merged: a and b.
//! ```
//!
//! Each touch is met once, from its lower run, and leaves both runs in one group. Nothing else does. So
//! at the end, two runs share a group just if they are joined. How the water winds makes no difference to
//! the time, and only the groups of the last row's runs need be remembered.
//!
//! The whole lake is one [string](super::string) of bits, in which no run passes the end of a row, and
//! the row above is the same string `stride` bits earlier. The pass takes 64 bits
//! at a time. One addition finds the first touch of all their runs, since a carry from a run's start goes
//! on over its untouched cells, and no further:
//!
//! ```text
//!   above       0 0 0 1 1 0 1 0 0 0 0      The lowest bit is on the left.
//!   here        0 1 1 1 1 1 1 0 1 1 0
//!   untouched   0 1 1 0 0 1 0 0 1 1 0
//!   + starts    0 1 0 0 0 0 0 0 1 0 0
//!   = stops     0 0 0 1 0 1 0 0 0 0 1
//!                     │   │         └ on ice: the run before it touches nothing
//!                     │   └ on an untouched cell: left over, and not used
//!                     └ on a touch: the run's first
//! ```
//!
//! A run is known by its number: how many runs start at or before its place.

use std::cell::Cell;
use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::groups::RunGroups;
use super::string::BitString;
use crate::case::{BitGrid, Shape, low_bits};
use crate::solve::tiles::Arena;

/// The most runs that start in a word, and the most touches.
const RUNS_IN_A_WORD: usize = 32;

/// A [`rank`] is from 0 to 64, as far as the compiler knows. An array this long needs no test of it.
const RANKS: usize = 65;

/// The pass stops after each *block* of words, to merge groups and to look whether the swans have met. A
/// block has this many words, and four rows more, so that keeping the last row costs little.
const BLOCK_WORDS: usize = 32;

/// The bytes of the arena that [`are_joined`] needs. It touches only those that it uses.
#[inline(always)]
pub(super) fn bytes_needed(shape: Shape) -> usize {
    let stride = BitString::stride(shape);
    let numbers = most_runs(shape) + runs_kept(stride) + 2 * most_merges(stride);
    numbers * size_of::<u32>() + BitString::most_words(shape) * size_of::<u64>()
}

#[simd]
pub(super) fn are_joined<S: Simd>(simd: S, lake: BitGrid, mut arena: Arena) -> bool {
    let string = BitString::of(lake, &mut arena);
    let mut groups = RunGroups::new(arena.stale(most_runs(lake.shape)));
    let group_of_run = Cell::from_mut(arena.stale(runs_kept(string.stride))).as_slice_of_cells();
    let (merges, mut pass) = (arena.stale(most_merges(string.stride)), Pass::default());
    let mut swans = string.swans.map(Swan::At);
    for first in (string.first_word..string.words.len()).step_by(block_words(string.stride)) {
        let block = first..string.words.len().min(first + block_words(string.stride));
        let runs_before = pass.runs_here;
        let count = pass.take_block(simd, &string, block.clone(), group_of_run, merges);
        groups.grow_to(pass.groups);
        merges[..count].iter().for_each(|&[a, b]| groups.merge(a, b));

        for swan in &mut swans {
            if let Swan::At(place) = *swan
                && place < 64 * block.end
            {
                *swan = Swan::InRun(
                    runs_before + count_starts(&string.words[first - 1..], place - 64 * first),
                );
            }
            if let Swan::InRun(run) = *swan {
                // Only the last run can still be waiting for its first touch.
                let has_group = run < pass.runs_here || !pass.carry;
                *swan = if has_group {
                    Swan::InGroup(group_of_run[run].get())
                } else {
                    Swan::InRun(run - pass.runs_above)
                };
            }
        }
        if let [Swan::InGroup(a), Swan::InGroup(b)] = swans
            && groups.root(a) == groups.root(b)
        {
            return true;
        }
        pass.forget_old_runs(group_of_run);
    }
    false
}

/// What the pass knows of a swan so far: its place in the string, its run, or its group.
#[derive(Clone, Copy)]
enum Swan {
    At(usize),
    InRun(usize),
    InGroup(u32),
}

/// What one block hands to the next.
#[derive(Clone, Copy, Default)]
struct Pass {
    groups: u32,
    /// The runs that have started so far, in the string and in the string above.
    runs_here: usize,
    runs_above: usize,
    /// The word before, in the string above.
    last_above: u64,
    /// Whether the last run goes on into the next word, and has had no touch yet.
    carry: bool,
}

impl Pass {
    /// Gives groups to the runs in the words of `block`. Puts the pairs of groups that touch in `merges`,
    /// and returns how many there are. What it reads of `group_of_run` may overlap what it writes.
    #[simd]
    fn take_block<S: Simd>(
        &mut self,
        _: S,
        string: &BitString,
        block: Range<usize>,
        group_of_run: &[Cell<u32>],
        merges: &mut [[u32; 2]],
    ) -> usize {
        let (
            Self { mut groups, mut runs_here, mut runs_above, mut last_above, mut carry },
            mut count,
        ) = (*self, 0);
        // A row is whole bytes, so the words above can be read where they lie.
        let earlier =
            &bytemuck::cast_slice::<_, u8>(string.words)[8 * block.start - string.stride / 8..];
        let words =
            string.words[block.start - 1..block.end].array_windows().zip(earlier.as_chunks().0);
        for (&[last_here, here], &above) in words {
            let above = u64::from_le_bytes(above);
            let (west_above, west_here) =
                (above << 1 | last_above >> 63, here << 1 | last_here >> 63);
            let (starts_above, starts_here) = (above & !west_above, here & !west_here);
            let (touches, stops);
            (touches, (stops, carry)) =
                (above & here, (here & !above).carrying_add(starts_here, carry));
            // Cells that touch side by side join the same two runs, so the first of them is enough.
            let further_touches = touches & !(west_above & west_here) & !stops;

            let from =
                |run: usize| group_of_run[run..].first_chunk::<RANKS>().expect("there is room");
            let (of_above, of_here) = (from(runs_above), from(runs_here));
            let own = |place| &of_here[rank(starts_here, place)];
            let upper = |place| of_above[rank(starts_above, place)].get();
            // In a narrow lake the upper run may lie in this word too. It stops earlier, so in this order it has
            // its group when that is asked for.
            for place in each_place(stops & !here) {
                own(place).set(groups);
                groups += 1;
            }
            for place in each_place(stops & touches) {
                own(place).set(upper(place));
            }
            for place in each_place(further_touches) {
                let pair @ [a, b] = [own(place).get(), upper(place)];
                merges[count] = pair;
                count += usize::from(a != b);
            }
            runs_above += starts_above.count_ones() as usize;
            runs_here += starts_here.count_ones() as usize;
            last_above = above;
        }
        *self = Self { groups, runs_here, runs_above, last_above, carry };
        count
    }

    /// Numbers the runs afresh, from the last that has started above.
    #[inline(always)]
    fn forget_old_runs(&mut self, group_of_run: &[Cell<u32>]) {
        for (new, old) in group_of_run.iter().zip(&group_of_run[self.runs_above..=self.runs_here]) {
            new.set(old.get());
        }
        (self.runs_here, self.runs_above) = (self.runs_here - self.runs_above, 0);
    }
}

/// How many runs start at or before `place`, which is counted from the second of the `words`.
#[inline(always)]
fn count_starts(words: &[u64], place: usize) -> usize {
    let starts = words.array_windows().map(|[last, here]| here & !(here << 1 | last >> 63));
    let up_to_place = |(nth, starts): (usize, u64)| starts & low_bits(place + 1 - 64 * nth);
    starts
        .enumerate()
        .take(place / 64 + 1)
        .map(|each| up_to_place(each).count_ones() as usize)
        .sum()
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

/// How many of `starts` lie at or before the lowest set bit of `place`.
#[inline(always)]
fn rank(starts: u64, place: u64) -> usize {
    (starts & (place ^ (place - 1))).count_ones() as usize
}

#[inline(always)]
fn block_words(stride: usize) -> usize {
    BLOCK_WORDS + 4 * stride.div_ceil(64)
}

/// Room for the runs of a row, the one before them, those of a block, and [`RANKS`] beyond.
#[inline(always)]
fn runs_kept(stride: usize) -> usize {
    stride / 2 + RUNS_IN_A_WORD * block_words(stride) + 2 + RANKS
}

#[inline(always)]
fn most_runs(shape: Shape) -> usize {
    shape.rows * shape.columns.div_ceil(2)
}

#[inline(always)]
fn most_merges(stride: usize) -> usize {
    RUNS_IN_A_WORD * block_words(stride)
}
