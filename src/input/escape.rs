//! Escaping text from an input, so that printing it cannot move the terminal's cursor or start a new line.

/// Returns the first `max_characters` characters of `text`, followed by `...` if it has more. This is how errors
/// quote an input.
///
/// Control characters, invisible characters and bytes that are not UTF-8 are escaped, so the result is safe to
/// print.
///
/// ```
/// let text = "호수 'a'\x1b[2J\n\u{202e}".as_bytes();
/// assert_eq!(icebreak::printable(text, 99), r"호수 'a'\u{1b}[2J\n\u{202e}");
/// assert_eq!(icebreak::printable(b"a\xffbc", 3), r"a\xffb...");
/// ```
pub fn printable(text: &[u8], max_characters: usize) -> String {
    let mut escaped = String::new();
    for (index, character) in characters(text).enumerate() {
        if index == max_characters {
            escaped += "...";
            break;
        }
        match str::from_utf8(character) {
            // `escape_debug` would escape these three, but they are safe to print.
            Ok(safe @ ("'" | "\"" | "\\")) => escaped += safe,
            Ok(other) => escaped.extend(other.chars().flat_map(char::escape_debug)),
            Err(_) => escaped += &format!("\\x{:02x}", character[0]),
        }
    }
    escaped
}

/// The bytes of each character of `text`. A byte that is not valid UTF-8 counts as one character.
pub(super) fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.utf8_chunks().flat_map(|part| {
        let valid_characters = part.valid().split_inclusive(|_: char| true).map(str::as_bytes);
        let invalid_bytes = part.invalid().chunks(1);
        valid_characters.chain(invalid_bytes)
    })
}
