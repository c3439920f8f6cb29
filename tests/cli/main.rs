//! The real binary, driven as a user would.

mod check;
// The tests of `judge` compile it themselves. As a module it is formatted and linted too.
#[allow(dead_code)]
mod contestant;
mod folder;
mod forms;
mod generate;
#[cfg(target_os = "linux")]
mod judge;
mod names;
mod package;
mod pick;
#[cfg(target_os = "linux")]
mod safety;
mod show;
mod solve;
