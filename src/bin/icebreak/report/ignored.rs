//! Messages about *ignored files*: those that are neither an input, nor an input's answer file or program output.
//!
//! An ignored file may still hold a case or answers, which are then left *unchecked*. `--strict` fails on such a
//! file.

use std::collections::HashMap;
use std::path::Path;

use indicatif::HumanCount;

use crate::compression::is_unsupported_format;
use crate::dataset::{IgnoredFile, ReasonToCheck};
use crate::escape;
use crate::output::{is_quiet, note};
use crate::parallel;
use crate::words::counted;

/// The note about ignored files names at most this many of them.
const MAX_LISTED_FILES: usize = 20;

/// Prints one note that lists the `ignored` files. If `may_advise_pair_flag` is true and one of the files holds
/// answers, the note suggests `--pair`.
pub fn note_ignored_files(ignored: &[IgnoredFile], may_advise_pair_flag: bool) {
    if is_quiet() {
        return;
    }
    let files: Vec<&IgnoredFile> =
        ignored.iter().filter(|file| file.is_worth_mentioning()).collect();
    if files.is_empty() {
        return;
    }
    let mut names: Vec<String> = paths_to_name(&files).into_iter().map(escape::path).collect();
    if files.len() > names.len() {
        names.push(format!("and {} more", HumanCount((files.len() - names.len()) as u64)));
    }
    let mut list = names.join(", ");
    if files.iter().any(|file| is_unsupported_format(&file.path)) {
        list += " (an archive must be unpacked first)";
    }
    let holds_answers =
        |index: usize| files[index].reason_to_check() == Some(ReasonToCheck::Answers);
    if may_advise_pair_flag && parallel::any(files.len(), &holds_answers) {
        list += " (to pair answers that have other names, pass --pair)";
    }
    let count = counted(HumanCount(files.len() as u64), "file");
    let verb = if files.len() == 1 { "is" } else { "are" };
    note!("ignored {count} that {verb} neither an input nor its answer: {list}");
}

/// Returns a message that explains why `--strict` fails on the ignored file at `path`.
pub(super) fn unchecked_message(path: &Path, reason: ReasonToCheck) -> String {
    let reason = match reason {
        ReasonToCheck::Case => {
            "it starts with a case, but is not taken for an input; pass --pair, or --exclude it"
        }
        ReasonToCheck::Answers => "this answer file has no input; pass --pair, or --exclude it",
        ReasonToCheck::Compressed => {
            "icebreak does not read this compression; unpack it, or --exclude it"
        }
        ReasonToCheck::Unreadable => {
            "it cannot be read, so it may be a test; make it readable, or --exclude it"
        }
    };
    format!("{}: {reason}", escape::path(path))
}

/// Chooses which of the `files` the note names, and returns their paths in their original order.
///
/// The choice takes the first file of each extension, then the second of each, and so on. That way, a single
/// `.txt` file is still named if it comes after a thousand pictures.
fn paths_to_name<'a>(files: &[&'a IgnoredFile]) -> Vec<&'a Path> {
    let mut counts_by_extension = HashMap::new();
    let mut positions_within_extension = Vec::with_capacity(files.len());
    for file in files {
        let count = counts_by_extension.entry(file.path.extension()).or_insert(0);
        positions_within_extension.push(*count);
        *count += 1;
    }
    let mut chosen: Vec<usize> = (0..files.len()).collect();
    chosen.sort_by_key(|&index| positions_within_extension[index]);
    chosen.truncate(MAX_LISTED_FILES);
    chosen.sort_unstable();
    chosen.into_iter().map(|index| files[index].path.as_path()).collect()
}
