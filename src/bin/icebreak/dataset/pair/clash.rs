//! Inputs with their answer paths, and which of those must not be used.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::locate::{Locator, Placement};
use crate::compression::plain_name;
use crate::dataset::find::InputFile;
use crate::dataset::find::names::may_hold_cases;
use crate::dataset::find::sniff::holds_cases;
use crate::error::FileError;

pub struct Pair {
    pub input: InputFile,
    pub answer: PathBuf,
    /// Whether `--update` has found the answer file newer than the input.
    pub is_up_to_date: bool,
    clash: Option<Clash>,
}

enum Clash {
    SharedWith(PathBuf),
    AnswerIsInput,
}

impl Pair {
    /// Fails if using the answer file could destroy an input or another answer.
    pub(in crate::dataset) fn ensure_no_clash(&self) -> Result<(), FileError> {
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

/// Gives each input its answer path. A file that was reached twice is kept once.
pub fn pair(files: Vec<InputFile>, placement: Placement, locator: &mut Locator) -> Vec<Pair> {
    let is_located =
        |file: &InputFile| file.answer_beside.is_some() && placement.directory.is_none();
    let unlocated: Vec<_> = files.iter().filter(|file| !is_located(file)).collect();
    let mut located = locator.locate(&unlocated, placement).into_iter().map(|answer| answer.path);

    let mut inputs = HashSet::with_capacity(files.len());
    let mut seen = HashSet::with_capacity(files.len());
    let (mut pairs, mut places) = (Vec::new(), Vec::new());
    for mut file in files {
        let answer = if is_located(&file) { file.answer_beside.take() } else { located.next() };
        let answer = answer.expect("each file was located by the search or above");
        let (input, place) = (locator.resolve(&file.path), locator.resolve(&answer));
        inputs.extend(locator.link_target(&file.path));
        inputs.insert(input.clone());
        if seen.insert((input, place.clone())) {
            pairs.push(Pair { input: file, answer, is_up_to_date: false, clash: None });
            places.push(place);
        }
    }

    let mut owners = HashMap::with_capacity(places.len());
    for (nth, place) in places.iter().enumerate() {
        let first = *owners.entry(place).or_insert(nth);
        // `--ext txt` can lead to an input that this run was not given.
        if inputs.contains(place)
            || (placement.new_extension.is_some() && is_input_by_its_text(&pairs[nth].answer))
        {
            pairs[nth].clash = Some(Clash::AnswerIsInput);
        } else if first != nth {
            pairs[nth].clash = Some(Clash::SharedWith(pairs[first].input.path.clone()));
            pairs[first].clash = Some(Clash::SharedWith(pairs[nth].input.path.clone()));
        }
    }
    pairs
}

fn is_input_by_its_text(path: &Path) -> bool {
    may_hold_cases(plain_name(path)) && path.is_file() && holds_cases(path).unwrap_or(false)
}
