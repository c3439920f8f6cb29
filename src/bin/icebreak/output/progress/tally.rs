//! The work that all threads have done since the current bar was started.

use std::fs::File;
use std::io::Seek;
use std::sync::LazyLock;

use icebreak::Totals;
use parking_lot::Mutex;

/// Opening an input and saving or reading its answer takes about as long as solving this many
/// bytes.
pub(super) const FILE_COST: u64 = 50_000;

pub(super) static COUNTS: LazyLock<Mutex<Counts>> = LazyLock::new(Mutex::default);

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub bytes: u64,
    pub cases: u64,
    pub files: u64,
    pub kept: Option<Kept>,
    /// An estimate of the work on inputs, in units of one plain byte.
    pub cost: u64,
}

/// How far `pick` has come.
#[derive(Clone, Copy)]
pub struct Kept {
    pub cases: u64,
    /// The reading stops when this many cases have been kept.
    pub most: Option<u64>,
    /// The days for which `--per-day` still wants lakes.
    pub short_days: u64,
}

pub fn add(bytes: u64, cases: u64) {
    let mut counts = COUNTS.lock();
    counts.bytes += bytes;
    counts.cases += cases;
}

pub fn set_cases(cases: u64) {
    COUNTS.lock().cases = cases;
}

pub fn add_file() {
    COUNTS.lock().files += 1;
}

pub fn set_kept(kept: Kept) {
    COUNTS.lock().kept = Some(kept);
}

pub fn cases_kept() -> u64 {
    COUNTS.lock().kept.map_or(0, |kept| kept.cases)
}

/// One input's share of the tally. When it is dropped, the whole input counts as done.
#[derive(Default)]
pub struct Meter {
    /// `None` for a stream.
    pub size: Option<u64>,
    pub cost_per_byte: u64,
    /// The length of a compressed file's text is unknown, so the meter goes by the position in the file.
    pub compressed: Option<File>,
    /// The bytes that it has added to the tally.
    bytes: u64,
    /// The cases that it has added to the tally.
    cases: u64,
}

impl Meter {
    pub fn advance_to(&mut self, totals: Totals) {
        let position = self.compressed.as_ref().and_then(|mut file| file.stream_position().ok());
        self.move_to(position.unwrap_or(totals.bytes), totals.cases);
    }

    fn move_to(&mut self, bytes: u64, cases: u64) {
        let bytes = bytes.min(self.size.unwrap_or(u64::MAX));
        add(bytes - self.bytes, cases - self.cases);
        COUNTS.lock().cost += (bytes - self.bytes) * self.cost_per_byte;
        (self.bytes, self.cases) = (bytes, cases);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.move_to(self.size.unwrap_or(self.bytes), self.cases);
        add_file();
        COUNTS.lock().cost += FILE_COST;
    }
}
