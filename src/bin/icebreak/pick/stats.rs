//! The summary that `pick --stats` prints of the kept cases.

use std::collections::HashSet;
use std::fmt;

use icebreak::Chunk;
use indicatif::HumanCount;

use super::candidates::Candidates;
use super::fingerprint::Fingerprint;
use super::histogram::Histogram;
use crate::words::counted;

#[derive(Default)]
pub struct Stats {
    rows: Histogram,
    columns: Histogram,
    /// The day on which the swans meet, for each lake.
    days: Histogram,
    /// The number of regions, for each grid of walls.
    regions: Histogram,
    /// The hashes of the distinct cases. Rotations and reflections of a case have the same hash.
    distinct: HashSet<Fingerprint>,
}

impl Stats {
    /// Computes the statistics of the cases that are kept from one chunk.
    pub(super) fn of(kept: &mut Candidates, chunk: &Chunk) -> Self {
        kept.find_days(chunk);
        kept.find_fingerprints(chunk);
        let mut stats = Self::default();
        for (case, facts) in kept.iter(chunk) {
            stats.rows.add(case.rows() as u64);
            stats.columns.add(case.columns() as u64);
            if let Some(day) = facts.day {
                stats.days.add(day.into());
            }
            if let Some(regions) = icebreak::region_count(&case) {
                stats.regions.add(regions as u64);
            }
            if let Some(fingerprint) = facts.fingerprint {
                stats.distinct.insert(fingerprint);
            }
        }
        stats
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.rows.merge(other.rows);
        self.columns.merge(other.columns);
        self.days.merge(other.days);
        self.regions.merge(other.regions);
        self.distinct.extend(other.distinct);
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lakes = self.days.total();
        let grids = self.regions.total();
        let cases = lakes + grids;
        writeln!(
            f,
            "cases       {}: {}, {} of walls",
            HumanCount(cases),
            counted(HumanCount(lakes), "lake"),
            counted(HumanCount(grids), "grid")
        )?;
        if cases == 0 {
            return Ok(());
        }
        writeln!(f, "rows        {}", self.rows.span())?;
        writeln!(f, "columns     {}", self.columns.span())?;
        let duplicates = cases - self.distinct.len() as u64;
        writeln!(
            f,
            "duplicates  {} ({:.1}%), counting rotations and reflections",
            HumanCount(duplicates),
            100.0 * duplicates as f64 / cases as f64
        )?;
        self.days.draw(f, "day", "lakes")?;
        self.regions.draw(f, "regions", "grids")
    }
}
