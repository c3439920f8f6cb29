//! Splits Java source code into tokens, which is enough to find its classes and its `main` methods.
//!
//! A token is a whole word or a single other character. Whitespace, comments and quoted text give no tokens.

/// A kind of comment or of quoted text.
struct Skipped {
    start: &'static str,
    end: &'static str,
    /// Whether a backslash escapes the character after it.
    has_escapes: bool,
}

/// The first kind that matches is used, so `"""` must come before `"`.
const SKIPPED: [Skipped; 5] = [
    Skipped { start: "//", end: "\n", has_escapes: false },
    Skipped { start: "/*", end: "*/", has_escapes: false },
    Skipped { start: "\"\"\"", end: "\"\"\"", has_escapes: true },
    Skipped { start: "\"", end: "\"", has_escapes: true },
    Skipped { start: "'", end: "'", has_escapes: true },
];

pub(super) fn tokenize(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code;
    while let Some(first) = rest.chars().next() {
        if let Some(skipped) = SKIPPED.iter().find(|skipped| rest.starts_with(skipped.start)) {
            rest = text_after(skipped, rest);
            continue;
        }
        let length = if is_word_character(first) { word_length(rest) } else { first.len_utf8() };
        if !first.is_whitespace() {
            tokens.push(&rest[..length]);
        }
        rest = &rest[length..];
    }
    tokens
}

pub(super) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

/// The length in bytes of the word at the start of `text`.
fn word_length(text: &str) -> usize {
    text.find(|character| !is_word_character(character)).unwrap_or(text.len())
}

/// Returns what follows the comment or the quoted text with which `text` starts. If the comment or the quote is
/// never closed, the result is empty.
fn text_after<'a>(skipped: &Skipped, text: &'a str) -> &'a str {
    let mut characters = text[skipped.start.len()..].chars();
    loop {
        if let Some(rest) = characters.as_str().strip_prefix(skipped.end) {
            return rest;
        }
        let Some(character) = characters.next() else { return "" };
        if character == '\\' && skipped.has_escapes {
            characters.next();
        }
    }
}
