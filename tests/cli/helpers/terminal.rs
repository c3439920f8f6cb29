//! A pseudo-terminal that records what a command writes to its standard error.

use std::fs::File;
use std::io::Read;
use std::process::{Child, Command};

use nix::pty::{Winsize, openpty};

pub struct Terminal {
    master: File,
    /// Everything that has been read from the terminal so far.
    output: Vec<u8>,
}

impl Terminal {
    /// Starts `command` with its standard error on a new terminal that is `columns` wide.
    pub fn start(mut command: Command, columns: u16) -> (Child, Self) {
        let size = Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        let terminal = openpty(&size, None).unwrap();
        let child = command.env("TERM", "xterm").stderr(terminal.slave).spawn().unwrap();
        (child, Self { master: File::from(terminal.master), output: Vec::new() })
    }

    /// Reads until `wanted` appears. The output that earlier calls have read does not count.
    pub fn wait_for(&mut self, wanted: &str) {
        const MAX_BYTES: usize = 100_000;
        let mut new_output = Vec::new();
        while !String::from_utf8_lossy(&new_output).contains(wanted) {
            assert!(new_output.len() < MAX_BYTES, "no `{wanted}` in {}", new_output.escape_ascii());
            let mut buffer = [0; 1024];
            let length = self.master.read(&mut buffer).unwrap();
            new_output.extend(&buffer[..length]);
        }
        self.output.extend(new_output);
    }

    /// Returns everything that the command wrote to the terminal. The command must have exited.
    pub fn into_output(mut self) -> String {
        // When no process has the terminal open, reading ends with an error instead of an end of file.
        let _ = self.master.read_to_end(&mut self.output);
        String::from_utf8(self.output).unwrap()
    }
}
