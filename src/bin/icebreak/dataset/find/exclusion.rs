//! A glob for files and folders that the user wants left out.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use glob::{MatchOptions, Pattern};

/// Matches the end of a path: its name, or the name with some folders before it.
#[derive(Clone)]
pub struct Exclusion(Pattern);

impl Exclusion {
    pub(in crate::dataset) fn matches(&self, path: &Path) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        // `.` and `..` have no name, so that `.*` does not exclude them.
        path.file_name().is_some() && self.0.matches_with(&tidied(path).to_string_lossy(), options)
    }
}

impl FromStr for Exclusion {
    type Err = &'static str;

    fn from_str(glob: &str) -> Result<Self, Self::Err> {
        let glob = tidied(glob.as_ref());
        if glob.as_os_str().is_empty() {
            return Err("a glob is a name or a path, such as `notes.txt` or `drafts/*.in`");
        }
        // An absolute glob takes the place of the `**`.
        let anywhere = Path::new("**").join(glob);
        Pattern::new(&anywhere.to_string_lossy()).map(Self).map_err(|error| error.msg)
    }
}

/// Without `./`, and without doubled or trailing slashes.
fn tidied(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).components().collect()
}
