//! Users' text, made safe to show: nothing in it can move a cursor or start a line.

use std::fmt::Write;
use std::path::Path;

/// Escapes control characters, invisible ones, and bytes that are not UTF-8.
pub(crate) fn bytes(text: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\'' | '"' | '\\' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

pub(crate) fn path(path: &Path) -> String {
    bytes(path.as_os_str().as_encoded_bytes())
}

/// The characters of `text`. A byte that is not UTF-8 counts as one.
pub(crate) fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.utf8_chunks().flat_map(|chunk| {
        chunk.valid().split_inclusive(|_| true).map(str::as_bytes).chain(chunk.invalid().chunks(1))
    })
}

/// The first `most` characters, escaped, with `...` if there are more.
pub(crate) fn clipped(text: &[u8], most: usize) -> String {
    let kept: usize = characters(text).take(most).map(<[u8]>::len).sum();
    bytes(&text[..kept]) + if kept < text.len() { "..." } else { "" }
}

/// One argument as a shell would need it typed.
pub(crate) fn shell_word(word: &[u8]) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_./:,+=@".contains(byte);
    let shown = bytes(word);
    if shown.as_bytes() != word {
        let hex = |byte: &u8| {
            if is_plain(byte) || *byte == b' ' {
                char::from(*byte).to_string()
            } else {
                format!("\\x{byte:02x}")
            }
        };
        format!("$'{}'", word.iter().map(hex).collect::<String>())
    } else if !word.is_empty() && word.iter().all(is_plain) {
        shown
    } else {
        format!("'{}'", shown.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shell_words_stay_text() {
        let quoted = ["./a.out", "", "it's $(x)", "a\n'b"].map(|word| shell_word(word.as_bytes()));
        assert_eq!(quoted, ["./a.out", "''", r"'it'\''s $(x)'", r"$'a\x0a\x27b'"]);
    }

    #[test]
    fn only_visible_text_is_left_alone() {
        assert_eq!(bytes("호수 'a'\x1b[2J\n\u{202e}".as_bytes()), "호수 'a'\\u{1b}[2J\\n\\u{202e}");
        assert_eq!(clipped(b"a\xffbc", 3), "a\\xffb...");
    }
}
