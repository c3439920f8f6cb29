//! Users' text, made safe to show: nothing in it can move a cursor or start a line.

/// The first `most` characters of `text`, and `...` if it has more, as errors quote an input.
///
/// Control characters, invisible ones, and bytes that are not UTF-8 are escaped, so the result is
/// safe to print.
///
/// ```
/// let text = "호수 'a'\x1b[2J\n\u{202e}".as_bytes();
/// assert_eq!(icebreak::printable(text, 99), r"호수 'a'\u{1b}[2J\n\u{202e}");
/// assert_eq!(icebreak::printable(b"a\xffbc", 3), r"a\xffb...");
/// ```
pub fn printable(text: &[u8], most: usize) -> String {
    let (mut characters, mut shown) = (characters(text), String::new());
    for character in characters.by_ref().take(most) {
        match str::from_utf8(character) {
            Ok(plain @ ("'" | "\"" | "\\")) => shown += plain,
            Ok(other) => shown.extend(other.chars().flat_map(char::escape_debug)),
            Err(_) => shown += &format!("\\x{:02x}", character[0]),
        }
    }
    shown + if characters.next().is_some() { "..." } else { "" }
}

/// The characters of `text`. A byte that is not UTF-8 counts as one.
pub(super) fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.utf8_chunks().flat_map(|chunk| {
        chunk.valid().split_inclusive(|_| true).map(str::as_bytes).chain(chunk.invalid().chunks(1))
    })
}
