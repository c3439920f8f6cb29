//! Chooses and stores the seed from which a problem package's secret tests are generated.
//!
//! Anyone who knows the seed can generate the tests, so the default is a random seed. It is stored in the
//! package's *seed file*. A contest judge ignores that file, and shows contestants only the statement and samples.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use crate::dataset::SEED_FILE;
use crate::error::{Fatal, FileError};
use crate::escape;
use crate::output::{PendingFile, Saved, make_directory_private};

/// The directory of the secret tests, relative to the package.
pub(super) const SECRET_TESTS: &str = "data/secret";

/// The state of a package's seed file.
#[derive(Clone, Copy, PartialEq)]
enum SeedFile {
    Missing,
    Holds(u64),
    Invalid,
}

/// Returns the seed for the package in `directory`, and updates the seed file if necessary.
///
/// `requested_seed` is the value of `--seed`. Without it, the stored seed is used, or a new one is drawn.
/// `public_seed` is the default seed of the other commands, which anyone can guess.
pub fn choose_seed(
    directory: &Path,
    requested_seed: Option<u64>,
    public_seed: u64,
    force: bool,
) -> Result<u64, Fatal> {
    let path = directory.join(SEED_FILE);
    let seed_file = read_seed_file(&path)?;
    if let Some(seed) = requested_seed {
        // `--seed` does not create a seed file. But if one exists, it must hold the seed of the new tests.
        let file_exists = seed_file != SeedFile::Missing;
        let is_already_stored = seed_file == SeedFile::Holds(seed);
        if file_exists && !is_already_stored {
            store_seed(directory, seed, force)?;
        }
        return Ok(seed);
    }
    match seed_file {
        // The public seed is no secret, so `--force` replaces it.
        SeedFile::Holds(seed) if force && seed == public_seed => {
            draw_and_store_seed(directory, force)
        }
        SeedFile::Holds(seed) => Ok(seed),
        // The existing tests came from an unknown seed, and a new seed would give different ones.
        SeedFile::Missing if has_secret_tests(directory) && !force => {
            Err(not_overwritten(&path, "it is missing, but the package has tests"))
        }
        SeedFile::Missing => draw_and_store_seed(directory, force),
        SeedFile::Invalid => {
            let path = escape::path(&path);
            Err(Fatal::Other(format!("{path}: not a seed; fix it, or pass --seed")))
        }
    }
}

fn read_seed_file(path: &Path) -> Result<SeedFile, FileError> {
    match fs::read(path) {
        Ok(text) => match String::from_utf8_lossy(&text).trim().parse() {
            Ok(seed) => Ok(SeedFile::Holds(seed)),
            Err(_) => Ok(SeedFile::Invalid),
        },
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(SeedFile::Missing)
        }
        Err(error) => Err(FileError::read(path, error)),
    }
}

fn draw_and_store_seed(directory: &Path, force: bool) -> Result<u64, Fatal> {
    let seed =
        getrandom::u64().map_err(|error| Fatal::Other(format!("cannot draw a seed: {error}")))?;
    store_seed(directory, seed, force)?;
    Ok(seed)
}

/// Writes the seed file. If the file has other contents, this fails unless `force` is set.
fn store_seed(directory: &Path, seed: u64, force: bool) -> Result<(), Fatal> {
    let path = directory.join(SEED_FILE);
    let saved = PendingFile::save_secret(&path, format!("{seed}\n").as_bytes(), force)?;
    if saved == Saved::Differs {
        return Err(not_overwritten(&path, "it holds another seed"));
    }
    // Other users may have had access to the old seed's tests, but they must not see the new ones.
    let tests = directory.join(SECRET_TESTS);
    if tests.is_dir() {
        make_directory_private(&tests).map_err(|error| FileError::write(&tests, error))?;
    }
    Ok(())
}

fn has_secret_tests(directory: &Path) -> bool {
    directory.join(SECRET_TESTS).read_dir().is_ok_and(|mut entries| entries.next().is_some())
}

/// The error for a package whose existing tests would be replaced by those of another seed.
fn not_overwritten(seed_path: &Path, reason: &str) -> Fatal {
    let advice = "pass the package's --seed, or --force to replace its tests";
    Fatal::NotOverwritten(format!("{}: {reason}; {advice}", escape::path(seed_path)))
}
