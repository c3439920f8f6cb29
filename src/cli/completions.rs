//! `icebreak completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::exit::{Exit, Failure};
use super::progress::print;

/// Print a script that teaches a shell to complete these commands
#[derive(Args)]
pub(super) struct Completions {
    /// Which shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<Exit, Failure> {
        // Into memory, because the generator panics if its writer fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "icebreak", &mut script);
        print(&script).map_err(Failure::Stdout)?;
        Ok(Exit::Fine)
    }
}
