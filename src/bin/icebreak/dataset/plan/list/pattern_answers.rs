//! Finding the answer paths that `--pair` gives to the listed files.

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

/// If a named file matches an answer pattern, lists the directory that its input would be in.
pub fn list_inputs_of_named_answers(disk: &mut Disk, named_files: &[FileId], request: Request) {
    for &file in named_files {
        for patterns in request.patterns {
            if let Some(found) = find_match(&disk.listing, file, &patterns.answer)
                && let Some(input) = patterns.input.with_star_text(&found.star_text)
            {
                disk.list(directory_of(&found.start.join(input)));
            }
        }
    }
}

/// The answer path of `file` in its own tree, and with `-o` the one under that too. There are none unless
/// the file matches the input pattern.
fn answer_paths(
    listing: &Listing,
    file: FileId,
    patterns: &PatternPair,
    request: Request,
) -> Vec<(PathBuf, Tree)> {
    let Some(found) = find_match(listing, file, &patterns.input) else { return Vec::new() };
    let Some(mut ending) = patterns.answer.with_star_text(&found.star_text) else {
        return Vec::new();
    };
    // A new answer is compressed like its input, unless the patterns say how both are compressed.
    let compressions = [patterns.input.compression(), patterns.answer.compression()];
    if compressions == [Compression::Plain; 2] {
        let compression = Compression::of(listing[file].name.as_ref());
        ending = compression.name_for(ending.into()).into();
    }
    let own_path = found.start.join(&ending);
    let Some(output) = request.output else { return vec![(own_path, Tree::Own)] };

    let directory = listing.directory_of(file);
    let mut output_path = directory.path_under(output);
    if patterns.input.depth() <= directory.depth {
        for _ in 0..patterns.input.depth() {
            output_path.pop();
        }
        output_path.push(ending);
    } else {
        // The pattern starts above the directory that was passed, but no answer may be outside `-o`.
        output_path.extend(ending.file_name());
    }
    vec![(output_path, Tree::Output), (own_path, Tree::Unused)]
}

/// Matches the path that was typed, or else the real path, because `.` hides the names of directories.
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
