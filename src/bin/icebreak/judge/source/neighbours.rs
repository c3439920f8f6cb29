//! Recognising a program that is spread over several files, of which the judge builds only one.

use std::path::{Path, PathBuf};

use super::languages::Language;

/// A file or directory beside the `source` file that the `errors` of its compiler or interpreter call missing.
pub(super) fn missing_neighbour(
    source: &Path,
    language: &Language,
    errors: &[u8],
) -> Option<PathBuf> {
    let directory = source.parent()?;
    let extension = source.extension()?;
    // `javac` aligns its messages with a varying number of spaces.
    let errors = String::from_utf8_lossy(errors).split_whitespace().collect::<Vec<_>>().join(" ");
    for prefix in language.missing_name_prefixes {
        for text_after in errors.split(prefix).skip(1) {
            let Some(name) = name_at_start(text_after) else { continue };
            let path = directory.join(name);
            let paths = [path.with_added_extension(extension), path];
            if let Some(found) = paths.into_iter().find(|path| path != source && path.exists()) {
                return Some(found);
            }
        }
    }
    None
}

fn name_at_start(text: &str) -> Option<&Path> {
    let name = text.split([' ', ':', '\'', '`']).next().filter(|name| !name.is_empty())?;
    let name = Path::new(name.strip_prefix("./").unwrap_or(name));
    // Node.js may print the whole path that it tried, which is in the temporary directory.
    if name.is_absolute() { name.file_name().map(Path::new) } else { Some(name) }
}
