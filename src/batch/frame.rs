//! What stands between the answers of one file.

use crate::grid::{Buffer, Puzzle};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Frame {
    #[default]
    Bare,
    Blank,
    Case,
}

impl Frame {
    pub fn label(self, number: u64) -> Option<String> {
        (self == Self::Case).then(|| format!("Case #{number}:"))
    }

    #[inline]
    pub fn write_before(self, number: u64, puzzle: Puzzle, text: &mut Buffer<u8>) {
        if let Some(label) = self.label(number) {
            text.extend_from_slice(label.as_bytes());
            text.extend_from_slice(if puzzle == Puzzle::Swan { b" " } else { b"\n" });
        } else if self == Self::Blank && number > 1 {
            text.extend_from_slice(b"\n");
        }
    }
}
