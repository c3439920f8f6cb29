//! Applying the patterns of `--pair INPUT ANSWER` to the listed files, to find the paths of their answers.

use std::path::PathBuf;

use super::disk::Disk;
use super::listing::{AnswerLocation, FileId, Listing, PatternAnswer};
use crate::compression::Compression;
use crate::dataset::plan::names::{Pattern, PatternPair};
use crate::dataset::plan::real_paths::directory_of;
use crate::dataset::plan::request::Request;

/// A file that matches a pattern.
struct PatternMatch {
    /// The directory in which the pattern starts: `set` if `set/in/1.in` matches `in/*.in`.
    start: PathBuf,
    /// The text that the `*` stands for: `1` in the same example.
    star_text: Vec<u8>,
}

/// Adds the answer paths of every listed file that matches an input pattern, and lists their directories.
pub fn add_pattern_answers(disk: &mut Disk, request: Request) {
    for file in disk.listing.file_ids() {
        for patterns in request.patterns {
            for (path, location) in answer_paths(&disk.listing, file, patterns, request) {
                let directory = disk.add_to_listing(directory_of(&path));
                let answer = PatternAnswer { input: file, path, directory, location };
                disk.listing.pattern_answers.push(answer);
            }
        }
    }
}

/// For each file on the command line that matches an answer pattern, lists the directory where its input would be.
pub fn list_inputs_of_named_answers(disk: &mut Disk, named_files: &[FileId], request: Request) {
    for &file in named_files {
        for patterns in request.patterns {
            if let Some(answer_match) = find_match(&disk.listing, file, &patterns.answer)
                && let Some(input) = patterns.input.with_star_text(&answer_match.star_text)
            {
                disk.add_to_listing(directory_of(&answer_match.start.join(input)));
            }
        }
    }
}

/// Returns the answer paths of `file`, or nothing if it does not match the input pattern.
///
/// With `-o` there are two paths. The run uses the one under the output directory. The other is the path that the
/// answer would have without that flag, which is needed so that an answer file there is not mistaken for an input.
fn answer_paths(
    listing: &Listing,
    file: FileId,
    patterns: &PatternPair,
    request: Request,
) -> Vec<(PathBuf, AnswerLocation)> {
    let Some(input_match) = find_match(listing, file, &patterns.input) else { return Vec::new() };
    let Some(mut relative_path) = patterns.answer.with_star_text(&input_match.star_text) else {
        return Vec::new();
    };
    // A new answer is compressed like its input, unless either pattern ends in `.gz` or `.zst`.
    if patterns.input.compression() == Compression::Plain
        && patterns.answer.compression() == Compression::Plain
    {
        let compression = Compression::of(listing[file].name.as_ref());
        relative_path = compression.name_for(relative_path.into()).into();
    }
    let path_near_input = input_match.start.join(&relative_path);
    let Some(output_directory) = request.output_directory else {
        return vec![(path_near_input, AnswerLocation::NearInputs)];
    };

    let directory = listing.directory_of(file);
    let mut path_under_output = directory.path_under(output_directory);
    if patterns.input.depth() <= directory.depth {
        // Replace the directories of the input pattern with those of the answer pattern.
        for _ in 0..patterns.input.depth() {
            path_under_output.pop();
        }
        path_under_output.push(relative_path);
    } else {
        // The same replacement would lead outside `-o` here. For `solve in -o DIR --pair 'in/*.in' 'out/*.ans'`,
        // it would give `DIR/../out/1.ans`. So only the file name is kept, which gives `DIR/1.ans`.
        path_under_output.extend(relative_path.file_name());
    }
    vec![
        (path_under_output, AnswerLocation::UnderOutputDirectory),
        (path_near_input, AnswerLocation::ReplacedByOutputDirectory),
    ]
}

/// Matches the `pattern` against the file's path as it was typed. If that fails, it tries the absolute path with
/// symlinks resolved, because a typed path such as `.` does not show the names of its directories.
fn find_match(listing: &Listing, file: FileId, pattern: &Pattern) -> Option<PatternMatch> {
    let directory = listing.directory_of(file);
    let name = &listing[file].name;
    if let Some(star_text) = pattern.star_text(&directory.path, name) {
        let start = directory.path.ancestors().nth(pattern.depth())?.to_owned();
        return Some(PatternMatch { start, star_text });
    }
    let star_text = pattern.star_text(&directory.real_path, name)?;
    let mut start = directory.path.clone();
    for _ in 0..pattern.depth() {
        start.push("..");
    }
    Some(PatternMatch { start, star_text })
}
