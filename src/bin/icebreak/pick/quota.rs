//! The filters of `pick` that depend on the cases kept so far: `--distinct`, `--per-day` and `--count`.
//!
//! A lake's *day* is the day on which its swans meet. With `--per-day N`, a day is *full* once N of its lakes have
//! been kept, and is *short* until then.
//!
//! The *candidates* are the cases that the other filters have passed. `--distinct` compares their *fingerprints*,
//! which are hashes that ignore rotation and reflection.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use parking_lot::Mutex;

use super::candidates::{Candidates, Facts};
use super::fingerprint::Fingerprint;

/// The value that stands for no limit, both as a count and as the end of a range such as `--day 3-`.
const UNLIMITED: u64 = u64::MAX;

/// The set of full days. A full day stays full, so any thread may use this set to drop later lakes early.
pub(super) type FullDays = Arc<Mutex<BTreeSet<u32>>>;

pub struct Quota {
    /// With `--distinct`, this holds the fingerprints of the kept cases.
    seen: Option<HashSet<Fingerprint>>,
    /// The value of `--per-day`.
    per_day: Option<u64>,
    /// The value of `--day`.
    days: Option<RangeInclusive<u64>>,
    /// With `--per-day`, this counts the kept lakes of each day.
    kept_by_day: BTreeMap<u32, u64>,
    full_days: FullDays,
    /// The quota is full at this many cases. It is the smaller of `--count` and the number of lakes that would
    /// fill every day of `--day`.
    max_kept: u64,
    kept: u64,
}

/// A range of short days, and the number of lakes that each has. Only days without any lakes are merged into a
/// range, so `first` equals `last` if `lakes` is above 0.
pub(super) struct ShortDays {
    pub first: u64,
    pub last: u64,
    pub lakes: u64,
}

impl Quota {
    /// The arguments are the values of `--distinct`, `--per-day`, `--count` and `--day`.
    pub fn new(
        distinct: bool,
        per_day: Option<u64>,
        count: Option<u64>,
        days: Option<&RangeInclusive<u64>>,
    ) -> Self {
        let mut max_kept = count.unwrap_or(UNLIMITED);
        if let Some(per_day) = per_day
            && let Some(days) = days
            && *days.end() != UNLIMITED
        {
            max_kept = max_kept.min(per_day.saturating_mul(day_count(days)));
        }
        Self {
            seen: if distinct { Some(HashSet::new()) } else { None },
            per_day,
            days: days.cloned(),
            kept_by_day: BTreeMap::new(),
            full_days: FullDays::default(),
            max_kept,
            kept: 0,
        }
    }

    pub fn is_full(&self) -> bool {
        self.kept == self.max_kept
    }

    pub(super) fn kept(&self) -> u64 {
        self.kept
    }

    /// The number of cases at which the quota is full, if there is such a number.
    pub(super) fn limit(&self) -> Option<u64> {
        if self.max_kept == UNLIMITED { None } else { Some(self.max_kept) }
    }

    pub(super) fn per_day(&self) -> Option<u64> {
        self.per_day
    }

    /// Returns a handle to the set of full days, or `None` without `--per-day`.
    pub(super) fn full_days(&self) -> Option<FullDays> {
        if self.per_day.is_some() { Some(Arc::clone(&self.full_days)) } else { None }
    }

    pub(super) fn needs_fingerprints(&self) -> bool {
        self.seen.is_some()
    }

    /// Drops the candidates that the quota does not allow, and counts the others as kept.
    pub(super) fn apply(&mut self, candidates: &mut Candidates) {
        let candidate_count = candidates.count() as u64;
        let count_is_only_limit = self.per_day.is_none() && self.seen.is_none();
        // If `--count` is the only limit and all the candidates fit, they need not be visited one by one.
        if count_is_only_limit && candidate_count <= self.max_kept - self.kept {
            self.kept += candidate_count;
        } else {
            candidates.retain(|facts| self.try_keep(facts));
        }
    }

    /// Counts a candidate as kept if the quota allows it, and returns whether it did.
    fn try_keep(&mut self, facts: Facts) -> bool {
        // The day is checked before the fingerprint, so that `seen` holds only kept cases. A lake that is dropped
        // for its day need not be remembered, because its duplicates have the same day and are dropped too.
        if self.is_full() || facts.day.is_some_and(|day| self.is_day_full(day)) {
            return false;
        }
        if let Some(seen) = &mut self.seen
            && let Some(fingerprint) = facts.fingerprint
        {
            let is_new = seen.insert(fingerprint);
            if !is_new {
                return false;
            }
        }
        if let Some(per_day) = self.per_day
            && let Some(day) = facts.day
        {
            let lakes = self.kept_by_day.entry(day).or_default();
            *lakes += 1;
            if *lakes == per_day {
                self.full_days.lock().insert(day);
            }
        }
        self.kept += 1;
        true
    }

    fn is_day_full(&self, day: u32) -> bool {
        self.per_day.is_some_and(|per_day| self.kept_by_day.get(&day) == Some(&per_day))
    }

    pub(super) fn short_day_count(&self) -> u64 {
        match self.days_to_fill() {
            Some(days) => day_count(&days) - self.full_days.lock().len() as u64,
            None => 0,
        }
    }

    /// Lists the short days in order.
    pub(super) fn short_days(&self) -> Vec<ShortDays> {
        let Some(days) = self.days_to_fill() else { return Vec::new() };
        let mut short = Vec::new();
        let mut next_day = *days.start();
        for (&day, &lakes) in &self.kept_by_day {
            let is_short = !self.is_day_full(day);
            let day = u64::from(day);
            if next_day < day {
                short.push(ShortDays { first: next_day, last: day - 1, lakes: 0 });
            }
            if is_short {
                short.push(ShortDays { first: day, last: day, lakes });
            }
            next_day = day + 1;
        }
        if next_day <= *days.end() {
            short.push(ShortDays { first: next_day, last: *days.end(), lakes: 0 });
        }
        short
    }

    /// The days that `--per-day` is expected to fill, or `None` without that flag. If `--day` does not set the
    /// start or the end of this range, the earliest or latest day of a kept lake is used.
    fn days_to_fill(&self) -> Option<RangeInclusive<u64>> {
        let first = match &self.days {
            Some(days) => *days.start(),
            None => u64::from(*self.kept_by_day.keys().next()?),
        };
        let last = match &self.days {
            Some(days) if *days.end() != UNLIMITED => *days.end(),
            _ => u64::from(*self.kept_by_day.keys().next_back()?),
        };
        if self.per_day.is_some() { Some(first..=last) } else { None }
    }
}

fn day_count(days: &RangeInclusive<u64>) -> u64 {
    (days.end() - days.start()).saturating_add(1)
}
