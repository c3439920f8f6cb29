//! Comparing the answers that icebreak has computed with those in a file, or in a program's output.

mod answer_file;
mod answer_lines;
mod comparer;
mod difference;
mod frame;
mod solved;

pub(super) use self::answer_file::{AnswerFile, Opened, is_text};
pub use self::answer_lines::AnswerLines;
pub use self::comparer::{Comparer, Differences};
pub use self::difference::Difference;
pub use self::frame::Frame;
pub(super) use self::solved::Solved;
