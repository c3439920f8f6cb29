//! What a file's name says: whether it is an input, an answer or clutter.
//!
//! The names here are plain ones, without `.gz` or `.zst`.

use std::ffi::{OsStr, OsString};
use std::path::Path;

/// Each word for "in", with its words for "out". The first of those names a new answer.
const WORDS: [(&str, &[&str]); 4] =
    [("input", &["output"]), ("inp", &["out"]), ("in", &["out", "ans"]), ("i", &["o"])];

/// The way in which a name marks an input. The first that fits decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scheme {
    /// `NAME.in`
    In,
    /// A name whose answer is one of its [`counterparts`], such as `NAME.i01`.
    Paired,
    /// `NAME.txt` in a folder of inputs
    FolderTxt,
    /// Anything else: only its content, a counterpart or the command line can make it an input.
    Other,
}

impl Scheme {
    pub fn of(name: &Path, in_input_folder: bool, was_named: bool) -> Self {
        // A file that is named, or that its text may make an input, gets `NAME.ans` even if its
        // name has a word for "in", because users have stored answers under that name. The
        // exceptions are `NAME.inp`, `NAME.in.3a` and `input07.txt`.
        let is_paired = || {
            !(was_named || may_hold_cases(name))
                || has_extension(name, "inp")
                || (has_extension(&name.with_extension(""), "in") && !has_extension(name, "txt"))
                || is_numbered_txt(name, "input")
        };
        if has_extension(name, "in") {
            Self::In
        } else if is_paired() && !counterparts(name).is_empty() {
            Self::Paired
        } else if in_input_folder && has_extension(name, "txt") {
            Self::FolderTxt
        } else {
            Self::Other
        }
    }
}

/// If a name ends in a word for "in", which a number and `.txt` may follow: the same name with
/// each word for "out".
pub fn counterparts(name: &Path) -> Vec<OsString> {
    let bytes = name.as_os_str().as_encoded_bytes();
    let stem = &bytes[..bytes.len() - if has_extension(name, "txt") { ".txt".len() } else { 0 }];
    let mut places = (0..stem.len()).flat_map(|start| WORDS.map(|words| (start, words)));
    let found = places.find(|&(start, (word, _))| {
        stem[start..].split_at_checked(word.len()).is_some_and(|(letters, after)| {
            letters.eq_ignore_ascii_case(word.as_bytes()) && is_a_word(&stem[..start], word, after)
        })
    });
    let Some((start, (word, outs))) = found else { return Vec::new() };
    let (before, (model, after)) = (&bytes[..start], bytes[start..].split_at(word.len()));
    let with = |out: &&str| os_string([before, in_case_of(model, out).as_bytes(), after].concat());
    outs.iter().map(with).collect()
}

/// Whether `word` ends the name as a word of its own. The shorter it is, the more it must stand
/// apart from what is `before` it: `plugin2` and `a.i18n` have no word for "in".
fn is_a_word(before: &[u8], word: &str, after: &[u8]) -> bool {
    let ends_the_name = match after {
        [] => true,
        [b'.' | b'_' | b'-', number @ ..] | number => {
            number.first().is_some_and(u8::is_ascii_digit)
                && number.iter().all(u8::is_ascii_alphanumeric)
        }
    };
    match word {
        "input" => ends_the_name,
        "i" => before.ends_with(b".") && !after.is_empty() && after.iter().all(u8::is_ascii_digit),
        _ => ends_the_name && !before.last().is_some_and(u8::is_ascii_alphabetic),
    }
}

#[cfg(unix)]
pub fn os_string(bytes: Vec<u8>) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(bytes)
}

#[cfg(not(unix))]
pub fn os_string(bytes: Vec<u8>) -> OsString {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// `out` for a folder `in`, and `output` for `input`.
pub fn answer_folder(folder: &OsStr) -> Option<String> {
    sibling(folder, [("in", "out"), ("input", "output")])
}

/// The reverse of [`answer_folder`].
pub fn input_folder(folder: &OsStr) -> Option<String> {
    sibling(folder, [("out", "in"), ("output", "input")])
}

fn sibling(folder: &OsStr, pairs: [(&str, &str); 2]) -> Option<String> {
    pairs
        .iter()
        .find(|(name, _)| folder.eq_ignore_ascii_case(name))
        .map(|(_, other)| in_case_of(folder.as_encoded_bytes(), other))
}

/// Whether a search skips it without a word: a hidden file, a folder of macOS's archiver, or an
/// editor's backup.
pub fn is_clutter(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case("__MACOSX")
        || matches!(name.as_encoded_bytes(), [b'.', ..] | [.., b'~'] | [b'#', .., b'#'])
}

/// Whether a file is a copy that a person or `patch` has left. A folder of such a name is entered.
pub fn is_backup(name: &Path) -> bool {
    has_extension(name, "bak") || has_extension(name, "orig")
}

/// Whether a file of [`Scheme::Other`] is an input if it holds cases, even without an answer.
pub fn may_hold_cases(name: &Path) -> bool {
    name.extension().is_none() || (has_extension(name, "txt") && !is_numbered_txt(name, "output"))
}

fn has_extension(name: &Path, extension: &str) -> bool {
    name.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Whether it is `WORD.txt`, with or without a number after the word.
fn is_numbered_txt(name: &Path, word: &str) -> bool {
    let stem = name.file_stem().and_then(OsStr::to_str).unwrap_or_default();
    has_extension(name, "txt")
        && stem.trim_end_matches(|c: char| c.is_ascii_digit()).eq_ignore_ascii_case(word)
}

/// `word` in capitals, with one capital, or as it is: whichever `model` is like.
pub fn in_case_of(model: &[u8], word: &str) -> String {
    match (
        model.first().is_some_and(u8::is_ascii_uppercase),
        model.iter().any(u8::is_ascii_lowercase),
    ) {
        (true, false) => word.to_ascii_uppercase(),
        (true, true) => word
            .chars()
            .take(1)
            .map(|c| c.to_ascii_uppercase())
            .chain(word.chars().skip(1))
            .collect(),
        (false, _) => word.into(),
    }
}
