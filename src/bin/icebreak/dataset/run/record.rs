//! What `--update` may trust. It asks two questions, and each has its own evidence:
//!
//! | Question | Evidence |
//! |---|---|
//! | May this input be skipped? | A *proof*: a hash of both files' [`Stamp`]s and of the frame |
//! | May this wrong answer be replaced? | Its [`Content`] is one that was right for this pair of paths |
//!
//! No order of two times shows that an answer is right, since `mv`, `tar` and `git` set times as they
//! please. Content survives all of those, which change the stamp.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use twox_hash::XxHash3_128;

use super::clock::has_real_ctime;
use super::outcome::WhyKept;
use super::record_file::{Line, RecordFile};
use crate::dataset::compare::Frame;
use crate::dataset::plan::Pair;
use crate::dataset::read::Stamp;

/// Stands for a proof where a file could change and keep its stamp.
const NO_PROOF: u128 = 0;

pub struct Record {
    folder: PathBuf,
    file: RecordFile,
    frame: Frame,
    /// The lines of each pair, as they were when the run began.
    lines: HashMap<u128, Vec<Line>>,
    /// When the run began. `None` if nothing can be written here.
    start: Option<Stamp>,
    has_grown: AtomicBool,
}

/// The hash of an answer file's bytes, and the stamp that it had before they were read.
#[derive(Clone, Copy, PartialEq)]
pub struct Content {
    pub hash: u128,
    pub stamp: Stamp,
}

impl Content {
    pub fn hasher() -> XxHash3_128 {
        XxHash3_128::new()
    }

    /// `None` unless `path` leads to a regular file that can be read.
    pub fn of_file(path: &Path) -> Option<Self> {
        let (stamp, mut hasher) = (Stamp::at(path)?, Self::hasher());
        let (mut file, mut buffer) =
            (File::open(path).ok()?, vec![0; stamp.size.clamp(1, 1 << 16) as usize]);
        while let read @ 1.. = file.read(&mut buffer).ok()? {
            hasher.write(&buffer[..read]);
        }
        Some(Self { hash: hasher.finish_128(), stamp })
    }
}

impl Record {
    pub(super) fn open(folder: &Path, frame: Frame, start: Option<Stamp>) -> Self {
        let (file, mut lines) = (RecordFile::in_folder(folder), HashMap::<_, Vec<_>>::new());
        file.read().into_iter().for_each(|line| lines.entry(line.pair).or_default().push(line));
        Self { folder: folder.into(), file, frame, lines, start, has_grown: false.into() }
    }

    /// Whether the answer was right for the input, and neither has changed since.
    pub(super) fn proves(&self, pair: &Pair) -> bool {
        self.lines.get(&self.key(pair)).is_some_and(|lines| {
            let stamps = Stamp::at(&pair.input.path).zip(Stamp::at(&pair.answer));
            let proof = stamps.map(|(input, answer)| self.proof(input, answer));
            lines.iter().any(|line| Some(line.proof) == proof)
        })
    }

    /// Succeeds if an answer file with this `content` is a result of ours, which is stale if it is wrong.
    pub(super) fn may_replace(&self, pair: &Pair, content: Option<Content>) -> Result<(), WhyKept> {
        let (content, lines) =
            content.zip(self.lines.get(&self.key(pair))).ok_or(WhyKept::NotOnRecord)?;
        if pair.links_to_answer > 0 {
            Err(WhyKept::Symlink)
        } else if lines.iter().all(|line| line.content != content.hash) {
            Err(WhyKept::Edited)
        } else if fs::metadata(&pair.answer).is_ok_and(|found| found.permissions().readonly()) {
            Err(WhyKept::ReadOnly)
        } else {
            Ok(())
        }
    }

    /// Enters an answer that was there and is right. Both stamps are from before the files were read.
    pub(super) fn add_found(&self, pair: &Pair, input: Stamp, answer: Content) {
        if self.is_settled(answer.stamp) {
            self.add_proof(pair, input, answer);
        } else {
            self.add_content(pair, answer.hash);
        }
    }

    /// Enters an answer that was `made` as a draft, unless another file has taken its place since.
    pub(super) fn add_made(&self, pair: &Pair, input: Stamp, made: Content) {
        if let Some(stamp) = Stamp::at(&pair.answer).filter(|&now| made.stamp.is_renamed_to(now)) {
            self.add_proof(pair, input, Content { stamp, ..made });
        }
    }

    /// Enters the `hash` of a right answer, without a proof.
    pub(super) fn add_content(&self, pair: &Pair, hash: u128) {
        self.add(Line { pair: self.key(pair), content: hash, proof: NO_PROOF });
    }

    pub(super) fn finish(&self) {
        if self.has_grown.load(Relaxed) {
            // A record that stays long only costs time.
            let _ = self.file.compact();
        }
    }

    fn add_proof(&self, pair: &Pair, input: Stamp, answer: Content) {
        let shows_every_change = self.is_settled(input)
            && has_real_ctime(&pair.input.path, input)
            && has_real_ctime(&pair.answer, answer.stamp);
        let proof = if shows_every_change { self.proof(input, answer.stamp) } else { NO_PROOF };
        self.add(Line { pair: self.key(pair), content: answer.hash, proof });
    }

    fn add(&self, line: Line) {
        self.has_grown.fetch_or(self.file.append(line).is_ok(), Relaxed);
    }

    /// Whether a file is older than the run, so that any change from now on will show in its stamp.
    fn is_settled(&self, file: Stamp) -> bool {
        self.start.is_some_and(|start| file.is_older_than(start))
    }

    /// A hash of both paths as seen from the record, so that it can be moved or copied with the dataset.
    fn key(&self, pair: &Pair) -> u128 {
        let mut hasher = XxHash3_128::new();
        for path in [&pair.real_input, &pair.real_answer] {
            let shared = path.iter().zip(&self.folder).take_while(|(a, b)| a == b).count();
            let up = self.folder.iter().skip(shared).map(|_| "..".as_ref());
            let relative: PathBuf = up.chain(path.iter().skip(shared)).collect();
            hasher.write(relative.as_os_str().as_encoded_bytes());
            hasher.write(b"\0");
        }
        hasher.finish_128()
    }

    fn proof(&self, input: Stamp, answer: Stamp) -> u128 {
        XxHash3_128::oneshot(format!("{input:?} {answer:?} {}", self.frame as u8).as_bytes())
    }
}
