//! Surviving a change to a mapped input, until its [`Watch`](super::Watch) can name the cause.
//!
//! A page past the end of a file that was cut short raises SIGBUS, and gets zeros in its place. Text
//! that changes after it was checked may cause a panic, so a panic is reported only if it ends the command.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, UnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use parking_lot::Mutex;

static PAGES_LOST: AtomicUsize = AtomicUsize::new(0);

/// How many pages have been replaced by zeros so far.
pub(super) fn pages_lost() -> usize {
    PAGES_LOST.load(SeqCst)
}

/// Runs the whole `command`.
pub fn survive_changing_inputs<T>(command: impl FnOnce() -> T + UnwindSafe) -> T {
    static LAST_PANIC: Mutex<String> = Mutex::new(String::new());
    #[cfg(unix)]
    bus_error::catch();
    panic::set_hook(Box::new(|panic| {
        let trace =
            Some(Backtrace::capture()).filter(|trace| trace.status() == BacktraceStatus::Captured);
        let trace =
            trace.map_or("Set RUST_BACKTRACE=1 for a backtrace.".into(), |it| it.to_string());
        *LAST_PANIC.lock() = format!("{panic}\n{trace}");
    }));
    panic::catch_unwind(command).unwrap_or_else(|bug| {
        eprintln!("error: a bug in icebreak: {}", LAST_PANIC.lock());
        panic::resume_unwind(bug)
    })
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod bus_error {
    use std::ffi::{c_int, c_void};

    use nix::libc::{self, siginfo_t};
    use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};
    use nix::unistd::{SysconfVar, sysconf};

    use super::{AtomicUsize, PAGES_LOST, SeqCst};

    static PAGE_BYTES: AtomicUsize = AtomicUsize::new(0);

    pub fn catch() {
        let Ok(Some(page_bytes)) = sysconf(SysconfVar::PAGE_SIZE) else { return };
        PAGE_BYTES.store(page_bytes as usize, SeqCst);
        let action =
            SigAction::new(SigHandler::SigAction(put_zeros), SaFlags::SA_ONSTACK, SigSet::empty());
        // SAFETY: the handler only makes calls to the system and uses atomics.
        let _ = unsafe { sigaction(Signal::SIGBUS, &action) };
    }

    /// Whether a fault with this `code` may be a read of a `page` that its file no longer has.
    fn may_be_lost(code: c_int, page: usize) -> bool {
        static LAST_PAGE: AtomicUsize = AtomicUsize::new(0);
        static REPEATS: AtomicUsize = AtomicUsize::new(0);
        /// More than there can be threads, each of which may meet a lost page once.
        const MOST_REPEATS: usize = 4096;
        if LAST_PAGE.swap(page, SeqCst) != page {
            REPEATS.store(0, SeqCst);
        }
        // macOS on ARM has one code for every SIGBUS. Zeros do not cure another kind of fault, so it repeats.
        let is_of_a_file =
            code == libc::BUS_ADRERR || (cfg!(target_os = "macos") && code == libc::BUS_ADRALN);
        is_of_a_file && REPEATS.fetch_add(1, SeqCst) < MOST_REPEATS
    }

    extern "C" fn put_zeros(signal: c_int, info: *mut siginfo_t, _: *mut c_void) {
        let page_bytes = PAGE_BYTES.load(SeqCst);
        // SAFETY: the system passes a valid `info`. With such a code, its address lies in a page of a mapped
        // file that can no longer be read, and the files that we map are only read.
        let is_mended = unsafe {
            let page = (*info).si_addr().map_addr(|address| address / page_bytes * page_bytes);
            let flags = libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_FIXED;
            may_be_lost((*info).si_code, page.addr())
                && libc::mmap(page, page_bytes, libc::PROT_READ, flags, -1, 0) == page
        };
        PAGES_LOST.fetch_add(1, SeqCst);
        if !is_mended {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }
}
