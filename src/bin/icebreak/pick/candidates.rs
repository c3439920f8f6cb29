//! Tracks the *candidates* of a chunk, which are the cases that no filter has dropped yet.
//!
//! A filter may need a lake's meeting day or a case's [`Fingerprint`]. Both are costly, so they are computed only
//! on request, and at most once.

use std::ops::RangeInclusive;

use icebreak::{Answers, Case, Chunk, Puzzle};

use super::fingerprint::Fingerprint;

/// What has been computed about one candidate so far.
pub struct Facts {
    /// The day on which the swans meet. It is `None` before [`Candidates::find_days`], and for a grid of walls.
    pub day: Option<u32>,
    /// This is `None` before [`Candidates::find_fingerprints`].
    pub fingerprint: Option<Fingerprint>,
}

/// The candidates of one chunk.
///
/// Each list has one entry for each case of the chunk, but `days` and `fingerprints` are empty until requested.
#[derive(Default)]
pub struct Candidates {
    is_candidate: Vec<bool>,
    days: Vec<Option<u32>>,
    fingerprints: Vec<Option<Fingerprint>>,
    /// A buffer for the solver's output.
    answers: Answers,
}

impl Candidates {
    /// Starts on a new chunk. The candidates are the cases whose numbers are in `wanted`.
    pub fn reset(&mut self, chunk: &Chunk, wanted: &RangeInclusive<u64>) {
        self.is_candidate.clear();
        self.days.clear();
        self.fingerprints.clear();
        let numbers = chunk.numbers();
        // Usually the whole chunk is wanted, and its cases need not be tested one by one.
        if wanted.contains(&numbers.start) && wanted.contains(&numbers.end) {
            self.is_candidate.resize(chunk.cases().len(), true);
        } else {
            let is_wanted = chunk.numbered_cases().map(|(number, _)| wanted.contains(&number));
            self.is_candidate.extend(is_wanted);
        }
    }

    pub fn count(&self) -> usize {
        count_true(&self.is_candidate)
    }

    /// Drops the candidates for which `keep` returns `false`. They are visited in order.
    pub fn retain(&mut self, mut keep: impl FnMut(Facts) -> bool) {
        for index in 0..self.is_candidate.len() {
            if self.is_candidate[index] {
                self.is_candidate[index] = keep(self.facts(index));
            }
        }
    }

    /// Returns each candidate with its facts.
    #[inline]
    pub fn iter<'c>(&self, chunk: &'c Chunk) -> impl Iterator<Item = (Case<'c>, Facts)> {
        let candidates = chunk.cases().enumerate().filter(|&(index, _)| self.is_candidate[index]);
        candidates.map(|(index, case)| (case, self.facts(index)))
    }

    /// Returns the case number of the last candidate, if there is one.
    pub fn last_number(&self, chunk: &Chunk) -> Option<u64> {
        let index = self.is_candidate.iter().rposition(|&is_candidate| is_candidate)?;
        let (number, _) = chunk.numbered_cases().nth(index)?;
        Some(number)
    }

    /// Solves the candidates that are lakes, unless that has been done already.
    pub fn find_days(&mut self, chunk: &Chunk) {
        if !self.days.is_empty() {
            return;
        }
        let needs_day: Vec<bool> = std::iter::zip(chunk.cases(), &self.is_candidate)
            .map(|(case, &is_candidate)| is_candidate && case.puzzle() == Puzzle::Swan)
            .collect();
        solve_selected(chunk, &needs_day, &mut self.answers);

        let mut solved_days = self.answers.days();
        self.days.resize(needs_day.len(), None);
        for (day, was_solved) in self.days.iter_mut().zip(needs_day) {
            if was_solved {
                *day = solved_days.next().expect("the lake was solved");
            }
        }
    }

    /// Computes the candidates' fingerprints, unless that has been done already.
    pub fn find_fingerprints(&mut self, chunk: &Chunk) {
        if !self.fingerprints.is_empty() {
            return;
        }
        let mut buffer = Vec::new();
        for (case, &is_candidate) in chunk.cases().zip(&self.is_candidate) {
            let fingerprint =
                if is_candidate { Some(Fingerprint::of(&case, &mut buffer)) } else { None };
            self.fingerprints.push(fingerprint);
        }
    }

    /// Appends the candidates to `text`, in the canonical format.
    pub fn append_cases(&self, chunk: &Chunk, text: &mut Vec<u8>) {
        for (case, &is_candidate) in chunk.cases().zip(&self.is_candidate) {
            if is_candidate {
                case.append_to(text);
            }
        }
    }

    /// Calls `visit` with each candidate's number, case and answer. The answer lacks its final newline.
    #[inline]
    pub fn for_each_answer(&mut self, chunk: &Chunk, mut visit: impl FnMut(u64, &Case, &[u8])) {
        // A lake whose day is known need not be solved again.
        let mut needs_solving = self.is_candidate.clone();
        for (needs_solving, day) in needs_solving.iter_mut().zip(&self.days) {
            *needs_solving &= day.is_none();
        }
        solve_selected(chunk, &needs_solving, &mut self.answers);

        let mut answers = self.answers.each();
        let mut digits = itoa::Buffer::new();
        // This loop skips the dropped cases itself. With a filtering iterator such as `Self::iter`, `pick --json`
        // would be a sixth slower on tiny cases.
        for (index, (number, case)) in chunk.numbered_cases().enumerate() {
            if !self.is_candidate[index] {
                continue;
            }
            let answer = match get_if_computed(&self.days, index) {
                Some(day) => digits.format(day).as_bytes(),
                None => {
                    let with_newline = answers.next().expect("the case was solved");
                    &with_newline[..with_newline.len() - 1]
                }
            };
            visit(number, &case, answer);
        }
    }

    #[inline]
    fn facts(&self, index: usize) -> Facts {
        Facts {
            day: get_if_computed(&self.days, index),
            fingerprint: get_if_computed(&self.fingerprints, index),
        }
    }
}

/// Returns the entry at `index`, or `None` if the list is still empty.
#[inline]
fn get_if_computed<T: Copy>(list: &[Option<T>], index: usize) -> Option<T> {
    list.get(index).copied().flatten()
}

/// Replaces `answers` with the answers to the selected cases of `chunk`.
fn solve_selected(chunk: &Chunk, is_selected: &[bool], answers: &mut Answers) {
    if count_true(is_selected) == is_selected.len() {
        // Solving the whole chunk is faster, because it does not read the cases' text again.
        answers.solve_chunk(chunk);
    } else {
        let selected = chunk.cases().zip(is_selected).filter(|&(_, &is_selected)| is_selected);
        answers.solve(selected.map(|(case, _)| case));
    }
}

fn count_true(flags: &[bool]) -> usize {
    // Summing as `u32` is faster than as `usize`, because twice as many values fit in a SIMD vector.
    flags.iter().map(|&flag| u32::from(flag)).sum::<u32>() as usize
}
