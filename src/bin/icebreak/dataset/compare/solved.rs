//! The answers to one chunk, on their way through the steps of a batch.

use icebreak::{Answers, Chunk};

use super::frame::Frame;
use crate::compression::Compression;

#[derive(Default)]
pub struct Solved {
    pub(super) answers: Answers,
    /// The answers in their frame. This is empty if there is no frame.
    framed: Vec<u8>,
    /// The [`text`](Self::text) as a part of each kind of compressed file that is being written.
    compressed: Vec<(Compression, Vec<u8>)>,
}

impl Solved {
    pub fn solve(&mut self, chunk: &Chunk, frame: Frame, compressions: &[Compression]) {
        self.answers.solve_chunk(chunk);
        self.framed.clear();
        if frame != Frame::Bare {
            for ((number, case), answer) in chunk.numbered_cases().zip(self.answers.each()) {
                frame.append(number, case.puzzle(), answer, &mut self.framed);
            }
        }
        self.compressed.clear();
        for &compression in compressions {
            if let Some(part) = compression.compress(self.text()) {
                self.compressed.push((compression, part));
            }
        }
    }

    /// The answers as they stand in an uncompressed answer file.
    pub fn text(&self) -> &[u8] {
        if self.framed.is_empty() { self.answers.text() } else { &self.framed }
    }

    /// The bytes to append to a file with one of the compressions that were passed to [`solve`](Self::solve).
    pub fn bytes_for(&self, compression: Compression) -> &[u8] {
        let part = self.compressed.iter().find(|(kind, _)| *kind == compression);
        part.map_or(self.text(), |(_, bytes)| bytes)
    }
}
