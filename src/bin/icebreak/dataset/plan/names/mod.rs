//! Analysing the names of files and directories, to recognise inputs and answers. Nothing here touches the disk.

mod name;
mod naming;
mod pattern;
mod spelling;
mod words;

pub use self::name::{Name, is_hidden_or_backup, is_input_extension};
pub use self::naming::{DEFAULT_EXTENSION, Extension, Naming};
pub use self::pattern::{Pattern, PatternPair};
pub use self::spelling::{composed, folded, os_string};
pub use self::words::{
    Word, capitalised_like, counterpart, has_input_word, has_word, key_without_words, replacement,
};
