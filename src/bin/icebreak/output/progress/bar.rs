//! Drawing the bar, and printing around it.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use parking_lot::Mutex;

use super::fields;
use super::forecast::Forecast;
use super::goal::Goal;
use super::tally::{Counts, Tally};
use crate::output::device::is_stdout_a_pipe;
use crate::output::is_quiet;

const BETWEEN_DRAWINGS: Duration = Duration::from_millis(100);

/// A command that is over by then shows no bar. It is the same for all the bars of a command, so
/// that one follows another without a gap.
static FIRST_DRAWING: LazyLock<Instant> =
    LazyLock::new(|| Instant::now() + Duration::from_millis(50));

/// The bar that is on the screen.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// The reader of a pipe may print to our terminal at any time, in the middle of the bar. So the bar ends with
/// the first output to a pipe.
static HAS_PRINTED_TO_A_PIPE: AtomicBool = AtomicBool::new(false);

/// Whether a bar would be seen.
pub fn can_draw() -> bool {
    !is_quiet() && !HAS_PRINTED_TO_A_PIPE.load(Relaxed) && io::stderr().is_terminal()
}

/// Runs `work` with a new tally, and on a terminal draws the progress that it adds to it.
pub fn with_bar<T>(goal: Goal, work: impl FnOnce(&Tally) -> T) -> T {
    let tally = Tally::default();
    let mut work = Some(work);
    let mut result = None;
    draw_during(goal, &tally, &mut || result = work.take().map(|work| work(&tally)));
    result.expect("the work is run")
}

/// This is not generic, so the code that starts a thread is compiled once.
fn draw_during(goal: Goal, tally: &Tally, work: &mut dyn FnMut()) {
    if matches!(goal, Goal::NoBar) || !can_draw() {
        return work();
    }
    let started = Instant::now();
    let mut pause = FIRST_DRAWING.saturating_duration_since(started);
    std::thread::scope(|scope| {
        // `_working` is dropped when the work ends, which wakes the drawing thread.
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut forecast = Forecast::default();
            while done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                draw(goal, tally.counts(), started.elapsed().as_secs_f64(), &mut forecast);
                pause = BETWEEN_DRAWINGS;
            }
            clear_bar();
        });
        work();
    });
}

fn draw(goal: Goal, counts: Counts, seconds: f64, forecast: &mut Forecast) {
    let (done, total) = goal.progress(counts).unzip();
    let mut shown = BAR.lock();
    if HAS_PRINTED_TO_A_PIPE.load(Relaxed) {
        return;
    }
    let bar = shown
        .get_or_insert_with(|| ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr()));
    let progress = goal.progress(counts).filter(|_| goal.is_steady(counts));
    let left = progress.and_then(|(done, total)| forecast.seconds_left(seconds, done, total));

    let columns = terminal_size::terminal_size_of(io::stderr()).map_or(80, |size| size.0.0.into());
    // The bar's width depends on the terminal alone, so that it holds still.
    let (kind, width) = if total.is_some() { ("bar", columns / 5) } else { ("spinner", 1) };
    let style = ProgressStyle::with_template(&format!("{{{kind}:{width}}} {{msg}}"));
    bar.set_style(style.expect("the template is well formed"));
    bar.set_message(fields::text(
        goal,
        counts,
        seconds,
        left,
        usize::saturating_sub(columns, width + 1),
    ));
    bar.update(|state| state.set_pos(done.unwrap_or(0)));
    return_cursor(bar);
}

fn clear_bar() {
    if let Some(bar) = BAR.lock().take() {
        bar.finish_and_clear();
    }
}

/// A drawing leaves the cursor at the right edge. From there the echo of a key, such as `^C`, would
/// start a new line, and the bar could no longer be cleared.
fn return_cursor(bar: &ProgressBar) {
    if !bar.is_hidden() {
        let _ = io::stderr().write_all(b"\r");
    }
}

/// Takes the bar off the screen for good. The process must end next.
pub fn abandon_bar() {
    // A thread that is stuck printing holds the lock for ever, but has hidden the bar already.
    if let Some(shown) = BAR.try_lock_for(Duration::from_millis(50)) {
        shown.as_ref().inspect(|bar| bar.finish_and_clear());
        // The lock stays taken, so that nothing is drawn or said after this.
        std::mem::forget(shown);
    }
}

fn around_the_bar<T>(print: impl FnOnce() -> T) -> T {
    match &*BAR.lock() {
        Some(bar) => {
            let printed = bar.suspend(print);
            return_cursor(bar);
            printed
        }
        None => print(),
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn print_message(line: impl Display) {
    let _ = around_the_bar(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// Writes to standard output at once.
pub fn print(bytes: &[u8]) -> io::Result<()> {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    static IS_PIPE: LazyLock<bool> = LazyLock::new(is_stdout_a_pipe);
    if *IS_PIPE && !bytes.is_empty() && !HAS_PRINTED_TO_A_PIPE.swap(true, Relaxed) {
        clear_bar();
    }
    let write = || {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes).and_then(|()| stdout.flush())
    };
    if *IS_TERMINAL { around_the_bar(write) } else { write() }
}
