//! A summary of the kept cases, for people.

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
    days: Histogram,
    regions: Histogram,
    distinct: HashSet<Fingerprint>,
}

impl Stats {
    pub(super) fn of(candidates: &mut Candidates, chunk: &Chunk) -> Self {
        candidates.find_days(chunk);
        candidates.find_fingerprints(chunk);
        let mut stats = Self::default();
        for (_, case, facts) in candidates.each(chunk) {
            stats.rows.extend([(case.rows() as u64, 1)]);
            stats.columns.extend([(case.columns() as u64, 1)]);
            stats.days.extend(facts.day.map(|day| (day.into(), 1)));
            stats.regions.extend(icebreak::region_count(&case).map(|regions| (regions as u64, 1)));
            stats.distinct.extend(facts.fingerprint);
        }
        stats
    }

    pub(super) fn add(&mut self, more: Self) {
        self.rows.extend(more.rows.0);
        self.columns.extend(more.columns.0);
        self.days.extend(more.days.0);
        self.regions.extend(more.regions.0);
        self.distinct.extend(more.distinct);
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lakes, grids) = (self.days.total(), self.regions.total());
        let cases = lakes + grids;
        let [of_lakes, of_grids] = [(lakes, "lake"), (grids, "grid")]
            .map(|(count, noun)| counted(HumanCount(count), noun));
        writeln!(f, "cases       {}: {of_lakes}, {of_grids} of walls", HumanCount(cases))?;
        if cases == 0 {
            return Ok(());
        }
        writeln!(f, "rows        {}\ncolumns     {}", self.rows.span(), self.columns.span())?;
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
