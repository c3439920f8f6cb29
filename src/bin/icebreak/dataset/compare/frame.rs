//! A *frame* is the way in which the answers in one file are separated from each other. `--frame` chooses it.

use icebreak::Puzzle;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Frame {
    // The answers follow each other with nothing between them. This is the default, and has no name in `--frame`.
    #[value(skip)]
    Bare,
    /// An empty line between answers
    Blank,
    /// `Case #k:` before each answer
    Case,
}

impl Frame {
    /// Returns the label of the case with this `number`, if this frame has labels.
    pub fn label(self, number: u64) -> Option<String> {
        match self {
            Self::Case => Some(format!("Case #{number}:")),
            Self::Bare | Self::Blank => None,
        }
    }

    /// Returns how many bytes [`append`](Self::append) writes before an answer. `number` is the number of the case.
    pub fn bytes_before(self, number: u64) -> usize {
        match self.label(number) {
            // A space or a line feed follows the label.
            Some(label) => label.len() + 1,
            None if self.has_blank_line_before(number) => 1,
            None => 0,
        }
    }

    /// Appends `answer` to `text`, after any label or blank line. `number` is the number of the case.
    pub fn append(self, number: u64, puzzle: Puzzle, answer: &[u8], text: &mut Vec<u8>) {
        if let Some(label) = self.label(number) {
            let after_label = match puzzle {
                Puzzle::Swan => b' ',
                Puzzle::Walls => b'\n',
            };
            text.extend_from_slice(label.as_bytes());
            text.push(after_label);
        } else if self.has_blank_line_before(number) {
            text.push(b'\n');
        }
        text.extend_from_slice(answer);
    }

    fn has_blank_line_before(self, number: u64) -> bool {
        self == Self::Blank && number > 1
    }
}
