//! The names that an input's answer may have. The first that exists is its own.
//!
//! The list has two parts. The *usual* names come first, because users have stored answers under
//! them. The *variants* follow one rule, which covers the habits of most test sets: a word for
//! "in" becomes one for "out", or the extension becomes an answer's, or both.
//!
//! ```text
//!   input0.in   usual     input0.ans  input0.out
//!               variants  input0.ou  input0.sol  input0.a  output0.out  output0.ans ...
//! ```

use std::ffi::{OsStr, OsString};
use std::iter::once;
use std::path::Path;

use crate::dataset::find::names::{Scheme, counterparts, in_case_of, os_string};

/// Each word for "in", with the words for "out" that may stand in its place.
const WORDS: [(&str, &[&str]); 4] = [
    ("input", &["output", "answer"]),
    ("inp", &["out", "ans", "sol"]),
    ("in", &["out", "ans", "ou", "sol"]),
    ("i", &["o", "a"]),
];
const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "out", "a", "sol"];

/// The name for an answer that does not exist yet.
pub fn new(name: &Path, scheme: Scheme, extension: Option<&str>) -> OsString {
    match scheme {
        Scheme::In | Scheme::Other => with_extension(name, extension.unwrap_or("ans")),
        Scheme::Paired => counterparts(name).swap_remove(0),
        Scheme::FolderTxt => name.into(),
    }
}

/// The names that come before the [`new`] one.
pub fn usual(name: &Path, scheme: Scheme) -> Vec<OsString> {
    let with = |extension| with_extension(name, extension);
    match scheme {
        Scheme::In => vec![with("ans"), with("out")],
        Scheme::Paired | Scheme::FolderTxt => counterparts(name),
        Scheme::Other => [counterparts(name), vec![with("ans"), with("a")]].concat(),
    }
}

/// The names that come after the [`new`] one. `name` itself is among them, for a sibling folder.
pub fn variants(name: &Path) -> Vec<OsString> {
    let (stem, extension) = (name.file_stem().unwrap_or_default(), name.extension());
    let is_numbered = has_digit(name.as_os_str());
    let extension = extension.unwrap_or_default();
    let mut extensions = with_a_word_swapped(extension, is_numbered);
    extensions.push(extension.into());
    // A number in the extension is what tells `a.in1` from `a.in2`, so it has to stay.
    if !has_digit(extension) {
        let model = extension.as_encoded_bytes();
        extensions.extend(ANSWER_EXTENSIONS.map(|other| in_case_of(model, other).into()));
    }
    let stems = once(stem.to_owned()).chain(with_a_word_swapped(stem, is_numbered));
    let join = |stem: &OsStr, extension| Path::new(stem).with_added_extension(extension).into();
    stems.flat_map(|stem| extensions.iter().map(move |each| join(&stem, each))).collect()
}

/// Each way to swap one word for "in". A word is a run of letters, or `input` at the end of one.
/// The letter `i` is a word only in a name that `is_numbered`.
fn with_a_word_swapped(text: &OsStr, is_numbered: bool) -> Vec<OsString> {
    let (text, mut swapped, mut end) = (text.as_encoded_bytes(), Vec::new(), 0);
    for run in text.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()) {
        end += run.len();
        for (word, outs) in WORDS {
            let letters =
                if word == "input" { &run[run.len().saturating_sub(word.len())..] } else { run };
            if letters.eq_ignore_ascii_case(word.as_bytes()) && (word != "i" || is_numbered) {
                let (before, after) = (&text[..end - word.len()], &text[end..]);
                let with = |out| [before, in_case_of(letters, out).as_bytes(), after].concat();
                swapped.extend(outs.iter().map(|out| os_string(with(out))));
            }
        }
    }
    swapped
}

fn with_extension(name: &Path, extension: &str) -> OsString {
    let model = name.extension().unwrap_or_default().as_encoded_bytes();
    name.with_extension(in_case_of(model, extension)).into()
}

fn has_digit(text: &OsStr) -> bool {
    text.as_encoded_bytes().iter().any(u8::is_ascii_digit)
}
