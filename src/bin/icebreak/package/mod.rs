//! Writes the output of `gen --suite` and `gen --package`.
//!
//! A *suite* is a directory of tests with their answers. A *package* is a whole problem in the ICPC format, which
//! adds a statement, a validator and example submissions to a suite.
//!
//! The directories `swan` and `walls` beside this file hold those added files, in the layout of a package. Users
//! verify a stored package by running the command again, which fails if any file differs. So these files must stay
//! exactly the same from one release to the next.

mod seed;
mod suite;

use std::path::{Path, PathBuf};

use icebreak::{Puzzle, SuiteCase};

use self::seed::SECRET_TESTS;
pub use self::seed::choose_seed;
pub use self::suite::write_suite;
use crate::dataset::DEFAULT_EXTENSION;
use crate::error::{Fatal, FileError};
use crate::escape;
use crate::output::{PendingFile, Saved, create_private_directory};

/// A file that is the same in every package of a puzzle.
struct FixedFile {
    /// The path within the package.
    path: &'static str,
    text: &'static str,
}

/// Embeds the listed files of a directory in the executable, as a slice of [`FixedFile`].
macro_rules! embed {
    ($directory:literal: $($path:literal,)*) => {
        &[$(FixedFile { path: $path, text: include_str!(concat!($directory, "/", $path)) }),*]
    };
}

const SWAN_FILES: &[FixedFile] = embed!("swan":
    "problem.yaml",
    "domjudge-problem.ini",
    "problem_statement/problem.en.tex",
    "input_validators/validate.cpp",
    "submissions/accepted/two_queues.cpp",
    "submissions/time_limit_exceeded/start_over_each_day.cpp",
    "submissions/wrong_answer/half_the_ice.cpp",
    "submissions/wrong_answer/swan_does_not_melt.cpp",
);

const WALLS_FILES: &[FixedFile] = embed!("walls":
    "problem.yaml",
    "domjudge-problem.ini",
    "problem_statement/problem.en.tex",
    "input_validators/validate.cpp",
    "submissions/accepted/label_regions.cpp",
    "submissions/time_limit_exceeded/search_from_each_wall.cpp",
    "submissions/wrong_answer/region_counted_per_side.cpp",
    "submissions/wrong_answer/sizes_in_two_bytes.cpp",
);

fn fixed_files(puzzle: Puzzle) -> &'static [FixedFile] {
    match puzzle {
        Puzzle::Swan => SWAN_FILES,
        Puzzle::Walls => WALLS_FILES,
    }
}

/// Fails if `directory` holds a package of the other puzzle. Even `--force` would not remove that package's tests,
/// so they would be mixed with the new ones.
pub fn refuse_other_puzzle(directory: &Path, puzzle: Puzzle) -> Result<(), Fatal> {
    let other_puzzle = match puzzle {
        Puzzle::Swan => Puzzle::Walls,
        Puzzle::Walls => Puzzle::Swan,
    };
    if holds_package_of(directory, other_puzzle) {
        let directory = escape::path(directory);
        return Err(Fatal::NotOverwritten(format!(
            "{directory}: it holds a package of the {other_puzzle} puzzle; use another directory"
        )));
    }
    Ok(())
}

/// Recognises a puzzle's package by its submissions or its first test, whose names differ between the puzzles.
fn holds_package_of(directory: &Path, puzzle: Puzzle) -> bool {
    let first_test = match puzzle {
        Puzzle::Swan => "data/sample/001-small-lake.in",
        Puzzle::Walls => "data/sample/001-small-grid.in",
    };
    let exists = |path| directory.join(path).exists();
    let paths = fixed_files(puzzle).iter().map(|file| file.path);
    let mut submissions = paths.filter(|path| path.starts_with("submissions"));
    submissions.any(exists) || exists(first_test)
}

/// Writes a package with these `tests`. An existing file with different contents is overwritten only if `force` is
/// set. Returns the paths of the files that were not overwritten for that reason.
pub fn write_package(
    directory: &Path,
    puzzle: Puzzle,
    tests: &[SuiteCase],
    force: bool,
) -> Result<Vec<PathBuf>, FileError> {
    let secret_tests = directory.join(SECRET_TESTS);
    create_private_directory(&secret_tests)
        .map_err(|error| FileError::write(&secret_tests, error))?;
    let mut differing = write_suite(&directory.join("data"), tests, DEFAULT_EXTENSION, force)?;
    for file in fixed_files(puzzle) {
        let path = directory.join(file.path);
        let saved = PendingFile::save_whole(&path, file.text.as_bytes(), force)?;
        if saved == Saved::Differs {
            differing.push(path);
        }
    }
    Ok(differing)
}

/// Whether the directory's name has only `a-z` and `0-9`. The ICPC format requires this, because it uses that name
/// to identify the problem.
pub fn has_valid_name(directory: &Path) -> bool {
    // `.` and `..` have a name only once they are resolved.
    let resolved = directory.canonicalize().unwrap_or_else(|_| directory.into());
    let is_allowed = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    resolved.file_name().is_some_and(|name| name.as_encoded_bytes().iter().all(is_allowed))
}
