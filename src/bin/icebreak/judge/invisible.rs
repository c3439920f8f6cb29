//! Faults of an output that no terminal shows. `check` forgives them in a file, but a contest does not.

/// A sentence on the first such fault.
pub(super) fn invisible_fault(output: &[u8]) -> Option<&'static str> {
    Some(match output {
        [0xff, 0xfe, ..]
        | [0xfe, 0xff, ..]
        | [1..=0x7f, 0, 1..=0x7f, 0, ..]
        | [0, 1..=0x7f, 0, 1..=0x7f, ..] => "The output is in UTF-16: print plain ASCII.",
        [0xef, 0xbb, 0xbf, ..] => "The output starts with a byte-order mark: print plain ASCII.",
        _ if output.contains(&0x1a) => {
            "The output has a Ctrl-Z, the byte 0x1a: print only the answer."
        }
        _ if output.contains(&0) => "The output has a NUL byte: print only the answer.",
        _ if has_blank_line(output.trim_ascii_end()) => {
            "The output has a blank line before or within the answer."
        }
        _ => return None,
    })
}

/// A line ends in CR, or in LF with up to two CRs before it.
fn has_blank_line(text: &[u8]) -> bool {
    let without_end = |line: &'_ [u8]| {
        line.len() - line.iter().rev().take(2).take_while(|&&byte| byte == b'\r').count()
    };
    let mut lines = text
        .split(|&byte| byte == b'\n')
        .flat_map(|line| line[..without_end(line)].split(|&byte| byte == b'\r'));
    !text.is_empty() && lines.any(|line| line.trim_ascii().is_empty())
}
