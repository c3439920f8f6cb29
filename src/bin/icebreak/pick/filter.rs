//! The filters of `pick` that decide on each case independently: `--case`, `--day` and `--part`.

use std::ops::RangeInclusive;

use icebreak::Chunk;

use super::candidates::Candidates;
use super::quota::FullDays;

pub struct Filter {
    /// The numbers of the cases to keep in each input, counted from 1.
    pub numbers: RangeInclusive<u64>,
    /// If this is set, only lakes whose swans meet on one of these days are kept.
    pub days: Option<RangeInclusive<u64>>,
    pub parts: Option<Parts>,
}

/// The value of `--part`. Each case belongs to one of `total` equal parts. A hash of the case, which is called
/// its *fingerprint*, decides which.
#[derive(Clone)]
pub struct Parts {
    /// The parts to keep, counted from 1.
    pub kept: RangeInclusive<u64>,
    pub total: u64,
}

impl Filter {
    /// Sets `candidates` to the cases of `chunk` that pass the filters.
    ///
    /// `full_days` are the meeting days for which `--per-day` allows no more lakes. The lakes with those days are
    /// dropped here. A later step would drop them anyway, but only after computing their fingerprints.
    pub(super) fn apply(
        &self,
        chunk: &Chunk,
        full_days: Option<&FullDays>,
        candidates: &mut Candidates,
    ) {
        candidates.reset(chunk, &self.numbers);
        // The days are tested before the parts, because a day is cheaper to compute than a fingerprint.
        if let Some(days) = &self.days {
            candidates.find_days(chunk);
            candidates.retain(|facts| facts.day.is_some_and(|day| days.contains(&day.into())));
        }
        if let Some(full_days) = full_days {
            candidates.find_days(chunk);
            // The set is copied so that other threads do not wait for its lock while the lakes are tested.
            let full_days = full_days.lock().clone();
            candidates.retain(|facts| facts.day.is_none_or(|day| !full_days.contains(&day)));
        }
        if let Some(parts) = &self.parts {
            candidates.find_fingerprints(chunk);
            candidates.retain(|facts| {
                let part = facts.fingerprint.map(|fingerprint| fingerprint.part(parts.total));
                part.is_some_and(|part| parts.kept.contains(&part))
            });
        }
    }

    /// Returns the last number that `--case` allows, if the input has reached it by the end of `chunk`.
    pub(super) fn last_number_if_reached(&self, chunk: &Chunk) -> Option<u64> {
        let last = *self.numbers.end();
        if last < chunk.numbers().end { Some(last) } else { None }
    }
}
