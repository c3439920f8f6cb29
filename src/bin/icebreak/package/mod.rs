//! Problems for other judges: a suite of tests on disk, and the ICPC problem package around one.
//!
//! The folders `swan` and `walls` hold all of a package but its tests, laid out as it is written.
//! Users have stored packages, so the bytes of those files must not change.

mod seed;
mod suite;

use std::path::{Path, PathBuf};

use icebreak::{Puzzle, SuiteCase};

use self::seed::SECRET_TESTS;
pub use self::seed::settle_seed;
pub use self::suite::write_suite;
use crate::dataset::DEFAULT_EXTENSION;
use crate::error::{Fatal, FileError};
use crate::escape;
use crate::output::{PendingFile, Saved, create_private_directory};

/// Each path with the text of that file in a puzzle's folder.
macro_rules! embed {
    ($folder:literal: $($path:literal,)*) => {
        &[$(($path, include_str!(concat!($folder, "/", $path)))),*]
    };
}

const SWAN_FILES: &[(&str, &str)] = embed!("swan":
    "problem.yaml",
    "domjudge-problem.ini",
    "problem_statement/problem.en.tex",
    "input_validators/validate.cpp",
    "submissions/accepted/two_queues.cpp",
    "submissions/time_limit_exceeded/start_over_each_day.cpp",
    "submissions/wrong_answer/half_the_ice.cpp",
    "submissions/wrong_answer/swan_does_not_melt.cpp",
);

const WALLS_FILES: &[(&str, &str)] = embed!("walls":
    "problem.yaml",
    "domjudge-problem.ini",
    "problem_statement/problem.en.tex",
    "input_validators/validate.cpp",
    "submissions/accepted/label_regions.cpp",
    "submissions/time_limit_exceeded/search_from_each_wall.cpp",
    "submissions/wrong_answer/region_counted_per_side.cpp",
    "submissions/wrong_answer/sizes_in_two_bytes.cpp",
);

/// Fails if `directory` holds the package of the other puzzle, whose tests even `--force` would leave there.
pub fn refuse_other_puzzle(directory: &Path, puzzle: Puzzle) -> Result<(), Fatal> {
    let (other, files, first_test) = match puzzle {
        Puzzle::Swan => (Puzzle::Walls, WALLS_FILES, "data/sample/001-small-grid.in"),
        Puzzle::Walls => (Puzzle::Swan, SWAN_FILES, "data/sample/001-small-lake.in"),
    };
    let submissions =
        files.iter().map(|(name, _)| *name).filter(|name| name.starts_with("submissions"));
    if !submissions.chain([first_test]).any(|name| directory.join(name).exists()) {
        return Ok(());
    }
    let directory = escape::path(directory);
    Err(Fatal::NotOverwritten(format!(
        "{directory}: it holds a package of the {other} puzzle; use another directory"
    )))
}

/// Writes the package of a puzzle around its `tests`. Returns the files that differ, as [`write_suite`] does.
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
    let files = match puzzle {
        Puzzle::Swan => SWAN_FILES,
        Puzzle::Walls => WALLS_FILES,
    };
    for (name, text) in files {
        let path = directory.join(name);
        if PendingFile::save_whole(&path, text.as_bytes(), force)? == Saved::Differs {
            differing.push(path);
        }
    }
    Ok(differing)
}

/// Whether the directory's name can be the problem's short name, as the format makes it.
pub fn is_short_name(directory: &Path) -> bool {
    // `.` and `..` have a name only once they are resolved.
    let resolved = directory.canonicalize().unwrap_or_else(|_| directory.into());
    let is_allowed = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    resolved.file_name().is_some_and(|name| name.as_encoded_bytes().iter().all(is_allowed))
}
