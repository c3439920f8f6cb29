//! Finds the files to judge, from the paths on the command line.

use std::path::{Path, PathBuf};

use crate::dataset::files_under;
use crate::error::Fatal;
use crate::escape;
use crate::judge::languages::Language;
use crate::output::note;

/// Returns the `paths`, with each directory replaced by the source files under it.
///
/// A path with an extension such as `.cpp` is returned even if the file is missing or unreadable. The error is
/// reported later, when that file is built, so that the other files are still judged. Any other missing path is an
/// error at once.
pub fn source_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Fatal> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(source_files_under(path)?);
        } else if path.exists() || is_source_file(path) {
            files.push(path.clone());
        } else {
            let name = escape::path(path);
            return Err(Fatal::Other(format!("{name}: no such file; a command goes after `--`")));
        }
    }
    Ok(files)
}

/// Returns the source files under a directory. It prints a note for each file that is not one, because that file
/// may be someone's solution in an unsupported language.
fn source_files_under(directory: &Path) -> Result<Vec<PathBuf>, Fatal> {
    let extensions = Language::usual_extensions();
    let mut sources = Vec::new();
    for file in files_under(directory)? {
        if is_source_file(&file) {
            sources.push(file);
        } else {
            let name = escape::path(&file);
            note!("{name}: not judged, because it is not a source file ({extensions})");
        }
    }
    if sources.is_empty() {
        return Err(Fatal::Other(format!("no source files found in {}", escape::path(directory))));
    }
    Ok(sources)
}

/// Whether the path has the extension of a supported language. The file need not exist.
fn is_source_file(path: &Path) -> bool {
    Language::of(path).is_some()
}
