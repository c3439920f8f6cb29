//! A temporary folder to run the binary in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_icebreak");
/// Its answer is `2`.
pub const LAKE: &str = "1 5\nLXXXL\n";
pub const WALLS: &str = "2 4\n0010\n0111\n";
pub const WALLS_ANSWER: &str = "0050\n0412\n";

pub struct Folder(TempDir);

impl Folder {
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::with_files(TempDir::new().unwrap(), files)
    }

    /// The system's temporary directory may be on tmpfs, where `--update` skips nothing. This one is not there.
    pub fn on_disk(files: &[(&str, &str)]) -> Self {
        Self::with_files(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), files)
    }

    fn with_files(directory: TempDir, files: &[(&str, &str)]) -> Self {
        let folder = Self(directory);
        for (name, content) in files {
            folder.write(name, content);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// All the files in it, hidden ones too, sorted.
    pub fn files(&self) -> Vec<String> {
        let name = |path: &Path| {
            path.strip_prefix(self.0.path()).unwrap().to_str().unwrap().replace('\\', "/")
        };
        let entries = WalkDir::new(self.0.path()).sort_by_file_name().into_iter().flatten();
        entries
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| name(entry.path()))
            .collect()
    }

    /// The binary with these arguments, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        self.prepare(BINARY, arguments.split_whitespace())
    }

    /// The same, heeding SIGINT even if the tests are a background job, which ignores it.
    #[cfg(target_os = "linux")]
    pub fn interruptible(&self, arguments: &str) -> Command {
        let words = ["--default-signal=INT", BINARY].into_iter();
        self.prepare("env", words.chain(arguments.split_whitespace()))
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments), input.as_ref())
    }

    /// Runs a script in which `$0` is the binary.
    #[cfg(target_os = "linux")]
    pub fn shell(&self, script: &str) -> Ran {
        Ran::of(&mut self.prepare("sh", ["-c", script, BINARY]), b"")
    }

    pub fn prepare<'a>(&self, program: &str, words: impl IntoIterator<Item = &'a str>) -> Command {
        let mut command = Command::new(program);
        command.args(words).current_dir(self.0.path());
        for variable in ["CLICOLOR_FORCE", "NO_COLOR", "COLUMNS", "LINES"] {
            command.env_remove(variable);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.ends(0, "")
    }

    /// Asserts the exit status, and a part of standard error.
    #[track_caller]
    pub fn ends(self, status: i32, message: &str) -> Self {
        let stdout: String = self.stdout.chars().take(2000).collect();
        assert_eq!(self.status, Some(status), "{stdout}{}", self.stderr);
        assert!(self.stderr.contains(message), "no `{message}` in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, part: &str) -> Self {
        assert!(self.stdout.contains(part), "no `{part}` in:\n{}", self.stdout);
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each line of JSON.
    pub fn field(&self, name: &str) -> Vec<Value> {
        self.json().iter().map(|line| line[name].clone()).collect()
    }
}

/// A file of the project.
pub fn project(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// Waits for another process. The patience is only there to end a test that has failed.
#[cfg(target_os = "linux")]
#[track_caller]
pub fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    for _ in 0..6000 {
        if is_so() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("gave up waiting until {what}");
}
