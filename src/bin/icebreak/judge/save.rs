//! Keeping a failing case for the program's author.

use std::path::{Path, PathBuf};

use icebreak::Case;

use crate::error::Fatal;
use crate::error::FileError;
use crate::output::{Draft, Output, Saved};

/// Returns where the case was saved. Without a `chosen` path, that is the first numbered name that
/// holds no other case: in the current folder, or the temporary one if that cannot be written.
pub fn save_case(case: &Case, chosen: Option<&Path>) -> Result<PathBuf, Fatal> {
    let text = case.to_string();
    let under_a_free_name = |folder: PathBuf| {
        let mut number = 0;
        loop {
            number += 1;
            let path = folder.join(format!("failing-{}-{number}.in", case.puzzle()));
            if Draft::save_whole(&path, text.as_bytes(), false)? != Saved::Differs {
                return Ok(path);
            }
        }
    };
    match chosen {
        Some(path) => Output::write_whole(path, text.clone().into(), true).map(|_| path.into()),
        None => Ok(under_a_free_name(PathBuf::new())
            .or_else(|_: FileError| under_a_free_name(std::env::temp_dir()))?),
    }
}
