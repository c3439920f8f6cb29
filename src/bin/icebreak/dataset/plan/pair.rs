//! An input with the path of its answer: all that a run is told about names.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::error::{FileError, is_stdin};

pub struct InputFile {
    pub path: PathBuf,
    size: OnceLock<Option<u64>>,
}

impl InputFile {
    /// A file, or standard input for `-`.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), size: OnceLock::new() }
    }

    /// `None` for a pipe or the like. The first call asks the system.
    pub fn size(&self) -> Option<u64> {
        *self.size.get_or_init(|| {
            let found = fs::metadata(&self.path).ok().filter(|_| !is_stdin(&self.path));
            found.filter(fs::Metadata::is_file).map(|found| found.len())
        })
    }
}

pub struct Pair {
    pub input: InputFile,
    pub answer: PathBuf,
    pub is_answer_present: bool,
    pub is_answer_excluded: bool,
    /// One spelling for each file, however it was reached. If both are links to another pair, these
    /// are that pair's.
    pub(in crate::dataset) real_input: PathBuf,
    pub(in crate::dataset) real_answer: PathBuf,
    /// Whether both are links to another pair.
    pub(super) is_linked: bool,
    /// How many links lead from `answer` to its text, unless the pair `is_linked`. That text may be another
    /// input's answer, so a run that writes takes the pairs in rising order of this.
    pub links_to_answer: usize,
    /// The real path of the directory given, of a named input's folder, or of `-o`.
    pub(in crate::dataset) root: Arc<Path>,
    pub(super) clash: Option<Clash>,
}

#[derive(Clone)]
pub(super) enum Clash {
    SharedWith(PathBuf),
    AnswerIsInput,
}

impl Pair {
    /// Where a new answer is put. Links to another pair stay links.
    pub(in crate::dataset) fn destination(&self) -> &Path {
        if self.is_linked { &self.real_answer } else { &self.answer }
    }

    /// Fails if using the answer file could destroy an input or another answer.
    pub fn ensure_no_clash(&self) -> Result<(), FileError> {
        let Some(clash) = &self.clash else { return Ok(()) };
        let (input, answer) = (self.input.path.clone(), self.answer.clone());
        Err(match clash {
            Clash::SharedWith(other) => {
                FileError::SharedAnswer { input, answer, other: other.clone() }
            }
            Clash::AnswerIsInput => FileError::AnswerIsInput { input, answer },
        })
    }
}
