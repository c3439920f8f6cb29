//! The answers to one chunk, on their way through the steps of a batch.

use icebreak::{Answers, Chunk};

use super::frame::Frame;

#[derive(Default)]
pub struct Solved {
    pub(super) answers: Answers,
    /// Empty if there is no frame.
    framed: Vec<u8>,
    /// The [`text`](Self::text) as a part of a compressed file, if one is written.
    pub compressed: Option<Vec<u8>>,
}

impl Solved {
    pub fn solve(&mut self, chunk: &Chunk, frame: Frame) {
        self.answers.solve_chunk(chunk);
        self.framed.clear();
        if frame != Frame::Bare {
            for ((number, case), answer) in chunk.numbered_cases().zip(self.answers.each()) {
                frame.append(number, case.puzzle(), answer, &mut self.framed);
            }
        }
    }

    /// The answers as they stand in an answer file.
    pub fn text(&self) -> &[u8] {
        if self.framed.is_empty() { self.answers.text() } else { &self.framed }
    }
}
