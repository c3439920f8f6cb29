//! Checking one answer file, without writing anything.

use super::answer_file::AnswerFile;
use super::{Outcome, Pair, Solving, Status, strict};
use crate::compression::Compression;

pub fn check_file(pair: &Pair, is_strict: bool, solving: Solving) -> Outcome {
    Outcome::of(|outcome| {
        pair.ensure_no_clash()?;
        let mut theirs = AnswerFile::open(&pair.answer, solving.frame)?;
        solving.solve(&pair.input, outcome, theirs.as_mut(), Compression::Plain, |_| Ok(()))?;

        let Some(theirs) = theirs else { return Ok(Status::Missing) };
        let differences = theirs.finish()?;
        if differences.count > 0 {
            return Ok(Status::Wrong(differences));
        }
        let breaches = if is_strict {
            strict::breaches(pair, outcome.cases, solving.frame)?
        } else {
            Vec::new()
        };
        Ok(if breaches.is_empty() { Status::Right } else { Status::NotStrict(breaches) })
    })
}
