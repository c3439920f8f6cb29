//! A temporary directory in which a test runs the binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::run::Run;

/// The path of the `icebreak` executable.
pub const BINARY: &str = env!("CARGO_BIN_EXE_icebreak");

/// Returns the absolute path of a file in this repository.
pub fn project_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// A temporary directory, which is removed when it is dropped. Its methods take file names relative to it.
pub struct Directory(TempDir);

impl Directory {
    pub fn empty() -> Self {
        Self::new(&[])
    }

    /// Creates a directory with these `files`, each given by its name and its content.
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::with_files(TempDir::new().unwrap(), files)
    }

    /// Like [`new`](Self::new), but creates the directory under `target/`. The system's temporary directory may
    /// be on tmpfs, where `--update` skips nothing.
    pub fn on_disk(files: &[(&str, &str)]) -> Self {
        Self::with_files(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), files)
    }

    /// Creates a directory in which each of these files holds [`LAKE`](super::LAKE).
    pub fn with_lakes(names: &[&str]) -> Self {
        let directory = Self::empty();
        for name in names {
            directory.write(name, super::LAKE);
        }
        directory
    }

    fn with_files(root: TempDir, files: &[(&str, &str)]) -> Self {
        let directory = Self(root);
        for (name, content) in files {
            directory.write(name, content);
        }
        directory
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and creates its parent directories.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns the sorted names of all the regular files, including hidden files and those in subdirectories.
    pub fn files(&self) -> Vec<String> {
        let mut names = Vec::new();
        for entry in WalkDir::new(self.0.path()).sort_by_file_name().into_iter().flatten() {
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(self.0.path()).unwrap();
                names.push(name.to_str().unwrap().replace('\\', "/"));
            }
        }
        names
    }

    /// Runs the binary with these `arguments`, which are split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    /// Like [`run`](Self::run), with `input` on standard input.
    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Run {
        Run::with_input(&mut self.command(arguments), input.as_ref())
    }

    /// Like [`run`](Self::run), with `subdirectory` as the current directory.
    pub fn run_in(&self, subdirectory: &str, arguments: &str) -> Run {
        Run::of(self.command(arguments).current_dir(self.path(subdirectory)))
    }

    /// Runs a shell script in which `$0` is the binary.
    #[cfg(target_os = "linux")]
    pub fn shell(&self, script: &str) -> Run {
        Run::of(&mut self.program("sh", ["-c", script, BINARY]))
    }

    /// Returns a command for the binary with these `arguments`, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        self.program(BINARY, arguments.split_whitespace())
    }

    /// Like [`command`](Self::command), but SIGINT is sure to reach the binary. Otherwise the binary would
    /// ignore SIGINT when the tests run as a background job.
    #[cfg(target_os = "linux")]
    pub fn interruptible(&self, arguments: &str) -> Command {
        let mut command = self.program("env", ["--default-signal=INT", BINARY]);
        command.args(arguments.split_whitespace());
        command
    }

    /// Returns a command that runs any program in this directory, with pipes for its three standard streams.
    pub fn program<'a>(&self, name: &str, arguments: impl IntoIterator<Item = &'a str>) -> Command {
        let mut command = Command::new(name);
        command.args(arguments).current_dir(self.0.path());
        for variable in ["CLICOLOR_FORCE", "NO_COLOR", "COLUMNS", "LINES"] {
            command.env_remove(variable);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}
