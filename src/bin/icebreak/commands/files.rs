//! The wiring that `solve` and `check` share: find the inputs, and work on all of them at once.

use std::convert::Infallible;
use std::path::PathBuf;

use super::report::FileReport;
use crate::dataset::{InputFile, Outcome, Pair, find};
use crate::escape;
use crate::exit::{Exit, Fatal, say_error};
use crate::output::Goal;
use crate::parallel::in_order;

/// The inputs under `paths`. What cannot be searched is reported, and sets the exit status.
pub fn inputs(paths: &[PathBuf]) -> Result<(Vec<InputFile>, Exit), Fatal> {
    let (inputs, errors) = find(paths);
    errors.iter().for_each(say_error);
    if inputs.is_empty() && errors.is_empty() {
        let paths: Vec<String> = paths.iter().map(|path| escape::path(path)).collect();
        return Err(Fatal::Other(format!(
            "no inputs found in {}; they have names such as NAME.in",
            paths.join(", ")
        )));
    }
    Ok((inputs, errors.iter().map(Exit::of).max().unwrap_or_default()))
}

pub fn goal<'a>(inputs: impl Iterator<Item = &'a InputFile>, quiet: bool) -> Goal {
    if quiet { Goal::NoBar } else { Goal::Bytes(inputs.map(|input| input.size).sum()) }
}

/// Works on the files in parallel, and reports each as soon as those before it are done.
pub fn for_each(pairs: &[Pair], report: &mut FileReport, work: impl Fn(&Pair) -> Outcome + Sync) {
    let Ok(()) = in_order(
        pairs.iter(),
        |pair| (pair, work(pair)),
        |(pair, outcome)| {
            report.file(pair, &outcome);
            Ok::<(), Infallible>(())
        },
    );
}
