//! Running inputs through the solvers, to write, check or print their answers.

mod check;
mod outcome;
mod print;
mod solving;
mod update;
mod write;

pub use self::check::check_answer;
pub use self::outcome::{Outcome, Status};
pub use self::print::print_answers;
pub use self::solving::Solving;
pub use self::update::{mark_up_to_date, update_answer};
pub use self::write::write_answer;
