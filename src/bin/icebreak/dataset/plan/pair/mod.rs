//! The second step of making a plan: pairing inputs with answer files. The result depends only on the names in
//! the listing, and on the first bytes of some files. This step lists no directory and writes nothing.
//!
//! With `--pair`, `by_pattern` does all the work. Otherwise `by_name` applies the six rules of `docs/names.md`,
//! for which `tests/layouts.txt` has many examples:
//!
//! | Rule | File |
//! |---|---|
//! | 1. Which files are inputs | `inputs.rs` |
//! | 2. Which names an input's answer can have | `answer_names.rs` |
//! | 3. Which files are checked | `answer_content.rs` and `similar_inputs.rs` |
//! | 4. Which file is the answer | `similar_inputs.rs` |
//! | 5. Which input gets a file that could be the answer to two | `owners.rs` |
//! | 6. Which name a new answer gets | `similar_inputs.rs` and `new_answer.rs` |

mod answer_content;
mod answer_names;
mod by_name;
mod by_pattern;
mod compressed_copies;
mod files;
mod inputs;
mod new_answer;
mod owners;
mod pairing;
mod similar_inputs;
#[cfg(test)]
mod tests;

pub use self::by_name::pair_by_name;
pub use self::by_pattern::pair_by_pattern;
pub use self::pairing::{FileState, Pairing};
