//! Analysing the names of files and directories, to recognise inputs and answers. Nothing here touches the disk.

mod name;
mod pattern;
mod spelling;
mod template;
mod words;

pub use self::name::{Name, is_hidden_or_backup, is_input_extension};
pub use self::pattern::{Pattern, PatternPair};
pub use self::spelling::{case_folded, composed, os_string};
pub use self::template::{DEFAULT_EXTENSION, NameTemplate};
pub use self::words::{
    Word, capitalised_like, counterpart, has_answer_or_output_word, has_input_word,
    key_without_words, replacement,
};
