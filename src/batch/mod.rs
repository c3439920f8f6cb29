//! Processes the cases of an input in parallel, and delivers the results in order, in bounded memory.
//!
//! Start at [`Batch`] in `run.rs` for the public API, and at `pipeline.rs` for how the threads share the work.

mod answer;
mod budget;
mod leader;
mod pipeline;
mod run;
mod source;
mod stages;
mod steps;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use self::answer::write_answers;
pub use self::answer::{solve_batch, solve_file, solve_reader};
pub use self::run::Batch;
pub use self::steps::Steps;
