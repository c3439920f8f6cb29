//! Tidying up when the process is told to stop.

use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use crate::error::Fatal;

type LastLine = Box<dyn Fn() -> String + Send>;

static LAST_LINE: Mutex<Option<LastLine>> = Mutex::new(None);

/// From now on, a signal that ends the process runs `first`, removes the temporary files and
/// clears the bar.
pub fn clean_up_on_signal(first: fn()) -> Result<(), Fatal> {
    let tidy_up = move || {
        first();
        super::temporary::remove_all();
        super::progress::abandon_bar();
        if let Some(line) = LAST_LINE.lock().take() {
            say_before_ending(line);
        }
    };
    watch(tidy_up).map_err(|error| Fatal::Other(format!("cannot watch for signals: {error}")))
}

/// Has such a signal end by writing `line` to standard error, in place of any earlier one.
pub fn set_interruption_message(line: impl Fn() -> String + Send + 'static) {
    *LAST_LINE.lock() = Some(Box::new(line));
}

fn say_before_ending(line: LastLine) {
    /// For the threads that have just put a file in its place to count it.
    const PAUSE: Duration = Duration::from_millis(30);
    /// Standard error may be a full pipe, which must not keep the process alive.
    const LONGEST_WAIT: Duration = Duration::from_secs(1);
    let (saying, said) = mpsc::channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(PAUSE);
        let _ = io::stderr().write_all(format!("{}\n", line()).as_bytes());
        drop(saying);
    });
    let _ = said.recv_timeout(LONGEST_WAIT);
}

/// Set by the signal handler itself, so before the thread that tidies up has woken.
#[cfg(unix)]
static IS_STOPPING: std::sync::LazyLock<std::sync::Arc<std::sync::atomic::AtomicBool>> =
    std::sync::LazyLock::new(Default::default);

/// Never returns if a signal is about to end the process.
#[cfg(unix)]
pub fn wait_if_stopping() {
    while IS_STOPPING.load(std::sync::atomic::Ordering::SeqCst) {
        thread::park();
    }
}

#[cfg(unix)]
fn watch(tidy_up: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // A job in the background, or under `nohup`, must go on ignoring what it was told to.
    let heeded = [SIGINT, SIGTERM, SIGHUP, SIGXFSZ].into_iter().filter(|&each| !is_ignored(each));
    let heeded: Vec<_> = heeded.collect();
    let mut signals = signal_hook::iterator::Signals::new(&heeded)?;
    for signal in heeded.into_iter().filter(|&signal| signal != SIGXFSZ) {
        signal_hook::flag::register(signal, IS_STOPPING.clone())?;
    }
    let wait = move || {
        // Once SIGXFSZ is caught, a file that grows too large is an ordinary failed write.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            tidy_up();
            // The first process of a container cannot die of a signal that it sends itself.
            if std::process::id() != 1 {
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
            signal_hook::low_level::exit(128 + signal);
        }
    };
    thread::Builder::new().spawn(wait).map(drop)
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    use nix::libc::{SIG_IGN, sigaction};

    // SAFETY: all zeros are a valid `sigaction`, and given no new action the call only fills it in.
    unsafe {
        let mut current: sigaction = std::mem::zeroed();
        sigaction(signal, std::ptr::null(), &raw mut current) == 0
            && current.sa_sigaction == SIG_IGN
    }
}

#[cfg(windows)]
fn watch(tidy_up: impl Fn() + Send + 'static) -> io::Result<()> {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    let end = move || {
        tidy_up();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    };
    ctrlc::set_handler(end).map_err(io::Error::other)
}
