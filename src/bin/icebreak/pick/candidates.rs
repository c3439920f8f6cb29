//! The cases of a chunk that no filter has refused yet, and what has been worked out about them.
//!
//! A day or a fingerprint is costly, so it is worked out only when something needs it, and once.

use std::ops::RangeInclusive;

use icebreak::{Answers, Case, Chunk, Puzzle};

use super::fingerprint::Fingerprint;

/// What is known of one candidate. Each is `None` until it is needed.
pub struct Facts {
    /// A grid of walls has none.
    pub day: Option<u32>,
    pub fingerprint: Option<Fingerprint>,
}

/// Each list has an entry for every case of the chunk, or is empty until it is needed.
#[derive(Default)]
pub struct Candidates {
    is_left: Vec<bool>,
    days: Vec<Option<u32>>,
    fingerprints: Vec<Option<Fingerprint>>,
    answers: Answers,
}

impl Candidates {
    /// Starts afresh, with the cases of `chunk` whose numbers are `wanted`.
    pub fn fill(&mut self, chunk: &Chunk, wanted: &RangeInclusive<u64>) {
        self.is_left.clear();
        if wanted.contains(&chunk.numbers().start) && wanted.contains(&chunk.numbers().end) {
            self.is_left.resize(chunk.cases().len(), true);
        } else {
            self.is_left.extend(chunk.numbered_cases().map(|(number, _)| wanted.contains(&number)));
        }
        self.days.clear();
        self.fingerprints.clear();
    }

    pub fn count(&self) -> usize {
        count_true(&self.is_left)
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(Facts) -> bool) {
        for nth in 0..self.is_left.len() {
            self.is_left[nth] = self.is_left[nth] && is_kept(self.facts(nth));
        }
    }

    /// Each candidate's number, case and facts.
    #[inline]
    pub fn each<'c>(&self, chunk: &'c Chunk) -> impl Iterator<Item = (u64, Case<'c>, Facts)> {
        let left = chunk.numbered_cases().enumerate().filter(|&(nth, _)| self.is_left[nth]);
        left.map(|(nth, (number, case))| (number, case, self.facts(nth)))
    }

    /// Works out the day of each candidate, unless they are known.
    pub fn find_days(&mut self, chunk: &Chunk) {
        if self.days.is_empty() {
            let room_for_day = |(case, &is_left): (Case, &bool)| {
                (is_left && case.puzzle() == Puzzle::Swan).then_some(0)
            };
            self.days.extend(chunk.cases().zip(&self.is_left).map(room_for_day));
            let is_lake: Vec<bool> = self.days.iter().map(Option::is_some).collect();
            solve(chunk, &is_lake, &mut self.answers);
            let rooms = self.days.iter_mut().filter(|day| day.is_some());
            rooms.zip(self.answers.days()).for_each(|(room, day)| *room = day);
        }
    }

    pub fn find_fingerprints(&mut self, chunk: &Chunk) {
        if self.fingerprints.is_empty() {
            let mut buffer = Vec::new();
            let fingerprint = |(case, &is_left): (Case, &bool)| {
                is_left.then(|| Fingerprint::of(&case, &mut buffer))
            };
            self.fingerprints.extend(chunk.cases().zip(&self.is_left).map(fingerprint));
        }
    }

    /// Calls `visit` with each candidate's number, case and answer, without the last line end.
    #[inline]
    pub fn for_each_answer(&mut self, chunk: &Chunk, mut visit: impl FnMut(u64, &Case, &[u8])) {
        let mut is_unsolved = self.is_left.clone();
        is_unsolved.iter_mut().zip(&self.days).for_each(|(is, day)| *is &= day.is_none());
        solve(chunk, &is_unsolved, &mut self.answers);
        let (mut answers, mut decimal) = (self.answers.each(), itoa::Buffer::new());
        // Going through `each` would make the JSON of tiny cases a sixth slower.
        for (nth, (number, case)) in chunk.numbered_cases().enumerate() {
            if !self.is_left[nth] {
                continue;
            }
            let answer = match known(&self.days, nth) {
                Some(day) => decimal.format(day).as_bytes(),
                None => answers.next().and_then(<[u8]>::split_last).expect("it was solved").1,
            };
            visit(number, &case, answer);
        }
    }

    #[inline]
    fn facts(&self, nth: usize) -> Facts {
        Facts { day: known(&self.days, nth), fingerprint: known(&self.fingerprints, nth) }
    }
}

#[inline]
fn known<T: Copy>(list: &[Option<T>], nth: usize) -> Option<T> {
    *list.get(nth)?
}

/// Sets `answers` to those of the cases that are wanted.
fn solve(chunk: &Chunk, is_wanted: &[bool], answers: &mut Answers) {
    if count_true(is_wanted) == is_wanted.len() {
        // This does not read the text again.
        answers.solve_chunk(chunk);
    } else {
        answers.solve(chunk.cases().zip(is_wanted).filter_map(|(case, is)| is.then_some(case)));
    }
}

fn count_true(flags: &[bool]) -> usize {
    // A vector holds more sums of 32 bits than of 64.
    flags.iter().map(|&flag| u32::from(flag)).sum::<u32>() as usize
}
