//! Writing one answer file.

use std::io;

use super::outcome::{Outcome, Status, WhyKept};
use super::record::Record;
use super::solving::Solving;
use crate::compression::Compression;
use crate::dataset::compare::{AnswerFile, Differences};
use crate::dataset::plan::Pair;
use crate::dataset::read::Stamp;
use crate::error::FileError;
use crate::output::{Draft, Saved};

/// Writes the answer file unless it is right already. A wrong one is replaced with `force`, or if the
/// `record` shows it to be a stale result. A right one is entered in the record.
pub fn write_answer(
    pair: &Pair,
    force: bool,
    record: Option<&Record>,
    solving: Solving,
) -> Outcome {
    Outcome::of(|outcome| {
        pair.ensure_no_clash()?;
        // An answer that has turned up since the plan was made is met when the draft is saved.
        let mut theirs = if pair.is_answer_present {
            AnswerFile::open(&pair.answer, solving.frame)?
        } else {
            None
        };
        let old = theirs.as_ref().map(|theirs| theirs.stamp);
        // A link is a person's work, whatever it leads to.
        let is_recorded = pair.links_to_answer == 0
            && record.zip(old).is_some_and(|(record, old)| record.owns(pair, old));
        let may_replace =
            (force || is_recorded) && pair.is_answer_present && !pair.is_answer_excluded;
        // An answer that may be replaced gets a draft before we know whether it is wrong. A failure to
        // write that draft is kept in it, and counts only if the answer is wrong.
        let mut draft = match old {
            None => Some(Ok(Draft::of_new_file(pair.destination()))),
            Some(_) => may_replace.then(|| Ok(Draft::new(pair.destination()))),
        };
        let compression =
            draft.as_ref().map_or(Compression::Plain, |_| Compression::of(&pair.answer));

        let input =
            solving.solve(&pair.input.path, outcome, theirs.as_mut(), compression, |text| {
                if let Some(Ok(file)) = &mut draft
                    && let Err(error) = file.write(text)
                {
                    if old.is_none() {
                        return Err(error);
                    }
                    draft = Some(Err(error));
                }
                Ok(())
            })?;

        let record = record.zip(input);
        let differences = theirs.map(AnswerFile::finish).transpose()?;
        if differences.as_ref().is_some_and(Differences::is_empty) {
            record.zip(old).inspect(|((record, input), old)| record.add_found(pair, *input, *old));
            return Ok(Status::Right);
        }
        let differences = differences.unwrap_or_default();
        // Someone may have changed a recorded answer while we solved.
        let is_still_ours = || force || old.is_none() || Stamp::at(&pair.answer) == old;
        let Some(mut draft) = draft.filter(|_| is_still_ours()).transpose()? else {
            let why = if pair.is_answer_excluded { WhyKept::Excluded } else { WhyKept::Unforced };
            return Ok(Status::Wrong(differences, Some(why)));
        };
        let made = record.and_then(|_| draft.backdate().ok()).and_then(|made| Stamp::of(&made));
        let status = match draft.save(may_replace)? {
            Saved::Written => Status::Written,
            Saved::Replaced => Status::Replaced(differences),
            Saved::Unchanged => Status::Right,
            Saved::Differs => {
                let error = io::Error::other("another program wrote it meanwhile");
                return Err(FileError::write(&pair.answer, error));
            }
        };
        record.zip(made).inspect(|((record, input), made)| record.add_made(pair, *input, *made));
        Ok(status)
    })
}
