//! Finds wrong characters in a program's output that cannot be seen on a terminal, such as a byte-order mark or an
//! extra line break.
//!
//! `icebreak check` accepts these in an answer file, but a contest judge does not accept them from a program.

const UTF_8_BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const CTRL_Z: u8 = 0x1a;

/// If the `output` has such characters, returns a sentence that describes them.
pub(super) fn note_on_invisible_characters(output: &[u8]) -> Option<&'static str> {
    if is_utf_16(output) {
        Some("The output is in UTF-16: print plain ASCII.")
    } else if output.starts_with(UTF_8_BYTE_ORDER_MARK) {
        Some("The output starts with a byte-order mark: print plain ASCII.")
    } else if output.contains(&CTRL_Z) {
        Some("The output has a Ctrl-Z, the byte 0x1a: print only the answer.")
    } else if output.contains(&0) {
        Some("The output has a NUL byte: print only the answer.")
    } else if has_blank_line(output.trim_ascii_end()) {
        Some("The output has a blank line before or within the answer.")
    } else {
        None
    }
}

fn is_utf_16(text: &[u8]) -> bool {
    match text {
        // The text starts with a byte-order mark, in either byte order.
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => true,
        // The text starts with two ASCII characters, and each of them is paired with a zero byte.
        [1..=0x7f, 0, 1..=0x7f, 0, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => true,
        _ => false,
    }
}

/// Whether some line has nothing but whitespace. A line can end in `\n`, `\r\n`, `\r\r\n` or a lone `\r`.
fn has_blank_line(text: &[u8]) -> bool {
    if text.is_empty() {
        return false;
    }
    text.split(|&byte| byte == b'\n')
        .map(strip_up_to_two_carriage_returns)
        .flat_map(|line| line.split(|&byte| byte == b'\r'))
        .any(|line| line.trim_ascii().is_empty())
}

fn strip_up_to_two_carriage_returns(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r\r").or(line.strip_suffix(b"\r")).unwrap_or(line)
}
