//! Running a program within limits, on Linux.
//!
//! ```text
//!   judge ─► supervisor ─► program ─► whatever it starts
//! ```
//!
//! The supervisor is a fresh copy of this executable, one for each run. It is there for two
//! reasons. It adopts the orphans of its run, so it can find all that run's processes, however they
//! detach themselves. And it is small: a child inherits its parent's figure for peak memory, and the
//! judge's can be large.
//!
//! The program shares the supervisor's standard input and output. The supervisor writes its report
//! to its own standard error.

mod descendants;
mod environment;
mod memory;
mod supervisor;
mod timer;

use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::UNIX_EPOCH;

use nix::sys::memfd::{MFdFlags, memfd_create};
use nix::sys::resource::{Resource, getrlimit};
use nix::sys::signal::{Signal, kill};
use nix::sys::sysinfo::sysinfo;
use nix::sys::wait::{Id, WaitPidFlag, waitid, waitpid};
use nix::unistd::Pid;
use parking_lot::Mutex;

pub use self::supervisor::supervise_if_asked;
use super::process::{Ending, Execution, Launch};

/// The supervisors that have not been waited for.
static SUPERVISORS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

pub(super) fn run(launch: &Launch) -> io::Result<Execution> {
    let &Launch { command, limits, least_stack, folder, input, most_output } = launch;
    // The input is a file, as on a real judge: a program may map it, or never read it.
    let mut stdin = file_in_memory("case")?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    // To tell whether the program read its input, the file's position is not enough: mapping it or
    // opening `/dev/stdin` does not move that. Both do update the access time, so it is set back.
    stdin.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
    // So is the output. Node writes to a pipe in the background, and loses the rest if the program exits.
    let (mut stdout_file, mut report_file) = (file_in_memory("output")?, file_in_memory("report")?);

    let mut supervisor = Command::new("/proc/self/exe");
    environment::prepare(&mut supervisor, folder.is_some());
    if let Some(folder) = folder {
        // A compiler's own temporary files are then private too, and are removed with the folder.
        supervisor.current_dir(folder).env("TMPDIR", folder);
    }
    let mut supervisors = SUPERVISORS.lock();
    let mut supervisor = supervisor
        .arg(supervisor::FLAG)
        .arg(serde_json::to_string(&(limits, least_stack.min(largest_stack()), most_output))?)
        .args(command)
        .process_group(0)
        .stdin(stdin.try_clone()?)
        .stdout(stdout_file.try_clone()?)
        .stderr(report_file.try_clone()?)
        .spawn()?;
    let pid = Pid::from_raw(supervisor.id() as i32);
    supervisors.push(pid);
    drop(supervisors);

    // The supervisor is reaped only once it is off the list. Until then its number cannot be
    // reused, so `stop_runs` cannot signal an unrelated process.
    let _ = waitid(Id::Pid(pid), WaitPidFlag::WEXITED | WaitPidFlag::WNOWAIT);
    SUPERVISORS.lock().retain(|&other| other != pid);
    supervisor.wait()?;
    let (mut stdout, mut report) = (Vec::new(), Vec::new());
    stdout_file.rewind()?;
    stdout_file.take(most_output as u64 + 1).read_to_end(&mut stdout)?;
    let is_too_long = stdout.len() > most_output;
    report_file.rewind()?;
    report_file.read_to_end(&mut report)?;

    let report: Result<Execution, String> = serde_json::from_slice(&report)
        .map_err(|_| io::Error::other("the process that watched it was killed"))?;
    let run = report.map_err(io::Error::other)?;
    Ok(Execution {
        stdout,
        has_read_input: stdin.stream_position()? > 0 || stdin.metadata()?.accessed()? > UNIX_EPOCH,
        ending: if is_too_long { Ending::TooMuchOutput } else { run.ending },
        ..run
    })
}

fn file_in_memory(name: &str) -> io::Result<File> {
    Ok(memfd_create(name, MFdFlags::MFD_CLOEXEC)?.into())
}

/// The most that a program's stack can be raised to. Each thread reserves that much, and Linux
/// refuses a reservation that is larger than the machine's memory.
pub(super) fn largest_stack() -> u64 {
    let hard_limit = getrlimit(Resource::RLIMIT_STACK).map_or(u64::MAX, |(_, hard)| hard);
    hard_limit.min(sysinfo().map_or(u64::MAX, |system| system.ram_total() / 2))
}

/// Ends every run and lets no thread start or finish another. The process must end next.
pub fn stop_runs() {
    let supervisors = SUPERVISORS.lock();
    for &supervisor in supervisors.iter() {
        let _ = kill(supervisor, Signal::SIGTERM);
    }
    for &supervisor in supervisors.iter() {
        let _ = waitpid(supervisor, None);
    }
    std::mem::forget(supervisors);
}
