//! Signalling another process, and waiting for it to do something.

use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

pub fn pid_of(child: &Child) -> Pid {
    Pid::from_raw(child.id() as i32)
}

pub fn send_signal(child: &Child, signal: Signal) {
    kill(pid_of(child), signal).unwrap();
}

/// Waits until `has_happened` returns true. `event` describes the condition for the failure message.
#[track_caller]
pub fn wait_until(event: &str, has_happened: impl Fn() -> bool) {
    const PAUSE: Duration = Duration::from_millis(10);
    /// This allows at least a minute. The limit exists only so that a failing test does not hang.
    const MAX_TRIES: u32 = 6000;
    for _ in 0..MAX_TRIES {
        if has_happened() {
            return;
        }
        sleep(PAUSE);
    }
    panic!("gave up waiting until {event}");
}
