//! Answer paths that must not be used: those that two inputs share, and those that are inputs.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::listing::folder_of;
use super::name::{composed, folded};
use super::pair::{Clash, Pair};
use crate::output::Temporary;

/// All that could be in the way of the answers that a command wants.
#[derive(Default)]
pub struct Claims {
    pub pairs: Vec<Pair>,
    /// The other pairs in their folders. One of these clashes only with a pair of its own folder, so
    /// that `solve x/a.in y/b.in -o DIR` is not stopped by a `y/a.in` that it leaves alone.
    pub neighbours: Vec<Pair>,
    /// The real paths of further inputs: those that are excluded, and those that links lead to.
    pub inputs: Vec<PathBuf>,
}

impl Claims {
    /// Marks the pairs that clash. `ignores_case` is asked about a folder only where that decides.
    pub fn mark_clashes(&mut self, mut ignores_case: impl FnMut(&Path) -> bool) {
        let in_any_case = self.clashes(folded);
        if in_any_case.is_empty() {
            return;
        }
        let (mut exact, mut known) = (self.clashes(composed), HashMap::new());
        for (nth, clash) in in_any_case {
            let pair = &mut self.pairs[nth];
            let folder = folder_of(&pair.real_answer);
            let mut is_one_name =
                || *known.entry(folder.to_owned()).or_insert_with(|| ignores_case(folder));
            pair.clash = exact.remove(&nth).or_else(|| is_one_name().then_some(clash));
        }
    }

    /// The clashes by index, if paths with the same `spelling` are one file.
    fn clashes(&self, spelling: fn(&[u8]) -> Cow<[u8]>) -> HashMap<usize, Clash> {
        fn bytes(path: &Path) -> &[u8] {
            path.as_os_str().as_encoded_bytes()
        }
        let (mut owners, mut clashes) = (HashMap::with_capacity(self.pairs.len()), HashMap::new());
        for (nth, pair) in self.pairs.iter().enumerate() {
            let first = *owners.entry(spelling(bytes(&pair.real_answer))).or_insert(nth);
            if first != nth {
                clashes.insert(nth, Clash::SharedWith(self.pairs[first].input.path.clone()));
                clashes.insert(first, Clash::SharedWith(pair.input.path.clone()));
            }
        }
        for other in &self.neighbours {
            if let Some(&nth) = owners.get(&spelling(bytes(&other.real_answer)))
                && self.pairs[nth].real_input != other.real_input
                && self.pairs[nth].real_input.parent() == other.real_input.parent()
            {
                clashes.insert(nth, Clash::SharedWith(other.input.path.clone()));
            }
        }
        let inputs = self.pairs.iter().chain(&self.neighbours).map(|pair| &pair.real_input);
        for input in inputs.chain(&self.inputs) {
            clashes.extend(
                owners.get(&spelling(bytes(input))).map(|&nth| (nth, Clash::AnswerIsInput)),
            );
        }
        clashes
    }

    /// Keeps once a pair that was reached twice, and by its own path in preference to links.
    pub fn drop_repeats(&mut self) {
        let mut seen = HashSet::with_capacity(self.pairs.len());
        let mut is_first = vec![false; self.pairs.len()];
        for links in [false, true] {
            for (pair, is_first) in
                self.pairs.iter().zip(&mut is_first).filter(|(pair, _)| pair.is_linked == links)
            {
                *is_first =
                    seen.insert((pair.real_input.as_os_str(), pair.real_answer.as_os_str()));
            }
        }
        let mut is_first = is_first.into_iter();
        self.pairs.retain(|_| is_first.next() == Some(true));
    }
}

/// Whether the file system that `folder` is or will be on takes names in any letter case. It finds out
/// by making a file, or else by looking up one that is there.
pub fn ignores_case(folder: &Path, may_write: bool) -> bool {
    let Some(folder) = folder.ancestors().find(|above| above.is_dir()) else { return false };
    let make = || tempfile::Builder::new().prefix(".icebreak-").tempfile_in(folder);
    let probe = may_write.then(|| Temporary::new(make));
    let listed = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let names: HashSet<_> = listed.collect();
    let in_capitals =
        names.iter().map(|name| name.to_ascii_uppercase()).find(|name| !names.contains(name));
    let is_found = in_capitals.is_some_and(|name| folder.join(name).symlink_metadata().is_ok());
    drop(probe);
    is_found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::InputFile;

    fn clashing(stems: &[&str], ignores_case: bool) -> Vec<bool> {
        let pair = |stem: &&str| Pair {
            input: InputFile::at(format!("{stem}.in")),
            answer: format!("{stem}.ans").into(),
            is_answer_present: false,
            is_answer_excluded: false,
            real_input: format!("/set/{stem}.in").into(),
            real_answer: format!("/answers/{stem}.ans").into(),
            is_linked: false,
            links_to_answer: 0,
            root: Path::new("/answers").into(),
            clash: None,
        };
        let mut claims = Claims { pairs: stems.iter().map(pair).collect(), ..Claims::default() };
        claims.mark_clashes(|_| ignores_case);
        claims.pairs.iter().map(|pair| pair.clash.is_some()).collect()
    }

    #[test]
    fn answers_that_differ_only_in_case_clash_where_that_is_one_name() {
        for stems in [["a", "A", "b"], ["x/a", "X/a", "y/a"], ["é", "É", "e"]] {
            assert_eq!(clashing(&stems, true), [true, true, false]);
            assert_eq!(clashing(&stems, false), [false; 3]);
        }
        assert_eq!(clashing(&["é", "e\u{301}", "É"], false), [true, true, false]);
    }
}
