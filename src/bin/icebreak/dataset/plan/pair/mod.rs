//! Step 2 of a plan: pairing inputs with answer files. It is a function of the listed names, and of how the
//! files that it asks about start. It lists no directory and writes nothing.
//!
//! With `--pair`, `by_pattern` does all the work. Otherwise `by_name` applies the rules of `docs/names.md`,
//! whose specification is `tests/layouts.txt`:
//!
//! | Rule | File |
//! |---|---|
//! | 1. Which files are inputs | `inputs.rs` |
//! | 2. An input's answer names | `claims.rs` |
//! | 3. Which files are checked | `similar_inputs.rs` |
//! | 4. Which file is the answer | `similar_inputs.rs` |
//! | 5. A file that has an answer name of two inputs | `owners.rs` |
//! | 6. The name of a new answer | `similar_inputs.rs` and `new_answer.rs` |

mod by_name;
mod by_pattern;
mod claims;
mod copies;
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
pub use self::pairing::{Fate, Pairing};
