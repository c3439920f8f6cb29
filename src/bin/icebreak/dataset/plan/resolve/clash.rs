//! Answer paths that must not be used: those that two pairs share, and those that are inputs.
//!
//! The rule has settled which names are whose. These clashes come from symlinks, and from file systems that
//! ignore letter case.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashMapExt, HashSet};

use crate::dataset::plan::folder::folder_of;
use crate::dataset::plan::pair::Pair;
use crate::dataset::plan::spelling::{composed, folded};
use crate::error::Refusal;

/// Refuses the pairs that clash. `targets` are the files that inputs link to. `ignores_case` is asked about
/// a folder only if there is a clash in it.
pub fn refuse_clashes(
    pairs: &mut [Pair],
    targets: &[PathBuf],
    ignores_case: impl Fn(&Path) -> bool,
) {
    let mut found = clashes(pairs, targets, folded);
    let folders: HashSet<_> = found.keys().map(|&nth| folder_of(&pairs[nth].real_answer)).collect();
    if !folders.is_empty() && !folders.into_iter().any(ignores_case) {
        found = clashes(pairs, targets, composed);
    }
    found.into_iter().for_each(|(nth, clash)| _ = pairs[nth].refusal.get_or_insert(clash));
}

/// The clashes by the position of the pair, if paths with the same `spelling` are one file.
fn clashes(
    pairs: &[Pair],
    targets: &[PathBuf],
    spelling: fn(&[u8]) -> Cow<[u8]>,
) -> HashMap<usize, Refusal> {
    let (mut owners, mut clashes) = (HashMap::with_capacity(pairs.len()), HashMap::new());
    for (nth, pair) in pairs.iter().enumerate() {
        let first =
            *owners.entry(spelling(pair.real_answer.as_os_str().as_encoded_bytes())).or_insert(nth);
        if pairs[first].real_input.as_os_str() != pair.real_input.as_os_str() {
            clashes.insert(nth, Refusal::SharedWith(pairs[first].input.path.clone()));
            clashes.insert(first, Refusal::SharedWith(pair.input.path.clone()));
        }
    }
    for input in pairs.iter().map(|pair| &pair.real_input).chain(targets) {
        let owner = owners.get(&spelling(input.as_os_str().as_encoded_bytes()));
        clashes.extend(owner.map(|&nth| (nth, Refusal::AnswerIsInput)));
    }
    clashes
}
