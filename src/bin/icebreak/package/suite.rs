//! A suite as files: `NAME.in` and its answer for each test.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use icebreak::SuiteCase;

use crate::error::FileError;
use crate::output::{Draft, Goal, Saved, with_bar};
use crate::parallel;

/// The extension of answer files in a package, and by default in a suite.
pub const ANSWER_EXTENSION: &str = "ans";

/// What a suite or a package found in its directory, and left as it was.
pub struct Kept {
    /// Files that it would have written with other bytes.
    pub differing: Vec<PathBuf>,
    /// Files among the tests that are no part of it. A judge would take them for tests too.
    pub strays: Vec<PathBuf>,
}

/// Writes the tests and their answers. Only `force` replaces a differing file.
pub fn write_suite(
    directory: &Path,
    tests: &[SuiteCase],
    answer_extension: &str,
    force: bool,
) -> Result<Kept, FileError> {
    let paths_of = |test: &SuiteCase| {
        ["in", answer_extension].map(|ending| directory.join(&test.name).with_extension(ending))
    };
    let saved = with_bar(Goal::Cases(tests.len() as u64), |tally| {
        let save = |test: &SuiteCase| {
            save_test(test, paths_of(test), force)
                .inspect(|_| tally.add(test.case.area() as u64, 1))
        };
        parallel::map(tests, 1, save)
    });
    Ok(Kept {
        // A folder that cannot be written fails every test alike, so the first error is enough.
        differing: saved.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?,
        strays: files_beside(&tests.iter().flat_map(paths_of).collect()),
    })
}

/// Stops at a file that differs, and returns it. So a differing input that is kept never gets the
/// answer of another case.
fn save_test(
    test: &SuiteCase,
    [input, answer]: [PathBuf; 2],
    force: bool,
) -> Result<Option<PathBuf>, FileError> {
    for (path, text) in
        [(input, test.case.to_string()), (answer, icebreak::solve(&test.case).to_string())]
    {
        if Draft::save_whole(&path, text.as_bytes(), force)? == Saved::Differs {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

/// What else the folders of these files hold, in order and without hidden files.
fn files_beside(ours: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let folders: BTreeSet<&Path> = ours.iter().filter_map(|path| path.parent()).collect();
    let entries = folders.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let found: BTreeSet<PathBuf> = visible.map(|entry| entry.path()).collect();
    found.difference(ours).cloned().collect()
}
