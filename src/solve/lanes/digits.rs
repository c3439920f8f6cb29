//! The digits of grids, from their lanes to the lines of their answers.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::row::Row;
use super::sums::Sums;
use super::ticket::{WIDEST, is_turned};
use crate::buffer::Buffer;
use crate::case::Shape;

/// Digits as they lay in the vectors, with a character for each bit. After the last there is room
/// to read a row of any word.
#[derive(Default)]
pub(super) struct Digits {
    characters: Buffer<u8>,
    len: usize,
}

/// Where a grid's rows lie among the [`Digits`].
#[derive(Clone, Copy)]
pub(in crate::solve) struct DigitsAt {
    start: usize,
    stride: u32,
}

impl Digits {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The place of a `lane` in the rows that are appended next, which have `lanes` words of `bits`.
    #[inline(always)]
    pub fn next_place(&self, lane: usize, lanes: usize, bits: usize) -> DigitsAt {
        DigitsAt { start: self.len + lane * bits, stride: (lanes * bits) as u32 }
    }

    #[simd]
    pub fn append<S: Simd, R: Row<S>>(&mut self, simd: S, rows: &[Sums<R>]) {
        let stride = 8 * S::u8s::LEN;
        self.characters.truncate(self.len);
        self.len += rows.len() * stride;
        let characters = self.characters.append(rows.len() * stride + WIDEST);
        for (sums, characters) in rows.iter().zip(characters.chunks_exact_mut(stride)) {
            for (nth, characters) in characters.chunks_exact_mut(S::u8s::LEN).enumerate() {
                (sums.last_digits(simd, nth) + b'0').store_slice(characters);
            }
        }
    }

    /// Appends the lines of the grid at `place` to `text`.
    #[inline]
    pub fn write(&self, place: DigitsAt, shape: Shape, text: &mut Buffer<u8>) {
        let size = shape.rows * (shape.columns + 1);
        let end = text.len() + size;
        let (digits, stride) = (&self.characters[place.start..], place.stride as usize);
        let lines = text.append(size + WIDEST);
        match shape.columns {
            _ if is_turned(shape) => turn_back(digits, stride, shape, &mut lines[..size]),
            ..=16 => copy_rows::<16>(digits, stride, shape, lines),
            17..=32 => copy_rows::<32>(digits, stride, shape, lines),
            _ => copy_rows::<WIDEST>(digits, stride, shape, lines),
        }
        text.truncate(end);
    }
}

/// A copy of a fixed size needs no call. Each row overwrites the excess of the one before.
#[inline(always)]
fn copy_rows<const SIZE: usize>(digits: &[u8], stride: usize, shape: Shape, lines: &mut [u8]) {
    for row in 0..shape.rows {
        let (from, to) = (row * stride, row * (shape.columns + 1));
        let line = &mut lines[to..to + SIZE + 1];
        line[..SIZE].copy_from_slice(&digits[from..from + SIZE]);
        line[shape.columns] = b'\n';
    }
}

fn turn_back(digits: &[u8], stride: usize, shape: Shape, lines: &mut [u8]) {
    for (row, line) in lines.chunks_exact_mut(shape.columns + 1).enumerate() {
        for (column, digit) in line[..shape.columns].iter_mut().enumerate() {
            *digit = digits[column * stride + row];
        }
        line[shape.columns] = b'\n';
    }
}
