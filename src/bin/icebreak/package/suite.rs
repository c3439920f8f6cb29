//! A suite as files: `NAME.in` and its answer for each test.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use icebreak::SuiteCase;

use crate::error::FileError;
use crate::escape;
use crate::output::{Goal, PendingFile, Saved, note, with_bar};
use crate::parallel;
use crate::words::counted;

/// Writes the tests and their answers. Returns the files that differ, which only `force` replaces.
pub fn write_suite(
    directory: &Path,
    tests: &[SuiteCase],
    answer_extension: &str,
    force: bool,
) -> Result<Vec<PathBuf>, FileError> {
    let paths_of = |test: &SuiteCase| {
        ["in", answer_extension].map(|ending| directory.join(&test.name).with_extension(ending))
    };
    let saved = with_bar(Goal::Cases(tests.len() as u64), |tally| {
        let save = |test: &SuiteCase| {
            save_test(test, paths_of(test), force)
                .inspect(|_| tally.add_cases(1, test.case.area() as u64))
        };
        parallel::map(tests, 1, save)
    });
    // A folder that cannot be written fails every test alike, so the first error is enough.
    let differing = saved.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
    // A judge would take other files for tests too.
    if let strays @ [first, ..] = &files_beside(&tests.iter().flat_map(paths_of).collect())[..] {
        let (files, first) = (counted(strays.len(), "other file"), escape::path(first));
        note!("left {files} among the tests, starting with {first}");
    }
    Ok(differing)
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
        if PendingFile::save_whole(&path, text.as_bytes(), force)? == Saved::Differs {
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
