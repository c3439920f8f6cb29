//! Finding the inputs of a command, and telling the user what was passed over.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::flags::Exclude;
use super::strays::tell_of_strays;
use crate::compression::Compression;
use crate::dataset::{InputFile, Pair, Placement, Search, refuse_stdout_among};
use crate::error::{Fatal, is_stdin};
use crate::escape;
use crate::exit::{Exit, say_error};
use crate::output::{Goal, with_bar};

/// Like [`inputs_except`], with nothing excluded.
pub fn inputs(paths: &[PathBuf], quiet: bool) -> Result<(Vec<InputFile>, Exit), Fatal> {
    inputs_except(paths, &Exclude::default(), quiet)
}

/// The inputs under `paths`. What cannot be searched is reported, and sets the exit status.
pub fn inputs_except(
    paths: &[PathBuf],
    exclude: &Exclude,
    quiet: bool,
) -> Result<(Vec<InputFile>, Exit), Fatal> {
    let take_inputs = |search: &mut Search| std::mem::take(&mut search.inputs);
    find(paths, exclude, Placement::default(), quiet, take_inputs)
}

/// Like [`inputs_except`], each with its answer file.
pub fn pairs(
    paths: &[PathBuf],
    exclude: &Exclude,
    placement: Placement,
    quiet: bool,
) -> Result<(Vec<Pair>, Exit), Fatal> {
    find(paths, exclude, placement, quiet, |search| search.take_pairs())
}

fn find<T>(
    paths: &[PathBuf],
    exclude: &Exclude,
    placement: Placement,
    quiet: bool,
    take: impl FnOnce(&mut Search) -> Vec<T>,
) -> Result<(Vec<T>, Exit), Fatal> {
    let (found, errors) = with_bar(goal_without_total("finding inputs", quiet), |tally| {
        let mut search = Search::new(paths, &exclude.globs, placement, tally);
        refuse_stdout_among(&search.inputs)?;
        let (found, errors) = (take(&mut search), std::mem::take(&mut search.errors));
        errors.iter().for_each(say_error);
        if !quiet || found.is_empty() {
            tell_of_strays(&search.strays());
        }
        Ok::<_, Fatal>((found, errors))
    })?;
    if found.is_empty() && errors.is_empty() {
        let paths: Vec<String> = paths.iter().map(|path| escape::path(path)).collect();
        let advice = if exclude.globs.is_empty() { "" } else { " and match no --exclude" };
        return Err(Fatal::Other(format!(
            "no inputs found in {}; they have names such as NAME.in{advice}",
            paths.join(", ")
        )));
    }
    Ok((found, errors.iter().map(Exit::of).max().unwrap_or_default()))
}

/// The goal of a bar for reading `inputs`. It would run into input that is being typed, so that
/// gets none.
pub fn goal<'a>(inputs: impl Iterator<Item = &'a InputFile> + Clone, quiet: bool) -> Goal {
    let is_typed = inputs.clone().any(|input| is_stdin(&input.path)) && io::stdin().is_terminal();
    if quiet || is_typed {
        return Goal::NoBar;
    }
    Goal::of_inputs(inputs.map(|input| (input.size, Compression::of(&input.path))))
}

/// The goal of a bar for going through files, with the words for what it is `doing`.
pub fn goal_without_total(doing: &'static str, quiet: bool) -> Goal {
    if quiet { Goal::NoBar } else { Goal::Files(doing) }
}
