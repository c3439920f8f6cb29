//! Whether one chunk's answers stand, byte for byte, at a given place in an answer file.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

#[derive(Default)]
pub(super) struct Lookup {
    /// Our text with CRLF. Empty if the file has plain line feeds.
    with_crlf: Vec<u8>,
    found: Vec<u8>,
    /// The bytes that the answers take in the file.
    pub len: u64,
    /// Where they end if all before them are our own bytes.
    pub expected_end: u64,
    /// Where they are looked for.
    pub start: u64,
    pub is_there: bool,
}

impl Lookup {
    /// Sets the `len` of `text`, with the line ends of the file.
    pub fn measure(&mut self, text: &[u8], has_crlf: bool) {
        self.with_crlf.clear();
        if has_crlf {
            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', text) {
                self.with_crlf.extend_from_slice(&text[start..end]);
                self.with_crlf.extend_from_slice(b"\r\n");
                start = end + 1;
            }
        }
        self.len = self.with_crlf.len().max(text.len()) as u64;
    }

    /// Sets `is_there`. A failure to read is met again, and reported, when the lines are read.
    pub fn look_for(&mut self, text: &[u8], path: &Path) {
        self.found.resize(self.len as usize, 0);
        let read = File::open(path).and_then(|mut file| {
            file.seek(SeekFrom::Start(self.start))?;
            file.read_exact(&mut self.found)
        });
        let ours = if self.with_crlf.is_empty() { text } else { &self.with_crlf };
        self.is_there = read.is_ok() && self.found == ours;
    }
}
