use super::forecast::Forecast;

/// The forecast at each tenth of a second, given the work done in each.
fn forecasts(steps: &[u64]) -> Vec<Option<f64>> {
    let (mut forecast, mut done, total) = (Forecast::default(), 0, steps.iter().sum());
    let reading = |(step, tenths): (&u64, u32)| {
        done += step;
        forecast.seconds_left(f64::from(tenths) / 10.0, done, total).map(f64::round)
    };
    steps.iter().zip(1..).map(reading).collect()
}

#[test]
fn a_slow_end_gets_a_forecast_of_its_own() {
    let left = forecasts(&[[1000; 100], [1; 100]].concat());
    assert_eq!([left[5], left[49], left[109], left[169]], [None, Some(5.0), Some(9.0), Some(3.0)]);
}

#[test]
fn work_that_does_not_show_gets_no_forecast() {
    assert_eq!(forecasts(&[[1000; 100], [0; 100]].concat())[119], None);
}
