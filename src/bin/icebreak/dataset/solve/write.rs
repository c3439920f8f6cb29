//! Writing one answer file.

use std::io;

use super::outcome::{Outcome, Status};
use super::solving::Solving;
use crate::compression::Compression;
use crate::dataset::compare::{AnswerFile, Differences};
use crate::dataset::pair::Pair;
use crate::error::FileError;
use crate::output::{Draft, Saved};

/// Writes the answer file unless it is right already. A wrong one is replaced only with `force`.
pub fn write_answer(pair: &Pair, force: bool, solving: Solving) -> Outcome {
    Outcome::of(|outcome| {
        pair.ensure_no_clash()?;
        let mut theirs = AnswerFile::open(&pair.answer, solving.frame)?;
        let exists = theirs.is_some();
        // With `force`, an existing answer gets a draft before we know whether it is wrong. A
        // failure to write that draft is kept in it, and counts only if the answer is wrong.
        let mut draft = (force || !exists).then(|| Ok(Draft::new(&pair.answer)));
        let compression =
            draft.as_ref().map_or(Compression::Plain, |_| Compression::of(&pair.answer));

        solving.solve(&pair.input, outcome, theirs.as_mut(), compression, |text| {
            if let Some(Ok(file)) = &mut draft
                && let Err(error) = file.write(text)
            {
                if !exists {
                    return Err(error);
                }
                draft = Some(Err(error));
            }
            Ok(())
        })?;

        let differences = theirs.map(AnswerFile::finish).transpose()?;
        if differences.as_ref().is_some_and(Differences::is_empty) {
            return Ok(Status::Right);
        }
        let Some(draft) = draft else { return Ok(Status::Wrong(differences.unwrap_or_default())) };
        match draft?.save(force)? {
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
