//! Our answers against those in a file, or in a program's output.

mod answer_file;
mod answer_lines;
mod comparer;
mod frame;
mod mismatch;
mod solved;
mod until_damage;

pub(super) use self::answer_file::{AnswerFile, is_text};
pub use self::answer_lines::AnswerLines;
pub use self::comparer::{Comparer, Difference, Differences};
pub use self::frame::Frame;
pub(super) use self::solved::Solved;
