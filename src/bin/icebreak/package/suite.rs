//! Writes a test suite to a directory, with an input file and an answer file for each test.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use icebreak::SuiteCase;

use crate::error::FileError;
use crate::escape;
use crate::output::{Goal, PendingFile, Saved, note, with_bar};
use crate::parallel;
use crate::words::counted;

/// The two files of one test.
struct TestPaths {
    input: PathBuf,
    answer: PathBuf,
}

/// Writes the tests and their answers. An existing file with different contents is overwritten only if `force` is
/// set. Returns the paths of the files that were not overwritten for that reason.
pub fn write_suite(
    directory: &Path,
    tests: &[SuiteCase],
    answer_extension: &str,
    force: bool,
) -> Result<Vec<PathBuf>, FileError> {
    let paths_of = |test: &SuiteCase| {
        let stem = directory.join(&test.name);
        TestPaths {
            input: stem.with_extension("in"),
            answer: stem.with_extension(answer_extension),
        }
    };
    let results = with_bar(Goal::Cases(tests.len() as u64), |tally| {
        parallel::map(tests, |test| {
            let result = save_test(test, paths_of(test), force);
            if result.is_ok() {
                tally.add_cases(1, test.case.area() as u64);
            }
            result
        })
    });

    let mut differing = Vec::new();
    for result in results {
        // Only the first error is returned, because a directory that cannot be written fails every test alike.
        if let Some(path) = result? {
            differing.push(path);
        }
    }
    let suite_files = tests.iter().map(paths_of).flat_map(|paths| [paths.input, paths.answer]);
    note_other_files(&suite_files.collect());
    Ok(differing)
}

/// Writes a test's input and then its answer. If an existing file differs and is not overwritten, this stops and
/// returns that file's path. So a new answer is never written beside an old, different input.
fn save_test(
    test: &SuiteCase,
    paths: TestPaths,
    force: bool,
) -> Result<Option<PathBuf>, FileError> {
    let input = test.case.to_string();
    let answer = icebreak::solve(&test.case).to_string();
    for (path, text) in [(paths.input, input), (paths.answer, answer)] {
        let saved = PendingFile::save_whole(&path, text.as_bytes(), force)?;
        if saved == Saved::Differs {
            return Ok(Some(path));
        }
    }
    Ok(None)
}

/// Prints a note if the suite's directories hold other files, because a judge would treat those as tests too.
fn note_other_files(suite_files: &BTreeSet<PathBuf>) {
    let directories: BTreeSet<&Path> =
        suite_files.iter().filter_map(|path| path.parent()).collect();
    let mut other_files = BTreeSet::new();
    for directory in directories {
        let Ok(entries) = fs::read_dir(directory) else { continue };
        for entry in entries.filter_map(Result::ok) {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let path = entry.path();
            if !is_hidden && !suite_files.contains(&path) {
                other_files.insert(path);
            }
        }
    }
    if let Some(first) = other_files.first() {
        let files = counted(other_files.len(), "other file");
        note!("left {files} among the tests, starting with {}", escape::path(first));
    }
}
