//! Deciding which files are checked, and which of them are the answers (rules 3, 4 and 6 of `docs/names.md`).
//!
//! These decisions are made for a group of *similar inputs*, which are in one directory, have the same extension,
//! and form their default answer names in the same way. A [`Scheme`] is a rule for forming an answer's name. For
//! example, for `1.in` and `2.in`, the files `1.out` and `2.out` both follow the scheme "with the extension
//! `out`". An input *claims* every file whose name would fit its answer, and *owns* those that `owners.rs` has
//! awarded to it. Only owned files can be checked.
//!
//! The purpose of a file can only be guessed from its name. A wrong guess costs only a message if the file is
//! checked, but destroys data if it is overwritten. So an input may have several files that are checked, but only
//! one of them is its *answer*, which may be written. The others count as a program's outputs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::claims::{Candidate, Claims, Scheme};
use super::inputs::Roles;
use super::owners::{ClaimedFile, Ownership};
use crate::dataset::plan::list::{AnswerDirectory, FileId, Relation};
use crate::dataset::plan::names::{Extension, Word, folded};
use crate::parallel;

pub struct SimilarInputs<'c, 'a> {
    pub members: Vec<Member<'c, 'a>>,
    pub default_scheme: Scheme<'a>,
    /// The directories that may hold the answers to these inputs.
    answer_directories: &'a [AnswerDirectory],
}

/// One input of a group, with the existing files whose names would fit its answer.
pub struct Member<'c, 'a> {
    pub input: FileId,
    pub claimed_files: &'c [ClaimedFile<'c, 'a>],
}

/// The schemes whose files are checked in a group, each with the number of files that follow it.
pub struct CheckedSchemes<'a>(BTreeMap<Scheme<'a>, usize>);

/// How a group decides which of an input's checked files is its answer.
#[derive(Clone, Copy)]
pub enum Convention<'a> {
    /// No input has files of two schemes. So each input's file is its answer, and an input without a file gets a
    /// new one that follows the `commonest` scheme.
    AnyScheme { commonest: Scheme<'a> },
    /// Some input has files of two schemes. The given scheme then names the answer of every input, and the files
    /// of other schemes are program outputs.
    OneScheme(Scheme<'a>),
}

/// How likely a scheme is to name the answers, rather than a program's outputs. Two ranks are compared field by
/// field, and the lower rank wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Whether the scheme has no word such as `ans` or `expected`. A word such as `out` does not count.
    lacks_an_answer_word: bool,
    differs_from_the_default: bool,
    /// Whether the files are in a subdirectory of the inputs' directory.
    is_in_an_inner_directory: bool,
    /// The words that the scheme puts in a path. [`Word`]s are ordered by preference.
    words: Vec<Word>,
}

/// Groups all the inputs. `claimed_files` must be sorted by input.
pub fn group_similar_inputs<'c, 'a>(
    claims: &Claims<'a>,
    roles: &Roles,
    mut claimed_files: &'c [ClaimedFile<'c, 'a>],
) -> Vec<SimilarInputs<'c, 'a>> {
    let listing = claims.files.listing;
    let mut groups = HashMap::default();
    for input in listing.file_ids().filter(|&file| roles.is_input(file)) {
        let own_count =
            claimed_files.iter().take_while(|each| each.candidate.claim.input == input).count();
        let (own, rest) = claimed_files.split_at(own_count);
        claimed_files = rest;

        let default_scheme = claims.default_scheme(input);
        let extension = folded(claims.files.name(input).extension.as_bytes());
        let key = (listing[input].directory, extension, default_scheme.naming);
        let group = groups.entry(key).or_insert_with(|| SimilarInputs {
            members: Vec::new(),
            default_scheme,
            answer_directories: &listing.directory_of(input).answer_directories,
        });
        group.members.push(Member { input, claimed_files: own });
    }
    groups.into_values().collect()
}

impl<'c, 'a> SimilarInputs<'c, 'a> {
    /// Decides which schemes have their files checked. A common scheme such as `.out` always does. A rare one such
    /// as `.res` does only if at least one of its files holds nothing but numbers.
    pub fn checked_schemes(&self, claims: &Claims) -> CheckedSchemes<'a> {
        let mut common = BTreeMap::new();
        let mut rare: BTreeMap<_, Vec<FileId>> = BTreeMap::new();
        for Candidate { file, claim } in self.members.iter().flat_map(Member::owned_files) {
            if claim.is_rare {
                rare.entry(claim.scheme).or_default().push(*file);
            } else {
                *common.entry(claim.scheme).or_default() += 1;
            }
        }
        let mut checked_schemes = common;
        for (scheme, files) in rare {
            let holds_answers = |index| claims.files.exact_content(files[index]).may_be_answers();
            if parallel::any(files.len(), &holds_answers) {
                checked_schemes.insert(scheme, files.len());
            }
        }
        CheckedSchemes(checked_schemes)
    }

    /// Decides how the answer of each input is chosen among its checked files.
    pub fn convention(
        &self,
        claims: &Claims,
        checked_schemes: &CheckedSchemes<'a>,
    ) -> Convention<'a> {
        let has_two_schemes = |member: &Member| member.has_two_schemes(claims, checked_schemes);
        if checked_schemes.0.len() > 1 && self.members.iter().any(has_two_schemes) {
            let best = checked_schemes.0.keys().min_by_key(|&&scheme| self.rank(scheme));
            return Convention::OneScheme(*best.expect("there are two names"));
        }
        let commonest = if checked_schemes.0.is_empty() {
            self.commonest(&self.schemes_to_copy_to_output_directory(claims))
        } else {
            self.commonest(&checked_schemes.0)
        };
        Convention::AnyScheme { commonest }
    }

    /// Returns the scheme with the most files. A tie goes to the default scheme, and then to the lower [`Rank`].
    fn commonest(&self, file_counts: &BTreeMap<Scheme<'a>, usize>) -> Scheme<'a> {
        let commonest = file_counts.iter().min_by_key(|&(&scheme, &file_count)| {
            (Reverse(file_count), scheme != self.default_scheme, self.rank(scheme))
        });
        commonest.map_or(self.default_scheme, |(&scheme, _)| scheme)
    }

    /// In a run with `-o`, the answers beside the inputs are not checked, but new answers may need to be named
    /// like them. Returns the schemes to copy from those answers, each with its number of files.
    ///
    /// By default, `input.small` and `input.large` would both get the answer `input.ans`. So if the answers beside
    /// such inputs keep the input's extension, like `output.small`, the new answers under `-o` do the same.
    fn schemes_to_copy_to_output_directory(&self, claims: &Claims) -> BTreeMap<Scheme<'a>, usize> {
        let mut file_counts = BTreeMap::new();
        for claimed in self.members.iter().flat_map(|member| member.claimed_files) {
            let claim = &claimed.candidate.claim;
            let input = claims.files.name(claim.input);
            let keeps_input_extension = match claim.scheme.naming.extension {
                Extension::SameAsInput => true,
                Extension::Absent => input.extension.is_empty() && !input.is_generic(),
                Extension::Word(_) | Extension::Chosen(_) | Extension::Txt => false,
            };
            let is_beside_input = claimed.ownership == Ownership::SupersededByOutputDirectory
                && claim.directory.relation == Relation::Same;
            if is_beside_input && keeps_input_extension && !claim.is_rare {
                let scheme = Scheme { naming: claim.scheme.naming, ..self.default_scheme };
                *file_counts.entry(scheme).or_default() += 1;
            }
        }
        file_counts
    }

    fn rank(&self, scheme: Scheme<'a>) -> Rank {
        let relation = self.answer_directories[scheme.directory_index].relation;
        let words: Vec<Word> = relation.word().into_iter().chain(scheme.naming.words()).collect();
        Rank {
            lacks_an_answer_word: words.iter().all(|word| word.is_for_outputs()),
            differs_from_the_default: scheme != self.default_scheme,
            is_in_an_inner_directory: matches!(relation, Relation::Inner(_)),
            words,
        }
    }
}

impl<'c, 'a> Member<'c, 'a> {
    /// The files that are compared with this input's answers.
    pub fn checked_files(
        &self,
        checked_schemes: &CheckedSchemes<'a>,
    ) -> impl Iterator<Item = &'c Candidate<'a>> + Clone {
        self.owned_files()
            .filter(|candidate| checked_schemes.0.contains_key(&candidate.claim.scheme))
    }

    fn owned_files(&self) -> impl Iterator<Item = &'c Candidate<'a>> + Clone + use<'c, 'a> {
        let owned =
            self.claimed_files.iter().filter(|claimed| claimed.ownership == Ownership::Owned);
        owned.map(|claimed| claimed.candidate)
    }

    /// Whether this input has checked files of two different schemes.
    ///
    /// In a large directory, a file may have been accepted by its name alone. One input with two schemes changes
    /// the convention of the whole group, so such a file is opened here to confirm that it could be an answer.
    fn has_two_schemes(&self, claims: &Claims, checked_schemes: &CheckedSchemes<'a>) -> bool {
        let checked = self.checked_files(checked_schemes);
        let confirmed = checked.clone().filter(|each| claims.could_be_the_answer_once_opened(each));
        have_different_schemes(checked) && have_different_schemes(confirmed)
    }
}

fn have_different_schemes<'c, 'a: 'c>(mut files: impl Iterator<Item = &'c Candidate<'a>>) -> bool {
    let Some(first) = files.next() else { return false };
    files.any(|other| other.claim.scheme != first.claim.scheme)
}
