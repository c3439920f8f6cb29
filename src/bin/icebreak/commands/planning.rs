//! Finding the files that a command will work on, and reporting the errors and ignored files of that search.
//!
//! The result of the search is a *plan*. It lists either inputs, or *tasks*, which are inputs with answer files.

use std::io::{self, IsTerminal};

use crate::dataset::{
    InputFile, Plan, Request, Task, plan_inputs, plan_tasks, refuse_stdout_redirected_to_input,
};
use crate::error::{Fatal, is_stdin};
use crate::escape;
use crate::output::{Goal, Tally, can_draw_bar, note, with_bar};
use crate::parallel;
use crate::report::{ErrorLog, note_ignored_files};

/// Returns the inputs that the `request` asks for. The errors of the search are reported to `errors`.
pub fn find_inputs(request: Request, errors: &mut ErrorLog) -> Result<Vec<InputFile>, Fatal> {
    let plan = make_plan(|tally| plan_inputs(request, tally), |input| input, errors)?;
    let may_advise_pair_flag = false;
    note_ignored_files(&plan.ignored, may_advise_pair_flag);
    refuse_empty_plan(&plan, request, may_advise_pair_flag)?;
    prompt_if_reading_terminal(&plan.items);
    Ok(plan.items)
}

/// Like [`find_inputs`], but also pairs each input with its answer file.
pub fn find_tasks(
    request: Request,
    is_dry_run: bool,
    errors: &mut ErrorLog,
) -> Result<Plan<Task>, Fatal> {
    let plan = make_plan(|tally| plan_tasks(request, tally), |task| &task.input, errors)?;
    let may_advise_pair_flag = request.patterns.is_empty();
    // A dry run lists the ignored files itself, unless it fails because there are no inputs.
    if !is_dry_run || plan.items.is_empty() {
        note_ignored_files(&plan.ignored, may_advise_pair_flag);
    }
    refuse_empty_plan(&plan, request, may_advise_pair_flag)?;
    Ok(plan)
}

/// Prints a prompt if one of the `inputs` is to be typed at the terminal. Without a prompt, the command would seem
/// to hang.
pub fn prompt_if_reading_terminal(inputs: &[InputFile]) {
    if is_typed(inputs.iter()) {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note!("waiting for a case: type or paste it, and end with {keys}");
    }
}

/// Returns the total work of reading the `inputs`, which the progress line shows as 100%. No progress line is
/// shown while a case is being typed, because it would overwrite the typed text.
pub fn reading_goal<'a>(inputs: impl Iterator<Item = &'a InputFile> + Clone) -> Goal {
    if !can_draw_bar() || is_typed(inputs.clone()) {
        return Goal::NoBar;
    }
    Goal::of_inputs(inputs.map(|input| (input.size(), input.cost_per_byte())))
}

/// Calls `search` while showing a progress line, and reports the plan's errors and unmatched globs. `input_of`
/// returns the input of one item of the plan.
fn make_plan<T: Sync>(
    search: impl FnOnce(&Tally) -> Plan<T>,
    input_of: fn(&T) -> &InputFile,
    errors: &mut ErrorLog,
) -> Result<Plan<T>, Fatal> {
    let plan = with_bar(Goal::Files("finding inputs"), |tally| {
        let plan = search(tally);
        // The next progress line, for solving, needs the size of each input and an estimate of its cost.
        // Computing these one by one would delay that line. So they are computed here in parallel. The results
        // can be dropped, because each input caches them.
        if can_draw_bar() {
            let inputs = plan.items.iter().map(input_of);
            parallel::map(inputs, |input| (input.size(), input.cost_per_byte()));
        }
        plan
    });
    refuse_stdout_redirected_to_input(plan.items.iter().map(input_of))?;
    for error in &plan.errors {
        errors.report(error);
    }
    for glob in &plan.unmatched_globs {
        note!("--exclude {} matches nothing", escape::shell_word(glob.as_bytes()));
    }
    Ok(plan)
}

/// Fails if the plan has no inputs, unless it has an error that already says why. With `may_advise_pair_flag`, the
/// message suggests `--pair`.
fn refuse_empty_plan<T>(
    plan: &Plan<T>,
    request: Request,
    may_advise_pair_flag: bool,
) -> Result<(), Fatal> {
    if !plan.items.is_empty() || !plan.errors.is_empty() {
        return Ok(());
    }
    let paths: Vec<String> = request.paths.iter().map(|path| escape::path(path)).collect();
    let not_excluded = if request.exclude_globs.is_empty() { "" } else { " and is not excluded" };
    let advice = if may_advise_pair_flag { " (for other names, pass --pair)" } else { "" };
    let rule = if request.patterns.is_empty() {
        format!("has a name such as NAME.in{not_excluded}{advice}")
    } else {
        format!("has a path that ends with the first pattern of --pair{not_excluded}")
    };
    Err(Fatal::Other(format!("no inputs found in {}; an input {rule}", paths.join(", "))))
}

/// Whether one of the `inputs` is standard input, and that is a terminal.
fn is_typed<'a>(mut inputs: impl Iterator<Item = &'a InputFile>) -> bool {
    inputs.any(|input| is_stdin(&input.path)) && io::stdin().is_terminal()
}
