//! Drawing the progress bar on standard error, and printing other text without mixing it into the bar.
//!
//! The *goal* is the kind and total amount of the work, and the *tally* counts how much of it has been done.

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
use super::goal::{Goal, Progress};
use super::tally::{Counts, Tally};
use crate::output::device::is_stdout_a_pipe;
use crate::output::messages::is_quiet;

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
/// The width that is assumed if the terminal does not report one.
const DEFAULT_COLUMNS: usize = 80;

/// No bar is drawn before this time, so a very short command shows none. The delay applies only once, so if a
/// command has several bars, each follows the previous one without a gap.
static FIRST_DRAW_TIME: LazyLock<Instant> =
    LazyLock::new(|| Instant::now() + Duration::from_millis(50));

/// The bar that is on the screen now.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// No bar is drawn once the command has printed to a pipe. The program that reads the pipe may print to the same
/// terminal at any time, and its text would be mixed into the bar.
static HAS_PRINTED_TO_A_PIPE: AtomicBool = AtomicBool::new(false);

/// Returns whether a progress bar may be drawn.
pub fn can_draw_bar() -> bool {
    !is_quiet() && !HAS_PRINTED_TO_A_PIPE.load(Relaxed) && io::stderr().is_terminal()
}

/// Runs `work`, and gives it a tally in which to count its progress. Meanwhile, a bar shows that progress.
pub fn with_bar<T>(goal: Goal, work: impl FnOnce(&Tally) -> T) -> T {
    let tally = Tally::default();
    // `draw_during` takes a `dyn FnMut()`, which can neither consume `work` nor return a `T`. So the closure takes
    // `work` out of one `Option`, and leaves the result in another.
    let mut work = Some(work);
    let mut result = None;
    draw_during(goal, &tally, &mut || {
        let work = work.take().expect("the work is run only once");
        result = Some(work(&tally));
    });
    result.expect("the work has been run")
}

/// Calls `work` once, while another thread draws the bar. This function is not generic, so that the code that
/// starts a thread is compiled only once.
fn draw_during(goal: Goal, tally: &Tally, work: &mut dyn FnMut()) {
    if matches!(goal, Goal::NoBar) || !can_draw_bar() {
        work();
        return;
    }
    let started = Instant::now();
    let mut delay = FIRST_DRAW_TIME.saturating_duration_since(started);
    std::thread::scope(|scope| {
        // The channel serves only as a sleep that can be cut short, and nothing is sent on it. When the work ends,
        // `_sender` is dropped, which wakes the drawing thread and ends its loop.
        let (_sender, receiver) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut forecast = Forecast::default();
            while receiver.recv_timeout(delay) == Err(RecvTimeoutError::Timeout) {
                draw(goal, tally.counts(), started.elapsed().as_secs_f64(), &mut forecast);
                delay = REDRAW_INTERVAL;
            }
            clear_bar();
        });
        work();
    });
}

fn draw(goal: Goal, counts: Counts, seconds_spent: f64, forecast: &mut Forecast) {
    let mut current_bar = BAR.lock();
    if HAS_PRINTED_TO_A_PIPE.load(Relaxed) {
        return;
    }
    let progress = goal.progress(counts);
    let seconds_left = match progress {
        Some(Progress { done, total }) if goal.can_forecast(counts) => {
            forecast.update(seconds_spent, done, total)
        }
        _ => None,
    };

    let columns = terminal_columns();
    // The bar takes a fifth of the line, however long the text beside it is, so that its width stays steady. If
    // the total work is unknown, a spinner of one character replaces it.
    let bar_width = if progress.is_some() { columns / 5 } else { 1 };
    let bar_kind = if progress.is_some() { "bar" } else { "spinner" };
    // The template is, for example, `{bar:16} {msg}`.
    let template = format!("{{{bar_kind}:{bar_width}}} {{msg}}");
    let text_width = columns.saturating_sub(bar_width + 1);

    let total = progress.map(|progress| progress.total);
    let done = progress.map_or(0, |progress| progress.done);
    let bar = current_bar
        .get_or_insert_with(|| ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr()));
    bar.set_style(ProgressStyle::with_template(&template).expect("the template is well formed"));
    bar.set_message(fields::text(goal, counts, seconds_spent, seconds_left, text_width));
    bar.update(|state| state.set_pos(done));
    move_cursor_to_start_of_line(bar);
}

fn terminal_columns() -> usize {
    match terminal_size::terminal_size_of(io::stderr()) {
        Some((width, _height)) => width.0.into(),
        None => DEFAULT_COLUMNS,
    }
}

/// Drawing the bar leaves the cursor at the right edge. If the terminal echoed a key such as `^C` there, it would
/// start a new line, and the bar could no longer be cleared.
fn move_cursor_to_start_of_line(bar: &ProgressBar) {
    if !bar.is_hidden() {
        let _ = io::stderr().write_all(b"\r");
    }
}

fn clear_bar() {
    if let Some(bar) = BAR.lock().take() {
        bar.finish_and_clear();
    }
}

/// Clears the bar, and blocks all later drawing and messages. The process must exit afterwards.
pub fn clear_bar_before_exit() {
    // The wait for the lock is limited, because a thread that is blocked while printing may hold it for ever. Such
    // a thread hid the bar before it began to print, so there is then nothing to clear.
    const MAX_WAIT: Duration = Duration::from_millis(50);
    let Some(guard) = BAR.try_lock_for(MAX_WAIT) else { return };
    if let Some(bar) = &*guard {
        bar.finish_and_clear();
    }
    // The lock is never released, which is what blocks the other threads.
    std::mem::forget(guard);
}

/// Hides the bar, calls `print`, and draws the bar again.
fn with_bar_hidden<T>(print: impl FnOnce() -> T) -> T {
    match &*BAR.lock() {
        Some(bar) => {
            let result = bar.suspend(print);
            move_cursor_to_start_of_line(bar);
            result
        }
        None => print(),
    }
}

/// Prints a line to standard error. An error is ignored, because there is nowhere else to report it.
pub fn print_message(line: impl Display) {
    let _ = with_bar_hidden(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// Writes `bytes` to standard output, and flushes it.
pub fn print(bytes: &[u8]) -> io::Result<()> {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    static IS_PIPE: LazyLock<bool> = LazyLock::new(is_stdout_a_pipe);
    if *IS_PIPE && !bytes.is_empty() {
        let had_printed_before = HAS_PRINTED_TO_A_PIPE.swap(true, Relaxed);
        if !had_printed_before {
            clear_bar();
        }
    }
    let write = || {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes)?;
        stdout.flush()
    };
    if *IS_TERMINAL { with_bar_hidden(write) } else { write() }
}
