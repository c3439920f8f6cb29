//! The process that watches one run of the program.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::prctl::{set_child_subreaper, set_pdeathsig};
use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::signal::Signal;
use nix::sys::time::TimeValLike;
use nix::unistd::Pid;

use super::descendants::Descendants;
use super::memory::PeakMemory;
use crate::judge::process::{Ending, Execution, Limits};

const FLAG: &str = "--as-warden";
const POLL: Duration = Duration::from_millis(10);
/// Room for any launcher or pipeline, but not for a fork bomb.
const MOST_PROCESSES: usize = 128;
/// From each end.
const STDERR_KEPT: usize = 4096;

/// What comes before the program's command on the warden's own.
pub(super) fn arguments(limits: Limits) -> [String; 3] {
    [FLAG.into(), limits.time.as_micros().to_string(), limits.memory.to_string()]
}

/// If this process was started as a warden, does that work and returns how to exit.
pub fn serve_as_warden() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == FLAG)?;
    let mut number = || arguments.next()?.to_str()?.parse().ok();
    let limits = Limits { time: Duration::from_micros(number()?), memory: number()? };
    let report = watch(arguments.next()?, arguments, limits).map_err(|error| error.to_string());
    let sent =
        serde_json::to_vec(&report).is_ok_and(|report| io::stderr().write_all(&report).is_ok());
    Some(if sent { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn watch(
    program: OsString,
    arguments: impl Iterator<Item = OsString>,
    limits: Limits,
) -> io::Result<Execution> {
    let dismissed = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(Signal::SIGTERM as i32, dismissed.clone())?;
    // So even a judge that is killed outright leaves nothing behind.
    set_pdeathsig(Signal::SIGTERM)?;
    set_child_subreaper(true)?;
    // The program inherits these. Contest judges let the stack take all of the memory limit.
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
    let (stack, most_stack) = getrlimit(Resource::RLIMIT_STACK)?;
    setrlimit(Resource::RLIMIT_STACK, limits.memory.clamp(stack, most_stack), most_stack)?;

    // The threads come first: a fork bomb would leave no room for them.
    let (stderr, stderr_writer) = io::pipe()?;
    let stderr = thread::Builder::new().spawn(|| keep_both_ends(stderr))?;
    let (hand_over, child) = mpsc::channel::<std::process::Child>();
    let (tell, ended) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        child.recv().map(|mut child| child.wait().map(|status| tell.send((status, Instant::now()))))
    })?;

    let started = Instant::now();
    let child = Command::new(program)
        .args(arguments)
        .process_group(0)
        .stderr(Stdio::from(stderr_writer))
        .spawn()?;
    let group = Pid::from_raw(child.id() as i32);
    let _ = hand_over.send(child);
    let mut watched = Watched {
        started,
        limits,
        descendants: Descendants::starting_with(group),
        peak: PeakMemory::default(),
    };
    let (ending, time) = watched.wait(&ended, &dismissed);
    watched.descendants.kill_all(group);

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let memory = watched.peak.bytes.max(usage.max_rss() as u64 * 1024);
    let cpu_time = (usage.user_time() + usage.system_time()).num_microseconds();
    let cpu_time = Duration::from_micros(cpu_time as u64);
    let ending = match ending {
        Ending::TooManyProcesses => ending,
        _ if memory > limits.memory => Ending::OutOfMemory,
        _ if time.min(cpu_time) > limits.time => Ending::OutOfTime,
        _ => ending,
    };
    let stderr = stderr.join().unwrap_or_default();
    Ok(Execution {
        ending,
        time,
        cpu_time,
        memory,
        stderr,
        stdout: Vec::new(),
        has_read_input: false,
    })
}

struct Watched {
    started: Instant,
    limits: Limits,
    descendants: Descendants,
    peak: PeakMemory,
}

impl Watched {
    /// Waits until the program ends or must be ended, and says how long that took.
    fn wait(
        &mut self,
        ended: &Receiver<(ExitStatus, Instant)>,
        dismissed: &AtomicBool,
    ) -> (Ending, Duration) {
        loop {
            // The waiting thread notes the moment, so that our looking adds nothing to the time.
            if let Ok((status, moment)) = ended.recv_timeout(POLL) {
                return (ending_of(status), moment - self.started);
            }
            // Whoever dismissed us knows the real reason.
            let dismissal = dismissed.load(Relaxed).then_some(Ending::Stalled);
            if let Some(ending) = self.breach().or(dismissal) {
                return (ending, self.started.elapsed());
            }
        }
    }

    fn breach(&mut self) -> Option<Ending> {
        self.descendants.refresh();
        if self.descendants.members.len() > MOST_PROCESSES {
            return Some(Ending::TooManyProcesses);
        }
        self.peak.update(&mut self.descendants, self.limits.memory);
        let time = self.started.elapsed();
        let cpu_time = self.descendants.members.iter().map(|member| member.cpu_time).sum();
        if self.peak.bytes > self.limits.memory {
            Some(Ending::OutOfMemory)
        } else if time.min(cpu_time) > self.limits.time {
            Some(Ending::OutOfTime)
        } else {
            (time > self.limits.longest_wait()).then_some(Ending::Stalled)
        }
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match (status.code(), status.signal().unwrap_or(0)) {
        (Some(code), _) => Ending::Exited(code),
        (None, signal) => Ending::Killed(
            Signal::try_from(signal).map_or(format!("signal {signal}"), |name| name.to_string()),
        ),
    }
}

/// An exception's name comes first in Java, and last in Python.
fn keep_both_ends(mut stream: impl Read) -> Vec<u8> {
    const GAP: &[u8] = b"\n...\n";
    let (mut kept, mut piece) = (Vec::new(), [0; STDERR_KEPT]);
    loop {
        match stream.read(&mut piece) {
            Ok(read @ 1..) => kept.extend_from_slice(&piece[..read]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return kept,
        }
        if kept.len() > 2 * STDERR_KEPT + GAP.len() {
            kept.splice(STDERR_KEPT..kept.len() - STDERR_KEPT, GAP.iter().copied());
        }
    }
}
