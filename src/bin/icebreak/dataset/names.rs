//! What a file's name says: whether it is an input, and what its answer is called.

use std::ffi::{OsStr, OsString};
use std::path::Path;

/// The rule that a name falls under. The first that fits decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scheme {
    /// `NAME.in`
    In,
    /// `NAME.inp`
    Inp,
    /// `NAME.in.3a`
    Numbered,
    /// `input07.txt`
    InputTxt,
    /// `NAME.txt` in a folder of inputs
    FolderTxt,
    /// Anything else: only its content or the command line can make it an input.
    Other,
}

impl Scheme {
    pub fn of(name: &Path, in_input_folder: bool) -> Self {
        let numbered = name.extension().is_some_and(|suffix| {
            let suffix = suffix.as_encoded_bytes();
            suffix.first().is_some_and(u8::is_ascii_digit)
                && suffix.iter().all(u8::is_ascii_alphanumeric)
        });
        if has_extension(name, "in") {
            Self::In
        } else if has_extension(name, "inp") {
            Self::Inp
        } else if numbered && has_extension(&name.with_extension(""), "in") {
            Self::Numbered
        } else if is_numbered_txt(name, "input") {
            Self::InputTxt
        } else if in_input_folder && has_extension(name, "txt") {
            Self::FolderTxt
        } else {
            Self::Other
        }
    }

    /// The names that the answer may already have, best first, and the name for a new one.
    pub fn answers(self, name: &Path, new_extension: Option<&str>) -> (Vec<OsString>, OsString) {
        let with = |name: &Path, extension: &str| {
            let model = name.extension().unwrap_or_default();
            name.with_extension(in_case_of(model, extension)).into_os_string()
        };
        let only = |name: OsString| (vec![name.clone()], name);
        match self {
            Self::In | Self::Other => {
                let new = with(name, new_extension.unwrap_or("ans"));
                let second = with(name, if self == Self::In { "out" } else { "a" });
                (vec![with(name, "ans"), second, new.clone()], new)
            }
            Self::Inp => only(with(name, "out")),
            Self::Numbered => {
                let answer = with(&name.with_extension(""), "out");
                only(
                    Path::new(&answer)
                        .with_added_extension(name.extension().unwrap_or_default())
                        .into(),
                )
            }
            Self::InputTxt => {
                let name = name.to_string_lossy();
                let (word, rest) = name.split_at("input".len());
                only((in_case_of(word.as_ref(), "output") + rest).into())
            }
            Self::FolderTxt => only(name.into()),
        }
    }
}

/// `out` for a folder `in`, and `output` for `input`.
pub(super) fn answer_folder(folder: &OsStr) -> Option<String> {
    counterpart(folder, [("in", "out"), ("input", "output")])
}

/// The reverse of [`answer_folder`].
pub(super) fn input_folder(folder: &OsStr) -> Option<String> {
    counterpart(folder, [("out", "in"), ("output", "input")])
}

fn counterpart(folder: &OsStr, pairs: [(&str, &str); 2]) -> Option<String> {
    pairs
        .iter()
        .find(|(name, _)| folder.eq_ignore_ascii_case(name))
        .map(|(_, other)| in_case_of(folder, other))
}

/// Hidden files, the leavings of archivers, and editors' backups.
pub(super) fn is_clutter(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case("__MACOSX")
        || matches!(name.as_encoded_bytes(), [b'.', ..] | [.., b'~'] | [b'#', .., b'#'])
}

/// Whether a file that no name rule claims is worth a look inside.
pub(super) fn may_hold_cases(name: &Path) -> bool {
    name.extension().is_none() || (has_extension(name, "txt") && !is_numbered_txt(name, "output"))
}

fn has_extension(name: &Path, extension: &str) -> bool {
    name.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn is_numbered_txt(name: &Path, word: &str) -> bool {
    let stem = name.file_stem().and_then(OsStr::to_str).unwrap_or_default();
    has_extension(name, "txt")
        && stem.trim_end_matches(|c: char| c.is_ascii_digit()).eq_ignore_ascii_case(word)
}

/// `word` in capitals, with one capital, or as it is: whichever `model` is like.
fn in_case_of(model: &OsStr, word: &str) -> String {
    let model = model.as_encoded_bytes();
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
