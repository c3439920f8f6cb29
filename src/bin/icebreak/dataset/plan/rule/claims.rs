//! Which inputs a file could be the answer to, going by names alone.

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use super::entry::Entry;
use super::name::Name;
use super::naming::Naming;
use super::places::{Place, PlaceKind, Tree};
use super::words::COMMON_WORDS;
use crate::dataset::plan::folder::FolderId;

/// That some name is one of an input's answer names.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub input: &'a Entry<'a>,
    pub place: &'a Place,
    pub naming: Naming<'a>,
    /// Whether it is the input's default answer name, in the default place.
    pub is_default: bool,
    /// Whether the name is `lake.ans` for `lake.i01`. Releases have written it, but no new answer gets it.
    pub is_short: bool,
    pub is_rare: bool,
    /// False for the names that `--ext` leaves out, and beside the inputs under `-o`.
    pub is_in_use: bool,
}

/// A file that may be an input, and one place of its answers.
type Claimant<'a> = (&'a Entry<'a>, &'a Place);

/// Every file that may be an input, by the folders and the families that its answers could have.
pub struct Claimants<'a> {
    by_key: HashMap<(FolderId, u64), SmallVec<[Claimant<'a>; 1]>>,
    /// The extension that `--ext` gives.
    pub chosen: Option<&'a str>,
    /// `NAME.ans`, or what `--ext` puts in its place.
    usual: Naming<'a>,
}

impl<'a> Claimants<'a> {
    pub fn new(entries: &'a [Entry<'a>], chosen: Option<&'a str>) -> Self {
        let mut by_key = HashMap::<_, SmallVec<_>>::with_capacity(entries.len() / 2);
        for entry in entries.iter().filter(|entry| entry.may_be_an_input) {
            for place in &entry.folder.places {
                for family in entry.answer_families() {
                    by_key.entry((place.folder, family)).or_default().push((entry, place));
                }
            }
        }
        Self { by_key, chosen, usual: Naming { word: "", extension: chosen.unwrap_or("ans") } }
    }

    /// The claims on the file called `name`, which need not exist. `key` is its folder and its family.
    pub fn claims_on(&self, key: (FolderId, u64), name: &Name) -> impl Iterator<Item = Claim<'a>> {
        let claimants = self.by_key.get(&key).into_iter().flatten();
        claimants.filter_map(|&(input, place)| self.claim(input, place, name))
    }

    pub fn default_naming(&self, input: &Entry, place: &Place) -> Naming<'a> {
        Naming::special_default(&input.name, place.kind != PlaceKind::Beside).unwrap_or(self.usual)
    }

    /// Rule 2: the claim of `input` on the file called `answer` in `place`, if that is one of its answer names.
    fn claim(&self, input: &'a Entry<'a>, place: &'a Place, answer: &Name) -> Option<Claim<'a>> {
        let (name, usual) = (&input.name, self.usual);
        if place.folder == input.folder.id && answer.plain == name.plain {
            return None;
        }
        let has_usual_extension = answer.has_extension(usual.extension);
        let is_short = has_usual_extension
            && place.kind == PlaceKind::Beside
            && name.short_stem() == Some(&answer.folded_stem);
        let is_usual = is_short || (has_usual_extension && name.folded_stem == answer.folded_stem);
        let naming = if is_usual { usual } else { Naming::between(name, answer, usual.extension)? };
        let rarest_word = naming.ranks().into_iter().flatten().max();
        if !(is_usual || rarest_word.is_some() || place.is_for_answers()) {
            return None;
        }
        let is_default =
            place.is_default && !is_short && naming == self.default_naming(input, place);
        let has_rare_word = !is_usual && rarest_word >= Some(COMMON_WORDS.len());
        let is_rare = !is_default && (has_rare_word || place.is_rare());
        let is_in_twin = input.folder.default_place().kind != PlaceKind::Beside;
        let takes_usual = || Naming::special_default(name, is_in_twin).is_none();
        let is_left_out = self.chosen.is_some() && !is_usual && takes_usual();
        let is_in_use = place.tree != Tree::Unused && !is_left_out;
        Some(Claim { input, place, naming, is_default, is_short, is_rare, is_in_use })
    }
}

impl Claim<'_> {
    /// Rule 5: whether the `other` claim on the file called `answer` keeps that file from this one.
    pub fn yields_to(&self, other: &Claim, answer: &Name) -> bool {
        let strength = |&Claim { input, naming, is_default, is_rare, is_short, .. }: &Claim| {
            // The spelling tells `a.in` from `A.in`, and from `a.txt.gz`.
            let is_exact = is_default && naming.apply(&input.name) == answer.whole;
            let stems =
                (input.name.stem == answer.stem, input.name.folded_stem == answer.folded_stem);
            (is_exact, is_default, !is_rare, !is_short, stems, !input.file.is_excluded)
        };
        // `solve x/a.in y/b.in -o DIR` is not stopped by a `y/a.in` that it leaves alone.
        let is_near =
            other.input.argument().is_some() || other.input.folder.id == self.input.folder.id;
        let competes =
            other.place.tree == Tree::Own || (other.place.tree == Tree::Mirror && is_near);
        competes && !std::ptr::eq(other.input, self.input) && strength(other) >= strength(self)
    }
}
