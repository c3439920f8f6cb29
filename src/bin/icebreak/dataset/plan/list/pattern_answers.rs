//! Applying the patterns of `--pair INPUT ANSWER` to the listed files, to find the paths of their answers.

use std::path::PathBuf;

use super::disk::Disk;
use super::listing::{FileId, Listing, PatternAnswer, Tree};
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
            for (path, tree) in answer_paths(&disk.listing, file, patterns, request) {
                let directory = disk.list(directory_of(&path));
                let answer = PatternAnswer { input: file, path, directory, tree };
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
                disk.list(directory_of(&answer_match.start.join(input)));
            }
        }
    }
}

/// Returns the answer paths of `file`, or nothing if it does not match the input pattern. With `-o` there are
/// two: the path under `-o`, and the path that the answer would have without that flag.
fn answer_paths(
    listing: &Listing,
    file: FileId,
    patterns: &PatternPair,
    request: Request,
) -> Vec<(PathBuf, Tree)> {
    let Some(input_match) = find_match(listing, file, &patterns.input) else { return Vec::new() };
    let Some(mut ending) = patterns.answer.with_star_text(&input_match.star_text) else {
        return Vec::new();
    };
    // A new answer is compressed like its input, unless either pattern ends in `.gz` or `.zst`.
    if patterns.input.compression() == Compression::Plain
        && patterns.answer.compression() == Compression::Plain
    {
        let compression = Compression::of(listing[file].name.as_ref());
        ending = compression.name_for(ending.into()).into();
    }
    let own_path = input_match.start.join(&ending);
    let Some(output) = request.output else { return vec![(own_path, Tree::Own)] };

    let directory = listing.directory_of(file);
    let mut output_path = directory.path_under(output);
    if patterns.input.depth() <= directory.depth {
        // Replace the directories of the input pattern with those of the answer pattern.
        for _ in 0..patterns.input.depth() {
            output_path.pop();
        }
        output_path.push(ending);
    } else {
        // The pattern starts above the directory that was passed, as `in/*.in` does if `in` was passed. `-o`
        // stands for the passed directory, so the answer pattern would lead outside `-o`. Only the file name
        // from the answer pattern is therefore used.
        output_path.extend(ending.file_name());
    }
    vec![(output_path, Tree::Output), (own_path, Tree::Unused)]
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
