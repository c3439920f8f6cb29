//! An answer file that exists, and how the workers share the comparing of it.
//!
//! Most such files hold our own bytes. So each chunk is told where its answers should start, and a
//! worker looks whether they stand there. A last step, in order, accepts that finding only if the
//! chunk before really ended at that place. Otherwise it reads the chunk's lines one by one.
//!
//! A blank line or a trailing space moves all that follows it. The last step measures that *drift*,
//! and later chunks add it to their start, so that they are found again.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use icebreak::{Chunk, Steps};

use super::answer_lines::AnswerLines;
use super::comparer::{Comparer, Differences};
use super::frame::Frame;
use super::solved::Solved;
use super::until_damage::{Damage, UntilDamage};
use crate::compression::{self, Compression};
use crate::dataset::find::sniff::starts_like_text;
use crate::error::{FileError, RunError};
use crate::parallel::lock;

/// Enough to hold the end of the first line. A shorter file is not worth comparing in parallel.
const BYTES_SNIFFED: usize = 20 << 10;

pub struct AnswerFile<'a> {
    path: &'a Path,
    comparer: Comparer<'static>,
    /// `None` if the file is short, compressed, or has a byte-order mark.
    plain: Option<PlainText>,
    damage: Damage,
}

/// An answer file in which workers can look for bytes.
struct PlainText {
    /// It shares its position with the comparer's reader.
    file: File,
    has_crlf: bool,
    /// How much later than expected the last answers ended, modulo 2⁶⁴.
    drift: AtomicU64,
}

impl<'a> AnswerFile<'a> {
    /// `None` if it does not exist, or is a link that leads nowhere.
    pub fn open(path: &'a Path, frame: Frame) -> Result<Option<Self>, FileError> {
        match Self::open_if_text(path, frame) {
            Ok(None) => Err(FileError::NotText(path.into())),
            Ok(file) => Ok(file),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(_) if path.is_symlink() && !path.exists() => Ok(None),
            Err(error) => Err(FileError::read(path, error)),
        }
    }

    fn open_if_text(path: &'a Path, frame: Frame) -> io::Result<Option<Self>> {
        if !fs::metadata(path)?.is_file() {
            return Ok(None);
        }
        let (damage, mut start) = (Damage::default(), Vec::with_capacity(BYTES_SNIFFED));
        let mut rest = UntilDamage::open(path, &damage)?;
        (&mut rest).take(BYTES_SNIFFED as u64).read_to_end(&mut start)?;
        if !starts_like_text(&start) && compression::verify(path).is_ok() {
            return Ok(None);
        }
        let is_compressed = Compression::of(path) != Compression::Plain;
        let (lines, plain) = if is_compressed || start.len() < BYTES_SNIFFED || !start[0].is_ascii()
        {
            (AnswerLines::new(io::Cursor::new(start).chain(rest)), None)
        } else {
            let (file, has_crlf) = (File::open(path)?, start.contains(&b'\r'));
            let lines = AnswerLines::undecoded(file.try_clone()?);
            (lines, Some(PlainText { file, has_crlf, drift: AtomicU64::new(0) }))
        };
        let comparer = Comparer::new(lines, frame).taking_separators();
        Ok(Some(Self { path, comparer, plain, damage }))
    }

    /// Adds the steps that compare each chunk's answers.
    pub fn compare<'s>(
        &'s mut self,
        mut steps: Steps<'s, Solved, RunError<FileError>>,
    ) -> Steps<'s, Solved, RunError<FileError>> {
        let (path, comparer, plain) = (self.path, &mut self.comparer, self.plain.as_ref());
        if let Some(plain) = plain {
            let mut end = 0;
            steps = steps
                .parallel(|_, solved| {
                    solved.with_lookup(|lookup, text| lookup.measure(text, plain.has_crlf));
                })
                .in_order(move |_, Solved { lookup, .. }| {
                    lookup.start = plain.drift.load(Relaxed).wrapping_add(end);
                    end += lookup.len;
                    lookup.expected_end = end;
                    Ok(())
                })
                .parallel(move |_, solved| {
                    solved.with_lookup(|lookup, text| lookup.look_for(text, path));
                });
        }
        steps.in_order(move |chunk, solved| {
            let compared = match plain {
                Some(plain) => plain.skip_or_compare(comparer, chunk, solved),
                None => comparer.compare_all(chunk, &solved.answers),
            };
            compared.map_err(|error| RunError::Step(FileError::read(path, error)))
        })
    }

    pub fn finish(self) -> Result<Differences, FileError> {
        let failed = |error| FileError::read(self.path, error);
        let mut differences = self.comparer.finish().map_err(failed)?;
        differences.damage = lock(&self.damage).take();
        // The comparer stops at the first line too many, which may be before the checksum.
        if differences.count > 0 && differences.damage.is_none() {
            differences.damage = compression::verify(self.path).err().map(failed);
        }
        Ok(differences)
    }
}

impl PlainText {
    /// Skips the chunk's answers if a worker found them just where the comparer stands.
    fn skip_or_compare(
        &self,
        comparer: &mut Comparer,
        chunk: &Chunk,
        solved: &Solved,
    ) -> io::Result<()> {
        let lookup = &solved.lookup;
        if lookup.is_there && lookup.start == comparer.theirs.position {
            let end = (&self.file).seek(SeekFrom::Start(lookup.start + lookup.len))?;
            comparer.theirs.restart_at(end);
            comparer.pass_right_answers(chunk);
        } else {
            comparer.compare_all(chunk, &solved.answers)?;
        }
        self.drift.store(comparer.theirs.position.wrapping_sub(lookup.expected_end), Relaxed);
        Ok(())
    }
}
