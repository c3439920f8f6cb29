//! What a full bar stands for.

use super::tally::{Counts, FILE_COST, Kept};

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
    /// Whether the work so far says how long the rest will take. The last cases of a quota are the rare ones.
    pub(super) fn is_steady(self, counts: Counts) -> bool {
        !matches!(self, Self::Trials(_)) && counts.kept.is_none_or(|kept| kept.limit.is_none())
    }

    /// For inputs of these sizes and costs per byte.
    pub fn of_inputs(inputs: impl Iterator<Item = (Option<u64>, u64)> + Clone) -> Self {
        let cost = |(size, per_byte): (Option<u64>, u64)| Some(FILE_COST + size? * per_byte);
        Self::Inputs {
            files: inputs.clone().count() as u64,
            bytes: inputs.clone().map(|(size, _)| size).sum(),
            cost: inputs.map(cost).sum(),
        }
    }

    /// The work done and the whole of it, in one unit. `None` if the whole is unknown.
    pub(super) fn progress(self, counts: Counts) -> Option<(u64, u64)> {
        if let Some(Kept { cases, limit: Some(limit), .. }) = counts.kept {
            return Some((cases, limit));
        }
        match self {
            Self::Inputs { cost, .. } => Some((counts.cost, cost?)),
            Self::Cases(cases) | Self::Trials(cases) => Some((counts.cases, cases)),
            Self::Files(_) | Self::Shrinking | Self::NoBar => None,
        }
    }
}
