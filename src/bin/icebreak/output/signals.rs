//! Cleaning up when a signal such as Ctrl-C ends the process.

use std::io::{self, Write};
use std::sync::mpsc;
#[cfg(unix)]
use std::sync::{Arc, LazyLock, atomic::AtomicBool, atomic::Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use crate::error::Fatal;

/// Produces the line that is printed after a signal. It is a function, so that the line can have current counts.
type InterruptionMessage = Box<dyn Fn() -> String + Send>;

static INTERRUPTION_MESSAGE: Mutex<Option<InterruptionMessage>> = Mutex::new(None);

/// Whether a signal is about to end the process. [`wait_if_stopping`] must know this at once. So the signal
/// handler sets the flag itself, instead of leaving that to the clean-up thread, which may be slow to wake.
#[cfg(unix)]
static IS_STOPPING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Starts watching for signals. When one arrives, the process first calls `stop_children`, which must stop any
/// programs that it has started. It then removes its temporary files, clears the progress line, prints the
/// interruption message and exits.
pub fn clean_up_on_signal(stop_children: fn()) -> Result<(), Fatal> {
    let clean_up = move || {
        stop_children();
        super::temporary::remove_all();
        super::progress::clear_bar_before_exit();
        if let Some(message) = INTERRUPTION_MESSAGE.lock().take() {
            print_before_exit(message);
        }
    };
    watch_for_signals(clean_up)
        .map_err(|error| Fatal::Other(format!("cannot watch for signals: {error}")))
}

/// Sets the line that is printed to standard error if a signal ends the process. It replaces any earlier line.
pub fn set_interruption_message(message: impl Fn() -> String + Send + 'static) {
    *INTERRUPTION_MESSAGE.lock() = Some(Box::new(message));
}

/// Prints the `message` on another thread, and waits only a limited time for it. Standard error may be a full
/// pipe, and a blocked write must not keep the process alive.
fn print_before_exit(message: InterruptionMessage) {
    /// The message may say how many files were saved, but a thread counts a file only after saving it. This delay
    /// gives such a thread time to update the count.
    const DELAY: Duration = Duration::from_millis(30);
    const MAX_WAIT: Duration = Duration::from_secs(1);
    let (sender, receiver) = mpsc::channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(DELAY);
        let _ = io::stderr().write_all(format!("{}\n", message()).as_bytes());
        // Dropping the sender ends the wait below.
        drop(sender);
    });
    let _ = receiver.recv_timeout(MAX_WAIT);
}

/// Blocks for ever if a signal is about to end the process, and otherwise returns at once. Ctrl-C also kills a
/// program that pipes input to icebreak, which cuts the input short. So a reader calls this at the end of its
/// input, to avoid treating an interrupted input as complete.
#[cfg(unix)]
pub fn wait_if_stopping() {
    while IS_STOPPING.load(SeqCst) {
        thread::park();
    }
}

/// Starts a thread that waits for a signal, calls `clean_up`, and ends the process.
#[cfg(unix)]
fn watch_for_signals(clean_up: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    let mut caught = vec![SIGINT, SIGTERM, SIGHUP, SIGXFSZ];
    // A background job, or a job under `nohup`, is started with some signals ignored. They must stay ignored.
    caught.retain(|&signal| !is_ignored(signal));
    // SIGXFSZ means that a file has exceeded the size limit. It is caught only so that it does not kill the
    // process, and the write then fails with an ordinary error.
    let ends_process = |signal| signal != SIGXFSZ;

    let mut signals = signal_hook::iterator::Signals::new(&caught)?;
    for signal in caught {
        if ends_process(signal) {
            signal_hook::flag::register(signal, IS_STOPPING.clone())?;
        }
    }
    thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            if ends_process(signal) {
                clean_up();
                exit_by_signal(signal);
            }
        }
    })?;
    Ok(())
}

/// Ends the process as if the `signal` had not been caught.
#[cfg(unix)]
fn exit_by_signal(signal: i32) -> ! {
    // The signal is raised again with its default action, which kills the process. That does not work for process
    // 1, the first process in a container, which cannot be killed by a signal that it sends to itself.
    if std::process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    // If the process is still alive, it exits with the status that a shell reports for a death by this signal.
    signal_hook::low_level::exit(128 + signal)
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    use nix::libc::{SIG_IGN, sigaction};

    // SAFETY: a `sigaction` of all zeros is valid. The new action is null, so the call only writes to `current`.
    unsafe {
        let mut current: sigaction = std::mem::zeroed();
        let status = sigaction(signal, std::ptr::null(), &raw mut current);
        status == 0 && current.sa_sigaction == SIG_IGN
    }
}

/// Installs a handler for Ctrl-C and Ctrl-Break that calls `clean_up` and ends the process.
#[cfg(windows)]
fn watch_for_signals(clean_up: impl Fn() + Send + 'static) -> io::Result<()> {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    let handler = move || {
        clean_up();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
