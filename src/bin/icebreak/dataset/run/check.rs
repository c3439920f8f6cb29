//! Checking one answer file, without writing anything.

use super::outcome::{Outcome, Status};
use super::solving::Solving;
use super::strict::breaches;
use crate::compression::Compression;
use crate::dataset::compare::AnswerFile;
use crate::dataset::plan::Pair;

/// With `is_strict`, a right answer must also meet a judge's demands.
pub fn check_answer(pair: &Pair, is_strict: bool, solving: Solving) -> Outcome {
    Outcome::of(|outcome| {
        pair.ensure_usable()?;
        let mut theirs = AnswerFile::open(&pair.answer, solving.frame)?;
        solving.solve(&pair.input, outcome, theirs.as_mut(), Compression::Plain, |_| Ok(()))?;

        let Some(theirs) = theirs else { return Ok(Status::Missing) };
        let differences = theirs.finish()?;
        if !differences.is_empty() {
            return Ok(Status::Wrong(differences, None));
        }
        let breaches = if is_strict {
            breaches(pair, outcome, differences.is_verbatim, solving.frame)?
        } else {
            Vec::new()
        };
        Ok(if breaches.is_empty() { Status::Right } else { Status::NotStrict(breaches) })
    })
}
