//! Detects the compilers and other tools that only some tests need.

use std::io::{self, Write};
use std::process::Command;

/// Returns whether `tool` is installed. If it is missing, the caller skips the checks that need it, so this
/// function prints a notice. In CI, a missing tool fails the test.
pub fn has_tool(tool: &str) -> bool {
    let is_installed = Command::new(tool).arg("--version").output().is_ok();
    if !is_installed {
        assert!(!std::env::var("CI").is_ok_and(|ci| ci == "true"), "CI must install `{tool}`");
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        // The test harness would hide the output of `eprintln!` in a test that passes.
        let _ = writeln!(io::stderr(), "SKIPPED in {test}: all that needs `{tool}`");
    }
    is_installed
}
