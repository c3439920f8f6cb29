//! The cases of a chunk that no filter has refused yet, and what has been worked out about them.
//!
//! A day or a fingerprint is costly, so it is worked out only when something needs it, and once.

use icebreak::{Answers, Case, Chunk, Puzzle};

use super::fingerprint::Fingerprint;

pub struct Candidate {
    pub number: u64,
    pub puzzle: Puzzle,
    /// `None` for a grid of walls, and until it is needed.
    pub day: Option<u32>,
    /// `None` until it is needed.
    pub fingerprint: Option<Fingerprint>,
}

/// What must be known of each candidate.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub days: bool,
    pub fingerprints: bool,
}

#[derive(Default)]
pub struct Candidates {
    list: Vec<Candidate>,
    answers: Answers,
}

impl Candidate {
    #[inline(always)]
    fn case<'c>(&self, chunk: &'c Chunk) -> Case<'c> {
        chunk.case(self.number).expect("a candidate stays with its chunk")
    }

    fn is_unsolved_lake(&self) -> bool {
        self.puzzle == Puzzle::Swan && self.day.is_none()
    }
}

impl Candidates {
    /// Starts afresh, with the cases of `chunk` whose numbers are wanted.
    pub fn fill(&mut self, chunk: &Chunk, is_wanted: impl Fn(u64) -> bool) {
        let wanted = chunk.numbered_cases().filter(|&(number, _)| is_wanted(number));
        self.list.clear();
        self.list.extend(wanted.map(|(number, case)| Candidate {
            number,
            puzzle: case.puzzle(),
            day: None,
            fingerprint: None,
        }));
    }

    pub fn retain(&mut self, is_kept: impl FnMut(&Candidate) -> bool) {
        self.list.retain(is_kept);
    }

    pub fn last_number(&self) -> Option<u64> {
        self.list.last().map(|candidate| candidate.number)
    }

    pub fn each<'c>(&self, chunk: &'c Chunk) -> impl Iterator<Item = (&Candidate, Case<'c>)> {
        self.list.iter().map(|candidate| (candidate, candidate.case(chunk)))
    }

    /// Works out for each candidate what `needs` asks for, unless it is known.
    pub fn work_out(&mut self, chunk: &Chunk, needs: Needs) {
        if needs.days && self.list.iter().any(Candidate::is_unsolved_lake) {
            self.solve(chunk, Candidate::is_unsolved_lake);
            let lakes = self.list.iter_mut().filter(|candidate| candidate.is_unsolved_lake());
            lakes.zip(self.answers.days()).for_each(|(lake, day)| lake.day = day);
        }
        if needs.fingerprints {
            let mut buffer = Vec::new();
            for candidate in self.list.iter_mut().filter(|each| each.fingerprint.is_none()) {
                candidate.fingerprint = Some(Fingerprint::of(&candidate.case(chunk), &mut buffer));
            }
        }
    }

    /// Calls `visit` with each candidate's number, case and answer, without the last line end.
    pub fn for_each_answer(&mut self, chunk: &Chunk, mut visit: impl FnMut(u64, &Case, &[u8])) {
        self.solve(chunk, |candidate| candidate.day.is_none());
        let (mut answers, mut decimal) = (self.answers.each(), itoa::Buffer::new());
        for candidate in &self.list {
            let answer = match candidate.day {
                Some(day) => decimal.format(day).as_bytes(),
                None => answers.next().expect("each unsolved case has an answer").trim_ascii_end(),
            };
            visit(candidate.number, &candidate.case(chunk), answer);
        }
    }

    /// Sets `answers` to those of the candidates that are wanted.
    fn solve(&mut self, chunk: &Chunk, is_wanted: impl Fn(&Candidate) -> bool) {
        if self.list.len() == chunk.cases().len() && self.list.iter().all(&is_wanted) {
            // This does not read the text again.
            self.answers.solve_chunk(chunk);
        } else {
            let wanted = self.list.iter().filter(|candidate| is_wanted(candidate));
            self.answers.solve(wanted.map(|candidate| candidate.case(chunk)));
        }
    }
}
