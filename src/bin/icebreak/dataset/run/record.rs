//! The hidden file in which `--update` keeps its evidence.
//!
//! No order of two times shows that an answer is right, since `mv`, `tar` and `git` set times as they
//! please. So each answer that was found or made right gets a line with two hashes:
//!
//! | Hash | Of | If it still holds |
//! |---|---|---|
//! | *owner* | both paths, and the answer's [`Stamp`] | the answer is a result for this input, and may be replaced |
//! | *proof* | those, the input's stamp, and the frame | the answer is right, and the input is skipped |
//!
//! A damaged line matches nothing, so it can only cost time. Lines are added as files finish, so that
//! an interrupted run loses none, and the last for an answer counts.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use twox_hash::XxHash3_128;

use crate::dataset::compare::Frame;
use crate::dataset::plan::Pair;
use crate::dataset::read::Stamp;
use crate::output::Draft;

const NAME: &str = ".icebreak.record";
const HEADER: &str = "icebreak record 1\n";

pub struct Record {
    folder: PathBuf,
    frame: Frame,
    /// Whether the inputs are another tree's. They are then known by their full paths, since a second
    /// dataset may have the same names.
    has_foreign_inputs: bool,
    /// By the path of the answer, as they were when the run began.
    entries: HashMap<String, Evidence>,
    /// When the run began. `None` if nothing can be written here.
    start: Option<Stamp>,
    has_grown: AtomicBool,
}

#[derive(Clone, Copy)]
struct Evidence {
    owner: u128,
    /// 0 if the input was so new that it could change again and keep its stamp.
    proof: u128,
}

impl Record {
    pub(super) fn open(
        folder: &Path,
        frame: Frame,
        has_foreign_inputs: bool,
        start: Option<Stamp>,
    ) -> Self {
        let (entries, has_grown) = (read(&folder.join(NAME)), AtomicBool::new(false));
        let is_sound = entries.is_some() && append_to(&folder.join(NAME)).is_ok();
        let entries = entries.unwrap_or_default();
        let mut record =
            Self { folder: folder.into(), frame, has_foreign_inputs, entries, start, has_grown };
        // A record that is damaged or another user's gives way to one that can be added to.
        record.start = start.filter(|_| is_sound || record.rewrite(&record.entries));
        record
    }

    /// Whether the answer was right for the input, and neither has changed since.
    pub(super) fn proves(&self, pair: &Pair) -> bool {
        self.entries.get(&self.key(pair)).is_some_and(|entry| {
            let stamps = Stamp::at(&pair.input.path).zip(Stamp::at(&pair.answer));
            stamps
                .is_some_and(|(input, answer)| self.entry(pair, input, answer).proof == entry.proof)
        })
    }

    /// Whether the `answer` was right for the input once, and has not changed since.
    pub(super) fn owns(&self, pair: &Pair, answer: Stamp) -> bool {
        self.entries
            .get(&self.key(pair))
            .is_some_and(|entry| entry.owner == self.owner(pair, answer))
    }

    /// Enters an answer that was there and is right. Both stamps are from before the files were read.
    pub(super) fn add_found(&self, pair: &Pair, input: Stamp, answer: Stamp) {
        if self.is_settled(answer) {
            self.add(pair, input, answer);
        }
    }

    /// Enters an answer that was `made` as a draft, unless another file has taken its place since.
    pub(super) fn add_made(&self, pair: &Pair, input: Stamp, made: Stamp) {
        if let Some(answer) = Stamp::at(&pair.answer).filter(|&answer| made.is_renamed_to(answer)) {
            self.add(pair, input, answer);
        }
    }

    /// Drops the lines that later ones outdate, and those of answers that are gone. The answers
    /// of `pairs` are not looked for.
    pub(super) fn tidy_up<'p>(&self, pairs: impl Iterator<Item = &'p Pair>) {
        // It is read again, since another run may have added to it.
        if self.has_grown.load(Relaxed)
            && let Some(mut others) = read(&self.folder.join(NAME))
        {
            let mut entries: HashMap<_, _> =
                pairs.filter_map(|pair| others.remove_entry(&self.key(pair))).collect();
            entries
                .extend(others.into_iter().filter(|(answer, _)| self.folder.join(answer).exists()));
            self.rewrite(&entries);
        }
    }

    fn add(&self, pair: &Pair, input: Stamp, answer: Stamp) {
        let mut entry = self.entry(pair, input, answer);
        if !(self.is_settled(input) && input.shows_every_change()) {
            entry.proof = 0;
        }
        if self.start.is_some() {
            let line = entry.line(&self.key(pair));
            let added = append_to(&self.folder.join(NAME))
                .and_then(|mut file| file.write_all(line.as_bytes()));
            self.has_grown.fetch_or(added.is_ok(), Relaxed);
        }
    }

    /// Whether a file is older than the run, so that any change from now on will show in its stamp.
    fn is_settled(&self, file: Stamp) -> bool {
        self.start.is_some_and(|start| file.is_older_than(start))
    }

    fn rewrite(&self, entries: &HashMap<String, Evidence>) -> bool {
        let mut sorted: Vec<_> = entries.iter().collect();
        sorted.sort_unstable_by_key(|(answer, _)| *answer);
        let lines: String = sorted.into_iter().map(|(answer, entry)| entry.line(answer)).collect();
        Draft::save_whole(&self.folder.join(NAME), format!("{HEADER}{lines}").as_bytes(), true)
            .is_ok()
    }

    /// The path of the answer, as far as a line of text can hold it. The hashes have the exact one.
    fn key(&self, pair: &Pair) -> String {
        self.relative(&pair.real_answer).to_string_lossy().replace('\n', "?")
    }

    fn entry(&self, pair: &Pair, input: Stamp, answer: Stamp) -> Evidence {
        let owner = self.owner(pair, answer);
        let facts =
            owner.to_le_bytes().into_iter().chain(input.to_bytes()).chain([self.frame as u8]);
        Evidence { owner, proof: XxHash3_128::oneshot(&facts.collect::<Vec<_>>()) }
    }

    fn owner(&self, pair: &Pair, answer: Stamp) -> u128 {
        let input = if self.has_foreign_inputs {
            &pair.real_input
        } else {
            self.relative(&pair.real_input)
        };
        let paths = [input, self.relative(&pair.real_answer)]
            .map(|path| path.as_os_str().as_encoded_bytes());
        let mut facts = paths.join(&0);
        facts.extend(answer.to_bytes());
        XxHash3_128::oneshot(&facts)
    }

    /// So the record moves with its directory.
    fn relative<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(&self.folder).unwrap_or(path)
    }
}

impl Evidence {
    fn line(self, answer: &str) -> String {
        format!("{:032x} {:032x} {answer}\n", self.owner, self.proof)
    }

    fn parse(line: &str) -> Option<(String, Self)> {
        let mut fields = line.splitn(3, ' ');
        let mut hash = || u128::from_str_radix(fields.next()?, 16).ok();
        let entry = Self { owner: hash()?, proof: hash()? };
        Some((fields.next()?.into(), entry))
    }
}

/// `None` if the record is missing, or of another version.
fn read(path: &Path) -> Option<HashMap<String, Evidence>> {
    let bytes = path.is_file().then(|| fs::read(path))?.ok()?;
    Some(
        String::from_utf8_lossy(&bytes)
            .strip_prefix(HEADER)?
            .split('\n')
            .filter_map(Evidence::parse)
            .collect(),
    )
}

fn append_to(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    // A link might lead to anything.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, nix::libc::O_NOFOLLOW);
    options.append(true).open(path)
}
