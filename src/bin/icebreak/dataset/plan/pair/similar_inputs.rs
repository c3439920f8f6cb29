//! Rules 3, 4 and 6, which look at *similar inputs* together: which answer names count, and which of them is
//! the answer's.
//!
//! Names can only be guessed at. So the rules check generously, because a needless check costs only a message,
//! and they write sparingly, because a needless write destroys something.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::claims::{AnswerName, Candidate, Claims};
use super::inputs::Roles;
use super::owners::{FoundFile, Standing};
use crate::dataset::plan::list::{FileId, Place, PlaceKind};
use crate::dataset::plan::names::{Extension, Word, folded};
use crate::parallel;

/// The inputs of one directory that have the same extension, and form their default answer names alike.
pub struct SimilarInputs<'c, 'a> {
    pub members: Vec<Member<'c, 'a>>,
    pub default_name: AnswerName<'a>,
    places: &'a [Place],
}

/// An input, with the files under its answer names.
pub struct Member<'c, 'a> {
    pub input: FileId,
    pub found: &'c [FoundFile<'c, 'a>],
}

/// The names that count for a group of similar inputs, each with the number of files under it.
pub struct CountedNames<'a>(BTreeMap<AnswerName<'a>, usize>);

/// Rule 4: which of an input's checked files is its answer.
#[derive(Clone, Copy)]
pub enum Convention<'a> {
    /// No input has files under two names. So each input's file is its answer, and an input without one gets
    /// the `commonest` name.
    AnyName { commonest: AnswerName<'a> },
    /// Some input has files under two names. This name is the answer of every input, and files under other
    /// names are program outputs.
    OneName(AnswerName<'a>),
}

/// How likely a name is to hold the expected answers. The fields are the tests of rule 4 in their order, and
/// the lowest rank wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    lacks_an_answer_word: bool,
    differs_from_the_default: bool,
    is_in_an_inner_directory: bool,
    words: Vec<Word>,
}

/// Groups all the inputs. `found` must be sorted by input.
pub fn group_similar_inputs<'c, 'a>(
    claims: &Claims<'a>,
    roles: &Roles,
    mut found: &'c [FoundFile<'c, 'a>],
) -> Vec<SimilarInputs<'c, 'a>> {
    let listing = claims.files.listing;
    let mut groups = HashMap::default();
    for input in listing.file_ids().filter(|&file| roles.is_input(file)) {
        let own_count = found.iter().take_while(|each| each.candidate.claim.input == input).count();
        let (own, rest) = found.split_at(own_count);
        found = rest;

        let default_name = claims.default_name(input);
        let extension = folded(claims.files.name(input).extension.as_bytes());
        let key = (listing[input].directory, extension, default_name.naming);
        let group = groups.entry(key).or_insert_with(|| SimilarInputs {
            members: Vec::new(),
            default_name,
            places: &listing.directory_of(input).places,
        });
        group.members.push(Member { input, found: own });
    }
    groups.into_values().collect()
}

impl<'c, 'a> SimilarInputs<'c, 'a> {
    /// Rule 3: a common name always counts. A rare one counts if any member has a file of answers under it.
    pub fn counted_names(&self, claims: &Claims) -> CountedNames<'a> {
        let mut common = BTreeMap::new();
        let mut rare: BTreeMap<_, Vec<FileId>> = BTreeMap::new();
        for Candidate { file, claim } in self.members.iter().flat_map(Member::owned_files) {
            if claim.is_rare {
                rare.entry(claim.name).or_default().push(*file);
            } else {
                *common.entry(claim.name).or_default() += 1;
            }
        }
        let mut counted = common;
        for (name, files) in rare {
            let holds_answers = |index| claims.files.exact_content(files[index]).may_be_answers();
            if parallel::any(files.len(), &holds_answers) {
                counted.insert(name, files.len());
            }
        }
        CountedNames(counted)
    }

    pub fn convention(&self, claims: &Claims, counted: &CountedNames<'a>) -> Convention<'a> {
        let has_two_names = |member: &Member| member.has_two_names(claims, counted);
        if counted.0.len() > 1 && self.members.iter().any(has_two_names) {
            let best = counted.0.keys().min_by_key(|&&name| self.rank(name));
            return Convention::OneName(*best.expect("there are two names"));
        }
        let commonest = if counted.0.is_empty() {
            self.commonest(&self.names_kept_under_output(claims))
        } else {
            self.commonest(&counted.0)
        };
        Convention::AnyName { commonest }
    }

    /// Rule 6: the name with the most files. A tie goes to the default name, and then by rank.
    fn commonest(&self, file_counts: &BTreeMap<AnswerName<'a>, usize>) -> AnswerName<'a> {
        let commonest = file_counts.iter().min_by_key(|&(&name, &file_count)| {
            (Reverse(file_count), name != self.default_name, self.rank(name))
        });
        commonest.map_or(self.default_name, |(&name, _)| name)
    }

    /// Under `-o`, `input.small` and `input.large` would both get `input.ans`. So if the answers beside such
    /// inputs have the inputs' own extension, like `output.small`, the new answers are named like those.
    fn names_kept_under_output(&self, claims: &Claims) -> BTreeMap<AnswerName<'a>, usize> {
        let mut file_counts = BTreeMap::new();
        for found in self.members.iter().flat_map(|member| member.found) {
            let claim = &found.candidate.claim;
            let input = claims.files.name(claim.input);
            let has_own_extension = match claim.name.naming.extension {
                Extension::SameAsInput => true,
                Extension::Absent => input.extension.is_empty() && !input.is_generic(),
                Extension::Word(_) | Extension::Chosen(_) | Extension::Txt => false,
            };
            let is_beside =
                found.standing == Standing::Unused && claim.place.kind == PlaceKind::Beside;
            if is_beside && has_own_extension && !claim.is_rare {
                let name = AnswerName { place: self.default_name.place, naming: claim.name.naming };
                *file_counts.entry(name).or_default() += 1;
            }
        }
        file_counts
    }

    fn rank(&self, name: AnswerName<'a>) -> Rank {
        let place = self.places[name.place].kind;
        let words: Vec<Word> = place.word().into_iter().chain(name.naming.words()).collect();
        Rank {
            lacks_an_answer_word: words.iter().all(|word| word.is_for_outputs()),
            differs_from_the_default: name != self.default_name,
            is_in_an_inner_directory: matches!(place, PlaceKind::Inner(_)),
            words,
        }
    }
}

impl<'c, 'a> Member<'c, 'a> {
    /// The files that are compared with this input's answers.
    pub fn checked_files(
        &self,
        counted: &CountedNames<'a>,
    ) -> impl Iterator<Item = &'c Candidate<'a>> + Clone {
        self.owned_files().filter(|candidate| counted.0.contains_key(&candidate.claim.name))
    }

    fn owned_files(&self) -> impl Iterator<Item = &'c Candidate<'a>> + Clone + use<'c, 'a> {
        let owned = self.found.iter().filter(|found| found.standing == Standing::Owned);
        owned.map(|found| found.candidate)
    }

    /// One such input decides for the whole group, so a file that has not been opened is opened to be sure.
    fn has_two_names(&self, claims: &Claims, counted: &CountedNames<'a>) -> bool {
        let checked = self.checked_files(counted);
        let confirmed = checked.clone().filter(|each| claims.could_really_be_the_answer(each));
        have_different_names(checked) && have_different_names(confirmed)
    }
}

fn have_different_names<'c, 'a: 'c>(mut files: impl Iterator<Item = &'c Candidate<'a>>) -> bool {
    let Some(first) = files.next() else { return false };
    files.any(|other| other.claim.name != first.claim.name)
}
