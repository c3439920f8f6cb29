//! Tidying up when the process is told to stop.

use crate::exit::Fatal;

/// From now on, a signal that ends the process first runs `also`, removes the temporary files and
/// clears the bar.
#[cfg(unix)]
pub fn tidy_up_on_signal(also: fn()) -> Result<(), Fatal> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    let watch = || {
        let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
        let mut signals = signal_hook::iterator::Signals::new(
            [SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hangup),
        )?;
        std::thread::Builder::new().spawn(move || {
            // Once SIGXFSZ is caught, a file that grows too large is an ordinary failed write.
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                super::draft::abandon_drafts();
                super::progress::abandon_bar();
                also();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        })
    };
    watch().map(drop).map_err(|error| Fatal::Other(format!("cannot watch for signals: {error}")))
}

#[cfg(not(unix))]
pub fn tidy_up_on_signal(_also: fn()) -> Result<(), Fatal> {
    Ok(())
}

/// A run under `nohup` must survive a hangup. Where we cannot tell, the signal is left alone.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_none_or(|mask| mask >> (signal - 1) & 1 == 1)
}
