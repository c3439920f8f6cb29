//! The cases of one input, worked on in parallel and delivered in order, in bounded memory.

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
