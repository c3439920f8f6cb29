//! Tests of the rules in `docs/names.md`, which pair inputs with answer files. `check` follows the same rules.

mod answer_names;
mod finding_inputs;
mod layouts;
mod pair_flag;
mod program_outputs;
mod random_trees;
mod refused_inputs;
#[cfg(unix)]
mod symlinks;
mod twin_directories;
