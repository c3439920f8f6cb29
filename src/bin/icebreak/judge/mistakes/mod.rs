//! The mistakes that people often make, each as a plain solver with one rule changed.

mod grid;
mod known;
mod matching;
mod rules;

pub(super) use self::grid::{Grid, ICE, NEVER, OPEN, STEPS};
pub(super) use self::known::{JOINED, Mistake, known_mistakes};
pub(super) use self::matching::{FEWEST_CASES, MatchingForms};
pub(super) use self::rules::{RIGHT, Rules};
