//! Flags that several commands share, and the functions that parse and check their values.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use icebreak::Puzzle;

use crate::compression::{Compression, has_extension_among, is_unsupported_format};
use crate::dataset::{Glob, Request, is_input_extension};
use crate::error::Fatal;
use crate::escape;
use crate::output::set_quiet;

pub const DEFAULT_SEED: u64 = 1;

#[derive(Clone, Copy, ValueEnum)]
pub enum PuzzleName {
    /// On which day can two swans on a melting lake reach each other? (Baekjoon 3197)
    #[value(alias = "3197")]
    Swan,
    /// If a wall is removed, how large is the open area that it is part of? (Baekjoon 16946)
    #[value(alias = "16946")]
    Walls,
}

impl From<PuzzleName> for Puzzle {
    fn from(name: PuzzleName) -> Self {
        match name {
            PuzzleName::Swan => Self::Swan,
            PuzzleName::Walls => Self::Walls,
        }
    }
}

#[derive(Args, Default)]
pub struct Threads {
    /// Number of threads [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Threads {
    /// Starts the global thread pool, with this thread as one of its workers.
    pub fn start(&self) -> Result<(), Fatal> {
        const ONE_FOR_EACH_CORE: usize = 0;
        let thread_count = self.jobs.map_or(ONE_FOR_EACH_CORE, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count).use_current_thread();
        pool.build_global()
            .map_err(|error| Fatal::Other(format!("cannot start the threads: {error}")))
    }
}

#[derive(Args)]
pub struct Exclude {
    /// Ignore files and directories whose name or path matches GLOB; can be repeated
    #[arg(long = "exclude", value_name = "GLOB")]
    globs: Vec<Glob>,
}

impl Exclude {
    /// Returns a request to find the inputs among `paths` that are not excluded.
    pub fn request<'a>(&'a self, paths: &'a [PathBuf]) -> Request<'a> {
        Request { paths, exclude_globs: &self.globs, ..Request::default() }
    }
}

#[derive(Args)]
pub struct Quiet {
    /// Show only errors
    #[arg(short, long)]
    quiet: bool,
}

impl Quiet {
    pub fn apply(&self) {
        set_quiet(self.quiet);
    }
}

/// Fails if the `output` file has an extension such as `.json`. A command calls this if it is about to write plain
/// text. The `advice` ends the error message.
pub fn refuse_json_name(output: Option<&Path>, advice: &str) -> Result<(), Fatal> {
    match output {
        Some(path) if has_extension_among(path, &["json", "jsonl", "ndjson"]) => {
            Err(Fatal::Other(format!(
                "{}: the name says JSON, but the output is plain text; {advice}",
                escape::path(path)
            )))
        }
        _ => Ok(()),
    }
}

/// Parses the value of a flag that must be a whole number of 1 or more.
pub fn positive(text: &str) -> Result<u64, &'static str> {
    match text.parse() {
        Ok(number) if number > 0 => Ok(number),
        _ => Err("expected a whole number of 1 or more"),
    }
}

/// Parses the value of `--ext`, which is the extension of answer files. A leading dot is dropped.
pub fn extension(text: &str) -> Result<String, &'static str> {
    let extension = text.strip_prefix('.').unwrap_or(text);
    if extension.is_empty() || !extension.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err("expected letters and digits, such as `out`");
    }
    if is_input_extension(extension) {
        return Err("that is the extension of inputs");
    }
    let name = Path::new("answer").with_extension(extension);
    if Compression::of(&name) != Compression::Plain {
        return Err("that is a compression format; an answer file is compressed if its input is");
    }
    if is_unsupported_format(&name) {
        return Err(
            "that is the extension of an archive or a compression format that icebreak does not write",
        );
    }
    Ok(extension.into())
}
