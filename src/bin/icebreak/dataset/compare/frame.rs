//! What stands between the answers of one file.

use std::io::Write;

use icebreak::Puzzle;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Frame {
    #[value(skip)]
    Bare,
    /// An empty line between answers
    Blank,
    /// `Case #k:` before each answer
    Case,
}

impl Frame {
    /// What stands before the answer of case `number`, if this frame has labels.
    pub fn label(self, number: u64) -> Option<String> {
        (self == Self::Case).then(|| format!("Case #{number}:"))
    }

    /// How many bytes set the answer of case `number` apart.
    pub fn bytes_before(self, number: u64) -> usize {
        self.label(number)
            .map_or(usize::from(self == Self::Blank && number > 1), |label| label.len() + 1)
    }

    /// Appends to `text` the `answer` of case `number`, with what sets it apart.
    pub fn append(self, number: u64, puzzle: Puzzle, answer: &[u8], text: &mut Vec<u8>) {
        if let Some(label) = self.label(number) {
            let _ = write!(text, "{label}{}", if puzzle == Puzzle::Swan { ' ' } else { '\n' });
        } else if self == Self::Blank && number > 1 {
            text.push(b'\n');
        }
        text.extend_from_slice(answer);
    }
}
