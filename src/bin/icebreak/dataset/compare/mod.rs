//! Our answers against those in a file, or in a program's output.

mod answer_file;
mod answer_lines;
mod comparer;
mod frame;
mod lookup;
mod solved;
mod strict;

pub(super) use self::answer_file::AnswerFile;
pub use self::answer_lines::AnswerLines;
pub(super) use self::comparer::Differences;
pub use self::comparer::{Comparer, Difference};
pub use self::frame::Frame;
pub(super) use self::solved::Solved;
pub(super) use self::strict::{Breach, breaches};
