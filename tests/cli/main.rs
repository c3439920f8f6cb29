//! Tests that run the real binary as a user would. Each command has a directory of tests.

mod across_commands;
mod check;
mod generate;
mod helpers;
mod judge;
mod pick;
mod show;
mod solve;
