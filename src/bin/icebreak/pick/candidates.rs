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
        if needs.days {
            let lakes = self.list.iter().filter(|candidate| candidate.is_unsolved_lake());
            self.answers.solve(lakes.map(|lake| lake.case(chunk)));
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
    pub fn for_each_answer(&mut self, chunk: &Chunk, mut visit: impl FnMut(u64, &Case, &str)) {
        let unsolved = self.list.iter().filter(|candidate| candidate.day.is_none());
        self.answers.solve(unsolved.map(|candidate| candidate.case(chunk)));
        let (mut answers, mut decimal) = (self.answers.each(), itoa::Buffer::new());
        for (candidate, case) in self.each(chunk) {
            let answer = match candidate.day {
                Some(day) => decimal.format(day),
                None => as_text(answers.next().expect("each unsolved case has an answer")),
            };
            visit(candidate.number, &case, answer);
        }
    }
}

fn as_text(answer: &[u8]) -> &str {
    str::from_utf8(answer.trim_ascii_end()).expect("an answer is digits and line ends")
}
