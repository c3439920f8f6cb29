//! `pick --stats`, which prints a summary instead of the cases.

use super::lakes_with_answers;
use crate::helpers::{Directory, WALLS, lake_with_answer};

#[test]
fn stats_summarise_the_kept_cases() {
    let input =
        format!("{}{WALLS}4 2\n00\n10\n11\n10\n1 1\n1\n", lakes_with_answers(&[0, 1, 1, 5, 40]));
    let expected = "\
cases       8: 5 lakes, 3 grids of walls
rows        1-4
columns     1-82
duplicates  2 (25.0%), counting rotations and reflections

  day  lakes
    0      1  ####################
    1      2  ########################################
  2-3      0
  4-7      1  ####################
 8-15      0
16-31      0
32-40      1  ####################

regions  grids
      0      1  ####################
      1      0
      2      2  ########################################
";
    let directory = Directory::empty();
    assert_eq!(directory.pipe(&input, "pick --stats").succeeds().stdout, expected);
    let none = directory.pipe(&input, "pick --stats --day 9").succeeds();
    assert_eq!(none.stdout, "cases       0: 0 lakes, 0 grids of walls\n");
}

#[test]
fn stats_give_each_late_day_its_own_row_if_the_range_is_short() {
    let lakes: String = (10..=30).map(lake_with_answer).collect();
    let stats = Directory::empty().pipe(lakes, "pick --stats").succeeds().stdout;
    assert!((10..=30).all(|day| stats.contains(&format!("\n {day}      1  #"))), "{stats}");
}
