//! Tests of `icebreak judge`. Only `--audit` works on systems other than Linux.
//!
//! A test that is not about time passes `-t 60`, so that a slow machine cannot change its verdict.

mod audit;
#[cfg(target_os = "linux")]
mod class;
#[cfg(target_os = "linux")]
mod failing_case;
#[cfg(target_os = "linux")]
mod hints;
#[cfg(target_os = "linux")]
mod languages;
#[cfg(target_os = "linux")]
mod memory_and_processes;
#[cfg(target_os = "linux")]
mod script;
#[cfg(target_os = "linux")]
mod time_limit;
#[cfg(target_os = "linux")]
mod unrepeated_failures;
#[cfg(target_os = "linux")]
mod verdicts;
