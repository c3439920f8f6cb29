//! From the paths on a command line to the files that are handed in.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::languages::Language;
use crate::dataset::files_under;
use crate::error::Fatal;
use crate::escape;
use crate::output::say;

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

/// Every other file gets a note, since it may be someone's solution.
fn sources_under(directory: &Path) -> Result<Vec<PathBuf>, Fatal> {
    let others = RefCell::new(BTreeSet::new());
    let sources = files_under(directory, |file| {
        let is_source = Language::of(file).is_some();
        others.borrow_mut().extend((!is_source).then(|| escape::path(file)));
        is_source
    })?;
    let extensions = Language::usual_extensions();
    for other in others.into_inner() {
        say(format_args!("note: {other}: not judged, since it is no source file ({extensions})"));
    }
    if sources.is_empty() {
        return Err(Fatal::Other(format!("no source files found in {}", escape::path(directory))));
    }
    Ok(sources)
}
