//! Finding the files that have one of an input's answer names (rule 2 of `docs/names.md`).
//!
//! An input's *answer names* are all the paths that its answer could have. For `a.in` they include `a.ans`,
//! `a.out` and `out/a.txt`. One of them is its *default name*, here `a.ans`.
//!
//! An input has hundreds of answer names, so they are never enumerated. Instead, the inputs are indexed by their
//! *key*, which is a hash of the stem that skips words such as `in` and `out`. An input and its answer have the
//! same key, so each existing file is compared with only the few inputs that share its key.

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use super::files::Files;
use crate::dataset::plan::list::{AnswerDirectory, DirectoryId, FileId, Relation};
use crate::dataset::plan::names::{Name, NameTemplate, Word};

/// One way to form the path of an answer from the name of an input, such as `out/NAME.ans`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PathTemplate<'a> {
    /// An index into the `answer_directories` of the input's directory.
    pub directory_index: usize,
    pub name_template: NameTemplate<'a>,
}

/// A path that the answer to one input could have.
#[derive(Clone, Copy)]
pub struct AnswerName<'a> {
    pub input: FileId,
    pub directory: &'a AnswerDirectory,
    /// The template that gives this path, or the default template if `drops_numbered_ending` is set.
    pub template: PathTemplate<'a>,
    /// Whether this is the input's default name.
    pub is_default: bool,
    /// Whether this name leaves out a numbered ending. For example, `lake.ans` lacks the `.i01` of the input
    /// `lake.i01`.
    pub drops_numbered_ending: bool,
    /// Whether files with such a name are often not answers. For `a.in`, examples are `a.res` and `out/a.txt`.
    pub is_rare: bool,
    /// Whether a file with this name is ignored because `--ext` asks for a different extension.
    pub is_left_out: bool,
}

/// An input, paired with an existing file that has one of its answer names.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub file: FileId,
    pub answer_name: AnswerName<'a>,
}

impl<'a> Candidate<'a> {
    /// The input to which this file may be the answer.
    pub fn input(&self) -> FileId {
        self.answer_name.input
    }

    pub fn template(&self) -> PathTemplate<'a> {
        self.answer_name.template
    }
}

/// The answer names of all the files that could be inputs.
pub struct AnswerNames<'a> {
    pub files: &'a Files<'a>,
    /// A file is here once for each input whose answer it may be, and its entries are adjacent.
    pub candidates: Vec<Candidate<'a>>,
    inputs_by_key: InputsByKey,
    /// The template `NAME.ans`, or `NAME.E` with `--ext E`. It is the default for most inputs.
    standard_template: NameTemplate<'a>,
}

/// Maps a directory and a key to the inputs that may have an answer with that key in that directory.
type InputsByKey = HashMap<(DirectoryId, u64), SmallVec<[IndexedInput; 1]>>;

#[derive(Clone, Copy)]
struct IndexedInput {
    input: FileId,
    /// Which of the input's answer directories this entry is for, as in [`PathTemplate::directory_index`].
    directory_index: usize,
}

impl<'a> AnswerNames<'a> {
    pub fn new(files: &'a Files<'a>) -> Self {
        let mut answer_names = Self {
            files,
            candidates: Vec::new(),
            inputs_by_key: index_inputs_by_key(files),
            standard_template: NameTemplate::with_extension(files.standard_extension()),
        };
        answer_names.candidates = answer_names.find_candidates();
        answer_names
    }

    /// Returns an [`AnswerName`] for each input whose answer could be the file `name` in `directory`. The file
    /// need not exist. `key` is the key of its name.
    pub fn for_all_inputs(
        &self,
        directory: DirectoryId,
        key: u64,
        name: &Name,
    ) -> impl Iterator<Item = AnswerName<'a>> {
        let inputs = self.inputs_by_key.get(&(directory, key)).into_iter().flatten();
        inputs.filter_map(|each| self.for_input(each.input, each.directory_index, name))
    }

    /// Returns an [`AnswerName`] if the answer to `input` could be the file called `answer`, in the answer
    /// directory that has this index.
    pub fn for_input(
        &self,
        input: FileId,
        directory_index: usize,
        answer: &Name,
    ) -> Option<AnswerName<'a>> {
        let files = self.files;
        let input_name = files.name(input);
        let directory = &files.listing.directory_of(input).answer_directories[directory_index];
        let is_the_input_itself = directory.id == files.listing[input].directory
            && answer.uncompressed == input_name.uncompressed;
        if is_the_input_itself {
            return None;
        }
        let drops_numbered_ending = directory.relation == Relation::Same
            && input_name.stem_before_last_dot() == Some(&answer.lower_case_stem)
            && answer.has_extension(files.standard_extension());
        if drops_numbered_ending {
            return Some(AnswerName {
                input,
                directory,
                // When another input needs a new answer file, it imitates the names of the existing answers, by
                // using their templates. A name that drops a numbered ending must not be imitated, so the default
                // template is stored instead.
                template: self.default_template(input),
                is_default: false,
                drops_numbered_ending,
                is_rare: false,
                is_left_out: false,
            });
        }

        let name_template = NameTemplate::between(input_name, answer, files.chosen_extension)?;
        let is_standard = name_template == self.standard_template;
        // Something must mark the file as an answer: the standard extension, a word such as `out` or `expected` in
        // its name, or the name of its directory.
        let has_a_word = name_template.words().next().is_some();
        let is_marked_as_answer = is_standard || has_a_word || directory.is_named_for_answers();
        if !is_marked_as_answer {
            return None;
        }
        let is_default =
            directory.is_default && name_template == self.default_name_template(input, directory);
        let has_a_rare_word = !is_standard && name_template.words().any(Word::is_rare);
        let differs_from_ext_flag = files.chosen_extension.is_some() && !is_standard;
        Some(AnswerName {
            input,
            directory,
            template: PathTemplate { directory_index, name_template },
            is_default,
            drops_numbered_ending,
            is_rare: !is_default && (has_a_rare_word || directory.relation.is_rare()),
            is_left_out: differs_from_ext_flag && self.does_ext_flag_apply_to(input),
        })
    }

    /// The template that gives the default name of the answer to `input`.
    pub fn default_template(&self, input: FileId) -> PathTemplate<'a> {
        let directory = self.files.listing.directory_of(input);
        PathTemplate {
            directory_index: directory.default_answer_directory_index(),
            name_template: self.default_name_template(input, directory.default_answer_directory()),
        }
    }

    /// Whether `--ext` affects this `input`. The flag replaces only the default name `NAME.ans`. So it affects
    /// `a.in`, but not `a.inp`, whose default name is `a.out`.
    pub fn does_ext_flag_apply_to(&self, input: FileId) -> bool {
        let directory = self.files.listing.directory_of(input).default_answer_directory();
        self.nonstandard_default(input, directory).is_none()
    }

    fn default_name_template(
        &self,
        input: FileId,
        directory: &AnswerDirectory,
    ) -> NameTemplate<'a> {
        self.nonstandard_default(input, directory).unwrap_or(self.standard_template)
    }

    fn nonstandard_default(
        &self,
        input: FileId,
        directory: &AnswerDirectory,
    ) -> Option<NameTemplate<'a>> {
        let is_in_other_directory = directory.relation != Relation::Same;
        NameTemplate::nonstandard_default(self.files.name(input), is_in_other_directory)
    }

    fn find_candidates(&self) -> Vec<Candidate<'a>> {
        let files = self.files;
        let mut candidates = Vec::with_capacity(expected_input_count(files));
        for file in files.listing.file_ids() {
            let directory = files.listing[file].directory;
            for answer_name in self.for_all_inputs(directory, files.key(file), files.name(file)) {
                candidates.push(Candidate { file, answer_name });
            }
        }
        candidates
    }
}

fn index_inputs_by_key(files: &Files) -> InputsByKey {
    let mut inputs_by_key = InputsByKey::with_capacity(expected_input_count(files));
    for input in files.listing.file_ids().filter(|&file| files.could_be_an_input(file)) {
        let answer_directories = &files.listing.directory_of(input).answer_directories;
        for key in files.answer_keys(input) {
            for (directory_index, directory) in answer_directories.iter().enumerate() {
                let inputs = inputs_by_key.entry((directory.id, key)).or_default();
                inputs.push(IndexedInput { input, directory_index });
            }
        }
    }
    inputs_by_key
}

/// In a typical dataset, half of the files are inputs and the other half are their answers.
fn expected_input_count(files: &Files) -> usize {
    files.listing.files.len() / 2
}
