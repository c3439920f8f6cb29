//! The mistakes that people often make, each as a plain solver with one rule changed.

mod grid;
mod known;
mod matching;
mod rules;

pub(super) use self::grid::{Grid, ICE, NEVER, OPEN, STEPS};
pub(super) use self::known::{Mistake, known_mistakes};
pub(super) use self::matching::MatchingForms;
pub(super) use self::rules::{RIGHT, Rules};
