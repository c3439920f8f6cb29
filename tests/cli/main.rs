//! The real binary, driven as a user would.

mod answer_files;
mod audit;
#[cfg(target_os = "linux")]
mod changing;
mod check;
#[cfg(target_os = "linux")]
mod class;
mod compressed;
// The tests of `judge` compile it themselves. As a module it is formatted and linted too.
#[allow(dead_code)]
mod contestant;
#[cfg(target_os = "linux")]
mod devices;
#[cfg(target_os = "linux")]
mod fairness;
mod folder;
mod forms;
mod generate;
#[cfg(target_os = "linux")]
mod judge;
mod large_answers;
mod layouts;
#[cfg(target_os = "linux")]
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod names;
mod next_steps;
mod package;
mod patterns;
mod pick;
#[cfg(target_os = "linux")]
mod progress;
mod random_trees;
mod reports;
#[cfg(target_os = "linux")]
mod safety;
mod search;
mod show;
mod skip_bad;
mod solve;
#[cfg(target_os = "linux")]
mod sources;
mod tools;
mod update;
#[cfg(target_os = "linux")]
mod upkeep;
