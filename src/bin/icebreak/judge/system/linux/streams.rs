//! The standard streams of one run. All three are files in memory.
//!
//! The judge gives them to the run's supervisor, which is the process that starts and watches the program. The
//! program inherits standard input and standard output. The supervisor writes its report on the run to the third
//! file, and collects the program's standard error through a separate pipe.

use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::process::Command;
use std::time::UNIX_EPOCH;

use nix::sys::memfd::{MFdFlags, memfd_create};

pub(super) struct Streams {
    /// The input is a file and not a pipe, as on a contest judge. So a program may map it, or never read it.
    input: File,
    /// The output is a file too. Node.js writes to a pipe in the background, and loses the unwritten part if the
    /// program exits.
    output: File,
    report: File,
}

impl Streams {
    pub fn new(input_text: &[u8]) -> io::Result<Self> {
        let mut input = file_in_memory("case")?;
        input.write_all(input_text)?;
        input.rewind()?;
        // The access time is set far in the past, so that `was_input_read` can see whether the program updates it.
        input.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        Ok(Self { input, output: file_in_memory("output")?, report: file_in_memory("report")? })
    }

    pub fn connect_to(&self, supervisor: &mut Command) -> io::Result<()> {
        supervisor.stdin(self.input.try_clone()?);
        supervisor.stdout(self.output.try_clone()?);
        supervisor.stderr(self.report.try_clone()?);
        Ok(())
    }

    /// Whether the program has read any of its input. The position in the file is not enough to tell, because it
    /// does not move if the program maps the file, or opens it again as `/dev/stdin`. Both ways of reading do
    /// update the file's access time.
    pub fn was_input_read(&mut self) -> io::Result<bool> {
        Ok(self.input.stream_position()? > 0 || self.input.metadata()?.accessed()? > UNIX_EPOCH)
    }

    /// Reads the program's output, up to `max_bytes`.
    pub fn read_output(&mut self, max_bytes: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.output.rewind()?;
        (&self.output).take(max_bytes as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn read_report(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.report.rewind()?;
        self.report.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

fn file_in_memory(name: &str) -> io::Result<File> {
    Ok(memfd_create(name, MFdFlags::MFD_CLOEXEC)?.into())
}
