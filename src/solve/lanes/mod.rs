//! Small cases, solved side by side: one in each lane of a vector.
//!
//! A tile solver takes longer to set up a small case than to solve it. Here a row of a case is one
//! word of bits, and the same row of many cases is one vector, so each step serves them all.
//!
//! ```text
//!               lane 0     lane 1     lane 2
//!   vector 0  | 0110···· | 10······ | 111010·· | …      The word is the narrowest of 8, 16, 32
//!   vector 1  | 0011···· | 11······ | 001011·· | …      and 64 bits that holds a row. The bits
//!   vector 2  | ········ | 01······ | 100110·· | …      around a case are ice, or walls.
//! ```
//!
//! Cases are sorted, so that those which share a vector are of one puzzle and much the same size.
//! Their outcomes are kept until they are asked for in the order of the input.

mod digits;
mod pack;
mod row;
mod sums;
mod swan;
#[cfg(test)]
mod tests;
mod ticket;
mod walls;

use fearless_simd::{Level, Simd, dispatch};

use self::digits::{Digits, DigitsAt};
use self::row::Row;
use self::ticket::Ticket;
use crate::buffer::Buffer;
use crate::case::{Case, Puzzle, Shape};

/// What the lanes made of a case.
#[derive(Clone, Copy)]
pub(super) enum LaneResult {
    /// It is too large for a lane, or has no case to share vectors with.
    Unsolved,
    Day(u32),
    /// For [`Lanes::write_digits`].
    Digits(DigitsAt),
}

/// The outcomes of some cases, and room that is kept for the next ones.
#[derive(Default)]
pub(super) struct Lanes {
    tickets: Vec<Ticket>,
    outcomes: Vec<LaneResult>,
    digits: Digits,
}

impl Lanes {
    /// Solves those of `cases` that gain by it.
    pub fn solve(&mut self, level: Level, cases: &[Case]) {
        let Self { tickets, outcomes, digits } = self;
        let numbered = cases.iter().zip(0..);
        tickets.clear();
        tickets.extend(numbered.filter_map(|(case, nth)| Ticket::new(case.view().shape, nth)));
        tickets.sort_unstable();
        outcomes.clear();
        outcomes.resize(cases.len(), LaneResult::Unsolved);
        digits.clear();
        let alike = tickets.chunk_by(|a, b| a.shares_vectors_with(*b));
        for tickets in alike.filter(|tickets| tickets.len() > 1) {
            let lineup = Lineup { cases, tickets, outcomes };
            dispatch!(level, simd => lineup.solve(simd, digits));
        }
    }

    /// The outcome of the `nth` of the cases last solved.
    pub fn outcome(&self, nth: usize) -> LaneResult {
        self.outcomes[nth]
    }

    /// Appends the rows of digits of a grid of this `shape` to `text`.
    #[inline]
    pub fn write_digits(&self, place: DigitsAt, shape: Shape, text: &mut Buffer<u8>) {
        self.digits.write(place, shape, text);
    }
}

/// Cases that can share vectors.
struct Lineup<'a> {
    cases: &'a [Case<'a>],
    /// Which of the cases, from the fewest rows to the most. There are two or more.
    tickets: &'a [Ticket],
    /// One for each of the cases.
    outcomes: &'a mut [LaneResult],
}

impl Lineup<'_> {
    #[inline(always)]
    fn solve<S: Simd>(self, simd: S, digits: &mut Digits) {
        match self.tickets[0].width() {
            8 => self.solve_in::<S, S::u8s>(simd, digits),
            16 => self.solve_in::<S, S::u16s>(simd, digits),
            32 => self.solve_in::<S, S::u32s>(simd, digits),
            _ => self.solve_in::<S, S::u64s>(simd, digits),
        }
    }

    #[inline(always)]
    fn solve_in<S: Simd, R: Row<S>>(self, simd: S, digits: &mut Digits) {
        match self.cases[self.tickets[0].case()].puzzle() {
            Puzzle::Swan => swan::solve::<S, R>(simd, self),
            Puzzle::Walls => walls::solve::<S, R>(simd, self, digits),
        }
    }
}
