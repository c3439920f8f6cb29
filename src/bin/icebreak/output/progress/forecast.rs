//! Estimating the time that a run has left, for the progress line.
//!
//! A run can seem to slow down abruptly. For example, the work in a compressed file is estimated from the start of
//! the file, but the rest may hold a hundred times as much text for each byte. The mean speed of the whole run
//! would be slow to reflect that, so the forecast uses the lower of the recent speed and the mean speed.

/// Each redraw of the line records a *sample* of the work done. There is no forecast until this many samples have
/// shown progress. Before that, the speed is unreliable, because caches are cold and large cases finish in a few
/// big steps.
const MIN_SAMPLES_WITH_PROGRESS: u32 = 10;
/// The recent speed is measured over a window of time that ends now. The more time is left, the longer the window
/// must be to keep the forecast stable. So the window's length is this fraction of the time that would be left at
/// the mean speed.
const WINDOW_FRACTION: f64 = 0.25;
const MIN_WINDOW_SECONDS: f64 = 0.25;

#[derive(Default)]
pub(super) struct Forecast {
    samples: Vec<Sample>,
    /// The number of samples in which more work was done than in the sample before.
    samples_with_progress: u32,
}

/// How much work had been done at one moment of the run.
#[derive(Clone, Copy)]
struct Sample {
    seconds_spent: f64,
    done: u64,
}

impl Forecast {
    /// Records that `done` units of work out of `total` are finished, and returns the seconds that are left.
    /// Returns `None` if there are too few samples, or if there has been no recent progress.
    pub fn update(&mut self, seconds_spent: f64, done: u64, total: u64) -> Option<f64> {
        let previously_done = self.samples.last().map_or(0, |sample| sample.done);
        if done > previously_done {
            self.samples_with_progress += 1;
        }
        self.samples.push(Sample { seconds_spent, done });
        if self.samples_with_progress < MIN_SAMPLES_WITH_PROGRESS {
            return None;
        }

        let remaining = total.saturating_sub(done) as f64;
        let left_at_mean_speed = remaining * seconds_spent / done as f64;
        let window_seconds = (left_at_mean_speed * WINDOW_FRACTION).max(MIN_WINDOW_SECONDS);
        let window_start = self.sample_at(seconds_spent - window_seconds);
        if done <= window_start.done {
            return None;
        }
        let recent_seconds = seconds_spent - window_start.seconds_spent;
        let recent_work = done - window_start.done;
        let left_at_recent_speed = remaining * recent_seconds / recent_work as f64;
        Some(left_at_mean_speed.max(left_at_recent_speed))
    }

    /// Returns the last sample that was taken by the time `seconds`, or the first sample if all are later.
    fn sample_at(&self, seconds: f64) -> Sample {
        let count = self.samples.partition_point(|sample| sample.seconds_spent <= seconds);
        self.samples[count.saturating_sub(1)]
    }
}

#[cfg(test)]
mod tests {
    use super::Forecast;

    /// Takes the work that is done in each tenth of a second, and returns the rounded forecast after each tenth.
    fn forecasts(work_per_tenth: &[u64]) -> Vec<Option<f64>> {
        let total = work_per_tenth.iter().sum();
        let mut forecast = Forecast::default();
        let mut done = 0;
        let mut results = Vec::new();
        for (index, work) in work_per_tenth.iter().enumerate() {
            done += work;
            let seconds_spent = (index + 1) as f64 / 10.0;
            let seconds_left = forecast.update(seconds_spent, done, total);
            results.push(seconds_left.map(f64::round));
        }
        results
    }

    #[test]
    fn the_forecast_follows_a_run_that_slows_down() {
        // The run is fast for ten seconds, and then slow for ten seconds.
        let seconds_left = forecasts(&[[1000; 100], [1; 100]].concat());
        // Index `i` is the forecast after `i + 1` tenths of a second. After 0.6 s, there are too few samples.
        assert_eq!(seconds_left[5], None);
        // After 5 s, half of the work is done, and nothing yet shows that the run will slow down.
        assert_eq!(seconds_left[49], Some(5.0));
        // After 11 s and 17 s, the forecast is the true time until the end at 20 s.
        assert_eq!(seconds_left[109], Some(9.0));
        assert_eq!(seconds_left[169], Some(3.0));
    }

    #[test]
    fn there_is_no_forecast_after_progress_has_stopped() {
        let seconds_left = forecasts(&[[1000; 100], [0; 100]].concat());
        // Progress stops after 10 s, and this is the forecast after 12 s.
        assert_eq!(seconds_left[119], None);
    }
}
