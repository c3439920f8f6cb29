//! What is worth saying beside a verdict, a sentence or two each.

use super::judgement::{Judgement, LakesApart};
use super::mistakes::JOINED;
use super::process::{Limits, MB};
use super::proctor::Fluke;
use super::system;
use super::trial::{Trial, Verdict};

const MOST_FLUKES_NAMED: usize = 3;

/// On the failure that is reported.
pub(super) fn on_failure(judgement: &Judgement) -> Vec<String> {
    let Some(failure) = &judgement.failure else { return Vec::new() };
    let unread = (!failure.trial.execution.has_read_input).then(|| {
        "The program never read its standard input. The case comes there, not in a file such as input.txt.".into()
    });
    let mistake = judgement.mistake.map(|mistake| {
        let evidence = if mistake == JOINED { "This is" } else { "Every small case tried matches" };
        format!("{evidence} a known mistake, `{}`: {}.", mistake.name, mistake.description)
    });
    let lakes_apart = judgement.lakes_apart.as_ref().map(|lakes| match lakes {
        LakesApart::Pass => "All the cases with other answers pass, the large ones too.".into(),
        LakesApart::Fail(trial) => format!(
            "The small cases with other answers pass, but not all the large ones: {} on {}. {}",
            trial.verdict(),
            trial.question.name,
            stresses(trial).unwrap_or_default(),
        ),
    });
    [stresses(&failure.trial), unread, mistake, lakes_apart].into_iter().flatten().collect()
}

/// On the run as a whole.
pub(super) fn on_run(judgement: &Judgement, limits: Limits) -> Vec<String> {
    let blank_lines = judgement.blank_lines_on.as_ref().filter(|_| judgement.verdict() == Verdict::Accepted).map(|name| {
        format!("The output has blank lines, first on {name}. They pass here, but the contest refuses them.")
    });
    let stack = system::largest_stack();
    let small_stack = (stack < limits.memory && judgement.cases > 0).then(|| {
        format!(
            "This system's hard limit (ulimit -Hs) holds the stack to {} MB. The contest allows {} MB, so deep recursion may crash only here.",
            stack / MB,
            limits.memory / MB,
        )
    });
    let flukes = judgement.flukes.iter().take(MOST_FLUKES_NAMED).map(fluke);
    flukes.chain(blank_lines).chain(small_stack).collect()
}

fn stresses(trial: &Trial) -> Option<String> {
    trial.question.stresses.map(|stresses| format!("That test stresses {stresses}."))
}

fn fluke(fluke: &Fluke) -> String {
    let meaning = if fluke.counts() {
        "It counts, since nothing else was running: look for memory that is never set, or a race."
    } else if fluke.was_alone {
        "It does not count: the machine may have been busy."
    } else {
        "It does not count, since other runs were beside it; the rest ran one at a time. Does the program use a file with a fixed name?"
    };
    format!(
        "The {} on {} did not repeat when the case ran again alone. {meaning}",
        fluke.verdict, fluke.name
    )
}
