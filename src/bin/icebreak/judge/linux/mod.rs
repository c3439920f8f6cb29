//! Running a program within limits, on Linux.
//!
//! ```text
//!   judge ─► warden ─► program ─► whatever it starts
//! ```
//!
//! The warden is a fresh copy of this executable, one for each run. It is there for two reasons.
//! Orphans fall to it, so it can find all of one run's processes, however they detach themselves.
//! And it is small: a child inherits its parent's peak memory, and the judge's can be large.
//!
//! The program shares the warden's standard input and output. On its standard error the warden
//! sends its report.

mod descendants;
mod memory;
mod proc;
mod warden;

use std::collections::BTreeSet;
use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::UNIX_EPOCH;

use nix::sys::memfd::{MFdFlags, memfd_create};
use nix::sys::resource::{Resource, getrlimit};
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::waitpid;
use nix::unistd::Pid;

pub use self::warden::serve_as_warden;
use super::process::{Ending, Execution, Launch};
use crate::parallel::lock;

/// The wardens that have not been waited for.
static WARDENS: Mutex<BTreeSet<Pid>> = Mutex::new(BTreeSet::new());

pub(super) fn run(launch: &Launch) -> io::Result<Execution> {
    let &Launch { command, limits, folder, input, most_output } = launch;
    // A file, as on a real judge: a program may map it, or never read it.
    let mut stdin = File::from(memfd_create("case", MFdFlags::MFD_CLOEXEC)?);
    stdin.write_all(input)?;
    stdin.rewind()?;
    // A program that maps it or opens `/dev/stdin` leaves the position alone, but not this time.
    stdin.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;

    let mut warden = Command::new("/proc/self/exe");
    if let Some(folder) = folder {
        warden.current_dir(folder).envs([("ONLINE_JUDGE", "1"), ("LC_ALL", "C.UTF-8")]);
    }
    let mut wardens = lock(&WARDENS);
    let mut warden = warden
        .args(warden::arguments(limits))
        .args(command)
        .process_group(0)
        .stdin(stdin.try_clone()?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let pid = Pid::from_raw(warden.id() as i32);
    wardens.insert(pid);
    drop(wardens);

    let (mut stdout, mut report) = (Vec::new(), Vec::new());
    let (output, reports) = (
        warden.stdout.as_mut().expect("it is piped"),
        warden.stderr.as_mut().expect("it is piped"),
    );
    let read = output.take(most_output as u64 + 1).read_to_end(&mut stdout);
    let is_flood = stdout.len() > most_output;
    if is_flood || read.is_err() {
        let _ = kill(pid, Signal::SIGTERM);
    }
    let read = read.and(reports.read_to_end(&mut report));
    lock(&WARDENS).remove(&pid);
    warden.wait().and(read)?;

    let report: Result<Execution, String> = serde_json::from_slice(&report)
        .map_err(|_| io::Error::other("the process that watched it was killed"))?;
    let run = report.map_err(io::Error::other)?;
    Ok(Execution {
        stdout,
        has_read_input: stdin.stream_position()? > 0 || stdin.metadata()?.accessed()? > UNIX_EPOCH,
        ending: if is_flood { Ending::TooMuchOutput } else { run.ending },
        ..run
    })
}

/// The hard limit, which a program's stack cannot be raised past.
pub(super) fn largest_stack() -> u64 {
    getrlimit(Resource::RLIMIT_STACK).map_or(u64::MAX, |(_, hard)| hard)
}

/// Ends every run and lets no thread start or finish another. The process must end next.
pub(super) fn stop_runs() {
    let wardens = lock(&WARDENS);
    for &warden in wardens.iter() {
        let _ = kill(warden, Signal::SIGTERM);
    }
    for &warden in wardens.iter() {
        let _ = waitpid(warden, None);
    }
    std::mem::forget(wardens);
}
