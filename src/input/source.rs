//! Opening an input: to be mapped, read whole, or read as it comes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Lines;

/// Below this, reading a file is cheaper than mapping it.
const MAP_FROM_BYTES: u64 = 64 << 10;

pub(crate) enum Input {
    Small(Vec<u8>),
    Large { file: File, size: u64 },
    Stream(Box<dyn Read + Send>),
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Self> {
        if Self::is_stdin(path) {
            return Ok(Self::Stream(Box::new(io::stdin())));
        }
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Ok(Self::Stream(Box::new(file)));
        }
        if metadata.len() >= MAP_FROM_BYTES {
            return Ok(Self::Large { file, size: metadata.len() });
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        // `take` spares the system calls with which a bare file would ask its size again.
        file.take(u64::MAX).read_to_end(&mut bytes)?;
        Ok(Self::Small(bytes))
    }

    pub fn is_stdin(path: &Path) -> bool {
        path.as_os_str() == "-"
    }

    pub fn lines(&mut self) -> Lines<'_> {
        match self {
            Self::Small(bytes) => Lines::of_bytes(bytes),
            Self::Large { file, size } => Lines::of_file(file, *size),
            Self::Stream(stream) => Lines::of_stream(stream),
        }
    }
}
