//! The time left, once the work done says something about it.

/// Before this, caches are cold and threads are starting.
const LEAST_SECONDS: f64 = 1.0;
/// Large cases are done in a few big steps, and a speed taken from fewer than this is chance.
const LEAST_STEPS: usize = 4;

#[derive(Default)]
pub(super) struct Forecast {
    /// For each look at which more was done: the seconds since the start, and the work done.
    steps: Vec<(f64, u64)>,
}

impl Forecast {
    /// Takes note that `done` of `total` is done at `now`, in seconds since the start.
    pub fn seconds_left(&mut self, now: f64, done: u64, total: u64) -> Option<f64> {
        if done > self.steps.last().map_or(0, |&(_, before)| before) {
            self.steps.push((now, done));
        }
        let latest_start = self.steps.len().checked_sub(LEAST_STEPS)?;
        let &(last_time, _) = self.steps.last()?;
        // The speed is that of the second half of the run so far, since files near one another are
        // often alike.
        let half_way = self.steps.partition_point(|&(time, _)| time < last_time / 2.0);
        let (start_time, done_before) = self.steps[half_way.min(latest_start)];
        let speed = (done - done_before) as f64 / (last_time - start_time);
        // The time since the last step has gone into the next one. If that is overdue, the speed is
        // not to be trusted.
        let left = total.saturating_sub(done) as f64 / speed - (now - last_time);
        (now >= LEAST_SECONDS && left > 0.0).then_some(left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The forecast at each tenth of a second, for a total of 1,000.
    fn forecasts(ticks: u64, done_at: impl Fn(u64) -> u64) -> Vec<Option<f64>> {
        let mut forecast = Forecast::default();
        let at = |tick| forecast.seconds_left(tick as f64 / 10.0, done_at(tick), 1000);
        (0..=ticks).map(at).collect()
    }

    fn assert_near(forecast: Option<f64>, seconds: f64) {
        assert!((forecast.unwrap() - seconds).abs() < 0.01, "{forecast:?}");
    }

    #[test]
    fn steady_work_is_forecast_after_a_second() {
        let forecasts = forecasts(60, |tick| tick * 10);
        assert_eq!(forecasts[..10], [None; 10]);
        assert_near(forecasts[10], 9.0);
        assert_near(forecasts[60], 4.0);
    }

    #[test]
    fn a_quick_start_is_forgotten() {
        assert_near(forecasts(100, |tick| (tick * 100).min(495 + tick))[100], 40.5);
    }

    #[test]
    fn time_runs_down_between_big_steps() {
        let forecasts = forecasts(99, |tick| tick / 20 * 100);
        assert_eq!(forecasts[79], None);
        assert_near(forecasts[80], 12.0);
        assert_near(forecasts[99], 10.1);
    }

    #[test]
    fn nothing_is_forecast_for_one_huge_case_or_an_overdue_one() {
        assert!(forecasts(100, |_| 0).iter().all(Option::is_none));
        assert_eq!(forecasts(100, |tick| tick.min(45) * 20)[100], None);
    }
}
