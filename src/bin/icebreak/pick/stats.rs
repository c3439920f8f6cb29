//! A summary of the kept cases, for people.

use std::collections::HashSet;
use std::fmt;

use icebreak::Chunk;
use indicatif::HumanCount;

use super::candidates::{Candidates, Needs};
use super::fingerprint::Fingerprint;
use super::histogram::Histogram;
use crate::words::counted;

/// What one case adds to the summary. A lake has a `day`, and a grid of walls has `regions`.
pub(super) struct Measures {
    rows: usize,
    columns: usize,
    day: Option<u32>,
    regions: Option<usize>,
    fingerprint: Option<Fingerprint>,
}

impl Measures {
    pub fn of_all(candidates: &mut Candidates, chunk: &Chunk) -> impl Iterator<Item = Self> {
        candidates.work_out(chunk, Needs { days: true, fingerprints: true });
        candidates.each(chunk).map(|(_, case, facts)| Self {
            rows: case.rows(),
            columns: case.columns(),
            day: facts.day,
            regions: icebreak::region_count(&case),
            fingerprint: facts.fingerprint,
        })
    }
}

#[derive(Default)]
pub struct Stats {
    rows: Histogram,
    columns: Histogram,
    days: Histogram,
    regions: Histogram,
    distinct: HashSet<Fingerprint>,
}

impl Stats {
    pub(super) fn add(&mut self, measures: &Measures) {
        self.rows.extend([measures.rows as u64]);
        self.columns.extend([measures.columns as u64]);
        self.days.extend(measures.day.map(u64::from));
        self.regions.extend(measures.regions.map(|regions| regions as u64));
        self.distinct.extend(measures.fingerprint);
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
            "duplicates  {} ({:.1}%), counting turns and mirror images",
            HumanCount(duplicates),
            100.0 * duplicates as f64 / cases as f64
        )?;
        self.days.draw(f, "day", "lakes")?;
        self.regions.draw(f, "regions", "grids")
    }
}
