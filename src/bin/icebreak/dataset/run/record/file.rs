//! Reading and writing the hidden file in which `--update` records the answers that are right. Each line of the
//! file is one [`Line`], written as three hashes.
//!
//! Lines are appended as tasks finish, so a run that is killed loses none. They are appended under a lock, so
//! several runs can share the file. A line that is damaged or of another version is ignored.
//!
//! Only the owner may read a record, because it could reveal secret answers. The answer to a lake is a small
//! number, so anyone could find it by hashing each number in turn and comparing the result with the recorded hash.

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

#[cfg(unix)]
use crate::output::PRIVATE_FILE_MODE;

const NAME: &str = ".icebreak.record";
/// Every line starts with this.
const VERSION: &str = "v3";
/// How many different contents are remembered for each answer file. Remembering several lets `--update` recognise
/// the answers of another git branch.
const MAX_CONTENTS_PER_KEY: usize = 8;

pub struct RecordFile(PathBuf);

/// The fact that an answer file was once right.
#[derive(Clone, Copy)]
pub struct Line {
    /// A hash that identifies the input, the answer file and the value of `--frame`.
    pub key: u128,
    /// A hash of the answer file's content.
    pub content: u128,
    /// A hash of the size, times and inode of both files. As long as it matches, the input can be skipped. It is
    /// `None` if one of the files could change without changing those values.
    pub proof: Option<u128>,
}

impl RecordFile {
    pub fn in_directory(directory: &Path) -> Self {
        Self(directory.join(NAME))
    }

    /// The lines, oldest first.
    pub fn read(&self) -> io::Result<Vec<Line>> {
        let mut file = self.open(File::options().read(true))?;
        let _ = file.lock_shared();
        read_lines(&mut file)
    }

    pub fn append(&self, line: Line) -> io::Result<()> {
        // Read access is requested only because Windows cannot lock a file that is open just for appending.
        let mut file = self.open(File::options().read(true).append(true).create(true))?;
        // A failure to lock is ignored. The lock only keeps `compact` from rewriting the file during this write,
        // and on a file system without locks, `compact` never rewrites the file.
        let _ = file.lock();
        file.write_all(line.text().as_bytes())
    }

    /// Shortens the file. For each key, it keeps only the most recent few contents, and one line for each of them.
    ///
    /// Another run may have the file open and be waiting for its lock. If a new file were renamed over this one,
    /// that run would append to the old file, and its line would be lost. So the file is rewritten in place.
    ///
    /// Rewriting in place is safe even if the process is killed midway. The lines that are kept only move towards
    /// the start, so none of them is overwritten before it has been copied.
    pub fn compact(&self) -> io::Result<()> {
        let mut file = self.open(File::options().read(true).write(true))?;
        file.lock()?;
        make_private(&file);
        let mut kept = Vec::new();
        let mut kept_contents: HashMap<u128, Vec<u128>> = HashMap::new();
        for line in read_lines(&mut file)?.into_iter().rev() {
            let contents = kept_contents.entry(line.key).or_default();
            if contents.len() < MAX_CONTENTS_PER_KEY && !contents.contains(&line.content) {
                contents.push(line.content);
                kept.push(line);
            }
        }
        let text: String = kept.iter().rev().map(Line::text).collect();
        file.rewind()?;
        file.write_all(text.as_bytes())?;
        file.set_len(text.len() as u64)
    }

    fn open(&self, options: &mut OpenOptions) -> io::Result<File> {
        #[cfg(unix)]
        {
            use std::os::unix::fs::OpenOptionsExt;
            // A symlink is refused, because it could lead to any file. Opening a pipe must not block.
            options.custom_flags(nix::libc::O_NOFOLLOW | nix::libc::O_NONBLOCK);
            options.mode(PRIVATE_FILE_MODE);
        }
        let file = options.open(&self.0)?;
        if !file.metadata()?.is_file() {
            return Err(ErrorKind::InvalidInput.into());
        }
        Ok(file)
    }
}

/// Restricts the `file` to its owner. A new record is created that way, but a copied record may not be.
#[cfg(unix)]
fn make_private(file: &File) {
    use std::os::unix::fs::PermissionsExt;
    // Some file systems have no permissions.
    let _ = file.set_permissions(std::fs::Permissions::from_mode(PRIVATE_FILE_MODE));
}

#[cfg(not(unix))]
fn make_private(_: &File) {}

impl Line {
    /// Formats the line, with 0 for a missing proof. The line feed comes first, so that this line starts afresh
    /// even if the write of the previous one was cut short.
    fn text(&self) -> String {
        let Self { key, content, proof } = self;
        format!("\n{VERSION} {key:032x} {content:032x} {:032x}", proof.unwrap_or(0))
    }

    fn parse(text: &str) -> Option<Self> {
        let mut hashes = text.strip_prefix(VERSION)?.split_ascii_whitespace();
        let mut next_hash = || u128::from_str_radix(hashes.next()?, 16).ok();
        let key = next_hash()?;
        let content = next_hash()?;
        let proof = Some(next_hash()?).filter(|&proof| proof != 0);
        Some(Self { key, content, proof })
    }
}

fn read_lines(file: &mut File) -> io::Result<Vec<Line>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).lines().filter_map(Line::parse).collect())
}
