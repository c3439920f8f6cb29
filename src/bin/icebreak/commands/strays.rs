//! The note on the files that a search took for neither an input nor its answer.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use indicatif::HumanCount;

use crate::compression::must_be_unpacked;
use crate::escape;
use crate::output::note;
use crate::words::counted;

const MOST_NAMED: usize = 20;

/// Source code, scripts and documents, by their extensions or else their stems. Nobody takes one for a test,
/// and a note that named them on every run would soon be overlooked.
const EXTENSIONS_UNMENTIONED: &str = "c cc cpp cxx h hh hpp cs d go hs java js jl kt lua ml mjs pas php pl py r rb rs \
    scala swift ts zig ipynb sh bash zsh bat cmd ps1 cmake mk toml lock yaml yml ini cfg \
    md rst adoc tex html htm css pdf doc docx odt rtf";
const STEMS_UNMENTIONED: &str =
    "readme license licence copying changelog makefile cmakelists dockerfile";

pub fn tell_of_strays(strays: &[PathBuf]) {
    let strays: Vec<&Path> =
        strays.iter().map(PathBuf::as_path).filter(|path| !is_source_or_document(path)).collect();
    if strays.is_empty() {
        return;
    }
    let mut names: Vec<String> = to_name(&strays).map(escape::path).collect();
    if strays.len() > names.len() {
        names.push(format!("and {} more", HumanCount((strays.len() - names.len()) as u64)));
    }
    let has_archive = strays.iter().any(|path| must_be_unpacked(path));
    note!(
        "ignored {} that {} neither an input nor its answer: {}{}",
        counted(HumanCount(strays.len() as u64), "file"),
        if strays.len() == 1 { "is" } else { "are" },
        names.join(", "),
        if has_archive { " (an archive must be unpacked first)" } else { "" },
    );
}

fn is_source_or_document(path: &Path) -> bool {
    let is_among = |part: Option<&OsStr>, list: &str| {
        part.is_some_and(|part| list.split(' ').any(|word| part.eq_ignore_ascii_case(word)))
    };
    let mut start = [0; 2];
    let mut is_script = || {
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
    };
    is_among(path.extension(), EXTENSIONS_UNMENTIONED)
        || is_among(path.file_stem(), STEMS_UNMENTIONED)
        || (path.extension().is_none() && path.is_file() && is_script())
}

/// Takes the extensions in turn, so that a thousand pictures do not hide one damaged `.txt`.
fn to_name<'a>(strays: &[&'a Path]) -> impl Iterator<Item = &'a Path> {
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
    turns.into_iter().map(|(_, nth)| strays[nth])
}
