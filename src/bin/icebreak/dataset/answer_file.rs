//! An answer file that exists, and how the workers share the comparing of it.
//!
//! Most such files hold our own bytes. So each chunk is told where its answers should start, and a
//! worker looks whether they stand there. Only where they do not are the lines read, in order.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use icebreak::{Chunk, Steps};

use super::compare::Differences;
use super::solving::Solved;
use super::{AnswerLines, Comparer, FileError, Frame, RunError};
use crate::compression::{Compression, open_text};

/// Enough to hold the end of the first line. A file that is no longer is not worth sharing out.
const BYTES_SNIFFED: usize = 20 << 10;

type Rest = Box<dyn Read + Send>;

pub(super) struct AnswerFile<'a> {
    path: &'a Path,
    comparer: Comparer<'static>,
    /// `None` if its bytes are not its text, or are few.
    plain: Option<PlainText>,
}

struct PlainText {
    /// It shares its position with the comparer's reader.
    file: File,
    has_crlf: bool,
    /// How much later than expected the last answers ended, modulo 2⁶⁴.
    drift: AtomicU64,
}

/// Where one chunk's answers should stand in the file.
#[derive(Default)]
pub(super) struct Lookup {
    with_crlf: Vec<u8>,
    found: Vec<u8>,
    len: u64,
    /// Where they end if all before them are our own bytes.
    expected_end: u64,
    start: u64,
    is_there: bool,
}

impl<'a> AnswerFile<'a> {
    /// `None` if it does not exist, or is a link that leads nowhere.
    pub fn open(path: &'a Path, frame: Frame) -> Result<Option<Self>, FileError> {
        match start_of_text(path) {
            Ok(Some((start, rest))) => Self::new(path, start, rest, frame)
                .map(Some)
                .map_err(|error| FileError::read(path, error)),
            Ok(None) => Err(FileError::NotText(path.into())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(_) if path.is_symlink() && !path.exists() => Ok(None),
            Err(error) => Err(FileError::read(path, error)),
        }
    }

    fn new(path: &'a Path, start: Vec<u8>, rest: Rest, frame: Frame) -> io::Result<Self> {
        let is_compressed = Compression::of(path) != Compression::Plain;
        if is_compressed || start.len() < BYTES_SNIFFED || !start[0].is_ascii() {
            let lines = AnswerLines::new(io::Cursor::new(start).chain(rest));
            return Ok(Self { path, comparer: Comparer::new(lines, frame), plain: None });
        }
        let file = File::open(path)?;
        let comparer = Comparer::new(AnswerLines::undecoded(file.try_clone()?), frame);
        let plain = PlainText { file, has_crlf: start.contains(&b'\r'), drift: AtomicU64::new(0) };
        Ok(Self { path, comparer, plain: Some(plain) })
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
                .parallel(|_, solved| plain.measure(solved))
                .in_order(move |_, Solved { lookup, .. }| {
                    lookup.start = plain.drift.load(Relaxed).wrapping_add(end);
                    end += lookup.len;
                    lookup.expected_end = end;
                    Ok(())
                })
                .parallel(move |_, solved| plain.look_up(path, solved));
        }
        steps.in_order(move |chunk, solved| {
            let compared = match plain {
                Some(plain) => plain.confirm(comparer, chunk, solved),
                None => comparer.compare_all(chunk, &solved.answers),
            };
            compared.map_err(|error| RunError::Step(FileError::read(path, error)))
        })
    }

    pub fn finish(self) -> Result<Differences, FileError> {
        self.comparer.finish().map_err(|error| FileError::read(self.path, error))
    }
}

impl PlainText {
    fn measure(&self, solved: &mut Solved) {
        let mut with_crlf = std::mem::take(&mut solved.lookup.with_crlf);
        with_crlf.clear();
        if self.has_crlf {
            let (text, mut start) = (solved.text(), 0);
            for end in memchr::memchr_iter(b'\n', text) {
                with_crlf.extend_from_slice(&text[std::mem::replace(&mut start, end + 1)..end]);
                with_crlf.extend_from_slice(b"\r\n");
            }
        }
        solved.lookup.len = with_crlf.len().max(solved.text().len()) as u64;
        solved.lookup.with_crlf = with_crlf;
    }

    /// A failure here is met again, and reported, when the lines are read.
    fn look_up(&self, path: &Path, solved: &mut Solved) {
        let Lookup { found, start, len, .. } = &mut solved.lookup;
        found.resize(*len as usize, 0);
        let read = File::open(path).and_then(|mut file| {
            file.seek(SeekFrom::Start(*start))?;
            file.read_exact(found)
        });
        let ours = if self.has_crlf { &solved.lookup.with_crlf } else { solved.text() };
        solved.lookup.is_there = read.is_ok() && solved.lookup.found == ours;
    }

    fn confirm(&self, comparer: &mut Comparer, chunk: &Chunk, solved: &Solved) -> io::Result<()> {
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

/// Whether `path` is a regular file that starts like text.
pub(super) fn is_text(path: &Path) -> io::Result<bool> {
    Ok(start_of_text(path)?.is_some())
}

/// The first bytes of a file and the rest of it, if it [`is_text`].
fn start_of_text(path: &Path) -> io::Result<Option<(Vec<u8>, Rest)>> {
    const BYTES_TRIED: usize = 4096;
    if !fs::metadata(path)?.is_file() {
        return Ok(None);
    }
    let (mut rest, mut start) = (open_text(path)?, Vec::with_capacity(BYTES_SNIFFED));
    (&mut rest).take(BYTES_SNIFFED as u64).read_to_end(&mut start)?;
    let is_utf16 = matches!(start[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    // Tabs, line ends, Ctrl-Z and escape codes do occur in text.
    let is_binary = |byte: &u8| matches!(byte, 0..=6 | 0x0e..=0x19 | 0x1c..=0x1f | 0x7f);
    Ok((is_utf16 || !start.iter().take(BYTES_TRIED).any(is_binary)).then_some((start, rest)))
}
