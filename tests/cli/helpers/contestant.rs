//! Builds and judges the *contestant*, the solution in `contestant_program.rs`.
//!
//! The contestant's first argument is a *flaw*: the name of a bug that it should have, or `none`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::{Directory, Run, project_path};

/// The path of the contestant's executable, which is built on first use.
pub static CONTESTANT: LazyLock<PathBuf> = LazyLock::new(|| {
    // Some test runners give each test a process, and so build the contestant several times at once. Each build
    // therefore has its own directory, and the finished executable is renamed.
    let build_directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = build_directory.path().join("contestant");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "-O", "-o"]).arg(&built);
    rustc.arg(project_path("tests/cli/helpers/contestant_program.rs"));
    assert!(rustc.status().unwrap().success());
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("contestant");
    fs::rename(built, &program).unwrap();
    program
});

/// Judges the contestant with this `flaw`, and asserts that none of its processes is left running.
pub fn judge_contestant(directory: &Directory, arguments: &str, flaw: &str) -> Run {
    let run = Run::of(&mut judge_command(directory, arguments, flaw));
    assert_eq!(running_contestants(directory), 0);
    run
}

/// Returns the command `icebreak judge ARGUMENTS -- CONTESTANT FLAW DIRECTORY`. The contestant ignores its last
/// argument, which lets [`running_contestants`] distinguish the processes of different tests.
pub fn judge_command(directory: &Directory, arguments: &str, flaw: &str) -> Command {
    let mut command = directory.interruptible(&format!("judge {arguments} --"));
    command.arg(&*CONTESTANT).arg(flaw).arg(directory.path("")).env_remove("RUST_BACKTRACE");
    command
}

/// Counts the contestant's processes that were started for this `directory`.
pub fn running_contestants(directory: &Directory) -> usize {
    let program = CONTESTANT.to_str().unwrap();
    let last_argument = directory.path("").display().to_string();
    let entries = fs::read_dir("/proc").unwrap().flatten();
    let commands =
        entries.filter_map(|entry| fs::read_to_string(entry.path().join("cmdline")).ok());
    commands
        .filter(|command| command.starts_with(program) && command.contains(&last_argument))
        .count()
}
