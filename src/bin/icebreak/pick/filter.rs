//! The filters that look at one case alone.

use std::ops::RangeInclusive;

use icebreak::Chunk;

use super::candidates::{Candidates, Needs};

pub struct Filter {
    pub numbers: RangeInclusive<u64>,
    pub days: Option<RangeInclusive<u64>>,
    pub parts: Option<Parts>,
}

/// Some of the equal parts that all cases fall into, counted from 1.
#[derive(Clone)]
pub struct Parts {
    pub kept: RangeInclusive<u64>,
    pub total: u64,
}

impl Filter {
    /// Leaves in `candidates` the cases of `chunk` that pass.
    pub(super) fn sift(&self, chunk: &Chunk, candidates: &mut Candidates) {
        candidates.fill(chunk, |number| self.numbers.contains(&number));
        if let Some(days) = &self.days {
            candidates.provide(chunk, Needs { days: true, ..Needs::default() });
            candidates.retain(|each| each.day.is_some_and(|day| days.contains(&day.into())));
        }
        if let Some(Parts { kept, total }) = &self.parts {
            candidates.provide(chunk, Needs { fingerprints: true, ..Needs::default() });
            candidates.retain(|each| {
                each.fingerprint.is_some_and(|fingerprint| kept.contains(&fingerprint.part(*total)))
            });
        }
    }

    pub(super) fn keeps_none_after(&self, chunk: &Chunk) -> bool {
        chunk.numbers().end > *self.numbers.end()
    }
}
