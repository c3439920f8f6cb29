//! Tests of `icebreak solve`.

mod answer_files;
mod input_forms;
mod invalid_inputs;
#[cfg(target_os = "linux")]
mod memory;
mod names;
mod overwriting;
mod parallel;
mod update;
