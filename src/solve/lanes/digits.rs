//! The digits of grids, from their lanes to the lines of their answers.

use fearless_simd::{prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::fit::WIDEST;
use super::row::Row;
use super::sums::Sums;
use crate::buffer::Buffer;
use crate::case::Shape;
use crate::solve::turn::turn_digits;

/// How far past the end of an answer [`Digits::write`] may write.
pub(in crate::solve) const TEXT_SLACK: usize = WIDEST;

/// The bytes from one row of a grid to the next: the cells of one vector, and a gap. Rows that were
/// a power of two apart would compete for a few sets of the cache.
const STRIDE: usize = 512 + 64;

/// The digits of the solved grids, in the order in which their cells lay in the vectors: row by
/// row, and in a row lane by lane. After the last, a row of any word can still be read.
#[derive(Default)]
pub(super) struct Digits {
    characters: Buffer<u8>,
    len: usize,
}

/// Where a grid's first row lies among the [`Digits`].
#[derive(Clone, Copy)]
pub(in crate::solve) struct DigitsAt(u32);

impl Digits {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Where the grid in `lane` will lie after the next [`append`](Self::append), of vectors whose
    /// words have so many `bits`.
    #[inline(always)]
    pub fn next_place(&self, lane: usize, bits: usize) -> DigitsAt {
        DigitsAt((self.len + lane * bits) as u32)
    }

    #[simd]
    pub fn append<S: Simd, R: Row<S>>(&mut self, simd: S, rows: &[Sums<R>]) {
        let start = self.len;
        self.len += rows.len() * STRIDE;
        if self.characters.len() < self.len + WIDEST {
            self.characters.append(self.len + WIDEST - self.characters.len());
        }
        let characters = &mut self.characters[start..];
        for (sums, characters) in rows.iter().zip(characters.chunks_exact_mut(STRIDE)) {
            write_last_digits(simd, &sums.in_one_line(simd), characters);
        }
    }

    /// Writes the lines of the grid at `place` over the start of `lines`, and may spoil up to
    /// [`TEXT_SLACK`] bytes after them.
    #[inline(always)]
    pub fn write<S: Simd>(&self, simd: S, place: DigitsAt, shape: Shape, lines: &mut [u8]) {
        let digits = &self.characters[place.0 as usize..];
        match shape.columns {
            ..=16 => copy_rows::<16>(digits, shape, lines),
            17..=32 => copy_rows::<32>(digits, shape, lines),
            33..=WIDEST => copy_rows::<WIDEST>(digits, shape, lines),
            // Only a grid that was turned can be wider than a word.
            _ => turn_digits(simd, digits, STRIDE, shape, &mut lines[..shape.digit_bytes()]),
        }
    }
}

/// This is long, so the lanes of every width share it.
#[simd]
fn write_last_digits<S: Simd>(_: S, sums: &Sums<u32x16<S>>, characters: &mut [u8]) {
    for (characters, digits) in
        characters.as_chunks_mut::<64>().0[..8].iter_mut().zip(sums.last_digits())
    {
        (digits + b'0').store_slice(characters);
    }
}

/// A copy of a fixed size needs no call. Each row overwrites the excess of the one before.
#[inline(always)]
fn copy_rows<const SIZE: usize>(digits: &[u8], shape: Shape, lines: &mut [u8]) {
    for row in 0..shape.rows {
        let (from, to) = (row * STRIDE, row * (shape.columns + 1));
        let line = &mut lines[to..to + SIZE + 1];
        line[..SIZE].copy_from_slice(&digits[from..from + SIZE]);
        line[shape.columns] = b'\n';
    }
}
