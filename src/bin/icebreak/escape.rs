//! Users' text, made safe to show: nothing in it can move a cursor or start a line.

use std::path::Path;

use icebreak::printable;
use shell_quote::{Bash, Quote};

pub fn bytes(text: &[u8]) -> String {
    printable(text, usize::MAX)
}

pub fn path(path: &Path) -> String {
    bytes(path.as_os_str().as_encoded_bytes())
}

/// A path for JSON, whose strings hold only Unicode. A byte that is not UTF-8 is written as U+FFFD and two
/// hex digits. The three bytes of a real U+FFFD are too, so that different paths give different strings.
pub fn json_path(path: &Path) -> String {
    let hex =
        |bytes: &[u8]| bytes.iter().map(|byte| format!("\u{fffd}{byte:02x}")).collect::<String>();
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text += &chunk.valid().replace('\u{fffd}', &hex("\u{fffd}".as_bytes()));
        text += &hex(chunk.invalid());
    }
    text
}

/// The first character. A byte that is not UTF-8 counts as one.
pub fn first_character(text: &[u8]) -> Option<String> {
    let start = text[..text.len().min(4)].utf8_chunks().next()?;
    Some(bytes(&text[..start.valid().chars().next().map_or(1, char::len_utf8)]))
}

/// One argument as a shell would need it typed.
pub fn shell_word(word: &[u8]) -> String {
    let shown = bytes(word);
    // Plain quotes would pass control characters on to the terminal, and only `$'…'` has escapes for them.
    let plain = shlex::try_quote(&shown).ok().filter(|_| shown.as_bytes() == word);
    plain.map_or_else(|| Bash::quote(word), Into::into)
}

/// The command line of this process from its `first` word on, as a shell would need it typed.
pub fn command_line(first: usize) -> String {
    let words = std::env::args_os().skip(first).map(|word| shell_word(word.as_encoded_bytes()));
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shell_words_stay_text() {
        let quoted = ["./a.out", "", "it's $(x)", "a\n'b"].map(|word| shell_word(word.as_bytes()));
        assert_eq!(quoted, ["./a.out", "''", r#""it's "'$(x)'"#, r"$'a\n\'b'"]);
    }
}
