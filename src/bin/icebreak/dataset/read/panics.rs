//! Keeping the process from crashing when another program changes an input that is memory-mapped.
//!
//! If the text of a case changes after the parser has checked it, a solver may panic. That is not a bug:
//! [`Watch`](super::Watch) catches the panic, and reports that the input has changed. So the message of a panic
//! is held back, and is printed only if nothing catches the panic.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, UnwindSafe};

use parking_lot::Mutex;

use super::sigbus;

static LAST_PANIC_MESSAGE: Mutex<String> = Mutex::new(String::new());

/// Runs the `command` with the messages of panics held back. A panic that ends the command is reported as a bug.
/// This also installs a handler for SIGBUS, the signal that is raised by reading a mapped file that has been
/// truncated.
pub fn survive_changing_inputs<T>(command: impl FnOnce() -> T + UnwindSafe) -> T {
    sigbus::install_handler();
    panic::set_hook(Box::new(|panic| {
        let backtrace = Backtrace::capture();
        let message = match backtrace.status() {
            BacktraceStatus::Captured => format!("{panic}\n{backtrace}"),
            _ => format!("{panic}\nSet RUST_BACKTRACE=1 for a backtrace."),
        };
        *LAST_PANIC_MESSAGE.lock() = message;
    }));
    match panic::catch_unwind(command) {
        Ok(result) => result,
        Err(payload) => {
            eprintln!("error: a bug in icebreak: {}", LAST_PANIC_MESSAGE.lock());
            panic::resume_unwind(payload)
        }
    }
}
