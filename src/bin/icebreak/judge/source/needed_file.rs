//! Recognises a program that is spread over several files.
//!
//! The judge copies only one source file to a temporary directory and builds it there, so such a program fails
//! with an error about a missing header, module or class. If a file of that name lies beside the original source
//! file, the report can name the cause.

use std::path::{Path, PathBuf};

use crate::judge::languages::Language;

/// Searches the `errors` of the compiler or the interpreter for a name that was missing from the temporary
/// directory of the build. If a file or a directory of that name exists beside the original `source` file, returns
/// its path.
pub(super) fn find_needed_file(
    source: &Path,
    language: &Language,
    errors: &[u8],
) -> Option<PathBuf> {
    let directory = source.parent()?;
    let extension = source.extension()?;
    // `javac` aligns its messages with a varying number of spaces.
    let errors = collapse_whitespace(&String::from_utf8_lossy(errors));
    for prefix in language.missing_name_prefixes {
        for text_after_prefix in errors.split(prefix).skip(1) {
            let Some(name) = name_at_start(text_after_prefix) else { continue };
            // The name of a header includes its extension, but the name of a module or a class does not.
            let path = directory.join(name);
            for candidate in [path.with_added_extension(extension), path] {
                if candidate != source && candidate.exists() {
                    return Some(candidate);
                }
            }
        }
    }
    None
}

fn collapse_whitespace(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The name of a file, a module or a class at the start of `text`. A space, a colon or a quote ends the name.
fn name_at_start(text: &str) -> Option<&Path> {
    let name = text.split([' ', ':', '\'', '`']).next()?;
    if name.is_empty() {
        return None;
    }
    let name = Path::new(name.strip_prefix("./").unwrap_or(name));
    // Node.js may print the whole path that it tried, which is in the temporary directory.
    if name.is_absolute() { name.file_name().map(Path::new) } else { Some(name) }
}
