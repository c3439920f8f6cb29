//! Rule 2: an input's answer names.
//!
//! An input has a *claim* on each of its answer names. There are hundreds of those, so they are never listed.
//! Instead, each existing file looks up the few inputs that have the same key, and compares names with them.

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use super::files::Files;
use crate::dataset::content::Content;
use crate::dataset::plan::list::{DirectoryId, FileId, Place, PlaceKind};
use crate::dataset::plan::names::{DEFAULT_EXTENSION, Name, Naming, Word};

/// An answer name in the form that similar inputs share, such as "in `out/`, with the extension `ans`".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct AnswerName<'a> {
    /// A position among the places of the input's directory.
    pub place: usize,
    pub naming: Naming<'a>,
}

/// The fact that some path is one of an input's answer names.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub input: FileId,
    pub place: &'a Place,
    pub name: AnswerName<'a>,
    pub is_default: bool,
    /// Whether the path is like `lake.ans` for `lake.i01`. Such a file counts as having the default name, but
    /// no new answer is named so.
    pub is_short: bool,
    pub is_rare: bool,
    /// Whether `--ext` leaves the name out.
    pub is_left_out: bool,
}

/// An existing file, with one claim on it.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub file: FileId,
    pub claim: Claim<'a>,
}

/// A file that could be an input, and the position of one of its directory's places.
type Claimant = (FileId, usize);

pub struct Claims<'a> {
    pub files: &'a Files<'a>,
    /// Every claim on an existing file. Those on one file are adjacent.
    pub candidates: Vec<Candidate<'a>>,
    /// The claimants, by the directory and the key that their answers could have.
    claimants: HashMap<(DirectoryId, u64), SmallVec<[Claimant; 1]>>,
    /// `NAME.ans`, or what `--ext` puts in its place.
    usual_naming: Naming<'a>,
}

impl<'a> Claims<'a> {
    pub fn new(files: &'a Files<'a>) -> Self {
        let listing = files.listing;
        let mut claimants = HashMap::<_, SmallVec<_>>::with_capacity(listing.files.len() / 2);
        for input in listing.file_ids().filter(|&file| files.could_be_an_input(file)) {
            for key in files.answer_keys(input) {
                for (position, place) in listing.directory_of(input).places.iter().enumerate() {
                    claimants.entry((place.directory, key)).or_default().push((input, position));
                }
            }
        }
        let usual_extension = files.chosen_extension.unwrap_or(DEFAULT_EXTENSION);
        let usual_naming = Naming::with_extension(usual_extension);
        let mut claims = Self { files, candidates: Vec::new(), claimants, usual_naming };

        let mut candidates = Vec::with_capacity(listing.files.len() / 2);
        for file in listing.file_ids() {
            for claim in claims.on_name(listing[file].directory, files.key(file), files.name(file))
            {
                candidates.push(Candidate { file, claim });
            }
        }
        claims.candidates = candidates;
        claims
    }

    /// The claims on a `name` in a `directory`. The file need not exist. `key` is that of the name's stem.
    pub fn on_name(
        &self,
        directory: DirectoryId,
        key: u64,
        name: &Name,
    ) -> impl Iterator<Item = Claim<'a>> {
        let claimants = self.claimants.get(&(directory, key)).into_iter().flatten();
        claimants.filter_map(|&(input, place)| self.claim(input, place, name))
    }

    pub fn default_name(&self, input: FileId) -> AnswerName<'a> {
        let directory = self.files.listing.directory_of(input);
        let place = directory.default_place();
        AnswerName { place, naming: self.default_naming(input, &directory.places[place]) }
    }

    /// Whether the default answer name of `input` is `NAME.ans`, which is the name that `--ext` changes.
    pub fn has_usual_default(&self, input: FileId) -> bool {
        let directory = self.files.listing.directory_of(input);
        let is_in_twin = directory.places[directory.default_place()].kind != PlaceKind::Beside;
        Naming::special_default(self.files.name(input), is_in_twin).is_none()
    }

    /// The claim of `input` on the name `answer` in the place at `position`, if that is an answer name.
    pub fn claim(&self, input: FileId, position: usize, answer: &Name) -> Option<Claim<'a>> {
        let files = self.files;
        let input_name = files.name(input);
        let place = &files.listing.directory_of(input).places[position];
        let is_beside = place.directory == files.listing[input].directory;
        if is_beside && answer.uncompressed == input_name.uncompressed {
            return None;
        }
        let is_short = place.kind == PlaceKind::Beside
            && input_name.short_stem() == Some(&answer.folded_stem)
            && answer.has_extension(files.chosen_extension.unwrap_or(DEFAULT_EXTENSION));
        if is_short {
            return Some(Claim {
                input,
                place,
                name: self.default_name(input),
                is_default: false,
                is_short,
                is_rare: false,
                is_left_out: false,
            });
        }

        let naming = Naming::between(input_name, answer, files.chosen_extension)?;
        let is_usual = naming == self.usual_naming;
        let has_a_word = naming.words().next().is_some();
        if !is_usual && !has_a_word && !place.is_for_answers() {
            return None;
        }
        let is_default = place.is_default && naming == self.default_naming(input, place);
        let has_a_rare_word = !is_usual && naming.words().any(Word::is_rare);
        let has_other_extension = files.chosen_extension.is_some() && !is_usual;
        Some(Claim {
            input,
            place,
            name: AnswerName { place: position, naming },
            is_default,
            is_short,
            is_rare: !is_default && (has_a_rare_word || place.kind.is_rare()),
            is_left_out: has_other_extension && self.has_usual_default(input),
        })
    }

    /// Whether the `candidate` could be the answer, right or wrong. A program or another input cannot.
    pub fn could_be_the_answer(&self, candidate: &Candidate) -> bool {
        !self.depends_on_content(candidate)
            || self.could_be_the_answer_with(candidate, self.files.content(candidate.file))
    }

    /// Like [`could_be_the_answer`](Self::could_be_the_answer), but it opens the file wherever that is.
    pub fn could_really_be_the_answer(&self, candidate: &Candidate) -> bool {
        !self.depends_on_content(candidate)
            || self.could_be_the_answer_with(candidate, self.files.exact_content(candidate.file))
    }

    /// A file under the default name is not opened, unless it may be an input. It may be one if it is named,
    /// or if a flag such as `--ext txt` has changed the default name.
    pub fn depends_on_content(&self, candidate: &Candidate) -> bool {
        !candidate.claim.is_default
            || self.files.is_named(candidate.file)
            || self.files.chosen_extension.is_some()
    }

    fn could_be_the_answer_with(&self, candidate: &Candidate, content: Content) -> bool {
        let Candidate { file, claim } = *candidate;
        if self.files.is_named(file) && content.may_be_a_case() {
            return false;
        }
        let has_input_name = || self.files.has_input_name(file);
        match content {
            Content::Answers | Content::Blank | Content::Unknown => {
                // A directory such as `a/` may have inputs of its own, and one that is cut short is all numbers.
                let may_have_inputs =
                    matches!(claim.place.kind, PlaceKind::Inner(word) if word.is_rare());
                !(may_have_inputs && has_input_name())
            }
            Content::Text => !has_input_name(),
            Content::Case => {
                let may_be_a_generic_input = claim.is_rare && self.files.name(file).is_generic();
                !(claim.is_default || may_be_a_generic_input || has_input_name())
            }
            // The run reports that the default name is taken by a file that is not text.
            Content::Binary => claim.is_default,
        }
    }

    fn default_naming(&self, input: FileId, place: &Place) -> Naming<'a> {
        let is_in_twin = place.kind != PlaceKind::Beside;
        Naming::special_default(self.files.name(input), is_in_twin).unwrap_or(self.usual_naming)
    }
}
