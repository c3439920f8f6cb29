//! Formatting the text of messages: plurals and line wrapping.

use std::fmt::Display;

use textwrap::{Options, WordSplitter};

/// Returns a count with its noun, such as `1 cell` or `2 cells`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let plural_suffix = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural_suffix}")
}

/// Breaks `text` between words, into lines of at most `width` columns. A word that is longer is not split.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let options = Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}
