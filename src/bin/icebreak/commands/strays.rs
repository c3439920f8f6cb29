//! The note on the files that a search took for neither an input nor its answer.

use std::collections::HashMap;
use std::path::PathBuf;

use indicatif::HumanCount;

use crate::compression::must_be_unpacked;
use crate::escape;
use crate::output::say;
use crate::words::counted;

const MOST_NAMED: usize = 20;

pub fn tell_of_strays(strays: &[PathBuf]) {
    if strays.is_empty() {
        return;
    }
    let mut names: Vec<String> = to_name(strays).map(|path| escape::path(path)).collect();
    if strays.len() > names.len() {
        names.push(format!("and {} more", HumanCount((strays.len() - names.len()) as u64)));
    }
    let has_archive = strays.iter().any(|path| must_be_unpacked(path));
    say(format_args!(
        "note: passed over {} that {} neither an input nor its answer: {}{}",
        counted(HumanCount(strays.len() as u64), "file"),
        if strays.len() == 1 { "is" } else { "are" },
        names.join(", "),
        if has_archive { " (an archive must be unpacked first)" } else { "" },
    ));
}

/// Takes the extensions in turn, so that a thousand pictures do not hide one damaged `.txt`.
fn to_name(strays: &[PathBuf]) -> impl Iterator<Item = &PathBuf> {
    let mut seen_with_extension = HashMap::new();
    let mut turns: Vec<(usize, usize)> = Vec::with_capacity(strays.len());
    for (nth, path) in strays.iter().enumerate() {
        let seen = seen_with_extension.entry(path.extension()).or_insert(0);
        turns.push((*seen, nth));
        *seen += 1;
    }
    turns.sort_unstable();
    turns.truncate(MOST_NAMED);
    turns.sort_unstable_by_key(|&(_, nth)| nth);
    turns.into_iter().map(|(_, nth)| &strays[nth])
}
