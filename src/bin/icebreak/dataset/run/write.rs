//! Writing one answer file.

use std::io;

use super::outcome::{Outcome, Status, WhyKept};
use super::record::{Content, Record};
use super::solving::Solving;
use crate::compression::Compression;
use crate::dataset::compare::{AnswerFile, Differences};
use crate::dataset::holds::holds_only_answers;
use crate::dataset::plan::Pair;
use crate::dataset::read::Stamp;
use crate::error::FileError;
use crate::output::{Draft, Saved};

/// Writes the answer file unless it is right already. A wrong one is replaced with `force`, or if the
/// `record` shows it to be a stale answer. A right one is entered in the record.
pub fn write_answer(
    pair: &Pair,
    force: bool,
    record: Option<&Record>,
    solving: Solving,
) -> Outcome {
    Outcome::of(|outcome| {
        pair.ensure_usable()?;
        // An answer that has turned up since the plan was made is met when the draft is saved.
        let path = pair.is_answer_present.then_some(&pair.answer);
        // The hash comes first, so that an answer which another run refreshes in between is found right.
        let content = record.and(path).and_then(|path| Content::of_file(path));
        let mut theirs =
            path.map(|path| AnswerFile::open(path, solving.frame)).transpose()?.flatten();
        let old = theirs.as_ref().map(|theirs| theirs.stamp);
        let staleness =
            record.map_or(Err(WhyKept::Unforced), |record| record.may_replace(pair, content));

        // An answer that may be replaced gets a draft before we know whether it is wrong. A failure to
        // write that draft is kept in it, and counts only if the answer is wrong.
        let mut draft = match (old, staleness) {
            (None, _) => Ok(Ok(Draft::of_new_file(pair.destination()))),
            (Some(_), Err(why)) if !force => Err(why),
            (Some(_), _) => Ok(Ok(Draft::new(pair.destination()))),
        };
        let compression =
            draft.as_ref().map_or(Compression::Plain, |_| Compression::of(&pair.answer));
        let mut hasher = record.map(|_| Content::hasher());
        let input = solving.solve(&pair.input, outcome, theirs.as_mut(), compression, |text| {
            let Ok(Ok(file)) = &mut draft else { return Ok(()) };
            hasher.iter_mut().for_each(|hasher| hasher.write(text));
            match file.write(text) {
                Err(error) if old.is_some() => draft = Ok(Err(error)),
                written => written?,
            }
            Ok(())
        })?;

        let record = record.zip(input);
        let differences = theirs.map(AnswerFile::finish).transpose()?;
        if differences.as_ref().is_some_and(Differences::is_empty) {
            let found = record.zip(content.filter(|content| Some(content.stamp) == old));
            found.inspect(|((record, input), content)| record.add_found(pair, *input, *content));
            return Ok(Status::Right);
        }
        let differences = differences.unwrap_or_default();
        let is_guarded = old.is_some() && staleness.is_err() && !pair.has_default_name;
        if is_guarded && differences.damage.is_none() && !holds_only_answers(&pair.answer) {
            return Ok(Status::Wrong(differences, Some(WhyKept::NotAnswers)));
        }
        let mut draft = match draft {
            Ok(draft) => draft?,
            Err(why) => return Ok(Status::Wrong(differences, Some(why))),
        };

        // The new content is recorded before the rename, so that a kill in between loses nothing.
        let entry = record.zip(hasher.map(|hasher| hasher.finish_128()));
        entry.inspect(|((record, _), hash)| record.add_content(pair, *hash));
        let made = entry.and_then(|_| draft.backdate().ok()).and_then(|made| Stamp::of(&made));
        // A person or another run may have changed a stale answer while we solved.
        let is_still_stale = || staleness.is_ok() && Content::of_file(&pair.answer) == content;
        let status = match draft.save(pair.is_answer_present && (force || is_still_stale()))? {
            Saved::Written => Status::Written,
            Saved::Replaced => Status::Replaced(differences),
            Saved::Unchanged => Status::Right,
            Saved::Differs if old.is_some() => {
                return Ok(Status::Wrong(differences, Some(WhyKept::Edited)));
            }
            Saved::Differs => {
                let error = io::Error::other("another program wrote it meanwhile");
                return Err(FileError::write(&pair.answer, error));
            }
        };
        if let Some((((record, input), hash), stamp)) = entry.zip(made) {
            record.add_made(pair, input, Content { hash, stamp });
        }
        Ok(status)
    })
}
