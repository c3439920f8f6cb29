//! The filters that depend on what has been kept so far.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use parking_lot::Mutex;

use super::candidates::{Candidates, Facts};
use super::fingerprint::Fingerprint;

/// The days that have all their lakes. A day never gets room again, so any thread may drop a later lake
/// of such a day without asking the quota.
pub(super) type FullDays = Arc<Mutex<BTreeSet<u32>>>;

#[derive(Default)]
pub struct Quota {
    /// The fingerprints of the kept cases, if they must be distinct.
    seen: Option<HashSet<Fingerprint>>,
    per_day: Option<u64>,
    /// The days that the filter lets through, if it looks at days.
    days: Option<RangeInclusive<u64>>,
    kept_by_day: BTreeMap<u32, u64>,
    full_days: FullDays,
    /// The most cases that can be kept: the count, or all that the days have room for.
    most: u64,
    kept: u64,
}

impl Quota {
    /// `days` are those that the filter lets through. When each has `per_day` lakes, this is full.
    pub fn new(
        distinct: bool,
        per_day: Option<u64>,
        count: Option<u64>,
        days: Option<&RangeInclusive<u64>>,
    ) -> Self {
        let all_days_full =
            per_day.zip(days.filter(|days| *days.end() < u64::MAX)).map(|(per_day, days)| {
                per_day.saturating_mul((days.end() - days.start()).saturating_add(1))
            });
        let most = count.into_iter().chain(all_days_full).min().unwrap_or(u64::MAX);
        Self {
            seen: distinct.then(HashSet::new),
            per_day,
            days: days.cloned(),
            most,
            ..Self::default()
        }
    }

    pub fn kept(&self) -> u64 {
        self.kept
    }

    /// The number of cases after which the quota is full, if there is one.
    pub fn limit(&self) -> Option<u64> {
        (self.most < u64::MAX).then_some(self.most)
    }

    /// The number of days that have room for more lakes.
    pub fn short_day_count(&self) -> u64 {
        let Some(days) = self.days_to_fill() else { return 0 };
        let day_count = (days.end() - days.start()).saturating_add(1);
        day_count - self.full_days.lock().len() as u64
    }

    pub fn is_full(&self) -> bool {
        self.kept == self.most
    }

    /// The days that have room for more lakes, with the lakes that each has. Days in a row that have none
    /// are one range.
    pub fn short_days(&self) -> Vec<(RangeInclusive<u64>, u64)> {
        let Some(days) = self.days_to_fill() else { return Vec::new() };
        let (mut short, mut next) = (Vec::new(), *days.start());
        for (day, &kept) in self.kept_by_day.iter().map(|(&day, kept)| (u64::from(day), kept)) {
            short.extend([(next..=day.saturating_sub(1), 0)].into_iter().filter(|_| next < day));
            short.extend((Some(kept) < self.per_day).then_some((day..=day, kept)));
            next = day + 1;
        }
        short.extend((next <= *days.end()).then_some((next..=*days.end(), 0)));
        short
    }

    /// The days that have a limit. Where the filter leaves an end open, the lakes that were met set it.
    fn days_to_fill(&self) -> Option<RangeInclusive<u64>> {
        let mut met = self.kept_by_day.keys().map(|&day| u64::from(day));
        let first = self.days.as_ref().map(|days| *days.start()).or(met.clone().next())?;
        let last = self.days.as_ref().map(|days| *days.end()).filter(|&last| last < u64::MAX);
        self.per_day.and(Some(first..=last.or(met.next_back())?))
    }

    /// `None` if the days have no limit.
    pub(super) fn full_days(&self) -> Option<FullDays> {
        self.per_day.map(|_| self.full_days.clone())
    }

    pub(super) fn needs_fingerprints(&self) -> bool {
        self.seen.is_some()
    }

    /// Leaves in `candidates` those that are kept, and counts them.
    pub(super) fn apply(&mut self, candidates: &mut Candidates) {
        let count = candidates.count() as u64;
        if self.per_day.is_none() && self.seen.is_none() && count <= self.most - self.kept {
            self.kept += count;
        } else {
            candidates.retain(|facts| self.admits(facts));
        }
    }

    /// Whether a candidate with these facts is kept. If so, it is counted.
    fn admits(&mut self, facts: Facts) -> bool {
        if self.is_full() {
            return false;
        }
        // The day is checked first, so that `seen` holds only kept cases. That is enough, since the
        // duplicates of a refused lake have the same full day.
        let day = facts.day.filter(|_| self.per_day.is_some());
        let kept_that_day = day.map(|day| self.kept_by_day.entry(day).or_default());
        if kept_that_day.as_deref().is_some_and(|&kept| Some(kept) == self.per_day) {
            return false;
        }
        if let Some((seen, fingerprint)) = self.seen.as_mut().zip(facts.fingerprint)
            && !seen.insert(fingerprint)
        {
            return false;
        }
        if let Some(kept) = kept_that_day {
            *kept += 1;
            if Some(*kept) == self.per_day {
                self.full_days.lock().extend(day);
            }
        }
        self.kept += 1;
        true
    }
}
