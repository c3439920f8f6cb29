//! Finding the files that could be each input's answer (rule 2 of `docs/names.md`).
//!
//! An input's *answer names* are all the paths that its answer could have, such as `a.ans`, `a.out` and
//! `out/a.txt` for `a.in`. The input has a *claim* on each of them. One is its *default name*, here `a.ans`, which
//! a new answer gets unless the existing answers suggest a different name.
//!
//! An input has hundreds of answer names, so they are never enumerated. Instead, each existing file is compared
//! with the few inputs that have the same *key*, which is a hash of the stem that skips words such
//! as `in` and `out`.
//!
//! A *word* is a part of a name that marks its purpose, such as `ans`, `out` or `expected`. A *naming* is a rule
//! that turns an input's file name into an answer's, and a *scheme* is a naming together with a directory.

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use super::files::Files;
use crate::dataset::content::Content;
use crate::dataset::plan::list::{AnswerDirectory, DirectoryId, FileId, Relation};
use crate::dataset::plan::names::{DEFAULT_EXTENSION, Name, Naming, Word};

/// A rule that gives each input one answer name, such as "in `out/`, with the extension `ans`".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scheme<'a> {
    /// An index into the `answer_directories` of the input's directory.
    pub directory_index: usize,
    pub naming: Naming<'a>,
}

/// The fact that some path is one of an input's answer names.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub input: FileId,
    /// The directory of the claimed path.
    pub directory: &'a AnswerDirectory,
    pub scheme: Scheme<'a>,
    pub is_default: bool,
    /// Whether the path drops the last part of the input's stem, like `lake.ans` for `lake.i01`.
    ///
    /// A new answer file may be named by the `scheme` of an existing answer, but must never get a shortened name.
    /// So a short claim stores the input's default scheme, which keeps the whole stem.
    pub is_short: bool,
    /// Whether files at such a path are often not answers. For `a.in`, examples are `a.res` and `out/a.txt`.
    pub is_rare: bool,
    /// Whether `--ext` asks for another name, so that a file at this path is ignored.
    pub is_left_out: bool,
}

/// An existing file that may be an input's answer, with that input's claim on it.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub file: FileId,
    pub claim: Claim<'a>,
}

/// A possible input that may have a claim on files in one of its answer directories.
#[derive(Clone, Copy)]
struct Claimant {
    input: FileId,
    /// An index into the `answer_directories` of the input's directory.
    directory_index: usize,
}

/// The claimants, indexed by an answer directory and by the key that an answer's name would have there.
type Claimants = HashMap<(DirectoryId, u64), SmallVec<[Claimant; 1]>>;

pub struct Claims<'a> {
    pub files: &'a Files<'a>,
    /// Every claim on an existing file. The claims on one file are adjacent.
    pub candidates: Vec<Candidate<'a>>,
    claimants: Claimants,
    /// The naming that gives `NAME.ans`, or `NAME.E` with `--ext E`.
    usual_naming: Naming<'a>,
}

impl<'a> Claims<'a> {
    pub fn new(files: &'a Files<'a>) -> Self {
        let usual_extension = files.chosen_extension.unwrap_or(DEFAULT_EXTENSION);
        let mut claims = Self {
            files,
            candidates: Vec::new(),
            claimants: find_claimants(files),
            usual_naming: Naming::with_extension(usual_extension),
        };
        claims.candidates = claims.find_candidates();
        claims
    }

    /// Returns the claims on a `name` in a `directory`. The file need not exist. `key` is the key of that name.
    pub fn on_name(
        &self,
        directory: DirectoryId,
        key: u64,
        name: &Name,
    ) -> impl Iterator<Item = Claim<'a>> {
        let claimants = self.claimants.get(&(directory, key)).into_iter().flatten();
        claimants.filter_map(|claimant| self.claim(claimant.input, claimant.directory_index, name))
    }

    pub fn default_scheme(&self, input: FileId) -> Scheme<'a> {
        let directory = self.files.listing.directory_of(input);
        let directory_index = directory.default_answer_directory_index();
        let naming = self.default_naming(input, &directory.answer_directories[directory_index]);
        Scheme { directory_index, naming }
    }

    /// Whether the default answer name of `input` is `NAME.ans`, which is the name that `--ext` changes.
    pub fn has_usual_default(&self, input: FileId) -> bool {
        let directory = self.files.listing.directory_of(input).default_answer_directory();
        let is_in_other_directory = directory.relation != Relation::Same;
        Naming::special_default(self.files.name(input), is_in_other_directory).is_none()
    }

    /// Returns the claim of `input` on the name `answer` in its answer directory with this index. Returns `None`
    /// if that path is not one of the input's answer names.
    pub fn claim(&self, input: FileId, directory_index: usize, answer: &Name) -> Option<Claim<'a>> {
        let files = self.files;
        let input_name = files.name(input);
        let directory = &files.listing.directory_of(input).answer_directories[directory_index];
        let is_the_input_itself = directory.id == files.listing[input].directory
            && answer.uncompressed == input_name.uncompressed;
        if is_the_input_itself {
            return None;
        }
        let is_short = directory.relation == Relation::Same
            && input_name.short_stem() == Some(&answer.folded_stem)
            && answer.has_extension(files.chosen_extension.unwrap_or(DEFAULT_EXTENSION));
        if is_short {
            return Some(Claim {
                input,
                directory,
                scheme: self.default_scheme(input),
                is_default: false,
                is_short,
                is_rare: false,
                is_left_out: false,
            });
        }

        let naming = Naming::between(input_name, answer, files.chosen_extension)?;
        let is_usual = naming == self.usual_naming;
        // Something must mark the file as an answer: its extension, a word in its stem, or its directory's name.
        let has_a_word = naming.words().next().is_some();
        let is_marked_as_answer = is_usual || has_a_word || directory.is_named_for_answers();
        if !is_marked_as_answer {
            return None;
        }
        let is_default = directory.is_default && naming == self.default_naming(input, directory);
        let has_a_rare_word = !is_usual && naming.words().any(Word::is_rare);
        let has_other_extension = files.chosen_extension.is_some() && !is_usual;
        Some(Claim {
            input,
            directory,
            scheme: Scheme { directory_index, naming },
            is_default,
            is_short,
            is_rare: !is_default && (has_a_rare_word || directory.relation.is_rare()),
            is_left_out: has_other_extension && self.has_usual_default(input),
        })
    }

    /// Whether the content of the `candidate` allows it to be the input's answer file, even a wrong one. This
    /// rules out files such as executables and other inputs.
    ///
    /// To save time, a file in a large directory may be left unopened (see [`Files::content`]). It is then judged
    /// by its name alone.
    pub fn could_be_the_answer(&self, candidate: &Candidate) -> bool {
        !self.depends_on_content(candidate)
            || self.content_allows_answer(candidate, self.files.content(candidate.file))
    }

    /// Like [`could_be_the_answer`](Self::could_be_the_answer), but opens the file even in a large directory.
    pub fn could_be_the_answer_once_opened(&self, candidate: &Candidate) -> bool {
        !self.depends_on_content(candidate)
            || self.content_allows_answer(candidate, self.files.exact_content(candidate.file))
    }

    /// Whether the `candidate` must be opened to decide if it could be the answer.
    ///
    /// A file with the default name is accepted unopened, unless it may itself be an input. That is possible if
    /// it was passed on the command line, or if a flag such as `--ext txt` has changed the default name.
    pub fn depends_on_content(&self, candidate: &Candidate) -> bool {
        !candidate.claim.is_default
            || self.files.is_on_command_line(candidate.file)
            || self.files.chosen_extension.is_some()
    }

    fn content_allows_answer(&self, candidate: &Candidate, content: Content) -> bool {
        let Candidate { file, claim } = *candidate;
        // A file on the command line that may start with a case is an input.
        if self.files.is_on_command_line(file) && content.may_be_a_case() {
            return false;
        }
        let has_input_name = || self.files.has_input_name(file);
        match content {
            Content::Answers | Content::Blank | Content::Unknown => {
                // `a` is a word for answers, but a subdirectory with a rare name such as `a/` may hold inputs of
                // its own instead. A truncated input there can consist of nothing but numbers, so only its name
                // shows that it is not an answer.
                let may_hold_inputs =
                    matches!(claim.directory.relation, Relation::Inner(word) if word.is_rare());
                !(may_hold_inputs && has_input_name())
            }
            Content::Text => !has_input_name(),
            Content::Case => {
                // Wrong answers can happen to look like a case, so the file is ruled out only if there is a second
                // reason to think that it is an input. A file with the default answer name always has such a
                // reason here: it is opened only if it was passed on the command line, or if `--ext` chose an
                // extension that inputs may have too (see `depends_on_content`).
                let may_be_a_generic_input = claim.is_rare && self.files.name(file).is_generic();
                let is_likely_an_input =
                    claim.is_default || may_be_a_generic_input || has_input_name();
                !is_likely_an_input
            }
            // A binary file with the default name is accepted, so that the run reports that it is not text.
            Content::Binary => claim.is_default,
        }
    }

    fn default_naming(&self, input: FileId, directory: &AnswerDirectory) -> Naming<'a> {
        let is_in_other_directory = directory.relation != Relation::Same;
        Naming::special_default(self.files.name(input), is_in_other_directory)
            .unwrap_or(self.usual_naming)
    }

    fn find_candidates(&self) -> Vec<Candidate<'a>> {
        let files = self.files;
        let mut candidates = Vec::with_capacity(expected_input_count(files));
        for file in files.listing.file_ids() {
            let directory = files.listing[file].directory;
            for claim in self.on_name(directory, files.key(file), files.name(file)) {
                candidates.push(Candidate { file, claim });
            }
        }
        candidates
    }
}

fn find_claimants(files: &Files) -> Claimants {
    let mut claimants = Claimants::with_capacity(expected_input_count(files));
    for input in files.listing.file_ids().filter(|&file| files.could_be_an_input(file)) {
        let answer_directories = &files.listing.directory_of(input).answer_directories;
        for key in files.answer_keys(input) {
            for (directory_index, directory) in answer_directories.iter().enumerate() {
                let claimant = Claimant { input, directory_index };
                claimants.entry((directory.id, key)).or_default().push(claimant);
            }
        }
    }
    claimants
}

/// In a typical dataset, half of the files are inputs and the other half are their answers.
fn expected_input_count(files: &Files) -> usize {
    files.listing.files.len() / 2
}
