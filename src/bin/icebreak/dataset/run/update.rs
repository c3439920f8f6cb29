//! Solving only the inputs whose answers are not on record as right.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::clock::now_in;
use super::outcome::{Outcome, Status};
use super::record::Record;
use super::solving::Solving;
use super::write::write_answer;
use crate::dataset::compare::Frame;
use crate::dataset::plan::Pair;
use crate::output::tally;
use crate::parallel;

/// The records of one run: one for each directory given, or one under `-o`.
pub struct Records<'a> {
    pairs: &'a [Pair],
    records: HashMap<&'a Path, Record>,
    /// For each pair, whether its record proves the answer right.
    is_proven: Vec<bool>,
}

impl<'a> Records<'a> {
    /// Counts each pair on the tally as it is looked up.
    pub fn open(pairs: &'a [Pair], frame: Frame) -> Self {
        let mut records = HashMap::new();
        for pair in pairs {
            // One tick is enough for all the folders.
            let is_first = records.is_empty();
            records.entry(&*pair.root).or_insert_with(|| {
                let _ = fs::create_dir_all(&pair.root);
                Record::open(&pair.root, frame, now_in(&pair.root, is_first))
            });
        }
        let is_proven = parallel::map(pairs, 1, |pair| {
            tally::add_file();
            pair.ensure_usable().is_ok() && records[&*pair.root].proves(pair)
        });
        Self { pairs, records, is_proven }
    }

    /// The pairs that have to be solved.
    pub fn unproven(&self) -> impl Iterator<Item = &'a Pair> + Clone {
        self.pairs
            .iter()
            .zip(&self.is_proven)
            .filter(|(_, is_proven)| !**is_proven)
            .map(|(pair, _)| pair)
    }

    /// Skips the `nth` pair, or writes its answer.
    pub fn update(&self, nth: usize, force: bool, solving: Solving) -> Outcome {
        let pair = &self.pairs[nth];
        let record = &self.records[&*pair.root];
        // This run may have replaced what a link leads to.
        if self.is_proven[nth] && (pair.links_to_answer == 0 || record.proves(pair)) {
            return Outcome::of(|_| Ok(Status::Skipped));
        }
        write_answer(pair, force, Some(record), solving)
    }

    pub fn finish(self) {
        self.records.values().for_each(Record::finish);
    }
}
