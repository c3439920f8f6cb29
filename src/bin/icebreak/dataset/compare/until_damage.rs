//! The text of a compressed answer file, as far as it can be decompressed.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use crate::compression::{Compression, is_damage};
use crate::parallel::lock;

/// Where a reader leaves the damage that it met, since the comparer owns the reader.
pub(super) type Damage = Arc<Mutex<Option<io::Error>>>;

/// A reader for which damage is the end of the text. The answers that were lost then count as
/// wrong, like those of a plain file that is cut short.
pub(super) struct UntilDamage {
    text: Box<dyn Read + Send>,
    compression: Compression,
    damage: Damage,
}

impl UntilDamage {
    pub fn new(text: Box<dyn Read + Send>, compression: Compression, damage: &Damage) -> Self {
        Self { text, compression, damage: damage.clone() }
    }
}

impl Read for UntilDamage {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.text.read(buffer) {
            Err(error) if is_damage(self.compression, &error) => {
                *lock(&self.damage) = Some(error);
                self.text = Box::new(io::empty());
                Ok(0)
            }
            result => result,
        }
    }
}
