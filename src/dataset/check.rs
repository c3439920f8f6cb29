//! Checking one answer file, without writing anything.

use super::{Comparer, FileError, Outcome, Pair, Run, Status, strict};

pub(crate) fn check_file(pair: &Pair, is_strict: bool, run: Run) -> Outcome {
    Outcome::of(|outcome| {
        pair.ensure_no_clash()?;
        let unreadable = |error| FileError::read(&pair.answer, error);
        let mut comparer = Comparer::open(&pair.answer, run.frame)?;
        run.solve(&pair.source, outcome, |answers| {
            comparer
                .as_mut()
                .map_or(Ok(()), |comparer| comparer.compare_all(answers))
                .map_err(unreadable)
        })?;

        let Some(comparer) = comparer else { return Ok(Status::Missing) };
        let differences = comparer.finish().map_err(unreadable)?;
        if differences.count > 0 {
            return Ok(Status::Wrong(differences));
        }
        let breaches =
            if is_strict { strict::breaches(pair, outcome.cases, run.frame)? } else { Vec::new() };
        Ok(if breaches.is_empty() { Status::Right } else { Status::NotStrict(breaches) })
    })
}
