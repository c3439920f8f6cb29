//! The mistakes that people often make in these puzzles, and how to recognise them from a program's outputs.
//!
//! `solver` is a simple solver whose `rules` can be changed, so that it gives the answers of a wrong program.
//! `known` describes each mistake as such a change of the rules. `matching` compares the solver's wrong answers
//! with the outputs of the program that is being judged.

mod grid;
mod known;
mod matching;
mod rules;
mod solver;
mod swan;
mod walls;

pub(super) use self::grid::{EAST, Grid, ICE, NEVER, NORTH, OPEN, SOUTH, Step, WEST};
pub(super) use self::known::{KnownMistake, known_mistakes};
pub(super) use self::matching::MistakeMatcher;
pub(super) use self::rules::{CORRECT_RULES, Rules};
pub(super) use self::solver::solve_with_rules;
pub(super) use self::swan::{arrival_days, melt_days};
pub(super) use self::walls::wall_counts;
