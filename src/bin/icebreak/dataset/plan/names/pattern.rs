//! Parsing and matching the patterns of `--pair`, such as `in/*.in` and `out/*.out`.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use super::spelling::{composed, os_string};
use crate::compression::Compression;

/// The two values of one `--pair`.
pub struct PatternPair {
    pub input: Pattern,
    pub answer: Pattern,
}

/// A pattern that matches the end of a path. It has exactly one `*`, which stands for any part of a name.
#[derive(Clone, PartialEq)]
pub struct Pattern {
    directories: Vec<NamePattern>,
    file: NamePattern,
}

/// One component of a [`Pattern`], normalised to Unicode's composed form (NFC).
#[derive(Clone, PartialEq)]
enum NamePattern {
    Literal(Vec<u8>),
    Star { before: Vec<u8>, after: Vec<u8> },
}

impl Pattern {
    /// The number of directories that the pattern has before the file name.
    pub fn depth(&self) -> usize {
        self.directories.len()
    }

    /// The compression that the end of the pattern names, such as gzip for `*.in.gz`.
    pub fn compression(&self) -> Compression {
        let end = match &self.file {
            NamePattern::Literal(name) => name,
            NamePattern::Star { after, .. } => after,
        };
        let (compression, _) = Compression::split(end);
        compression
    }

    /// If the file called `name` in `directory` matches, returns the text that the `*` stands for. A
    /// compressed file also matches by its name without `.gz` or `.zst`.
    pub fn star_text(&self, directory: &Path, name: &OsStr) -> Option<Vec<u8>> {
        let name = name.as_encoded_bytes();
        let (_, uncompressed) = Compression::split(name);
        let mut text = self.file.star_text(uncompressed).or_else(|| self.file.star_text(name))?;
        // Only one component has the `*`. The others must match too, but add nothing to the text.
        let mut components = directory.components();
        for pattern in self.directories.iter().rev() {
            let Component::Normal(name) = components.next_back()? else { return None };
            text.extend(pattern.star_text(name.as_encoded_bytes())?);
        }
        Some(text)
    }

    /// Returns the pattern with its `*` replaced by `text`, or `None` if that makes a name empty, `.` or `..`.
    pub fn with_star_text(&self, text: &[u8]) -> Option<PathBuf> {
        let mut path = PathBuf::new();
        for pattern in self.directories.iter().chain([&self.file]) {
            let name = match pattern {
                NamePattern::Literal(name) => name.clone(),
                NamePattern::Star { before, after } => [before, text, after].concat(),
            };
            if matches!(&name[..], b"" | b"." | b"..") {
                return None;
            }
            path.push(os_string(name));
        }
        Some(path)
    }
}

impl NamePattern {
    fn new(name: &OsStr) -> Self {
        let name = composed(name.as_encoded_bytes());
        match memchr::memchr(b'*', &name) {
            Some(star) => {
                Self::Star { before: name[..star].into(), after: name[star + 1..].into() }
            }
            None => Self::Literal(name.into()),
        }
    }

    /// If `name` matches, returns the text that the `*` stands for, which is empty if there is no `*`.
    fn star_text(&self, name: &[u8]) -> Option<Vec<u8>> {
        let name = composed(name);
        match self {
            Self::Literal(literal) if *name == **literal => Some(Vec::new()),
            Self::Literal(_) => None,
            Self::Star { before, after } => {
                let text = name.strip_prefix(&before[..])?.strip_suffix(&after[..])?;
                Some(text.into())
            }
        }
    }
}

impl FromStr for Pattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // If the user forgets the quotes, the shell turns `--pair *.in *.ans` into `--pair 1.in 2.in …`. Without
        // this check, the input `2.in` would then be mistaken for the answer file of `1.in`.
        if text.matches('*').count() != 1 {
            return Err(
                "a pattern needs exactly one `*`, in quotes so that the shell leaves it alone",
            );
        }
        let mut names = Vec::new();
        for component in Path::new(text).components() {
            match component {
                Component::Normal(name) => names.push(NamePattern::new(name)),
                Component::CurDir => {}
                _ => {
                    return Err(
                        "a pattern is the end of a path, so it cannot be absolute or have `..`",
                    );
                }
            }
        }
        let file = names.pop().expect("the `*` is in a name");
        Ok(Self { directories: names, file })
    }
}
