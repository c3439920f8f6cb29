//! Running the tasks of a plan. Each input is solved once, and its answers are written, checked or printed.
//! Which files belong to which input has already been decided by the plan.

mod check;
mod context;
mod input_info;
mod outcome;
mod print;
mod record;
mod schedule;
mod strict;
mod unwritable;
mod update;
mod write;

pub use self::check::check_task;
pub use self::context::RunContext;
pub use self::outcome::{Outcome, Status, WhyNotOverwritten};
pub use self::print::print_answers;
pub use self::schedule::run_tasks;
pub use self::unwritable::refuse_unwritable_output;
pub use self::update::Update;
pub use self::write::solve_task;
