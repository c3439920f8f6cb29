//! Deciding which files are checked, and which of them are the answers (rules 3, 4 and 6 of `docs/names.md`).
//!
//! These decisions are made for a group of *similar inputs*, which are in one directory, have the same extension,
//! and form their default answer names in the same way. The group's files are classified by the *template* that
//! their names follow. For example, for `1.in` and `2.in`, the files `1.out` and `2.out` both follow `NAME.out`.
//!
//! The purpose of a file can only be guessed from its name. A wrong guess costs only a message if the file is
//! checked, but destroys data if it is overwritten. So an input may have several files that are checked, but only
//! one of them is its *answer*, which may be written. The others count as a program's outputs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::answer_content::could_be_the_answer_once_opened;
use super::answer_names::{AnswerNames, Candidate, PathTemplate};
use super::files::Files;
use super::inputs::Roles;
use super::owners::{CandidateWithOwnership, Ownership};
use crate::dataset::plan::list::{AnswerDirectory, FileId, Relation};
use crate::dataset::plan::names::{Word, case_folded};
use crate::parallel;

pub struct SimilarInputs<'c, 'a> {
    pub members: Vec<Member<'c, 'a>>,
    pub default_template: PathTemplate<'a>,
    /// The directories that may hold the answers to these inputs.
    answer_directories: &'a [AnswerDirectory],
}

/// One input of a group.
pub struct Member<'c, 'a> {
    pub input: FileId,
    /// The existing files whose names would fit the input's answer. The input does not own them all, because a
    /// file may fit another input better.
    pub candidates: &'c [CandidateWithOwnership<'c, 'a>],
}

/// Some templates, each with the number of the group's files that follow it.
pub type TemplateCounts<'a> = BTreeMap<PathTemplate<'a>, usize>;

/// How a group decides which of an input's checked files is its answer.
#[derive(Clone, Copy)]
pub enum Convention<'a> {
    /// No input has files that follow two different templates. So each input's file is its answer, whatever its
    /// name is. An input without a file gets a new one that follows the `most_used_template`.
    AnswersOnly { most_used_template: PathTemplate<'a> },
    /// Some input has files that follow two different templates, such as `1.ans` and `1.out`. Every answer in the
    /// group then follows the `answer_template`, and the other files are program outputs.
    AnswersAndOutputs { answer_template: PathTemplate<'a> },
}

/// How likely a template is to name the answers, rather than a program's outputs. Two ranks are compared field by
/// field, and the lower rank wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// This is false if the template has an answer word, such as `ans` or `expected`. It is true otherwise, for
    /// example for `NAME.out`.
    lacks_an_answer_word: bool,
    differs_from_the_default: bool,
    /// Whether the files are in a subdirectory of the inputs' directory.
    is_in_an_inner_directory: bool,
    /// The words such as `ans` and `out` that the template puts in a path. [`Word`]s are ordered by preference.
    words: Vec<Word>,
}

/// Groups all the inputs. `candidates` must be sorted by input.
pub fn group_similar_inputs<'c, 'a>(
    answer_names: &AnswerNames<'a>,
    roles: &Roles,
    mut candidates: &'c [CandidateWithOwnership<'c, 'a>],
) -> Vec<SimilarInputs<'c, 'a>> {
    let files = answer_names.files;
    let listing = files.listing;
    let mut groups = HashMap::default();
    for input in listing.file_ids().filter(|&file| roles.is_input(file)) {
        let count = candidates.iter().take_while(|each| each.candidate.input() == input).count();
        let (of_this_input, rest) = candidates.split_at(count);
        candidates = rest;

        let default_template = answer_names.default_template(input);
        let extension = case_folded(files.name(input).extension.as_bytes());
        let key = (listing[input].directory, extension, default_template.name_template);
        let group = groups.entry(key).or_insert_with(|| SimilarInputs {
            members: Vec::new(),
            default_template,
            answer_directories: &listing.directory_of(input).answer_directories,
        });
        group.members.push(Member { input, candidates: of_this_input });
    }
    groups.into_values().collect()
}

impl<'c, 'a> SimilarInputs<'c, 'a> {
    /// Returns the templates whose files are checked. A common template such as `NAME.out` is always included. A
    /// rare one such as `NAME.res` is included only if at least one of its files holds nothing but numbers.
    pub fn checked_templates(&self, files: &Files) -> TemplateCounts<'a> {
        let mut checked = TemplateCounts::new();
        let mut files_by_rare_template: BTreeMap<_, Vec<FileId>> = BTreeMap::new();
        for candidate in self.members.iter().flat_map(Member::owned_files) {
            let template = candidate.template();
            if candidate.answer_name.is_rare {
                files_by_rare_template.entry(template).or_default().push(candidate.file);
            } else {
                *checked.entry(template).or_default() += 1;
            }
        }
        for (template, rare_files) in files_by_rare_template {
            let holds_answers = |index| files.open_and_classify(rare_files[index]).may_be_answers();
            if parallel::any(rare_files.len(), &holds_answers) {
                checked.insert(template, rare_files.len());
            }
        }
        checked
    }

    /// Decides how each input's answer is chosen among its files, given the templates that are `checked`.
    pub fn convention(&self, files: &Files, checked: &TemplateCounts<'a>) -> Convention<'a> {
        let has_two_templates = |member: &Member| member.has_two_templates(files, checked);
        if checked.len() > 1 && self.members.iter().any(has_two_templates) {
            let best = checked.keys().min_by_key(|&&template| self.rank(template));
            let answer_template = *best.expect("there are two templates");
            return Convention::AnswersAndOutputs { answer_template };
        }
        let most_used_template = if checked.is_empty() {
            self.most_used(&self.templates_to_copy_into_output_directory(files))
        } else {
            self.most_used(checked)
        };
        Convention::AnswersOnly { most_used_template }
    }

    /// Returns the template with the most files. A tie goes to the default template, and then to the lower
    /// [`Rank`].
    fn most_used(&self, counts: &TemplateCounts<'a>) -> PathTemplate<'a> {
        let most_used = counts.iter().min_by_key(|&(&template, &file_count)| {
            (Reverse(file_count), template != self.default_template, self.rank(template))
        });
        most_used.map_or(self.default_template, |(&template, _)| template)
    }

    /// With `-o DIR`, returns the templates of the answers that lie beside the inputs, so that new answers in
    /// `DIR` can be named the same way.
    ///
    /// This prevents a clash between inputs whose names differ only in their endings. By default, `input.small` and
    /// `input.large`, which are in different groups, would both get the answer `DIR/input.ans`. If `output.small`
    /// lies beside `input.small`, the new answer is named `DIR/output.small` instead. Only templates that keep the
    /// input's ending are returned.
    fn templates_to_copy_into_output_directory(&self, files: &Files) -> TemplateCounts<'a> {
        let mut counts = TemplateCounts::new();
        for each in self.members.iter().flat_map(|member| member.candidates) {
            let answer_name = &each.candidate.answer_name;
            let name_template = answer_name.template.name_template;
            let is_answer_beside_input = each.ownership == Ownership::ReplacedByOutputDirectory
                && answer_name.directory.relation == Relation::Same;
            let keeps_ending = name_template.keeps_unusual_ending_of(files.name(answer_name.input));
            if is_answer_beside_input && keeps_ending && !answer_name.is_rare {
                let directory_index = self.default_template.directory_index;
                *counts.entry(PathTemplate { directory_index, name_template }).or_default() += 1;
            }
        }
        counts
    }

    fn rank(&self, template: PathTemplate<'a>) -> Rank {
        let relation = self.answer_directories[template.directory_index].relation;
        let mut words = Vec::from_iter(relation.word());
        words.extend(template.name_template.words());
        Rank {
            lacks_an_answer_word: words.iter().all(|word| word.is_for_outputs()),
            differs_from_the_default: template != self.default_template,
            is_in_an_inner_directory: matches!(relation, Relation::Inner(_)),
            words,
        }
    }
}

impl<'c, 'a> Member<'c, 'a> {
    /// The input's files that are checked, given the templates that are `checked`.
    pub fn checked_files(
        &self,
        checked: &TemplateCounts<'a>,
    ) -> impl Iterator<Item = &'c Candidate<'a>> + Clone {
        self.owned_files().filter(|candidate| checked.contains_key(&candidate.template()))
    }

    /// The files that the input owns, and those that it might own if `-o` or `--ext` had not been passed.
    pub fn possible_answer_files(&self) -> impl Iterator<Item = FileId> {
        let possible = self.candidates.iter().filter(|each| each.ownership != Ownership::NotOwned);
        possible.map(|each| each.candidate.file)
    }

    fn owned_files(&self) -> impl Iterator<Item = &'c Candidate<'a>> + Clone + use<'c, 'a> {
        let owned = self.candidates.iter().filter(|each| each.ownership == Ownership::Owned);
        owned.map(|each| each.candidate)
    }

    /// Whether this input has checked files that follow two different templates.
    fn has_two_templates(&self, files: &Files, checked: &TemplateCounts<'a>) -> bool {
        let checked_files = self.checked_files(checked);
        if !have_different_templates(checked_files.clone()) {
            return false;
        }
        // In a large directory, files are matched with inputs by name, without being opened. But this result
        // changes the convention of the whole group, so it is confirmed by opening them.
        let confirmed = checked_files.filter(|each| could_be_the_answer_once_opened(files, each));
        have_different_templates(confirmed)
    }
}

fn have_different_templates<'c, 'a: 'c>(
    mut candidates: impl Iterator<Item = &'c Candidate<'a>>,
) -> bool {
    let Some(first) = candidates.next() else { return false };
    candidates.any(|other| other.template() != first.template())
}
