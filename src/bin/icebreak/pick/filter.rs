//! The filters that look at one case alone.

use std::ops::RangeInclusive;

use icebreak::Chunk;

use super::candidates::Candidates;
use super::quota::FullDays;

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
    /// Leaves in `candidates` the cases of `chunk` that pass, and whose day is not among the `full_days` of a
    /// quota. A day costs less than a fingerprint, so it is tested first.
    pub(super) fn apply(
        &self,
        chunk: &Chunk,
        full_days: Option<&FullDays>,
        candidates: &mut Candidates,
    ) {
        candidates.fill(chunk, &self.numbers);
        if let Some(days) = &self.days {
            candidates.find_days(chunk);
            candidates.retain(|each| each.day.is_some_and(|day| days.contains(&day.into())));
        }
        if let Some(full_days) = full_days {
            candidates.find_days(chunk);
            let full_days = full_days.lock().clone();
            candidates.retain(|each| each.day.is_none_or(|day| !full_days.contains(&day)));
        }
        if let Some(Parts { kept, total }) = &self.parts {
            candidates.find_fingerprints(chunk);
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
