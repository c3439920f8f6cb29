//! The text of a case into words of bits.

use fearless_simd::prelude::*;

use super::row::Word;
use super::ticket::{WIDEST, is_turned};
use crate::case::{Shape, View};

/// The case as it lies in its lane, with text enough after every cell for a vector to load. Most
/// cases are so already, and the others are copied to `spare`.
#[inline(always)]
pub(super) fn as_laid<'a>(view: View<'a>, spare: &'a mut Vec<u8>) -> View<'a> {
    let Shape { puzzle, rows, columns, .. } = view.shape;
    if is_turned(view.shape) {
        let shape = Shape { puzzle, rows: columns, columns: rows, stride: rows };
        View { shape, text: turn(view, spare) }
    } else if view.text.len() < view.shape.span() + WIDEST {
        View { shape: view.shape, text: pad(&view.text[..view.shape.span()], spare) }
    } else {
        view
    }
}

fn turn<'a>(view: View, spare: &'a mut Vec<u8>) -> &'a [u8] {
    let Shape { rows, columns, stride, .. } = view.shape;
    spare.resize(rows * columns + WIDEST, 0);
    // The inner loop runs along the longer side.
    if rows < columns {
        for row in 0..rows {
            for (turned, &cell) in spare.chunks_exact_mut(rows).zip(view.row(row)) {
                turned[row] = cell;
            }
        }
    } else {
        for (column, turned) in spare.chunks_exact_mut(rows).take(columns).enumerate() {
            for (row, cell) in turned.iter_mut().enumerate() {
                *cell = view.text[row * stride + column];
            }
        }
    }
    spare
}

fn pad<'a>(text: &[u8], spare: &'a mut Vec<u8>) -> &'a [u8] {
    spare.resize(text.len() + WIDEST, 0);
    spare[..text.len()].copy_from_slice(text);
    spare
}

/// As much of a row's text as one word stands for.
#[derive(Clone, Copy)]
pub(super) struct Line<S: Simd, W: Word> {
    text: W::Text<S>,
    inside: W,
}

impl<S: Simd, W: Word> Line<S, W> {
    /// The `row` of a case [`as_laid`], from `column` on.
    #[inline(always)]
    pub fn new(simd: S, View { shape, text }: View, row: usize, column: usize) -> Self {
        let start = row * shape.stride + column;
        Self {
            text: W::Text::from_slice(simd, &text[start..start + W::Text::<S>::LEN]),
            inside: W::from_low_bits(u64::MAX >> WIDEST.saturating_sub(shape.columns - column)),
        }
    }

    /// The cells that read `cell`.
    #[inline(always)]
    pub fn cells(self, cell: u8) -> W {
        W::from_low_bits(self.text.simd_eq(cell).to_bitmask()) & self.inside
    }
}
