//! The time by a file system's own clock, which may be another machine's and ticks only now and then.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::dataset::read::Stamp;

/// A clock that ticks less often than this is not waited for.
const LONGEST_TICK: Duration = Duration::from_millis(25);

/// The stamp of a file that is written in `folder` now. `None` if none can be.
///
/// With `after_a_tick`, it first waits for the clock to move on, so that every file there is older.
pub fn now_in(folder: &Path, after_a_tick: bool) -> Option<Stamp> {
    let mut file = tempfile::tempfile_in(folder).ok()?;
    let mut read_clock = || Stamp::of(&file.write_all(b"\n").and_then(|()| file.metadata()).ok()?);
    let (started, first) = (Instant::now(), read_clock()?);
    let mut now = first;
    while after_a_tick && !first.is_older_than(now) && started.elapsed() < LONGEST_TICK {
        std::thread::sleep(Duration::from_millis(1));
        now = read_clock()?;
    }
    Some(now)
}
