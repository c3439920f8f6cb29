//! Bringing one answer file up to date.

use std::io;

use super::{Comparer, Draft, FileError, Outcome, Pair, Run, Saved, Status};

/// Writes the answer file unless it is right already. A wrong one is replaced only with `force`.
pub(crate) fn solve_file(pair: &Pair, force: bool, run: Run) -> Outcome {
    Outcome::of(|outcome| {
        pair.ensure_no_clash()?;
        let unreadable = |error| FileError::read(&pair.answer, error);
        let mut comparer = Comparer::open(&pair.answer, run.frame)?;
        let exists = comparer.is_some();
        // A failure to write matters only if the file turns out to need it.
        let mut draft = (force || !exists).then(|| Ok(Draft::new(&pair.answer)));

        run.solve(&pair.source, outcome, |answers| {
            if let Some(Ok(file)) = &mut draft
                && let Err(error) = file.write(answers.text())
            {
                if !exists {
                    return Err(error);
                }
                draft = Some(Err(error));
            }
            comparer
                .as_mut()
                .map_or(Ok(()), |comparer| comparer.compare_all(answers))
                .map_err(unreadable)
        })?;

        let differences = comparer.map(Comparer::finish).transpose().map_err(unreadable)?;
        if differences.as_ref().is_some_and(|differences| differences.count == 0) {
            return Ok(Status::Right);
        }
        let Some(draft) = draft else { return Ok(Status::Wrong(differences.unwrap_or_default())) };
        match draft?.save(force && exists)? {
            Saved::Written => Ok(Status::Written),
            Saved::Replaced => Ok(Status::Replaced),
            Saved::Unchanged => Ok(Status::Right),
            Saved::Differs => Err(FileError::write(
                &pair.answer,
                io::Error::other("another program wrote it meanwhile"),
            )),
        }
    })
}
