//! The bytes of an input: mapped, read whole, or read as they come.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memmap2::Mmap;

use super::Lines;

/// Below this, reading a file is cheaper than mapping it.
const MAP_FROM_BYTES: u64 = 256 << 10;

pub(crate) enum Input {
    Read(Vec<u8>),
    Mapped(Mmap),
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
        if metadata.len() < MAP_FROM_BYTES {
            let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
            // `take` spares the system calls with which a bare file would ask its size again.
            file.take(u64::MAX).read_to_end(&mut bytes)?;
            return Ok(Self::Read(bytes));
        }
        // SAFETY: the map is only read, and no index relies on a byte keeping its value. Another
        // process that writes to the file meanwhile can change the answers, and one that cuts it
        // short raises SIGBUS. No program that maps files can prevent either; the manual says so.
        #[allow(unsafe_code)]
        let map = unsafe { Mmap::map(&file) };
        // Some file systems cannot map.
        Ok(map.map_or_else(|_| Self::Stream(Box::new(file)), Self::Mapped))
    }

    pub fn is_stdin(path: &Path) -> bool {
        path.as_os_str() == "-"
    }

    pub fn lines(&mut self) -> Lines<'_> {
        match self {
            Self::Read(bytes) => Lines::of_bytes(bytes),
            Self::Mapped(map) => Lines::of_bytes(map),
            Self::Stream(stream) => Lines::of_stream(stream),
        }
    }
}

pub(crate) fn is_utf16(text: &[u8]) -> bool {
    matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}
