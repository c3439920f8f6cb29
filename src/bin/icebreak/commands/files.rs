//! The wiring that `solve` and `check` share: find the inputs, and work on all of them at once.

use std::convert::Infallible;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::report::FileReport;
use crate::dataset::{InputFile, Outcome, Pair, Search, find, is_stdin};
use crate::escape;
use crate::exit::{Exit, Fatal, say_error};
use crate::output::{Goal, say};
use crate::parallel::in_order;

/// The inputs under `paths`. What cannot be searched is reported, and sets the exit status.
pub fn inputs(paths: &[PathBuf], quiet: bool) -> Result<(Vec<InputFile>, Exit), Fatal> {
    let Search { inputs, errors, archives, copies } = find(paths);
    errors.iter().for_each(say_error);
    if !quiet || inputs.is_empty() {
        tell_of_passed_over(&archives, "what must be unpacked first");
        tell_of_passed_over(&copies, "what is there under the same name, uncompressed or as .gz");
    }
    if inputs.is_empty() && errors.is_empty() {
        let paths: Vec<String> = paths.iter().map(|path| escape::path(path)).collect();
        return Err(Fatal::Other(format!(
            "no inputs found in {}; they have names such as NAME.in",
            paths.join(", ")
        )));
    }
    Ok((inputs, errors.iter().map(Exit::of).max().unwrap_or_default()))
}

fn tell_of_passed_over(files: &[PathBuf], what: &str) {
    const MOST_NAMED: usize = 10;
    let mut names: Vec<String> =
        files.iter().take(MOST_NAMED).map(|file| escape::path(file)).collect();
    if files.len() > MOST_NAMED {
        names.push(format!("and {} more", files.len() - MOST_NAMED));
    }
    if !names.is_empty() {
        say(format_args!("note: passed over {what}: {}", names.join(", ")));
    }
}

/// A bar would run into input that is being typed, so that gets none.
pub fn goal<'a>(inputs: impl Iterator<Item = &'a InputFile> + Clone, quiet: bool) -> Goal {
    let is_typed = inputs.clone().any(|input| is_stdin(&input.path)) && io::stdin().is_terminal();
    if quiet || is_typed { Goal::NoBar } else { Goal::Bytes(inputs.map(|input| input.size).sum()) }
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
