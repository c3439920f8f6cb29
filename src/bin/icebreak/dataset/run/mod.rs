//! The *run* takes each task's input through the solvers once, to write, check or print its answers. It
//! decides nothing about names.

mod check;
mod outcome;
mod print;
mod reading;
mod record;
mod schedule;
mod solving;
mod strict;
mod unwritable;
mod update;
mod write;

pub use self::check::check_task;
pub use self::outcome::{Outcome, Status, WhyKept};
pub use self::print::print_answers;
pub use self::schedule::run_tasks;
pub use self::solving::Solving;
pub use self::unwritable::refuse_unwritable_output;
pub use self::update::Update;
pub use self::write::solve_task;
