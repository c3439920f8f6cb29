//! From the paths on a command line to the files that are handed in.

use std::path::{Path, PathBuf};

use super::languages::Language;
use crate::dataset::files_under;
use crate::error::Fatal;
use crate::escape;
use crate::output::note;

/// A directory stands for the source files under it.
pub fn source_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Fatal> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(sources_under(path)?);
        } else if !path.exists() && Language::of(path).is_none() {
            let name = escape::path(path);
            return Err(Fatal::Other(format!("{name}: no such file; a command goes after `--`")));
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

/// A file of no known language gets a note, since it may be someone's solution.
fn sources_under(directory: &Path) -> Result<Vec<PathBuf>, Fatal> {
    // A link that leads nowhere gets its error when it is built, like any file that cannot be read.
    let (sources, others): (Vec<_>, _) =
        files_under(directory)?.into_iter().partition(|file| Language::of(file).is_some());
    let extensions = Language::usual_extensions();
    for other in others {
        let other = escape::path(&other);
        note!("{other}: not judged, because it is not a source file ({extensions})");
    }
    if sources.is_empty() {
        return Err(Fatal::Other(format!("no source files found in {}", escape::path(directory))));
    }
    Ok(sources)
}
