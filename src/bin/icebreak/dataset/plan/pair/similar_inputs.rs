//! Deciding which files are checked, and which of them are the answers (rules 3, 4 and 6 of `docs/names.md`).
//!
//! These decisions are made for a group of *similar inputs*, which are in one directory, have the same extension,
//! and form their default answer names in the same way. In this file, a *name* is an [`AnswerName`], which is a
//! way to name answers. For example, `1.out` and `2.out` are both files under the name "with the extension `out`".
//!
//! What a file is for can only be guessed from its name. So many files are checked, because a needless check costs
//! only a message, and few are written, because a needless write destroys something.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::claims::{AnswerName, Candidate, Claims};
use super::inputs::Roles;
use super::owners::{FoundFile, Ownership};
use crate::dataset::plan::list::{AnswerDirectory, FileId, Relation};
use crate::dataset::plan::names::{Extension, Word, folded};
use crate::parallel;

pub struct SimilarInputs<'c, 'a> {
    pub members: Vec<Member<'c, 'a>>,
    pub default_name: AnswerName<'a>,
    /// The directories that may hold the answers to these inputs.
    answer_directories: &'a [AnswerDirectory],
}

/// One input of a group, with the existing files whose names would fit its answer.
pub struct Member<'c, 'a> {
    pub input: FileId,
    pub found: &'c [FoundFile<'c, 'a>],
}

/// The names whose files are checked in a group, each with the number of files under it.
pub struct CheckedNames<'a>(BTreeMap<AnswerName<'a>, usize>);

/// How a group decides which of an input's checked files is its answer.
#[derive(Clone, Copy)]
pub enum Convention<'a> {
    /// No input has files under two names. So each input's file is its answer, and an input without one gets
    /// the `commonest` name.
    AnyName { commonest: AnswerName<'a> },
    /// Some input has files under two names. This name is the answer of every input, and files under other
    /// names are program outputs.
    OneName(AnswerName<'a>),
}

/// How likely a name is to be that of the answers, rather than of a program's outputs. Two ranks are compared
/// field by field, and the lower rank wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Whether the name has no word such as `ans` or `expected`. A word such as `out` does not count.
    lacks_an_answer_word: bool,
    differs_from_the_default: bool,
    /// Whether the files are in a subdirectory of the inputs' directory.
    is_in_an_inner_directory: bool,
    /// The words in the name. [`Word`]s are ordered by preference.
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
            answer_directories: &listing.directory_of(input).answer_directories,
        });
        group.members.push(Member { input, found: own });
    }
    groups.into_values().collect()
}

impl<'c, 'a> SimilarInputs<'c, 'a> {
    /// Decides which names are checked. A common name such as `.out` always is. A rare name such as `.res` is
    /// checked only if at least one file under it holds nothing but numbers.
    pub fn checked_names(&self, claims: &Claims) -> CheckedNames<'a> {
        let mut common = BTreeMap::new();
        let mut rare: BTreeMap<_, Vec<FileId>> = BTreeMap::new();
        for Candidate { file, claim } in self.members.iter().flat_map(Member::owned_files) {
            if claim.is_rare {
                rare.entry(claim.name).or_default().push(*file);
            } else {
                *common.entry(claim.name).or_default() += 1;
            }
        }
        let mut checked_names = common;
        for (name, files) in rare {
            let holds_answers = |index| claims.files.exact_content(files[index]).may_be_answers();
            if parallel::any(files.len(), &holds_answers) {
                checked_names.insert(name, files.len());
            }
        }
        CheckedNames(checked_names)
    }

    /// Decides how the answer of each input is chosen among its checked files.
    pub fn convention(&self, claims: &Claims, checked_names: &CheckedNames<'a>) -> Convention<'a> {
        let has_two_names = |member: &Member| member.has_two_names(claims, checked_names);
        if checked_names.0.len() > 1 && self.members.iter().any(has_two_names) {
            let best = checked_names.0.keys().min_by_key(|&&name| self.rank(name));
            return Convention::OneName(*best.expect("there are two names"));
        }
        let commonest = if checked_names.0.is_empty() {
            self.commonest(&self.names_to_copy_under_output(claims))
        } else {
            self.commonest(&checked_names.0)
        };
        Convention::AnyName { commonest }
    }

    /// Returns the name with the most files. A tie goes to the default name, and then to the lower [`Rank`].
    fn commonest(&self, file_counts: &BTreeMap<AnswerName<'a>, usize>) -> AnswerName<'a> {
        let commonest = file_counts.iter().min_by_key(|&(&name, &file_count)| {
            (Reverse(file_count), name != self.default_name, self.rank(name))
        });
        commonest.map_or(self.default_name, |(&name, _)| name)
    }

    /// For a run with `-o`, returns the names that new answers should copy from the answers beside
    /// the inputs. Each name comes with its number of files.
    ///
    /// By default, `input.small` and `input.large` would both get the answer `input.ans`. So if the answers beside
    /// such inputs keep the input's extension, like `output.small`, the new answers under `-o` do the same.
    fn names_to_copy_under_output(&self, claims: &Claims) -> BTreeMap<AnswerName<'a>, usize> {
        let mut file_counts = BTreeMap::new();
        for found in self.members.iter().flat_map(|member| member.found) {
            let claim = &found.candidate.claim;
            let input = claims.files.name(claim.input);
            let has_own_extension = match claim.name.naming.extension {
                Extension::SameAsInput => true,
                Extension::Absent => input.extension.is_empty() && !input.is_generic(),
                Extension::Word(_) | Extension::Chosen(_) | Extension::Txt => false,
            };
            let is_beside_input =
                found.ownership == Ownership::Unused && claim.directory.relation == Relation::Same;
            if is_beside_input && has_own_extension && !claim.is_rare {
                let name = AnswerName { naming: claim.name.naming, ..self.default_name };
                *file_counts.entry(name).or_default() += 1;
            }
        }
        file_counts
    }

    fn rank(&self, name: AnswerName<'a>) -> Rank {
        let relation = self.answer_directories[name.directory_index].relation;
        let words: Vec<Word> = relation.word().into_iter().chain(name.naming.words()).collect();
        Rank {
            lacks_an_answer_word: words.iter().all(|word| word.is_for_outputs()),
            differs_from_the_default: name != self.default_name,
            is_in_an_inner_directory: matches!(relation, Relation::Inner(_)),
            words,
        }
    }
}

impl<'c, 'a> Member<'c, 'a> {
    /// The files that are compared with this input's answers.
    pub fn checked_files(
        &self,
        checked_names: &CheckedNames<'a>,
    ) -> impl Iterator<Item = &'c Candidate<'a>> + Clone {
        self.owned_files().filter(|candidate| checked_names.0.contains_key(&candidate.claim.name))
    }

    fn owned_files(&self) -> impl Iterator<Item = &'c Candidate<'a>> + Clone + use<'c, 'a> {
        let owned = self.found.iter().filter(|found| found.ownership == Ownership::Owned);
        owned.map(|found| found.candidate)
    }

    /// Whether this input has checked files under two different names. One such input changes the convention of
    /// the whole group, so this opens any file that was accepted without being opened, to confirm it.
    fn has_two_names(&self, claims: &Claims, checked_names: &CheckedNames<'a>) -> bool {
        let checked = self.checked_files(checked_names);
        let confirmed = checked.clone().filter(|each| claims.could_really_be_the_answer(each));
        have_different_names(checked) && have_different_names(confirmed)
    }
}

fn have_different_names<'c, 'a: 'c>(mut files: impl Iterator<Item = &'c Candidate<'a>>) -> bool {
    let Some(first) = files.next() else { return false };
    files.any(|other| other.claim.name != first.claim.name)
}
