//! Planning the files of a command, and telling the user what the plan leaves out.

use std::io::{self, IsTerminal};

use crate::dataset::{
    InputFile, Plan, Request, Task, plan_inputs, plan_tasks, refuse_stdout_among,
};
use crate::error::{Fatal, is_stdin};
use crate::escape;
use crate::output::{Goal, Tally, can_draw, note, with_bar};
use crate::parallel;
use crate::report::{ErrorLog, note_ignored_files};

/// The inputs that the `request` asks for. The errors of the search are reported to `errors`.
pub fn find_inputs(request: Request, errors: &mut ErrorLog) -> Result<Vec<InputFile>, Fatal> {
    let plan = make_plan(|tally| plan_inputs(request, tally), |input| input, errors)?;
    note_ignored_files(&plan.ignored, false);
    refuse_empty_plan(&plan, request, "")?;
    prompt_if_typed(&plan.items);
    Ok(plan.items)
}

/// Like [`find_inputs`], with the answer files. A dry run lists the ignored files itself, so it needs no note.
pub fn find_tasks(
    request: Request,
    is_dry_run: bool,
    errors: &mut ErrorLog,
) -> Result<Plan<Task>, Fatal> {
    let plan = make_plan(|tally| plan_tasks(request, tally), |task| &task.input, errors)?;
    if !is_dry_run || plan.items.is_empty() {
        note_ignored_files(&plan.ignored, request.patterns.is_empty());
    }
    refuse_empty_plan(&plan, request, " (for other names, pass --pair)")?;
    Ok(plan)
}

/// A command that waits for the keyboard would otherwise seem to hang.
pub fn prompt_if_typed(inputs: &[InputFile]) {
    if is_typed(inputs.iter()) {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note!("waiting for a case: type or paste it, and end with {keys}");
    }
}

/// The goal of a progress line for reading `inputs`. There is no line while a case is being typed, because
/// the two would garble each other.
pub fn reading_goal<'a>(inputs: impl Iterator<Item = &'a InputFile> + Clone) -> Goal {
    if !can_draw() || is_typed(inputs.clone()) {
        return Goal::NoBar;
    }
    Goal::of_inputs(inputs.map(|input| (input.size(), input.cost_per_byte())))
}

fn make_plan<T: Sync>(
    plan: impl FnOnce(&Tally) -> Plan<T>,
    input_of: fn(&T) -> &InputFile,
    errors: &mut ErrorLog,
) -> Result<Plan<T>, Fatal> {
    let plan = with_bar(Goal::Files("finding inputs"), |tally| {
        let plan = plan(tally);
        // The next progress line needs the sizes and costs, and would start late if it had to ask for them.
        if can_draw() {
            let inputs = plan.items.iter().map(input_of);
            parallel::map(inputs, 1, |input| (input.size(), input.cost_per_byte()));
        }
        plan
    });
    refuse_stdout_among(plan.items.iter().map(input_of))?;
    for error in &plan.errors {
        errors.report(error);
    }
    for glob in &plan.unmatched_globs {
        note!("--exclude {} matches nothing", escape::shell_word(glob.as_bytes()));
    }
    Ok(plan)
}

/// Fails if there are no inputs, and no error explains that. `advice` ends the message if the rules for names
/// were used.
fn refuse_empty_plan<T>(plan: &Plan<T>, request: Request, advice: &str) -> Result<(), Fatal> {
    if !plan.items.is_empty() || !plan.errors.is_empty() {
        return Ok(());
    }
    let paths: Vec<String> = request.paths.iter().map(|path| escape::path(path)).collect();
    let not_excluded = if request.excluded.is_empty() { "" } else { " and is not excluded" };
    let rule = if request.patterns.is_empty() {
        format!("has a name such as NAME.in{not_excluded}{advice}")
    } else {
        format!("has a path that ends with the first pattern of --pair{not_excluded}")
    };
    Err(Fatal::Other(format!("no inputs found in {}; an input {rule}", paths.join(", "))))
}

fn is_typed<'a>(mut inputs: impl Iterator<Item = &'a InputFile>) -> bool {
    inputs.any(|input| is_stdin(&input.path)) && io::stdin().is_terminal()
}
