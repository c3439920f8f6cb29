//! Tests of `icebreak pick`.

mod duplicates_and_parts;
mod filters;
mod json;
mod output;
mod skip_bad;
mod stats;

use crate::helpers::lake_with_answer;

/// Returns an input with a lake for each of these answers.
fn lakes_with_answers(days: &[usize]) -> String {
    days.iter().map(|&day| lake_with_answer(day)).collect()
}
