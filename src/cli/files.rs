//! The wiring that `solve` and `check` share: find the inputs, and work on all of them at once.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use rayon::prelude::*;

use super::exit::{Exit, Failure, say_error};
use super::progress::Goal;
use super::report::Report;
use crate::batch::lock;
use crate::dataset::{Outcome, Pair, Source, find};
use crate::escape;

/// The inputs under `paths`. What cannot be searched is reported, and sets the exit status.
pub(super) fn inputs(paths: &[PathBuf]) -> Result<(Vec<Source>, Exit), Failure> {
    let (sources, errors) = find(paths);
    errors.iter().for_each(say_error);
    if sources.is_empty() && errors.is_empty() {
        let paths: Vec<String> = paths.iter().map(|path| escape::path(path)).collect();
        return Err(Failure::Other(format!(
            "no inputs found in {}; they have names such as NAME.in",
            paths.join(", ")
        )));
    }
    Ok((sources, errors.iter().map(Exit::of).max().unwrap_or_default()))
}

pub(super) fn goal<'a>(sources: impl Iterator<Item = &'a Source>, quiet: bool) -> Goal {
    if quiet { Goal::NoBar } else { Goal::Bytes(sources.map(|source| source.size).sum()) }
}

/// Works on the files in parallel, and reports each as soon as those before it are done.
pub(super) fn for_each(
    pairs: &[Pair],
    report: &mut Report,
    work: impl Fn(&Pair) -> Outcome + Sync,
) {
    let state = Mutex::new((report, 0, BTreeMap::new()));
    let finish = |(nth, pair)| {
        let outcome = work(pair);
        let (report, next, early) = &mut *lock(&state);
        early.insert(nth, outcome);
        while let Some(outcome) = early.remove(next) {
            report.file(&pairs[*next], &outcome);
            *next += 1;
        }
    };
    pairs.iter().enumerate().par_bridge().for_each(finish);
}
