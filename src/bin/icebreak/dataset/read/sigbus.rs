//! The signal handler that keeps the process alive when a memory-mapped input is truncated.
//!
//! A page of a mapped file is *lost* if it can no longer be read, because the file was truncated or the disk
//! failed. Reading a lost page raises SIGBUS. The handler maps a page of zeros at that address, so that the read
//! succeeds when it is retried. Afterwards, [`Watch`](super::Watch) reports an error for the input.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use nix::libc::{self, siginfo_t};
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};
use nix::unistd::{SysconfVar, sysconf};

/// If one page raises this many signals in a row, replacing it has not helped, and the process is ended. A lost
/// page can raise one signal in each thread before it is replaced, so the limit is well above the largest number
/// of threads.
const MAX_REPEATS: usize = 4096;

static PAGE_BYTES: AtomicUsize = AtomicUsize::new(0);
static LOST_PAGE_COUNT: AtomicUsize = AtomicUsize::new(0);

/// Returns how many lost pages the process has run into so far, in all of its inputs.
pub fn lost_page_count() -> usize {
    LOST_PAGE_COUNT.load(SeqCst)
}

pub fn install_handler() {
    let Ok(Some(page_bytes)) = sysconf(SysconfVar::PAGE_SIZE) else { return };
    PAGE_BYTES.store(page_bytes as usize, SeqCst);
    let handler = SigHandler::SigAction(replace_lost_page);
    let action = SigAction::new(handler, SaFlags::SA_ONSTACK, SigSet::empty());
    // SAFETY: the handler only makes system calls and uses atomics.
    let _ = unsafe { sigaction(Signal::SIGBUS, &action) };
}

/// Replaces the page that raised the signal with zeros. If the signal has another cause, it ends the process.
extern "C" fn replace_lost_page(signal: c_int, info: *mut siginfo_t, _: *mut c_void) {
    // SAFETY: the system passes a valid `info`, which for SIGBUS holds an address.
    let address = unsafe { (*info).si_addr() };
    // SAFETY: the system passes a valid `info`.
    let code = unsafe { (*info).si_code };
    let page_bytes = PAGE_BYTES.load(SeqCst);
    let page = address.map_addr(|address| address / page_bytes * page_bytes);

    let mut is_replaced = false;
    if may_be_a_lost_page(code) && count_repeats(page.addr()) < MAX_REPEATS {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_FIXED;
        // SAFETY: `code` shows that the page belongs to a mapped file, and can no longer be read. icebreak
        // never writes to the files that it maps, so a read-only page can stand in for it.
        let new_page = unsafe { libc::mmap(page, page_bytes, libc::PROT_READ, flags, -1, 0) };
        is_replaced = new_page == page;
    }
    LOST_PAGE_COUNT.fetch_add(1, SeqCst);
    if !is_replaced {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

/// Whether a SIGBUS with this `code` can come from a lost page.
///
/// macOS on ARM uses `BUS_ADRALN` for every SIGBUS, whatever its cause. If the cause is not a lost page, the zeros
/// do not help. The signal then repeats, and the handler ends the process after [`MAX_REPEATS`] repeats.
fn may_be_a_lost_page(code: c_int) -> bool {
    code == libc::BUS_ADRERR || (cfg!(target_os = "macos") && code == libc::BUS_ADRALN)
}

/// Counts a signal for `page`, and returns how many signals in a row that page had raised before.
fn count_repeats(page: usize) -> usize {
    static LAST_PAGE: AtomicUsize = AtomicUsize::new(0);
    static REPEATS: AtomicUsize = AtomicUsize::new(0);
    let previous_page = LAST_PAGE.swap(page, SeqCst);
    if previous_page != page {
        REPEATS.store(0, SeqCst);
    }
    REPEATS.fetch_add(1, SeqCst)
}
