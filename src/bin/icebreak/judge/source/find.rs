//! From the paths on a command line to the files that are handed in.

use std::path::PathBuf;

use super::Language;
use crate::dataset::files_under;
use crate::escape;
use crate::exit::Fatal;

/// A directory stands for the source files under it.
pub fn source_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Fatal> {
    let mut files = Vec::new();
    for path in paths {
        let name = escape::path(path);
        if path.is_dir() {
            let before = files.len();
            files.extend(files_under(path, |file| Language::of(file).is_some())?);
            if files.len() == before {
                return Err(Fatal::Other(format!("no source files found in {name}")));
            }
        } else if !path.exists() && Language::of(path).is_none() {
            return Err(Fatal::Other(format!("{name}: no such file; a command goes after `--`")));
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}
