//! From the paths on a command line to their inputs, with every other file accounted for.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::find::names::{Scheme, is_backup};
use super::find::sniff::{holds_answers, holds_cases};
use super::find::{Exclusion, InputFile, Walk, Walker, natural_order};
use super::pair::{Locator, Pair, Placement, pair};
use crate::compression::{Compression, must_be_unpacked};
use crate::error::{FileError, is_stdin};
use crate::output::Tally;

/// What the paths on a command line hold.
#[derive(Default)]
pub struct Search<'a> {
    /// In the order of the paths, and within a directory in natural order.
    pub inputs: Vec<InputFile>,
    /// One for each path that could not be searched.
    pub errors: Vec<FileError>,
    /// The files that are no inputs. Some are answers.
    others: Vec<PathBuf>,
    /// The resolved paths of the answers, and of the inputs that were named.
    accounted_for: HashSet<OsString>,
    placement: Placement<'a>,
    locator: Locator,
}

impl<'a> Search<'a> {
    pub fn new(
        paths: &[PathBuf],
        exclusions: &[Exclusion],
        placement: Placement<'a>,
        tally: &Tally,
    ) -> Self {
        let mut search = Self { placement, ..Self::default() };
        let mut walker = Walker::new(exclusions, tally);
        for path in paths {
            match fs::metadata(path) {
                _ if is_stdin(path) => search.inputs.push(InputFile::named(path)),
                _ if walker.is_excluded(path) => {}
                Ok(found) if found.is_dir() => search.add_directory(path, walker.walk(path)),
                Ok(_) => {
                    search.accounted_for.insert(search.locator.resolve(path));
                    search.inputs.push(InputFile::named(path));
                }
                Err(error) => search.errors.push(FileError::read(path, error)),
            }
        }
        search
    }

    /// Takes the inputs out, each with its answer path.
    pub fn take_pairs(&mut self) -> Vec<Pair> {
        let pairs = pair(std::mem::take(&mut self.inputs), self.placement, &mut self.locator);
        for pair in &pairs {
            if pair.input.was_named || self.placement.directory.is_some() {
                self.accounted_for.insert(self.locator.resolve(&pair.answer));
            }
        }
        pairs
    }

    /// The files that are neither an input nor its answer, in natural order.
    pub fn strays(mut self) -> Vec<PathBuf> {
        self.others.retain(|path| {
            !is_backup(path) && !self.accounted_for.contains(&self.locator.resolve(path))
        });
        self.others.par_sort_by(|a, b| natural_order(a, b));
        self.others
    }

    fn add_directory(&mut self, directory: &Path, mut walk: Walk) {
        let file = |path| InputFile::under(directory, path);
        self.errors.extend(walk.errors);
        for (link, error) in walk.broken_links {
            match file(link.clone()).scheme() {
                Scheme::Other => self.others.push(link),
                _ => self.errors.push(FileError::read(&link, error)),
            }
        }
        self.others.extend(walk.special_files);
        self.others.extend(walk.files.extract_if(.., |path| must_be_unpacked(path)));

        let (mut inputs, mut others): (Vec<_>, Vec<_>) =
            walk.files.into_par_iter().map(file).partition(InputFile::is_input);
        // Where every file is an input, there is no answer to look for.
        if !(others.is_empty() && self.others.is_empty()) {
            self.account_for_answers(&mut inputs);
        }
        inputs.extend(self.take_inputs_by_answer(&mut others));
        self.others.extend(others.into_iter().map(|other| other.path));
        // The answer of an excluded input is not reported as a stray.
        self.account_for_answers(
            &mut walk.excluded_files.into_iter().map(file).collect::<Vec<_>>(),
        );

        self.set_copies_aside(&mut inputs);
        inputs.par_iter_mut().for_each(InputFile::measure);
        inputs.par_sort_by(|a, b| natural_order(&a.relative, &b.relative));
        self.inputs.extend(inputs);
    }

    /// The user's placement without `-o`, since only answers beside the inputs turn up in a search.
    fn beside(&self) -> Placement<'a> {
        Placement { directory: None, ..self.placement }
    }

    fn account_for_answers(&mut self, inputs: &mut [InputFile]) {
        let answers = self.locator.locate(&inputs.iter().collect::<Vec<_>>(), self.beside());
        for (input, answer) in inputs.iter_mut().zip(answers) {
            if answer.exists {
                self.accounted_for.insert(self.locator.resolve(&answer.path));
            }
            input.answer_beside = Some(answer.path);
        }
    }

    /// A file of any name is an input if it holds cases and has an answer that no other file has.
    fn take_inputs_by_answer(&mut self, others: &mut Vec<InputFile>) -> Vec<InputFile> {
        others.retain(|other| !is_backup(&other.path) && self.is_unaccounted_for(&other.path));
        let answers = self.locator.locate(&others.iter().collect::<Vec<_>>(), self.beside());
        for (other, answer) in others.iter_mut().zip(answers) {
            let is_free = answer.exists && self.is_unaccounted_for(&answer.path);
            other.answer_beside = is_free.then_some(answer.path);
        }
        let is_input = |other: &InputFile| {
            other.answer_beside.as_ref().is_some_and(|answer| {
                !other.is_among_answers()
                    && holds_cases(&other.path).unwrap_or(false)
                    && holds_answers(answer)
            })
        };
        let (mut inputs, rest): (Vec<_>, _) = others.par_drain(..).partition(is_input);
        *others = rest;
        others.extend(take_those_sharing_an_answer(&mut inputs));
        for answer in inputs.iter().filter_map(|input| input.answer_beside.as_ref()) {
            self.accounted_for.insert(self.locator.resolve(answer));
        }
        inputs
    }

    fn is_unaccounted_for(&mut self, path: &Path) -> bool {
        !self.accounted_for.contains(&self.locator.resolve(path))
    }

    /// Of inputs that differ only in their compression, one is kept.
    fn set_copies_aside(&mut self, inputs: &mut Vec<InputFile>) {
        inputs.sort_by_cached_key(|input| Compression::of(&input.path));
        let mut seen = HashSet::with_capacity(inputs.len());
        let is_copy = |input: &mut InputFile| !seen.insert(input.path.with_file_name(input.name()));
        self.others.extend(inputs.extract_if(.., is_copy).map(|copy| copy.path));
    }
}

/// Of `a.dat` and `a.1`, nothing says which one `a.ans` belongs to. Compressed copies of one file
/// count as one.
fn take_those_sharing_an_answer(files: &mut Vec<InputFile>) -> Vec<InputFile> {
    let mut first_names = HashMap::with_capacity(files.len());
    let shared: HashSet<_> = (files.iter())
        .filter(|file| {
            *first_names.entry(&file.answer_beside).or_insert(file.name()) != file.name()
        })
        .map(|file| file.answer_beside.clone())
        .collect();
    files.extract_if(.., |file| shared.contains(&file.answer_beside)).collect()
}
