//! The compilers and interpreters that some tests need, and that the project itself does not.

use std::io::{self, Write};
use std::process::Command;

/// Whether `tool` is installed. If not, a test skips what needs it, which under CI is a failure.
pub fn has_tool(tool: &str) -> bool {
    let is_installed = Command::new(tool).arg("--version").output().is_ok();
    if !is_installed {
        assert!(!std::env::var("CI").is_ok_and(|ci| ci == "true"), "CI must install `{tool}`");
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        // The harness would hide what `eprintln!` says in a test that passes.
        let _ = writeln!(io::stderr(), "SKIPPED in {test}: all that needs `{tool}`");
    }
    is_installed
}
