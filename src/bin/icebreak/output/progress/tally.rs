//! The work done so far, by all threads.

use std::fs::File;
use std::io::{self, Seek};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use icebreak::Totals;

use crate::compression::Compression;

/// Opening an input and saving or reading its answer takes about as long as solving this many
/// bytes.
pub(super) const FILE_COST: u64 = 50_000;

#[derive(Default)]
pub struct Tally {
    bytes: AtomicU64,
    cases: AtomicU64,
    files: AtomicU64,
    kept: AtomicU64,
    short_days: AtomicU64,
    cost: AtomicU64,
}

/// A tally at one moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub bytes: u64,
    pub cases: u64,
    pub files: u64,
    /// The cases that have passed the filters of `pick`.
    pub kept: u64,
    /// The days for which `pick --per-day` still wants lakes.
    pub short_days: u64,
    /// An estimate of the work on inputs, in units of one plain byte.
    pub cost: u64,
}

impl Tally {
    pub fn add(&self, bytes: u64, cases: u64) {
        self.bytes.fetch_add(bytes, Relaxed);
        self.cases.fetch_add(cases, Relaxed);
    }

    pub fn add_file(&self) {
        self.files.fetch_add(1, Relaxed);
    }

    pub fn set_kept(&self, cases: u64, short_days: u64) {
        self.kept.store(cases, Relaxed);
        self.short_days.store(short_days, Relaxed);
    }

    /// For one input.
    pub fn meter(&self, compression: Compression, cost_per_byte: u64) -> Meter<'_> {
        Meter {
            tally: self,
            size: None,
            compression,
            cost_per_byte,
            compressed: None,
            bytes: 0,
            cases: 0,
        }
    }

    pub(super) fn counts(&self) -> Counts {
        Counts {
            bytes: self.bytes.load(Relaxed),
            cases: self.cases.load(Relaxed),
            files: self.files.load(Relaxed),
            kept: self.kept.load(Relaxed),
            short_days: self.short_days.load(Relaxed),
            cost: self.cost.load(Relaxed),
        }
    }
}

/// One input's share of a tally. When it is dropped, the whole input counts as done.
pub struct Meter<'a> {
    tally: &'a Tally,
    /// `None` for a stream.
    size: Option<u64>,
    compression: Compression,
    cost_per_byte: u64,
    compressed: Option<File>,
    /// The bytes that it has added to the tally.
    bytes: u64,
    /// The cases that it has added to the tally.
    cases: u64,
}

impl Meter<'_> {
    /// For an input that is a regular `file`. If it is compressed, the meter goes by the position in it,
    /// since the length of its text is unknown.
    pub fn start(&mut self, file: &File, size: u64) -> io::Result<()> {
        self.size = Some(size);
        self.compressed =
            (self.compression != Compression::Plain).then(|| file.try_clone()).transpose()?;
        Ok(())
    }

    pub fn advance_to(&mut self, totals: Totals) {
        let position = self.compressed.as_ref().and_then(|mut file| file.stream_position().ok());
        self.move_to(position.unwrap_or(totals.bytes), totals.cases);
    }

    fn move_to(&mut self, bytes: u64, cases: u64) {
        let bytes = bytes.min(self.size.unwrap_or(u64::MAX));
        self.tally.add(bytes - self.bytes, cases - self.cases);
        self.tally.cost.fetch_add((bytes - self.bytes) * self.cost_per_byte, Relaxed);
        (self.bytes, self.cases) = (bytes, cases);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.move_to(self.size.unwrap_or(self.bytes), self.cases);
        self.tally.add_file();
        self.tally.cost.fetch_add(FILE_COST, Relaxed);
    }
}
