//! Parsing one glob of `--exclude`, and matching paths against it.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use glob::{MatchOptions, Pattern};

use super::names::composed;
use crate::compression::Compression;

/// A glob can match a path in two ways. It can match the end of the path. Or it can be taken as relative to the
/// current directory, and match the whole path.
#[derive(Clone)]
pub struct Glob {
    /// The glob as it was typed.
    pub text: String,
    /// Whether the glob is a single name without a directory, such as `test` or `*.in`.
    pub(super) is_single_name: bool,
    /// The glob with `**/` in front, which matches the end of a path.
    ending: Pattern,
    /// The glob made absolute, which matches a whole path.
    whole_path: Pattern,
}

impl Glob {
    /// Whether the glob matches an absolute `path`, which must have been converted with [`text_of`]. A glob that
    /// matches `a.in` also matches `a.in.gz`.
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
            // If the glob is absolute, `join` discards the `**`, so the glob still matches only from the root.
            ending: compile(&Path::new("**").join(&glob))?,
            whole_path: compile(&to_absolute_glob(&glob).unwrap_or(glob))?,
        })
    }
}

/// Converts a path to the text that globs are matched against: UTF-8 in Unicode's composed form (NFC).
pub(super) fn text_of(path: &Path) -> String {
    let text = path.to_string_lossy();
    String::from_utf8_lossy(&composed(text.as_bytes())).into_owned()
}

/// Makes the `glob` absolute. The longest prefix of it that is an existing directory is replaced by that
/// directory's absolute path, with symlinks resolved.
fn to_absolute_glob(glob: &Path) -> Option<PathBuf> {
    for start in glob.ancestors().skip(1) {
        if let Ok(real_start) = fs::canonicalize(Path::new(".").join(start))
            && let Ok(rest) = glob.strip_prefix(start)
        {
            let escaped_start = Pattern::escape(&real_start.to_string_lossy());
            return Some(Path::new(&escaped_start).join(rest));
        }
    }
    None
}

fn compile(glob: &Path) -> Result<Pattern, &'static str> {
    // Shells accept `[^a]` as another way to write `[!a]`, but the `glob` crate does not.
    Pattern::new(&text_of(glob).replace("[^", "[!")).map_err(|error| error.msg)
}
