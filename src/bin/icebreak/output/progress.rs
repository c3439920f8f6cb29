//! The progress bar, and printing that does not run into it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Seek, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use icebreak::Totals;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::parallel::lock;

/// The wait before the first drawing, so that a short run shows no bar, and between drawings.
const TICK: Duration = Duration::from_millis(100);

/// The bar that is on the screen.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// The work done so far, by all threads.
#[derive(Default)]
pub struct Tally {
    bytes: AtomicU64,
    cases: AtomicU64,
    files: AtomicU64,
}

impl Tally {
    pub fn add(&self, bytes: u64, cases: u64) {
        self.bytes.fetch_add(bytes, Relaxed);
        self.cases.fetch_add(cases, Relaxed);
    }

    pub fn add_file(&self) {
        self.files.fetch_add(1, Relaxed);
    }

    /// For one input, which has so many bytes unless it is a stream.
    pub fn meter(&self, size: Option<u64>) -> Meter<'_> {
        Meter { tally: self, size, compressed: None, bytes: 0, cases: 0 }
    }
}

/// One input's share of a tally. When it is dropped, the whole input counts as done.
pub struct Meter<'a> {
    tally: &'a Tally,
    size: Option<u64>,
    compressed: Option<File>,
    bytes: u64,
    cases: u64,
}

impl Meter<'_> {
    /// Goes by the position in a compressed file, since the length of its text is unknown.
    pub fn follow(&mut self, compressed: File) {
        self.compressed = Some(compressed);
    }

    pub fn advance_to(&mut self, totals: Totals) {
        let position = self.compressed.as_ref().and_then(|mut file| file.stream_position().ok());
        let bytes = position.unwrap_or(totals.bytes).min(self.size.unwrap_or(u64::MAX));
        self.tally.add(bytes - self.bytes, totals.cases - self.cases);
        (self.bytes, self.cases) = (bytes, totals.cases);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.tally.add(self.size.map_or(0, |size| size - self.bytes), 0);
    }
}

/// What a full bar stands for.
#[derive(Clone, Copy)]
pub enum Goal {
    /// The total is unknown for a stream.
    Bytes(Option<u64>),
    Cases(u64),
    /// Cases whose times differ too much to forecast.
    Trials(u64),
    Shrinking,
    NoBar,
}

/// Runs `work`, and on a terminal draws what it adds to the tally.
pub fn with_bar<T>(goal: Goal, work: impl FnOnce(&Tally) -> T) -> T {
    let tally = &Tally::default();
    if matches!(goal, Goal::NoBar) || !io::stderr().is_terminal() {
        return work(tally);
    }
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let bar = new_bar(goal);
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let mut shown = lock(&BAR);
                let (bytes, cases) = (tally.bytes.load(Relaxed), tally.cases.load(Relaxed));
                bar.set_position(if matches!(goal, Goal::Cases(_) | Goal::Trials(_)) {
                    cases
                } else {
                    bytes
                });
                bar.set_prefix(indicatif::DecimalBytes(bytes).to_string());
                bar.set_message(HumanCount(cases).to_string());
                if shown.replace(bar.clone()).is_none() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.tick();
            }
            lock(&BAR).take().inspect(|bar| bar.finish_and_clear());
        });
        work(tally)
    })
}

fn new_bar(goal: Goal) -> ProgressBar {
    let (length, template) = match goal {
        Goal::Bytes(Some(bytes)) => (
            Some(bytes),
            "{wide_bar} {prefix}/{decimal_total_bytes}, {msg} cases, {decimal_bytes_per_sec}, {eta} left",
        ),
        Goal::Cases(cases) => {
            (Some(cases), "{wide_bar} {msg}/{human_len} cases, {prefix}, {eta} left")
        }
        Goal::Trials(cases) => (Some(cases), "{wide_bar} {msg}/{human_len} cases, {elapsed}"),
        Goal::Shrinking => (None, "{spinner} shrinking the case, {msg} tried"),
        Goal::Bytes(None) | Goal::NoBar => {
            (None, "{spinner} {prefix}, {msg} cases, {decimal_bytes_per_sec}")
        }
    };
    let style = ProgressStyle::with_template(template).expect("the templates are well formed");
    ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden()).with_style(style)
}

/// Takes the bar off the screen for good. The process must end next.
pub fn abandon_bar() {
    // A thread that is stuck printing holds the lock, and has hidden the bar already.
    for _ in 0..50 {
        if let Ok(shown) = BAR.try_lock() {
            shown.as_ref().inspect(|bar| bar.finish_and_clear());
            return std::mem::forget(shown);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn around_the_bar<T>(print: impl FnOnce() -> T) -> T {
    match &*lock(&BAR) {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn say(line: impl Display) {
    let _ = around_the_bar(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// Writes to standard output at once.
pub fn print(bytes: &[u8]) -> io::Result<()> {
    static IS_TERMINAL: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| io::stdout().is_terminal());
    let write = || {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes).and_then(|()| stdout.flush())
    };
    if *IS_TERMINAL { around_the_bar(write) } else { write() }
}
