//! The run: taking inputs through the solvers, to write, check or print their answers.

mod check;
mod clock;
mod outcome;
mod print;
mod record;
mod record_file;
mod solving;
mod strict;
mod tree;
mod update;
mod write;

pub use self::check::check_answer;
pub use self::outcome::{Outcome, Status, WhyKept};
pub use self::print::print_answers;
pub use self::solving::Solving;
pub use self::tree::refuse_unwritable_tree;
pub use self::update::Records;
pub use self::write::write_answer;
