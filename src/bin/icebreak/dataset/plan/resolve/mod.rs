//! Step 3: from matched names to pairs of paths, with symlinks resolved and clashes refused.

mod clash;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use self::clash::refuse_clashes;
use super::folder::folder_of;
use super::list::Listing;
use super::order::in_order;
use super::pair::Pair;
use super::rule::{Match, Name, Naming, replacement};
use super::spelling::folded;
use crate::dataset::read::InputFile;
use crate::error::Refusal;
use crate::links::hops;
use crate::output::ignores_case;

/// The pairs for `matches`, in the order in which they are to be run.
pub fn resolve(matches: Vec<Match>, listing: &mut Listing) -> Vec<Pair> {
    let (will_write, mut targets) = (listing.request.will_write, Vec::new());
    let resolve = |each: Match| (each.input.argument(), pair_of(each, listing, &mut targets));
    let pairs = matches.into_iter().map(resolve);
    let mut pairs = in_order(pairs.collect(), |pair| [&pair.input.path, &pair.answer]);
    drop_repeats(&mut pairs);
    for nth in 1..pairs.len() {
        let [before, input] = [nth - 1, nth].map(|nth| pairs[nth].input.path.as_os_str());
        pairs[nth].is_further_answer = before == input;
    }
    if will_write {
        pairs.sort_by_key(|pair| pair.links_to_answer);
    }
    refuse_clashes(&mut pairs, &targets, |folder| ignores_case(folder, will_write));
    pairs
}

/// If the input is a symlink, its target is added to `targets`.
fn pair_of(matched: Match, listing: &mut Listing, targets: &mut Vec<PathBuf>) -> Pair {
    let Match { input, place, name, existing, has_default_name, refusal } = matched;
    let Listing { request, disk, exclusions, .. } = listing;
    let answer = place.path.join(&name);
    let is_excluded = existing.is_none() && exclusions.cover(&answer, false);
    let is_answer_a_link = existing.is_some_and(|file| file.is_link);
    let directory = input.folder.argument.map_or(&input.folder.path, |given| &request.paths[given]);
    let named = input.file.argument.filter(|&at| Some(at) == input.argument());
    let mut pair = Pair {
        input: InputFile::at(named.map_or_else(|| input.path(), |at| request.paths[at].clone())),
        is_answer_present: existing.is_some(),
        is_further_answer: false,
        has_default_name,
        real_input: input.real_path(),
        real_answer: disk.real_paths.of_folder(&place.path).join(name),
        is_linked: false,
        links_to_answer: if is_answer_a_link { hops(&answer).count() - 1 } else { 0 },
        root: disk.real_paths.of_folder(request.output.unwrap_or(directory)),
        refusal: is_excluded.then_some(Refusal::Excluded).or(refusal),
        answer,
    };
    if input.file.is_link {
        let target = disk.real_paths.of_target(&pair.input.path);
        let answer = is_answer_a_link.then(|| disk.real_paths.of_target(&pair.answer));
        match answer.filter(|answer| are_a_pair(&target, answer, request.extension)) {
            Some(answer) => {
                (pair.is_answer_present, pair.links_to_answer) = (answer.exists(), 0);
                (pair.real_input, pair.real_answer, pair.is_linked) = (target, answer, true);
            }
            None => targets.push(target),
        }
    }
    pair
}

/// Whether two symlinks' targets are named like an input and its answer. Those in a store of files are not.
fn are_a_pair(input: &Path, answer: &Path, chosen: Option<&str>) -> bool {
    let paths = [input, answer];
    let [input, answer] = paths.map(|path| Name::of(path.file_name().unwrap_or_default(), chosen));
    let [folder, other] = paths.map(|path| folded(folder_of(path).as_os_str().as_encoded_bytes()));
    (folder == other || replacement(&folder, &other).is_some())
        && Naming::between(&input, &answer, chosen.unwrap_or("ans")).is_some()
}

/// Keeps only once a pair that symlinks lead to, and by its own path if the run has that.
fn drop_repeats(pairs: &mut Vec<Pair>) {
    if pairs.iter().any(|pair| pair.is_linked) {
        let paths = |pair: &Pair| (pair.real_input.clone(), pair.real_answer.clone());
        let mut seen: HashSet<_> = pairs.iter().filter(|pair| !pair.is_linked).map(paths).collect();
        pairs.retain(|pair| !pair.is_linked || seen.insert(paths(pair)));
    }
}
