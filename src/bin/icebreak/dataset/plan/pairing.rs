//! From the plans of folders to the pairs of paths that a command works on.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::clash::{Claims, ignores_case};
use super::listing::{Listing, file_in, folder_of};
use super::pair::{Clash, InputFile, Pair};
use super::rule::Part;
use super::search::{Found, Given, Planned, Request, Search};
use super::sniff::Holds;
use super::survey::{FolderPlan, Survey};
use super::walk::Visit;
use crate::error::is_stdin;
use crate::links::hops;
use crate::output::Tally;

impl<'a> Request<'a> {
    /// The inputs, each with its answer path. A pair that is reached twice is kept once.
    pub fn pairs(self, tally: &'a Tally) -> Found<Pair> {
        let mut search = Search::new(self, tally);
        for file in
            self.paths.iter().filter(|path| !is_stdin(path) && path.exists() && !path.is_dir())
        {
            search.survey.listings.name(file);
        }
        let all = search.go_through(self.paths, self.output);
        let mut pairing = Pairing {
            search,
            output: self.output,
            folders: Vec::new(),
            indices: HashMap::new(),
            claims: Claims::default(),
        };
        all.iter().for_each(|given| pairing.add(given));
        let excluded_answers = pairing.add_neighbours();

        let Pairing { mut search, mut claims, .. } = pairing;
        claims.drop_repeats();
        if self.will_write {
            claims.pairs.sort_by_key(|pair| pair.links_to_answer);
        }
        claims.mark_clashes(|folder| ignores_case(folder, self.will_write));
        // `--ext txt` can lead to an input of a folder that has not been planned.
        for pair in claims
            .pairs
            .iter_mut()
            .filter(|pair| self.extension.is_some() && !pair.is_answer_present)
        {
            if pair.answer.is_file() && Holds::of(&pair.answer).a_case {
                pair.clash = Some(Clash::AnswerIsInput);
            }
        }

        let answers: OnceLock<HashSet<&Path>> = OnceLock::new();
        let of_all = || {
            let pairs = claims.pairs.iter().chain(&claims.neighbours).map(|pair| &pair.real_answer);
            pairs.chain(&excluded_answers).map(PathBuf::as_path).collect()
        };
        let is_answer = |real: &Path| answers.get_or_init(of_all).contains(real);
        let passed_over = search.passed_over(&all, is_answer);
        let orphans = if self.lists_orphans {
            self.orphans(&mut search, &all, is_answer)
        } else {
            Vec::new()
        };
        search.finish(claims.pairs, passed_over, orphans)
    }

    /// The answers without an input, under the directories or in the tree that mirrors them.
    fn orphans(
        self,
        search: &mut Search,
        all: &[Given],
        is_answer: impl Fn(&Path) -> bool,
    ) -> Vec<PathBuf> {
        let output = self.output.map(Path::to_owned);
        let has_directory = all.iter().any(|given| matches!(given, Given::Directory(..)));
        search.walker.forget_folders();
        let tree = search.go_through(output.as_ref().filter(|_| has_directory), None);
        let unused = search.passed_over(if output.is_some() { &tree } else { all }, is_answer);
        let orphans = unused
            .into_iter()
            .filter(|(_, folder, nth)| search.survey.is_orphan(&folder.visit.listing, *nth));
        orphans.map(|(path, ..)| path).collect()
    }
}

struct Pairing<'a> {
    search: Search<'a>,
    output: Option<&'a Path>,
    folders: Vec<Folder>,
    /// For each folder of named files, its index in `folders`.
    indices: HashMap<PathBuf, usize>,
    claims: Claims,
}

/// A folder of inputs, as the command line reaches it.
struct Folder {
    path: PathBuf,
    listing: Arc<Listing>,
    plan: Arc<FolderPlan>,
    /// A path to each of the plan's folders.
    answer_folders: Vec<PathBuf>,
    root: Arc<Path>,
    /// For each of its files, whether the command wants it.
    is_wanted: Vec<bool>,
}

impl Pairing<'_> {
    fn add(&mut self, given: &Given) {
        match given {
            Given::File(file) => {
                let path = folder_of(file);
                let listing = self.search.survey.listings.of(path);
                let Some(nth) = file.file_name().and_then(|name| listing.index_of(name)) else {
                    return;
                };
                let folder = self.indices.get(path).copied().unwrap_or_else(|| {
                    let planned = self.search.plan(
                        path,
                        Visit { path: path.into(), listing, depth: 0 },
                        self.output,
                    );
                    self.add_folder(&planned)
                });
                self.indices.insert(path.into(), folder);
                self.want(folder, nth, file.into());
            }
            Given::Directory(folders) => {
                let mut indices = HashMap::new();
                for (path, planned, nth) in
                    self.search.files(folders, |part| matches!(part, Part::Input(_)))
                {
                    let folder = indices
                        .entry(std::ptr::from_ref(planned))
                        .or_insert_with(|| self.add_folder(planned));
                    self.want(*folder, nth, path);
                }
            }
        }
    }

    fn add_folder(&mut self, Planned { visit, plan, answer_folder, root }: &Planned) -> usize {
        let way_to = |folder: &Arc<Listing>| {
            self.search.survey.listings.way(answer_folder, &folder.place.path)
        };
        self.folders.push(Folder {
            path: visit.path.clone(),
            listing: visit.listing.clone(),
            plan: plan.clone(),
            answer_folders: plan.folders.iter().map(way_to).collect(),
            root: root.clone(),
            is_wanted: vec![false; visit.listing.files.len()],
        });
        self.folders.len() - 1
    }

    fn want(&mut self, folder: usize, nth: usize, path: PathBuf) {
        let folder = &mut self.folders[folder];
        folder.is_wanted[nth] = true;
        let pair = folder.pair(nth, path, &mut self.search.survey, &mut self.claims.inputs);
        self.claims.pairs.extend(pair);
    }

    /// Adds the inputs that lie beside the wanted ones. Returns the answers of those that are excluded.
    fn add_neighbours(&mut self) -> Vec<PathBuf> {
        let (survey, claims, mut excluded_answers) =
            (&mut self.search.survey, &mut self.claims, Vec::new());
        for folder in &self.folders {
            for (nth, entry) in folder.listing.files.iter().enumerate() {
                if folder.is_wanted[nth] || folder.plan.answer_to(nth).is_none() {
                    continue;
                }
                let path = folder.path.join(&entry.name);
                let is_excluded =
                    survey.exclusions.cover(&path, entry.is_link, &mut survey.listings);
                match folder.pair(nth, path, survey, &mut claims.inputs) {
                    Some(pair) if is_excluded => {
                        claims.inputs.push(pair.real_input);
                        excluded_answers.push(pair.real_answer);
                    }
                    pair => claims.neighbours.extend(pair),
                }
            }
        }
        excluded_answers
    }
}

impl Folder {
    /// The pair of its `nth` file, if that is an input. If it is a link, its target is added to `targets`.
    fn pair(
        &self,
        nth: usize,
        path: PathBuf,
        survey: &mut Survey,
        targets: &mut Vec<PathBuf>,
    ) -> Option<Pair> {
        let (input, located) = (&self.listing.files[nth], self.plan.answer_to(nth)?);
        let answer = file_in(&self.answer_folders[located.folder], located.name);
        let answer_folder = &self.plan.folders[located.folder];
        let is_answer_a_link = located.entry.is_some_and(|entry| entry.is_link);
        let links_to_answer = if is_answer_a_link { hops(&answer).count() - 1 } else { 0 };
        let mut pair = Pair {
            is_answer_present: located.entry.is_some()
                || (!answer_folder.is_whole && answer.exists()),
            is_answer_excluded: located.entry.is_some()
                && survey.exclusions.cover(&answer, is_answer_a_link, &mut survey.listings),
            input: InputFile::at(path),
            answer,
            real_input: file_in(&self.listing.place.real, &input.name),
            real_answer: file_in(&answer_folder.place.real, located.name),
            is_linked: false,
            links_to_answer,
            root: self.root.clone(),
            clash: None,
        };
        if input.is_link {
            let target = survey.listings.target(&pair.input.path);
            let answer_target = is_answer_a_link.then(|| survey.listings.target(&pair.answer));
            match answer_target
                .filter(|answer| survey.answer_beside(&target).as_ref() == Some(answer))
            {
                Some(answer) => {
                    (pair.is_answer_present, pair.links_to_answer) = (answer.exists(), 0);
                    (pair.real_input, pair.real_answer, pair.is_linked) = (target, answer, true);
                }
                None => targets.push(target),
            }
        }
        Some(pair)
    }
}
