//! The filters that look at one case alone.

use std::ops::RangeInclusive;

use icebreak::Chunk;

use super::candidates::{Candidates, Needs};

pub struct Filter {
    pub numbers: RangeInclusive<u64>,
    pub days: Option<RangeInclusive<u64>>,
    pub parts: Option<Parts>,
}

/// Cases are split by their fingerprints into `total` equal parts, which are counted from 1.
#[derive(Clone)]
pub struct Parts {
    pub kept: RangeInclusive<u64>,
    pub total: u64,
}

impl Filter {
    /// Leaves in `candidates` the cases of `chunk` that pass.
    pub(super) fn apply(&self, chunk: &Chunk, candidates: &mut Candidates) {
        candidates.fill(chunk, |number| self.numbers.contains(&number));
        if let Some(days) = &self.days {
            candidates.work_out(chunk, Needs { days: true, ..Needs::default() });
            candidates.retain(|each| each.day.is_some_and(|day| days.contains(&day.into())));
        }
        if let Some(Parts { kept, total }) = &self.parts {
            candidates.work_out(chunk, Needs { fingerprints: true, ..Needs::default() });
            candidates.retain(|each| {
                each.fingerprint.is_some_and(|fingerprint| kept.contains(&fingerprint.part(*total)))
            });
        }
    }

    /// The number of the last case that can pass, if `chunk` reaches it.
    pub(super) fn last_number_in(&self, chunk: &Chunk) -> Option<u64> {
        Some(*self.numbers.end()).filter(|&last| last < chunk.numbers().end)
    }
}
