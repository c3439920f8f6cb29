//! Running a program within limits, on Linux. Each process in this diagram starts the next:
//!
//! ```text
//!   judge ─► supervisor ─► program ─► any processes that the program starts
//! ```
//!
//! The *supervisor* is a new copy of the icebreak executable, and there is one for each run. It has two purposes:
//!
//! - It adopts the orphaned processes of its run. So it can find all of that run's processes, even those that
//!   detach themselves from the program.
//! - It keeps the judge's memory out of the measurement. In Linux, a child's recorded peak memory starts at the
//!   parent's value, not at zero. The judge may have used a lot of memory, but the supervisor uses very little.
//!
//! This file is the judge's side, and `supervisor.rs` is the supervisor's.

mod descendants;
mod environment;
mod memory;
mod monitor;
mod streams;
mod supervisor;
mod timer;

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use nix::sys::resource::{Resource, getrlimit};
use nix::sys::signal::{Signal, kill};
use nix::sys::sysinfo::sysinfo;
use nix::sys::wait::{Id, WaitPidFlag, waitid, waitpid};
use nix::unistd::Pid;
use parking_lot::Mutex;

use self::streams::Streams;
pub use self::supervisor::supervise_if_asked;
use self::supervisor::{Report, Settings};
use crate::judge::execution::{Ending, Execution, Launch};

/// The process IDs of the supervisors that are running.
static SUPERVISORS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// Runs a command under a new supervisor, and waits until it has ended.
pub fn run(launch: &Launch) -> io::Result<Execution> {
    let mut streams = Streams::new(launch.input)?;
    let mut supervisor = supervisor_command(launch)?;
    streams.connect_to(&mut supervisor)?;
    run_supervisor(supervisor)?;

    // One byte more than the limit is read, to find out whether the output went over the limit.
    let stdout = streams.read_output(launch.max_output_bytes + 1)?;
    let mut execution = parse_report(&streams.read_report()?)?;
    if stdout.len() > launch.max_output_bytes {
        execution.ending = Ending::TooMuchOutput;
    }
    execution.stdout = stdout;
    execution.has_read_input = streams.was_input_read()?;
    Ok(execution)
}

fn supervisor_command(launch: &Launch) -> io::Result<Command> {
    let settings = Settings {
        limits: launch.limits,
        min_stack_bytes: launch.min_stack_bytes.min(max_stack_bytes()),
        max_output_bytes: launch.max_output_bytes as u64,
    };
    let mut command = Command::new("/proc/self/exe");
    command.arg(supervisor::FLAG).arg(serde_json::to_string(&settings)?).args(launch.command);
    // The supervisor gets a process group of its own, so that a Ctrl-C in the terminal reaches only the judge. The
    // judge then ends the runs with `stop_runs`.
    command.process_group(0);
    // A submitted source file or executable gets a cleaner environment than a command that the user has typed in
    // full. Only a submitted file has a directory of its own.
    let is_submitted_file = launch.directory.is_some();
    environment::prepare(&mut command, is_submitted_file);
    if let Some(directory) = launch.directory {
        command.current_dir(directory);
        // A compiler then puts its temporary files in this private directory, and they are removed with it.
        command.env("TMPDIR", directory);
    }
    Ok(command)
}

/// Starts the supervisor and waits for it to exit. Meanwhile it is listed in [`SUPERVISORS`].
fn run_supervisor(mut command: Command) -> io::Result<()> {
    // The list stays locked from before the start until the ID is added, so that `stop_runs` cannot miss a
    // supervisor that has just started.
    let mut supervisors = SUPERVISORS.lock();
    let mut supervisor = command.spawn()?;
    let pid = Pid::from_raw(supervisor.id() as i32);
    supervisors.push(pid);
    drop(supervisors);

    // `WNOWAIT` waits for the exit but leaves the process as a zombie, which keeps its ID until
    // `supervisor.wait()` below. So the ID cannot be reused while it is still on the list. Otherwise `stop_runs`
    // could signal an unrelated process.
    let _ = waitid(Id::Pid(pid), WaitPidFlag::WEXITED | WaitPidFlag::WNOWAIT);
    SUPERVISORS.lock().retain(|&other| other != pid);
    supervisor.wait()?;
    Ok(())
}

fn parse_report(json: &[u8]) -> io::Result<Execution> {
    // A supervisor writes its report last, so an unreadable report means that the supervisor died early.
    let Ok(report) = serde_json::from_slice::<Report>(json) else {
        return Err(io::Error::other("the process that watched it was killed"));
    };
    report.map_err(io::Error::other)
}

/// The highest limit that a program's stack can be given: the system's hard limit, but at most half of the
/// machine's memory. The second bound is needed because each new thread reserves a stack as large as the limit,
/// and Linux refuses a reservation that is larger than the machine's memory.
pub fn max_stack_bytes() -> u64 {
    let hard_limit = getrlimit(Resource::RLIMIT_STACK).map_or(u64::MAX, |(_soft, hard)| hard);
    let half_of_memory = sysinfo().map_or(u64::MAX, |system| system.ram_total() / 2);
    hard_limit.min(half_of_memory)
}

/// Stops every run, and waits until its supervisor has exited. The caller must then end this process.
pub fn stop_runs() {
    let supervisors = SUPERVISORS.lock();
    for &supervisor in supervisors.iter() {
        let _ = kill(supervisor, Signal::SIGTERM);
    }
    for &supervisor in supervisors.iter() {
        let _ = waitpid(supervisor, None);
    }
    // The lock is never released, so no other thread can start a run or finish one.
    std::mem::forget(supervisors);
}
