//! The hidden file in which `--update` keeps its evidence, as lines of three hashes.
//!
//! Lines are added as files finish, so that a run that is killed loses none, and under a lock, so that
//! several runs can share the file. A line that is damaged or of another version matches nothing.

use std::collections::HashMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

const NAME: &str = ".icebreak.record";
/// More than one content is kept for each pair, so that a switch of branches is recognised.
const CONTENTS_KEPT: usize = 8;

pub struct RecordFile(PathBuf);

#[derive(Clone, Copy)]
pub struct Line {
    pub pair: u128,
    pub content: u128,
    pub proof: u128,
}

impl RecordFile {
    pub fn in_folder(folder: &Path) -> Self {
        Self(folder.join(NAME))
    }

    /// The lines, oldest first. A record that is another user's gives way to a copy that can be added to.
    pub fn read(&self) -> Vec<Line> {
        let file = self.open(File::options().read(true));
        let lines = file.and_then(|mut file| {
            let _ = file.lock_shared();
            read_lines(&mut file)
        });
        let lines = lines.unwrap_or_default();
        let opened = self.open(File::options().append(true));
        if opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
            && fs::remove_file(&self.0).is_ok()
        {
            let _ = self.append_all(&lines);
        }
        lines
    }

    pub fn append(&self, line: Line) -> io::Result<()> {
        self.append_all(&[line])
    }

    /// Drops all but the last line of each content, and all but the last few contents of each pair.
    ///
    /// The file is rewritten in place, since another run may be waiting for its lock. The lines keep their
    /// order, so none is overwritten before its copy has been written, and a kill loses nothing.
    pub fn compact(&self) -> io::Result<()> {
        let mut file = self.open(File::options().read(true).write(true))?;
        file.lock()?;
        let (mut lines, mut contents) = (read_lines(&mut file)?, HashMap::<_, Vec<_>>::new());
        lines.reverse();
        lines.retain(|line| {
            let later = contents.entry(line.pair).or_default();
            let is_kept = later.len() < CONTENTS_KEPT && !later.contains(&line.content);
            later.extend(is_kept.then_some(line.content));
            is_kept
        });
        lines.reverse();
        let text = text_of(&lines);
        file.rewind()?;
        file.write_all(text.as_bytes())?;
        file.set_len(text.len() as u64)
    }

    fn append_all(&self, lines: &[Line]) -> io::Result<()> {
        // Windows locks only a file that is open for more than appending.
        let mut file = self.open(File::options().read(true).append(true).create(true))?;
        // Where there are no locks, nothing is compacted, and appending is safe without one.
        let _ = file.lock();
        file.write_all(text_of(lines).as_bytes())
    }

    fn open(&self, options: &mut OpenOptions) -> io::Result<File> {
        // A symlink might lead to anything, and opening a pipe would wait for its other end.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(
            options,
            nix::libc::O_NOFOLLOW | nix::libc::O_NONBLOCK,
        );
        let file = options.open(&self.0)?;
        file.metadata()?.is_file().then_some(file).ok_or(ErrorKind::InvalidInput.into())
    }
}

fn read_lines(file: &mut File) -> io::Result<Vec<Line>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let parse = |line: &str| {
        let mut hashes = line.splitn(3, ' ').map(|hash| u128::from_str_radix(hash, 16).ok());
        Some(Line { pair: hashes.next()??, content: hashes.next()??, proof: hashes.next()?? })
    };
    Ok(String::from_utf8_lossy(&bytes).lines().filter_map(parse).collect())
}

/// Each line starts with its line feed, so that one that was cut short does not spoil the next.
fn text_of(lines: &[Line]) -> String {
    lines
        .iter()
        .map(|Line { pair, content, proof }| format!("\n{pair:032x} {content:032x} {proof:032x}"))
        .collect()
}
