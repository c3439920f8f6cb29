//! A run of cases that is one job, and its answers.

use std::ops::Range;

use super::{Filled, Frame};
use crate::grid::{Buffer, Puzzle};
use crate::input::{Found, Mark, ReadError, Reader, Shelf};
use crate::solver::Solver;

/// Large enough to make scheduling free, and small enough to stay in a core's cache.
const CHUNK_BYTES: usize = 256 << 10;
/// However tiny they are, each case costs some bytes of bookkeeping.
const CHUNK_CASES: usize = 4096;

#[derive(Default)]
pub(super) struct Chunk<'a> {
    cases: Vec<Found>,
    shelf: Shelf<'a>,
    /// Where to read from again if a guess turns out wrong. `None` if nothing was guessed.
    pub start: Option<Mark>,
    pub has_misfit: bool,
    /// What follows the cases.
    pub error: Option<ReadError>,
    pub answers: Answers,
}

impl<'a> Chunk<'a> {
    pub fn fill(&mut self, reader: &mut Reader<'a>, guess: bool) -> Filled {
        self.cases.clear();
        // Unmapping is slow, and must not happen here, where other workers wait their turn.
        reader.share_map(&mut self.shelf);
        self.start = guess.then(|| reader.mark());
        self.answers.first_case = reader.cases() + 1;
        let (mut bytes, mut cells) = (0, 0);
        while bytes < CHUNK_BYTES && self.cases.len() < CHUNK_CASES && !reader.is_done() {
            match reader.next(guess, &mut self.shelf) {
                Ok(Some(found)) => {
                    self.cases.push(found);
                    bytes += found.shape.span();
                    cells += found.shape.cells();
                }
                Ok(None) => break,
                Err(error) => {
                    self.error = Some(error);
                    break;
                }
            }
            // Answers that can be given now do not wait for a slow stream.
            if reader.would_wait() {
                break;
            }
        }
        self.answers.consumed = reader.consumed();
        Filled { cells, is_last: self.error.is_some() || reader.is_done() }
    }

    pub fn solve(&mut self, frame: Frame) {
        let Answers { first_case, text, bodies, .. } = &mut self.answers;
        text.truncate(0);
        bodies.clear();
        self.has_misfit = Solver::with(|solver| {
            self.cases.iter().zip(*first_case..).any(|(found, number)| {
                let view = self.shelf.view(*found);
                frame.write_before(number, view.shape.puzzle, text);
                let start = text.len();
                let result = solver.write_answer(view, text);
                bodies.push((view.shape.puzzle, start..text.len()));
                result.is_err()
            })
        });
        self.shelf.clear();
    }
}

/// The answers to some cases that follow one another.
#[derive(Default)]
pub(crate) struct Answers {
    first_case: u64,
    text: Buffer<u8>,
    bodies: Vec<(Puzzle, Range<usize>)>,
    /// Bytes of input so far, from its beginning.
    pub consumed: u64,
}

impl Answers {
    /// As they stand in an answer file.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn count(&self) -> u64 {
        self.bodies.len() as u64
    }

    /// Each case's number, puzzle and answer, without the frame.
    pub fn each(&self) -> impl Iterator<Item = (u64, Puzzle, &[u8])> {
        (self.first_case..)
            .zip(&self.bodies)
            .map(|(number, (puzzle, body))| (number, *puzzle, &self.text[body.clone()]))
    }
}
