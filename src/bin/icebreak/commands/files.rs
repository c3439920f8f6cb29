//! Planning the files of a command, and telling the user what the plan leaves out.

use std::io::{self, IsTerminal};

use super::faults::Faults;
use super::strays::tell_of_strays;
use crate::dataset::{Found, InputFile, Pair, Request, refuse_stdout_among};
use crate::error::{Fatal, is_stdin};
use crate::escape;
use crate::output::{Goal, can_draw, note, with_bar};
use crate::parallel;

/// The inputs that are asked for, and the errors of the search, which have been reported.
pub fn inputs(request: Request) -> Result<(Vec<InputFile>, Faults), Fatal> {
    let (found, faults) = plan(request, true, Request::inputs, |input| input)?;
    prompt_if_typed(&found.inputs);
    Ok((found.inputs, faults))
}

/// A command that waits for the keyboard would otherwise seem to hang.
pub fn prompt_if_typed(inputs: &[InputFile]) {
    if is_typed(inputs.iter()) {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note!("waiting for a case: type or paste it, and end with {keys}");
    }
}

fn is_typed<'a>(mut inputs: impl Iterator<Item = &'a InputFile>) -> bool {
    inputs.any(|input| is_stdin(&input.path)) && io::stdin().is_terminal()
}

/// Like [`inputs`], each with its answer file. `names_strays` asks for the note on other files.
pub fn pairs(request: Request, names_strays: bool) -> Result<(Found<Pair>, Faults), Fatal> {
    plan(request, names_strays, Request::pairs, |pair| &pair.input)
}

fn plan<'a, T: Sync>(
    request: Request<'a>,
    names_strays: bool,
    find: fn(Request<'a>) -> Found<T>,
    input_of: fn(&T) -> &InputFile,
) -> Result<(Found<T>, Faults), Fatal> {
    let found = with_bar(Goal::Files("finding inputs"), || {
        let found = find(request);
        // The next bar needs the sizes and costs, and would start late if it had to ask for them.
        if can_draw() {
            parallel::map(&found.inputs, 1, |each| {
                _ = (input_of(each).size(), input_of(each).cost_per_byte())
            });
        }
        found
    });
    refuse_stdout_among(found.inputs.iter().map(input_of))?;
    let mut faults = Faults::default();
    found.errors.iter().for_each(|error| _ = faults.tell_of_error(error));
    for glob in &found.unmatched_globs {
        note!("--exclude {} matches nothing", escape::shell_word(glob.as_bytes()));
    }
    if names_strays || found.inputs.is_empty() {
        tell_of_strays(&found.ignored);
    }
    if found.inputs.is_empty() && found.errors.is_empty() {
        let paths: Vec<String> = request.paths.iter().map(|path| escape::path(path)).collect();
        let advice = if request.excluded.is_empty() { "" } else { " and is not excluded" };
        return Err(Fatal::Other(format!(
            "no inputs found in {}; an input has a name such as NAME.in{advice}",
            paths.join(", ")
        )));
    }
    Ok((found, faults))
}

/// The goal of a bar for reading `inputs`. It would run into input that is being typed, so that
/// gets none.
pub fn goal<'a>(inputs: impl Iterator<Item = &'a InputFile> + Clone) -> Goal {
    if !can_draw() || is_typed(inputs.clone()) {
        return Goal::NoBar;
    }
    Goal::of_inputs(inputs.map(|input| (input.size(), input.cost_per_byte())))
}
