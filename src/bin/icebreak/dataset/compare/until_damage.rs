//! The text of a compressed answer file, as far as it can be decompressed.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::compression::{Compression, is_decompression_error, open_text};
use crate::error::FileError;
use crate::parallel::lock;

/// Where a reader leaves the damage that it met, since the comparer owns the reader.
pub(super) type Damage = Arc<Mutex<Option<FileError>>>;

/// A reader for which damage is the end of the text. The answers that were lost then count as
/// wrong, like those of a plain file that is cut short.
pub(super) struct UntilDamage {
    path: PathBuf,
    text: Box<dyn Read + Send>,
    damage: Damage,
}

impl UntilDamage {
    pub fn open(path: &Path, damage: &Damage) -> io::Result<Self> {
        Ok(Self { path: path.into(), text: open_text(path)?, damage: damage.clone() })
    }
}

impl Read for UntilDamage {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.text.read(buffer) {
            Err(error) if is_decompression_error(Compression::of(&self.path), &error) => {
                *lock(&self.damage) = Some(FileError::read(&self.path, error));
                self.text = Box::new(io::empty());
                Ok(0)
            }
            result => result,
        }
    }
}
