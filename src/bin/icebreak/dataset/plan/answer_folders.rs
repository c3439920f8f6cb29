//! The other folders in which the answers to a folder's inputs may lie.
//!
//! An `out` folder belongs to the `in` beside it, or else to the folder that holds it. So an answer
//! has only one folder of inputs that could claim it.
//!
//! ```text
//!   set/in       ◄─ set/out          twins
//!   set/in/easy  ◄─ set/out/easy     twins
//!   quiz         ◄─ quiz/out         unless quiz/out has inputs of its own
//! ```

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::listing::{Listing, Listings, folder_of, word_of};
use super::name::{Name, os_string};
use super::rule::Setting;
use super::words::{Keyword, in_case_of};

/// The folders that one folder's answers may lie in. The first is that folder, or its mirror image.
pub struct AnswerFolders<'a> {
    pub listings: Vec<Arc<Listing>>,
    pub setting: Setting<'a>,
}

/// The folder of some inputs, and where to look for their answers.
#[derive(Clone, Copy)]
pub struct Home<'a> {
    pub inputs: &'a Path,
    /// The same folder, or its mirror image under `-o`.
    pub answers: &'a Path,
    /// How many of the last folders on both paths may have a twin.
    pub depth: usize,
    /// Whether an `out` may be made beside the folder, if that is an `in`.
    pub may_make_twin: bool,
}

impl<'a> AnswerFolders<'a> {
    pub fn of(home: Home, extension: Option<&'a str>, listings: &mut Listings) -> Self {
        let own_word = home.inputs.file_name().and_then(word_of);
        let in_input_folder = own_word.is_some_and(|word| !word.is_out);
        let (mut folders, mut new_folder) = (vec![(home.answers.to_owned(), None)], 0);

        if let Some(WordOnPath { folder, word, below, height }) =
            WordOnPath::last(home.answers, home.depth)
            && !word.is_out
        {
            let (above, name) = (folder_of(folder), folder.file_name().unwrap_or_default());
            let beside_inputs =
                listings.of(home.inputs.ancestors().nth(height + 1).unwrap_or(above));
            for (out, out_word) in &listings.of(above).word_folders {
                if out_word.is_out && partner(&beside_inputs, *out_word) == Some(name) {
                    if height == 0 && new_folder == 0 && out_word.text() == word.counterpart() {
                        new_folder = folders.len();
                    }
                    folders.push((
                        above.join(out).join(below).components().collect(),
                        Some(*out_word),
                    ));
                }
            }
            if height == 0 && new_folder == 0 && home.may_make_twin {
                let out =
                    os_string(in_case_of(name.as_encoded_bytes(), word.counterpart()).collect());
                new_folder = folders.len();
                folders.push((above.join(&out), word_of(&out)));
            }
        }
        let twins_end = folders.len();

        if !has_input_folder(&listings.of(home.inputs)) {
            for (out, word) in &listings.of(home.answers).word_folders {
                let path = home.answers.join(out);
                if word.is_out && !has_inputs(&listings.of(&path)) {
                    folders.push((path, Some(*word)));
                }
            }
        }
        let (paths, folders): (Vec<PathBuf>, _) = folders.into_iter().unzip();
        let listings = paths.iter().map(|path| listings.of(path)).collect();
        Self {
            listings,
            setting: Setting { folders, twins_end, new_folder, in_input_folder, extension },
        }
    }
}

/// The folder whose inputs the files in `listing` may be the answers to, if there is another.
pub fn owner(listing: &Listing, listings: &mut Listings) -> Option<PathBuf> {
    let last = WordOnPath::last(&listing.place.path, usize::MAX).filter(|last| last.word.is_out)?;
    let above = listings.of(folder_of(last.folder));
    match partner(&above, last.word) {
        Some(name) => Some(above.place.path.join(name).join(last.below).components().collect()),
        None if last.height > 0 || has_input_folder(&above) || has_inputs(listing) => None,
        None => Some(above.place.path.clone()),
    }
}

/// A folder on a path that is named by a word for "in" or "out".
struct WordOnPath<'a> {
    folder: &'a Path,
    word: Keyword,
    /// The rest of the path, and the number of its parts.
    below: &'a Path,
    height: usize,
}

impl<'a> WordOnPath<'a> {
    fn last(path: &'a Path, depth: usize) -> Option<Self> {
        path.ancestors().take(depth).enumerate().find_map(|(height, folder)| {
            let word = word_of(folder.file_name()?)?;
            Some(Self { folder, word, below: path.strip_prefix(folder).ok()?, height })
        })
    }
}

/// The `in` folder of `listing` that a folder named by the word `out` belongs to: the only one, or
/// else the first whose word goes with it.
fn partner(listing: &Listing, out: Keyword) -> Option<&OsStr> {
    let mut all = listing.word_folders.iter().filter(|(_, word)| !word.is_out);
    let is_alone = all.clone().count() == 1;
    all.find(|(_, word)| is_alone || word.root() == out.root()).map(|(name, _)| name.as_os_str())
}

fn has_input_folder(listing: &Listing) -> bool {
    listing.word_folders.iter().any(|(_, word)| !word.is_out)
}

fn has_inputs(listing: &Listing) -> bool {
    listing.files.iter().any(|file| Name::of(&file.name, None).is_of_an_input(false))
}
