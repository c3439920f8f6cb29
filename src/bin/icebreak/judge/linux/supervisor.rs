//! The process that watches one run of the program.

use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use nix::sys::prctl::{set_child_subreaper, set_pdeathsig};
use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::signal::Signal;
use nix::sys::stat::fstat;
use nix::sys::time::TimeValLike;
use nix::unistd::Pid;

use super::descendants::{Descendants, has_ended};
use super::memory::PeakMemory;
use super::timer::Timer;
use crate::judge::process::{Ending, Execution, Limits};

/// The first argument of a supervisor. Then come the parameters of [`supervise`] as JSON, and the program's
/// command.
pub(super) const FLAG: &str = "--as-supervisor";
/// The time between two looks at the program.
const POLL: Duration = Duration::from_millis(10);
/// Room for any launcher or pipeline, but not for a fork bomb.
const MOST_LIVING_PROCESSES: usize = 128;
/// Processes that have ended are harmless, until they use up the machine's process numbers.
const MOST_PROCESSES: usize = 2048;
/// The bytes that are kept from each end of standard error.
const STDERR_KEPT: usize = 4096;

/// If this process was started as a supervisor, does that work and returns how to exit.
pub fn supervise_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == FLAG)?;
    let (limits, least_stack, most_output) =
        serde_json::from_str(arguments.next()?.to_str()?).ok()?;
    let mut program = Command::new(arguments.next()?);
    program.args(arguments);
    let report =
        supervise(program, limits, least_stack, most_output).map_err(|error| error.to_string());
    let sent =
        serde_json::to_vec(&report).is_ok_and(|report| io::stderr().write_all(&report).is_ok());
    Some(if sent { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn supervise(
    mut program: Command,
    limits: Limits,
    least_stack: u64,
    most_output: u64,
) -> io::Result<Execution> {
    let is_told_to_stop = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(Signal::SIGTERM as i32, is_told_to_stop.clone())?;
    // The judge's death tells us to stop too, so even one that is killed leaves nothing running.
    set_pdeathsig(Signal::SIGTERM)?;
    set_child_subreaper(true)?;
    // The program inherits these limits.
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
    let (stack, most_stack) = getrlimit(Resource::RLIMIT_STACK)?;
    setrlimit(Resource::RLIMIT_STACK, least_stack.clamp(stack, most_stack), most_stack)?;

    // Our threads are started before the program, since a fork bomb would leave no room for them.
    let (stderr, stderr_writer) = io::pipe()?;
    let stderr = thread::Builder::new().spawn(|| keep_both_ends(stderr))?;
    let (hand_over, child) = mpsc::channel::<std::process::Child>();
    let (tell, ended) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        child.recv().map(|mut child| child.wait().map(|status| tell.send((status, Instant::now()))))
    })?;

    let timer = Timer::start();
    let child = program.process_group(0).stderr(stderr_writer).spawn()?;
    // The command holds the pipe's writing end, which must close for the reading to end.
    drop(program);
    let descendants = Descendants::new(Pid::from_raw(child.id() as i32));
    let _ = hand_over.send(child);
    let mut run =
        RunningProgram { limits, most_output, descendants, timer, peak: PeakMemory::default() };
    let (ending, clock_time) = run.wait(&ended, &is_told_to_stop);
    run.descendants.kill_all();

    let (cpu_time, largest_process) = usage_of_reaped();
    let memory = run.peak.bytes.max(largest_process);
    let judged_time = match ending {
        Ending::Stalled => run.timer.asleep,
        _ => run.timer.judged_time(clock_time, cpu_time),
    };
    // A limit may have been passed after the last look.
    let ending = match ending {
        Ending::TooManyProcesses => ending,
        _ if memory > limits.memory => Ending::OutOfMemory,
        Ending::Stalled => ending,
        _ if judged_time > limits.time => Ending::OutOfTime,
        _ => ending,
    };
    let stderr = stderr.join().unwrap_or_default();
    // The judge fills these in.
    let (stdout, has_read_input) = (Vec::new(), false);
    Ok(Execution { ending, judged_time, clock_time, memory, stderr, stdout, has_read_input })
}

/// A program that has been started, and what it has used so far.
struct RunningProgram {
    limits: Limits,
    most_output: u64,
    descendants: Descendants,
    timer: Timer,
    peak: PeakMemory,
}

impl RunningProgram {
    /// Waits until the program ends or must be ended, and says how long that took by the clock.
    fn wait(
        &mut self,
        ended: &Receiver<(ExitStatus, Instant)>,
        is_told_to_stop: &AtomicBool,
    ) -> (Ending, Duration) {
        loop {
            // Another thread notes the moment of the end, so that a look adds nothing to the time.
            if let Ok((status, moment)) = ended.recv_timeout(POLL) {
                return (ending_of(status), moment - self.timer.started);
            }
            let stopped = is_told_to_stop.load(Relaxed).then(|| Ending::Killed("SIGTERM".into()));
            if let Some(ending) = self.limit_passed().or(stopped) {
                return (ending, self.timer.started.elapsed());
            }
        }
    }

    /// Takes a look at the program's processes.
    fn limit_passed(&mut self) -> Option<Ending> {
        // This is read first, so that a process that is reaped during the look is not counted twice.
        let (reaped_cpu_time, _) = usage_of_reaped();
        self.descendants.refresh();
        self.descendants.reap_orphans();
        let members = &self.descendants.members;
        let living = members.iter().filter(|member| !has_ended(member)).count();
        if living > MOST_LIVING_PROCESSES || members.len() > MOST_PROCESSES {
            return Some(Ending::TooManyProcesses);
        }
        self.timer.look_at(&self.descendants);
        let cpu_time = reaped_cpu_time + self.descendants.cpu_time();
        self.peak.update(&mut self.descendants, self.limits.memory);
        if fstat(io::stdout()).is_ok_and(|output| output.st_size as u64 > self.most_output) {
            Some(Ending::TooMuchOutput)
        } else if self.peak.bytes > self.limits.memory {
            Some(Ending::OutOfMemory)
        } else if self.timer.judged_time(self.timer.started.elapsed(), cpu_time) > self.limits.time
        {
            Some(Ending::OutOfTime)
        } else {
            (self.timer.asleep > self.limits.longest_sleep()).then_some(Ending::Stalled)
        }
    }
}

/// Of the processes that we have waited for: their CPU time, and the peak bytes of the largest.
fn usage_of_reaped() -> (Duration, u64) {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the arguments are valid");
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    (Duration::from_micros(microseconds as u64), usage.max_rss() as u64 * 1024)
}

fn ending_of(status: ExitStatus) -> Ending {
    match (status.code(), status.signal().unwrap_or(0)) {
        (Some(code), _) => Ending::Exited(code),
        (None, signal) => Ending::Killed(
            Signal::try_from(signal).map_or(format!("signal {signal}"), |name| name.to_string()),
        ),
    }
}

/// Reads to the end, and keeps the first and last bytes. Both matter: an exception's name comes
/// first in Java, and last in Python.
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
