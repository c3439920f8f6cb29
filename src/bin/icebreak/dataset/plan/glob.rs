//! One glob of `--exclude`.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use glob::{MatchOptions, Pattern};

use super::names::composed;
use crate::compression::Compression;

/// A glob matches the paths that end with it, and those that it names from the current directory.
#[derive(Clone)]
pub struct Glob {
    /// The glob as it was typed.
    pub text: String,
    /// Whether it is like `test` or `*.in`, and names no directory before that.
    pub(super) is_single_name: bool,
    ending: Pattern,
    whole_path: Pattern,
}

impl Glob {
    /// Whether it matches an absolute path, given as its [`text_of`]. A glob that matches `a.in` also
    /// matches `a.in.gz`.
    pub(super) fn matches(&self, path: &str) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let matches = |text: &str| {
            self.ending.matches_with(text, options) || self.whole_path.matches_with(text, options)
        };
        let (compression, uncompressed) = Compression::split(path.as_bytes());
        matches(path) || (compression != Compression::Plain && matches(&path[..uncompressed.len()]))
    }
}

impl FromStr for Glob {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let glob: PathBuf =
            Path::new(text).components().filter(|part| *part != Component::CurDir).collect();
        if glob.file_name().is_none() {
            return Err("a glob must end in a name, as `notes.txt` and `drafts/*.in` do");
        }
        Ok(Self {
            text: text.into(),
            is_single_name: glob.iter().filter(|part| *part != "**").count() <= 1,
            // Joining an absolute glob drops the `**`.
            ending: compile(&Path::new("**").join(&glob))?,
            whole_path: compile(&with_real_start(&glob).unwrap_or(glob))?,
        })
    }
}

/// A path as globs are matched against it.
pub(super) fn text_of(path: &Path) -> String {
    String::from_utf8_lossy(&composed(path.to_string_lossy().as_bytes())).into_owned()
}

/// The glob with the directories that it starts with replaced by their real path, as far as they exist.
fn with_real_start(glob: &Path) -> Option<PathBuf> {
    glob.ancestors().skip(1).find_map(|start| {
        let real_start = fs::canonicalize(Path::new(".").join(start)).ok()?;
        let real_start = Pattern::escape(&real_start.to_string_lossy());
        Some(Path::new(&real_start).join(glob.strip_prefix(start).ok()?))
    })
}

fn compile(glob: &Path) -> Result<Pattern, &'static str> {
    // Shells take `[^a]` for `[!a]`, but the `glob` crate does not.
    Pattern::new(&text_of(glob).replace("[^", "[!")).map_err(|error| error.msg)
}
