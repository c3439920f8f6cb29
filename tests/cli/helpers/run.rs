//! The result of running a command, with assertions that can be chained.

use std::io::Write;
use std::process::Command;

use serde_json::Value;

pub struct Run {
    /// The exit status, or `None` if a signal ended the command.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs `command` to its end, with nothing on standard input.
    pub fn of(command: &mut Command) -> Self {
        Self::with_input(command, b"")
    }

    /// Runs `command` to its end, with `input` on standard input.
    pub fn with_input(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // Another thread writes the input, because the command may fill its output pipe before it has read it all.
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        let start_of_stdout: String = self.stdout.chars().take(2000).collect();
        assert_eq!(self.status, Some(status), "{start_of_stdout}{}", self.stderr);
        self
    }

    /// Asserts the exit status, and that standard error contains `message`.
    #[track_caller]
    pub fn exits_with(self, status: i32, message: &str) -> Self {
        let run = self.exits(status);
        assert!(run.stderr.contains(message), "no `{message}` in:\n{}", run.stderr);
        run
    }

    /// Asserts that standard output contains `part`.
    #[track_caller]
    pub fn prints(self, part: &str) -> Self {
        assert!(self.stdout.contains(part), "no `{part}` in:\n{}", self.stdout);
        self
    }

    /// Parses each line of standard output as JSON.
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Returns the value of `key` in each line of JSON.
    pub fn field(&self, key: &str) -> Vec<Value> {
        self.json().iter().map(|line| line[key].clone()).collect()
    }
}
