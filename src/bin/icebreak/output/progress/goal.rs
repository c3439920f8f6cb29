//! The kinds of work that the progress line can show, and how much of each kind fills the bar.

use super::tally::{Counts, FILE_COST, Kept};

#[derive(Clone, Copy)]
pub enum Goal {
    /// Reading input files. The totals of `bytes` and `cost` are unknown if any input is a stream.
    Inputs {
        files: u64,
        bytes: Option<u64>,
        /// The estimated work, in units of the work that one uncompressed byte takes.
        cost: Option<u64>,
    },
    /// Going through an unknown number of files. The text names the activity, such as "finding inputs".
    Files(&'static str),
    /// Generating this many cases.
    Cases(u64),
    /// Testing a program on this many cases. Their times vary too much to forecast the time that is left.
    Trials(u64),
    /// Shrinking a case that a program fails, which takes an unknown number of attempts.
    Shrinking,
    /// No progress line is drawn.
    NoBar,
}

/// The finished work and the total work, in the same unit.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub done: u64,
    pub total: u64,
}

impl Goal {
    /// Returns the goal of reading the `inputs`, each of which is given as `(size, cost_per_byte)`. The size of a
    /// stream is `None`. The cost of a byte is 1 in an uncompressed input, and more in a compressed one.
    pub fn of_inputs(inputs: impl Iterator<Item = (Option<u64>, u64)>) -> Self {
        let mut files = 0;
        let mut bytes = 0;
        let mut cost = 0;
        let mut has_stream = false;
        for (size, cost_per_byte) in inputs {
            files += 1;
            match size {
                Some(size) => {
                    bytes += size;
                    cost += FILE_COST + size * cost_per_byte;
                }
                None => has_stream = true,
            }
        }
        if has_stream {
            Self::Inputs { files, bytes: None, cost: None }
        } else {
            Self::Inputs { files, bytes: Some(bytes), cost: Some(cost) }
        }
    }

    /// Returns whether the speed so far predicts how long the remaining work will take.
    pub(super) fn can_forecast(self, counts: Counts) -> bool {
        // `pick` can be asked for a number of cases of certain kinds, such as ten lakes for each meeting day. It
        // finds the common kinds first, so it slows down towards the end.
        let is_picking_with_limit = counts.kept.is_some_and(|kept| kept.limit.is_some());
        !is_picking_with_limit && !matches!(self, Self::Trials(_))
    }

    /// Returns how full the bar is, or `None` if the total work is unknown.
    pub(super) fn progress(self, counts: Counts) -> Option<Progress> {
        // `pick` stops at its limit however much input is left, so the bar shows the cases that it has kept.
        if let Some(Kept { cases, limit: Some(limit), .. }) = counts.kept {
            return Some(Progress { done: cases, total: limit });
        }
        match self {
            Self::Inputs { cost, .. } => cost.map(|total| Progress { done: counts.cost, total }),
            Self::Cases(total) | Self::Trials(total) => {
                Some(Progress { done: counts.cases, total })
            }
            Self::Files(_) | Self::Shrinking | Self::NoBar => None,
        }
    }
}
