//! The parser's state between two lines, and how an unfinished case is carried from one chunk to the next.
//!
//! A case is *unfinished* until the parser has read all its rows, and has seen that the next line is not an extra
//! row. The case belongs to the chunk in which it is finished.

use super::rows::RowReader;
use super::store::{Entry, Store};
use crate::buffer::Buffer;
use crate::case::{Shape, Size};

#[derive(Clone, Copy, Default)]
pub(super) enum State {
    /// No case is unfinished.
    #[default]
    BetweenCases,
    /// A header that gives this size has been read, but none of its rows.
    AfterHeader(Size),
    /// Some rows of a case have been read. The parser has copied their cells to the end of [`Store::copies`].
    AmongRows(RowReader),
    /// The store's last case has all its rows, and only blank lines have followed it. The case is still
    /// unfinished, because the next line may be an extra row.
    AfterCase(Shape),
}

impl State {
    /// If the parser is waiting for a row, returns the total number of rows that the case's header gives.
    pub fn rows_in_header(self) -> Option<usize> {
        match self {
            Self::AfterHeader((rows, _)) => Some(rows),
            Self::AmongRows(reader) => Some(reader.shape.rows),
            Self::BetweenCases | Self::AfterCase(_) => None,
        }
    }

    pub fn is_waiting_for_a_row(self) -> bool {
        self.rows_in_header().is_some()
    }

    /// At the end of a chunk, removes any unfinished case from the chunk's `store`, and saves its cells in
    /// `carried`. `text` is the chunk's text.
    pub fn carry_case(self, text: &[u8], store: &mut Store, carried: &mut Buffer<u8>) {
        match self {
            Self::BetweenCases | Self::AfterHeader(_) => {}
            Self::AmongRows(reader) => {
                let cells_read = reader.rows_read * reader.shape.columns;
                store.move_copies(store.copies.len() - cells_read, carried);
            }
            Self::AfterCase(shape) => {
                let entry = store.entries.pop().expect("the case is the last in the store");
                // The cells of a case in the canonical format are still in `text`. Any others have been copied.
                if entry.is_copy {
                    store.move_copies(entry.start(), carried);
                } else {
                    let cells = &text[entry.start()..][..shape.span()];
                    carried.reuse(cells.len()).copy_from_slice(cells);
                }
            }
        }
    }

    /// At the start of the next chunk, empties that chunk's `store`, and moves any `carried` case into it.
    pub fn restore_case(self, store: &mut Store, carried: &mut Buffer<u8>) {
        store.clear();
        match self {
            Self::BetweenCases | Self::AfterHeader(_) => {}
            Self::AmongRows(_) => std::mem::swap(&mut store.copies, carried),
            Self::AfterCase(shape) => {
                std::mem::swap(&mut store.copies, carried);
                store.entries.push(Entry::in_copies(shape, 0));
            }
        }
    }
}
