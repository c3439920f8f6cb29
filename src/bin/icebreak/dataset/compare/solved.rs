//! The answers to one chunk, on their way through the steps of a batch.

use icebreak::{Answers, Chunk};

use super::frame::Frame;
use super::lookup::Lookup;

#[derive(Default)]
pub struct Solved {
    pub(super) answers: Answers,
    /// Empty if there is no frame.
    framed: Vec<u8>,
    /// The [`text`](Self::text) as a part of a compressed file, if one is written.
    pub compressed: Option<Vec<u8>>,
    pub(super) lookup: Lookup,
}

impl Solved {
    pub fn solve(&mut self, chunk: &Chunk, frame: Frame) {
        self.answers.solve_chunk(chunk);
        self.framed.clear();
        if frame != Frame::Bare {
            for ((number, case), answer) in
                chunk.numbers().zip(chunk.cases()).zip(self.answers.each())
            {
                frame.append(number, case.puzzle(), answer, &mut self.framed);
            }
        }
    }

    /// The answers as they stand in an answer file.
    pub fn text(&self) -> &[u8] {
        if self.framed.is_empty() { self.answers.text() } else { &self.framed }
    }

    /// Lends the lookup together with the text that it is to look for.
    pub(super) fn with_lookup(&mut self, work: impl FnOnce(&mut Lookup, &[u8])) {
        let mut lookup = std::mem::take(&mut self.lookup);
        work(&mut lookup, self.text());
        self.lookup = lookup;
    }
}
