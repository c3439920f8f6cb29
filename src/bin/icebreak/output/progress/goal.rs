//! What a full bar stands for.

use super::tally::{Counts, FILE_COST};

#[derive(Clone, Copy)]
pub enum Goal {
    /// Reading inputs. Their `bytes` and [`cost`](Counts::cost) are unknown if one is a stream.
    Inputs {
        files: u64,
        bytes: Option<u64>,
        cost: Option<u64>,
        keeping: Keeping,
    },
    /// Going through files whose number is unknown, with the words for what is done to them.
    Files(&'static str),
    Cases(u64),
    /// Cases whose times differ too much to forecast.
    Trials(u64),
    Shrinking,
    NoBar,
}

/// Which of the cases that are read count.
#[derive(Clone, Copy, PartialEq)]
pub enum Keeping {
    All,
    Some,
    /// The reading stops when this many have been kept.
    Until(u64),
}

impl Goal {
    /// For reading inputs of which only some cases are kept, and perhaps no more than `most`.
    pub fn keeping(mut self, most: Option<u64>) -> Self {
        if let Self::Inputs { keeping, .. } = &mut self {
            *keeping = most.map_or(Keeping::Some, Keeping::Until);
        }
        self
    }

    /// Whether the work so far says how long the rest will take. The last cases of a quota are the rare ones.
    pub(super) fn is_steady(self) -> bool {
        !matches!(self, Self::Trials(_) | Self::Inputs { keeping: Keeping::Until(_), .. })
    }

    /// For inputs of these sizes and costs per byte.
    pub fn of_inputs(inputs: impl Iterator<Item = (Option<u64>, u64)> + Clone) -> Self {
        let cost = |(size, per_byte): (Option<u64>, u64)| Some(FILE_COST + size? * per_byte);
        Self::Inputs {
            files: inputs.clone().count() as u64,
            bytes: inputs.clone().map(|(size, _)| size).sum(),
            cost: inputs.map(cost).sum(),
            keeping: Keeping::All,
        }
    }

    /// The work done and the whole of it, in one unit. `None` if the whole is unknown.
    pub(super) fn progress(self, counts: Counts) -> Option<(u64, u64)> {
        match self {
            Self::Inputs { keeping: Keeping::Until(most), .. } => Some((counts.kept, most)),
            Self::Inputs { cost, .. } => Some((counts.cost, cost?)),
            Self::Cases(cases) | Self::Trials(cases) => Some((counts.cases, cases)),
            Self::Files(_) | Self::Shrinking | Self::NoBar => None,
        }
    }
}
