//! The time that a run has left.
//!
//! The work in a compressed file is estimated from its start, and the rest may shrink a hundred times more.
//! So the speed can change abruptly, and the forecast goes by the slower of the whole run and its last moments.

/// Until this many readings have shown more work done, the speed is chance: caches are cold, and large
/// cases are done in a few big steps.
const STEPS_BEFORE_A_FORECAST: u32 = 10;
/// The last moments are this share of the time that seems to be left, so that a long forecast holds still.
const RECENT_SHARE: f64 = 0.25;
const LEAST_RECENT_SECONDS: f64 = 0.25;

#[derive(Default)]
pub(super) struct Forecast {
    steps: u32,
    /// The seconds spent and the work done.
    readings: Vec<(f64, u64)>,
}

impl Forecast {
    /// Takes a reading. `None` if it is too early to tell, or if the work has stopped showing.
    pub fn seconds_left(&mut self, spent: f64, done: u64, total: u64) -> Option<f64> {
        self.steps += u32::from(done > self.readings.last().map_or(0, |&(_, before)| before));
        self.readings.push((spent, done));
        let left_at =
            |seconds: f64, work: u64| total.saturating_sub(done) as f64 * seconds / work as f64;
        let overall = left_at(spent, done);
        let start = spent - (overall * RECENT_SHARE).max(LEAST_RECENT_SECONDS);
        let recent = self.readings.partition_point(|&(time, _)| time <= start).saturating_sub(1);
        let (then, done_then) = self.readings[recent];
        let is_known = self.steps >= STEPS_BEFORE_A_FORECAST && done > done_then;
        is_known.then(|| overall.max(left_at(spent - then, done - done_then)))
    }
}
