//! The answers to one chunk of cases, in each form in which they are written or compared.

use icebreak::{Answers, Chunk};

use super::frame::Frame;
use crate::compression::Compression;

#[derive(Default)]
pub struct Solved {
    pub(super) answers: Answers,
    /// The answers with the labels or blank lines that `--frame` adds. Without that flag, this is empty.
    framed: Vec<u8>,
    /// The [`text`](Self::text), compressed in each format that is being written. Each chunk is compressed by
    /// itself, and the results are concatenated in the file.
    compressed: Vec<(Compression, Vec<u8>)>,
}

impl Solved {
    /// Solves the `chunk`, separates its answers as the `frame` says, and compresses them in each of the
    /// `compressions`. This replaces the answers to the previous chunk.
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

    /// The answers as they are written to an uncompressed answer file.
    pub fn text(&self) -> &[u8] {
        if self.framed.is_empty() { self.answers.text() } else { &self.framed }
    }

    /// The bytes to append to a file with this `compression`. It must be one of the `compressions` that were
    /// passed to [`solve`](Self::solve).
    pub fn bytes_for(&self, compression: Compression) -> &[u8] {
        match self.compressed.iter().find(|(format, _)| *format == compression) {
            Some((_, bytes)) => bytes,
            None => self.text(),
        }
    }
}
