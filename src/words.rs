//! Small pieces of English for messages.

use std::fmt::Display;

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
