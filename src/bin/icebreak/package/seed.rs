//! The seed of a package's secret tests. Whoever knows it can make them, so it has no fixed default.
//!
//! The seed is kept in a file of the package. A contest judge ignores that file, and shows contestants only the
//! statement and the samples.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use crate::dataset::SEED_FILE;
use crate::error::{Fatal, FileError};
use crate::escape;
use crate::output::{PendingFile, Saved, make_directory_private};

/// Where a package keeps the tests that its seed stands for.
pub(super) const SECRET_TESTS: &str = "data/secret";

/// What the seed file of a package holds.
#[derive(Clone, Copy, PartialEq)]
enum Stored {
    Nothing,
    Seed(u64),
    NotASeed,
}

/// Finds the seed of the package in `directory`, or draws one and stores it there. A `chosen` seed is stored
/// only in place of another. `public` is the seed that the other commands default to.
pub fn settle_seed(
    directory: &Path,
    chosen: Option<u64>,
    public: u64,
    force: bool,
) -> Result<u64, Fatal> {
    let path = directory.join(SEED_FILE);
    let stored = read_seed(&path)?;
    if let Some(chosen) = chosen {
        if stored != Stored::Nothing && stored != Stored::Seed(chosen) {
            store_seed(directory, chosen, force)?;
        }
        return Ok(chosen);
    }
    match stored {
        Stored::Seed(seed) if !(force && seed == public) => Ok(seed),
        Stored::NotASeed => Err(Fatal::Other(format!(
            "{}: not a seed; fix it, or pass --seed",
            escape::path(&path)
        ))),
        Stored::Nothing if has_secret_tests(directory) && !force => {
            Err(refusal(&path, "it is missing, but the package has tests"))
        }
        Stored::Nothing | Stored::Seed(_) => {
            let seed = getrandom::u64()
                .map_err(|error| Fatal::Other(format!("cannot draw a seed: {error}")))?;
            store_seed(directory, seed, force)?;
            Ok(seed)
        }
    }
}

fn read_seed(path: &Path) -> Result<Stored, FileError> {
    match fs::read(path) {
        Ok(text) => {
            Ok(String::from_utf8_lossy(&text).trim().parse().map_or(Stored::NotASeed, Stored::Seed))
        }
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Stored::Nothing)
        }
        Err(error) => Err(FileError::read(path, error)),
    }
}

fn store_seed(directory: &Path, seed: u64, force: bool) -> Result<(), Fatal> {
    let path = directory.join(SEED_FILE);
    if PendingFile::save_secret(&path, format!("{seed}\n").as_bytes(), force)? == Saved::Differs {
        return Err(refusal(&path, "it holds another seed"));
    }
    // The tests of the old seed may have been public, but those of the new one are not.
    let tests = directory.join(SECRET_TESTS);
    if tests.is_dir() {
        make_directory_private(&tests).map_err(|error| FileError::write(&tests, error))?;
    }
    Ok(())
}

fn has_secret_tests(directory: &Path) -> bool {
    directory.join(SECRET_TESTS).read_dir().is_ok_and(|mut entries| entries.next().is_some())
}

fn refusal(seed_file: &Path, reason: &str) -> Fatal {
    let advice = "pass the package's --seed, or --force to replace its tests";
    Fatal::NotOverwritten(format!("{}: {reason}; {advice}", escape::path(seed_file)))
}
