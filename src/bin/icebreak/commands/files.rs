//! Planning the files of a command, and telling the user what the plan leaves out.

use std::io::{self, IsTerminal};

use super::faults::Faults;
use super::strays::tell_of_strays;
use crate::dataset::{Found, InputFile, Pair, Request, refuse_stdout_among};
use crate::error::{Fatal, is_stdin};
use crate::escape;
use crate::exit::Exit;
use crate::output::{Goal, Tally, can_draw, say, with_bar};
use crate::parallel;

/// The inputs that are asked for. What cannot be searched is reported, and sets the exit status.
pub fn inputs(request: Request, quiet: bool) -> Result<(Vec<InputFile>, Exit), Fatal> {
    let (found, exit) = plan(request, quiet, !quiet, |tally| request.inputs(tally), |input| input)?;
    if !quiet {
        prompt_if_typed(&found.inputs);
    }
    Ok((found.inputs, exit))
}

/// A command that waits for the keyboard would otherwise seem to hang.
pub fn prompt_if_typed(inputs: &[InputFile]) {
    if is_typed(inputs.iter()) {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        say(format_args!("note: waiting for a case: type or paste it, and end with {keys}"));
    }
}

fn is_typed<'a>(mut inputs: impl Iterator<Item = &'a InputFile>) -> bool {
    inputs.any(|input| is_stdin(&input.path)) && io::stdin().is_terminal()
}

/// Like [`inputs`], each with its answer file. `names_strays` asks for the note on other files.
pub fn pairs(
    request: Request,
    quiet: bool,
    names_strays: bool,
) -> Result<(Found<Pair>, Exit), Fatal> {
    plan(request, quiet, names_strays, |tally| request.pairs(tally), |pair| &pair.input)
}

fn plan<T: Sync>(
    request: Request,
    quiet: bool,
    names_strays: bool,
    find: impl FnOnce(&Tally) -> Found<T>,
    input_of: fn(&T) -> &InputFile,
) -> Result<(Found<T>, Exit), Fatal> {
    let found = with_bar(goal_without_total("finding inputs", quiet), |tally| {
        let found = find(tally);
        // The next bar needs the sizes and costs, and would start late if it had to ask for them.
        if !quiet && can_draw() {
            parallel::map(&found.inputs, 1, |each| {
                _ = (input_of(each).size(), input_of(each).cost_per_byte())
            });
        }
        found
    });
    refuse_stdout_among(found.inputs.iter().map(input_of))?;
    let mut faults = Faults::new(quiet);
    found.errors.iter().for_each(|error| faults.tell_of_error(error));
    for glob in found.unmatched_globs.iter().filter(|_| !quiet) {
        say(format_args!(
            "note: --exclude {} matches nothing",
            escape::shell_word(glob.as_bytes())
        ));
    }
    if names_strays || found.inputs.is_empty() {
        tell_of_strays(&found.ignored);
    }
    if found.inputs.is_empty() && found.errors.is_empty() {
        let paths: Vec<String> = request.paths.iter().map(|path| escape::path(path)).collect();
        let advice = if request.excluded.is_empty() { "" } else { " and match no --exclude" };
        return Err(Fatal::Other(format!(
            "no inputs found in {}; they have names such as NAME.in{advice}",
            paths.join(", ")
        )));
    }
    Ok((found, faults.finish()))
}

/// The goal of a bar for reading `inputs`. It would run into input that is being typed, so that
/// gets none.
pub fn goal<'a>(inputs: impl Iterator<Item = &'a InputFile> + Clone, quiet: bool) -> Goal {
    if quiet || !can_draw() || is_typed(inputs.clone()) {
        return Goal::NoBar;
    }
    Goal::of_inputs(inputs.map(|input| (input.size(), input.cost_per_byte())))
}

/// The goal of a bar for going through files, with the words for what it is `doing`.
pub fn goal_without_total(doing: &'static str, quiet: bool) -> Goal {
    if quiet { Goal::NoBar } else { Goal::Files(doing) }
}
