//! A simple solver for both puzzles, whose [`Rules`] can be changed so that it gives a wrong program's answers.
//!
//! Its time is linear in the number of cells, even where the program that it imitates would take far longer. So an
//! audit can use it on tests of any size.

use icebreak::{Case, Puzzle};

use super::grid::Grid;
use super::rules::Rules;
use super::{swan, walls};

/// Returns what a program with these `rules` would print, or `None` if that program would not finish.
///
/// A program can fail to finish in two ways. In a lake, a mistake may keep the swans from ever meeting. In a grid
/// of walls, a mistake may make the search visit cells several times, and more than `max_repeated_visits` extra
/// visits count as a hang.
pub fn solve_with_rules(case: &Case, rules: &Rules, max_repeated_visits: u64) -> Option<String> {
    let mut grid = Grid::new(case);
    // A bounds check against the wrong dimension can cut off part of the grid. It can also let a search step
    // outside the grid, but that is assumed to do no harm. So the limit is only ever lowered.
    if rules.checks_row_against_columns {
        grid.row_limit = case.rows().min(case.columns());
    }
    if rules.checks_column_against_rows {
        grid.column_limit = case.columns().min(case.rows());
    }
    match case.puzzle() {
        Puzzle::Swan => swan::answer(&grid, rules),
        Puzzle::Walls => walls::answer(&grid, rules, max_repeated_visits),
    }
}

#[test]
fn the_right_rules_give_the_right_answers() {
    use super::rules::CORRECT_RULES;

    let also_correct = Rules { searching_swan: 1, assumes_queued_ice_melts: true, ..CORRECT_RULES };
    let seed = 1;
    let max_repeated_visits = 0;
    for puzzle in [Puzzle::Swan, Puzzle::Walls] {
        let recipe = icebreak::Recipe::new(puzzle, seed);
        for index in 0..300 {
            let case = recipe.case(index);
            for rules in [CORRECT_RULES, also_correct] {
                let answer = solve_with_rules(&case, &rules, max_repeated_visits);
                assert_eq!(answer, Some(icebreak::solve(&case).to_string()));
            }
        }
    }
}
