//! The *supervisor*: a copy of the icebreak executable that starts one run of a program and enforces its limits.
//!
//! The judge starts it as `icebreak --as-supervisor SETTINGS COMMAND...`, where `SETTINGS` is JSON. When the run
//! is over, the supervisor writes a [`Report`] as JSON to its own standard error.

use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitCode};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use nix::sys::prctl::{set_child_subreaper, set_pdeathsig};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::Signal;
use nix::unistd::Pid;
use serde::{Deserialize, Serialize};

use super::monitor::{Monitor, ProgramExit};
use super::timer::Timer;
use crate::judge::execution::Execution;
use crate::judge::limits::Limits;

/// The first argument, which makes icebreak act as a supervisor.
pub(super) const FLAG: &str = "--as-supervisor";
/// This many bytes are kept from the start of the program's standard error, and this many from its end.
const STDERR_BYTES_AT_EACH_END: usize = 4096;

#[derive(Serialize, Deserialize)]
pub(super) struct Settings {
    pub limits: Limits,
    /// The limit on the program's stack is raised to this size, as far as the system allows.
    pub min_stack_bytes: u64,
    pub max_output_bytes: u64,
}

/// The result of the run, or a message that says why the program could not be run.
pub(super) type Report = Result<Execution, String>;

/// If this process was started as a supervisor, supervises the run and returns the exit code. Otherwise it returns
/// `None` at once.
pub fn supervise_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != FLAG {
        return None;
    }
    let settings_json = arguments.next()?;
    let settings: Settings = serde_json::from_str(settings_json.to_str()?).ok()?;
    let executable = arguments.next()?;
    let mut program = Command::new(executable);
    program.args(arguments);

    let report = supervise(program, &settings).map_err(|error| error.to_string());
    match send_report(&report) {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(_) => Some(ExitCode::FAILURE),
    }
}

fn send_report(report: &Report) -> io::Result<()> {
    io::stderr().write_all(&serde_json::to_vec(report)?)
}

fn supervise(mut program: Command, settings: &Settings) -> io::Result<Execution> {
    let is_asked_to_stop = listen_for_stop_request()?;
    // The program's orphaned processes become children of this process.
    set_child_subreaper(true)?;
    set_inherited_limits(settings.min_stack_bytes)?;

    // One thread reads the program's standard error, and another waits for the program to exit. Both are started
    // before the program, because if the program is a fork bomb, the system may soon refuse to start any more
    // threads.
    let (stderr_reader, stderr_writer) = io::pipe()?;
    let stderr_thread = thread::Builder::new().spawn(|| read_start_and_end(stderr_reader))?;
    let (child_sender, child_receiver) = mpsc::channel();
    let (exit_sender, exit_receiver) = mpsc::channel();
    thread::Builder::new().spawn(|| wait_for_exit(child_receiver, exit_sender))?;

    let timer = Timer::start();
    let child = program.process_group(0).stderr(stderr_writer).spawn()?;
    // The `Command` still holds a copy of the pipe's writing end. Dropping it lets `stderr_thread` reach the end
    // of the stream once the program's processes are gone.
    drop(program);
    let pid = Pid::from_raw(child.id() as i32);
    let monitor = Monitor::new(pid, timer, settings.limits, settings.max_output_bytes);
    let _ = child_sender.send(child);

    let mut execution = monitor.watch(&exit_receiver, &is_asked_to_stop);
    execution.stderr = stderr_thread.join().unwrap_or_default();
    Ok(execution)
}

/// Returns a flag that is set when this process gets SIGTERM. Linux is asked to send that signal when the judge
/// dies, so that even a judge that is killed leaves nothing running.
fn listen_for_stop_request() -> io::Result<Arc<AtomicBool>> {
    let is_asked_to_stop = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(Signal::SIGTERM as i32, is_asked_to_stop.clone())?;
    set_pdeathsig(Signal::SIGTERM)?;
    Ok(is_asked_to_stop)
}

/// Turns off core dumps, and raises the limit on the stack. The program inherits both settings.
fn set_inherited_limits(min_stack_bytes: u64) -> io::Result<()> {
    setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
    let (soft_limit, hard_limit) = getrlimit(Resource::RLIMIT_STACK)?;
    setrlimit(Resource::RLIMIT_STACK, min_stack_bytes.clamp(soft_limit, hard_limit), hard_limit)?;
    Ok(())
}

/// Receives the program's process, waits until it exits, and sends back how and when it did.
///
/// This function runs on a thread of its own, so that the moment of the exit is recorded exactly, even while the
/// main thread is busy measuring the program.
fn wait_for_exit(child_receiver: Receiver<Child>, exit_sender: Sender<ProgramExit>) {
    let Ok(mut child) = child_receiver.recv() else { return };
    let Ok(status) = child.wait() else { return };
    let _ = exit_sender.send(ProgramExit { status, time: Instant::now() });
}

/// Reads the whole stream, but keeps only its first and last bytes. Both matter, because Java prints the name of
/// an exception first, and Python prints it last.
fn read_start_and_end(mut stream: impl Read) -> Vec<u8> {
    const GAP: &[u8] = b"\n...\n";
    let mut kept = Vec::new();
    let mut buffer = [0; STDERR_BYTES_AT_EACH_END];
    loop {
        match stream.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return kept,
            Ok(length) => kept.extend_from_slice(&buffer[..length]),
        }
        if kept.len() > 2 * STDERR_BYTES_AT_EACH_END + GAP.len() {
            let middle = STDERR_BYTES_AT_EACH_END..kept.len() - STDERR_BYTES_AT_EACH_END;
            kept.splice(middle, GAP.iter().copied());
        }
    }
}
