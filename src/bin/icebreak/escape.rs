//! Escaping paths and other text from the user, for messages, for JSON and for shell commands. The escaped text
//! in a message has no control characters, so it cannot move the terminal's cursor or start a new line.

use std::ffi::OsString;
use std::path::Path;

use icebreak::printable;
use shell_quote::{Bash, Quote};

/// Escapes control characters and invalid UTF-8, for a message.
pub fn bytes(text: &[u8]) -> String {
    let max_characters = usize::MAX;
    printable(text, max_characters)
}

/// Escapes a path for a message.
pub fn path(path: &Path) -> String {
    bytes(path.as_os_str().as_encoded_bytes())
}

/// Converts a path to a string for JSON, which allows only Unicode.
///
/// Each byte that is not valid UTF-8 is written as a marker, U+FFFD, followed by two hex digits. If the path
/// itself contains U+FFFD, the three bytes of that character are treated as invalid bytes too. So every U+FFFD in
/// the result is a marker, and different paths always give different strings.
pub fn json_path(path: &Path) -> String {
    const MARKER: &str = "\u{fffd}";
    let as_hex = |bytes: &[u8]| -> String {
        bytes.iter().map(|byte| format!("{MARKER}{byte:02x}")).collect()
    };
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text += &chunk.valid().replace(MARKER, &as_hex(MARKER.as_bytes()));
        text += &as_hex(chunk.invalid());
    }
    text
}

/// Returns the first character of `text`, escaped for a message. An invalid byte counts as one character.
pub fn first_character(text: &[u8]) -> Option<String> {
    const MAX_CHARACTER_BYTES: usize = 4;
    let start = &text[..text.len().min(MAX_CHARACTER_BYTES)];
    let valid_start = start.utf8_chunks().next()?.valid();
    let length = match valid_start.chars().next() {
        Some(character) => character.len_utf8(),
        None => 1,
    };
    Some(bytes(&text[..length]))
}

/// Quotes one argument so that it can be pasted into a shell.
pub fn shell_word(word: &[u8]) -> String {
    let escaped = bytes(word);
    let is_printable = escaped.as_bytes() == word;
    if is_printable && let Ok(quoted) = shlex::try_quote(&escaped) {
        return quoted.into();
    }
    // Ordinary quotes would leave control characters as they are. Bash's `$'…'` quotes have escapes for them.
    Bash::quote(word)
}

/// Returns the command line of this process, quoted for a shell.
pub fn command_line() -> String {
    shell_words(std::env::args_os())
}

/// Like [`command_line`], but without the name of the program.
pub fn arguments() -> String {
    shell_words(std::env::args_os().skip(1))
}

fn shell_words(words: impl Iterator<Item = OsString>) -> String {
    let quoted: Vec<String> = words.map(|word| shell_word(word.as_encoded_bytes())).collect();
    quoted.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shell_words_are_quoted_only_as_needed() {
        assert_eq!(shell_word(b"./a.out"), "./a.out");
        assert_eq!(shell_word(b""), "''");
        assert_eq!(shell_word(b"it's $(x)"), r#""it's "'$(x)'"#);
        assert_eq!(shell_word(b"a\n'b"), r"$'a\n\'b'");
    }
}
