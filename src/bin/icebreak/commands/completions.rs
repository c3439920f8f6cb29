//! `icebreak completions`, which prints a completion script for a shell.

use clap::{Args, Command};
use clap_complete::Shell;

use crate::error::Fatal;
use crate::exit::Exit;
use crate::output::print;

#[derive(Args)]
#[command(after_help = include_str!("help/completions.txt"))]
pub struct Completions {
    /// The shell to print the script for
    shell: Shell,
}

impl Completions {
    /// Prints the script. `commands` is clap's description of all of icebreak's commands and flags.
    pub fn run(self, mut commands: Command) -> Result<Exit, Fatal> {
        // The script goes into memory first, because the generator panics if its writer fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut commands, "icebreak", &mut script);
        print(&script).map_err(Fatal::Stdout)?;
        Ok(Exit::Success)
    }
}
