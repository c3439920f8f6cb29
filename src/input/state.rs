//! Where the parser stands between two lines, and how a case outlives the chunk that it began in.

use super::rows::Rows;
use super::store::{Entry, Store};
use crate::buffer::Buffer;
use crate::case::{Shape, Size};

#[derive(Clone, Copy, Default)]
pub(super) enum State {
    #[default]
    BetweenCases,
    AfterHeader(Size),
    /// Some rows of a case have been read, and their cells end the store's copies.
    AmongRows(Rows),
    /// The store's last case has all its rows, and only blank lines have followed it. It is not yet
    /// known to be good, since the next line may be a row too many.
    AfterCase(Shape),
}

impl State {
    /// The rows that the header gives, if the parser stands within a case.
    pub fn rows_promised(self) -> Option<usize> {
        match self {
            Self::AfterHeader((rows, _)) => Some(rows),
            Self::AmongRows(rows) => Some(rows.shape.rows),
            Self::BetweenCases | Self::AfterCase(_) => None,
        }
    }

    /// At the end of a chunk, moves the cells of a case that is not yet known to be good out of the
    /// chunk's `store` and `text`, into `carried`.
    pub fn carry_case(self, text: &[u8], store: &mut Store, carried: &mut Buffer<u8>) {
        match self {
            Self::AmongRows(rows) => {
                let start = store.copies.len() - rows.read * rows.shape.columns;
                store.move_copies(start, carried);
            }
            Self::AfterCase(shape) => match store.entries.pop().expect("it ends the store") {
                entry if entry.is_copy => store.move_copies(entry.start(), carried),
                entry => {
                    let cells = &text[entry.start()..][..shape.span()];
                    carried.reuse(cells.len()).copy_from_slice(cells);
                }
            },
            Self::BetweenCases | Self::AfterHeader(_) => {}
        }
    }

    /// At the start of the next chunk, leaves in its `store` only the case that was `carried`.
    pub fn restore_case(self, store: &mut Store, carried: &mut Buffer<u8>) {
        store.clear();
        if let Self::AmongRows(_) | Self::AfterCase(_) = self {
            std::mem::swap(&mut store.copies, carried);
        }
        if let Self::AfterCase(shape) = self {
            store.entries.push(Entry::new(shape, 0, true));
        }
    }
}
