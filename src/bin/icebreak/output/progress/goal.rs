//! What a full bar stands for.

use super::tally::{Counts, FILE_COST, cost_per_byte};
use crate::compression::Compression;

#[derive(Clone, Copy)]
pub enum Goal {
    /// Reading inputs. Their `bytes` and [`cost`](Counts::cost) are unknown if one is a stream.
    Inputs {
        files: u64,
        bytes: Option<u64>,
        cost: Option<u64>,
    },
    /// Going through files whose number is unknown, with the words for what is done to them.
    Files(&'static str),
    Cases(u64),
    /// Cases whose times differ too much to forecast.
    Trials(u64),
    Shrinking,
    NoBar,
}

impl Goal {
    /// For inputs of these sizes and compressions.
    pub fn of_inputs(inputs: impl Iterator<Item = (Option<u64>, Compression)> + Clone) -> Self {
        let cost = |(size, compression): (Option<u64>, _)| {
            size.map(|size| FILE_COST + size * cost_per_byte(compression))
        };
        Self::Inputs {
            files: inputs.clone().count() as u64,
            bytes: inputs.clone().map(|(size, _)| size).sum(),
            cost: inputs.map(cost).sum(),
        }
    }

    /// The work done and the whole of it, in one unit. `None` if the whole is unknown.
    pub(super) fn progress(self, counts: Counts) -> Option<(u64, u64)> {
        match self {
            Self::Inputs { cost, .. } => Some((counts.cost, cost?)),
            Self::Cases(cases) | Self::Trials(cases) => Some((counts.cases, cases)),
            Self::Files(_) | Self::Shrinking | Self::NoBar => None,
        }
    }
}
