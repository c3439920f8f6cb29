//! An input with the path of its answer: all that a run is told about names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::dataset::read::InputFile;
use crate::error::{FileError, Refusal};

/// An input with several answer files has a pair for each.
pub struct Pair {
    pub input: InputFile,
    pub answer: PathBuf,
    pub is_answer_present: bool,
    /// Whether an earlier pair has the same input.
    pub is_further_answer: bool,
    pub(in crate::dataset) has_default_name: bool,
    /// One spelling for each file, however it was reached. If both are symlinks to another pair, these
    /// are that pair's.
    pub(in crate::dataset) real_input: PathBuf,
    pub(in crate::dataset) real_answer: PathBuf,
    /// Whether both are symlinks to another pair.
    pub(super) is_linked: bool,
    /// How many symlinks lead from `answer` to its text, unless the pair `is_linked`. That text may be another
    /// input's answer, so a run that writes takes the pairs in rising order of this.
    pub links_to_answer: usize,
    /// The real path of the directory given, of a named input's folder, or of `-o`.
    pub(in crate::dataset) root: Arc<Path>,
    pub(super) refusal: Option<Refusal>,
}

impl Pair {
    /// Where a new answer is put. Symlinks to another pair stay symlinks.
    pub(in crate::dataset) fn destination(&self) -> &Path {
        if self.is_linked { &self.real_answer } else { &self.answer }
    }

    /// Fails if the answer path must be neither read nor written.
    pub fn ensure_usable(&self) -> Result<(), FileError> {
        let path = &self.input.path;
        let is_read_again = self.is_further_answer && self.input.size().is_none() && path.exists();
        let reason = self.refusal.clone().or(is_read_again.then_some(Refusal::InputIsStream));
        let refuse = |reason| FileError::Refused {
            input: path.clone(),
            answer: self.answer.clone(),
            reason,
        };
        reason.map_or(Ok(()), |reason| Err(refuse(reason)))
    }
}
