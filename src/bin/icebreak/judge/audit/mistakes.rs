//! The mistakes that an audit covers, and how to tell whether a program with each mistake would fail on a case.
//!
//! For a mistake that gives wrong answers, the case is solved by a solver that has the mistake. For a mistake that
//! costs time or stack space, the steps or the nested calls are counted. The count is compared with a threshold at
//! which even an efficient C++ program would fail.

use icebreak::{Answer, Case, Puzzle, solve};

use super::recursion::{NEIGHBOUR_ORDERS, NeighbourOrder, recurses_deeper_than};
use crate::contest;
use crate::judge::mistakes::{
    CORRECT_RULES, Grid, KnownMistake, Rules, arrival_days, known_mistakes, solve_with_rules,
    wall_counts,
};

/// Recursion that is deeper than this is sure to overflow the usual stack of 8 MB. Even with small frames of 32
/// bytes, that stack holds only 262,144 calls.
const MAX_RECURSION_DEPTH: usize = 300_000;
/// The capacity of the queue in the mistake `small-queue`.
const SMALL_QUEUE_CAPACITY: usize = 100_000;
/// No BFS visits more cells than this in a second.
const MAX_VISITS_PER_SECOND: u64 = 400_000_000;
/// No scan of a grid reads more cells than this in a second.
const MAX_READS_PER_SECOND: u64 = 3_000_000_000;

/// The correct rules for a search from the first swan, and for a search from the second.
const FROM_EACH_SWAN: [Rules; 2] =
    [Rules { searching_swan: 0, ..CORRECT_RULES }, Rules { searching_swan: 1, ..CORRECT_RULES }];

/// One way to make a mistake. The function returns whether a program that makes it would fail on a case.
type Variant = Box<dyn Fn(&Case) -> bool + Sync>;

pub(super) struct AuditedMistake {
    pub name: &'static str,
    pub description: &'static str,
    pub variants: Vec<Variant>,
}

/// Returns the known mistakes that the judge can identify in a program, followed by the mistakes that only a case
/// of the right size or shape reveals.
pub(super) fn audited_mistakes(puzzle: Puzzle) -> Vec<AuditedMistake> {
    let mut mistakes: Vec<_> = known_mistakes(puzzle).iter().map(from_known_mistake).collect();
    match puzzle {
        Puzzle::Swan => mistakes.extend(swan_mistakes()),
        Puzzle::Walls => mistakes.extend(walls_mistakes()),
    }
    mistakes.extend(mistakes_in_both_puzzles());
    mistakes
}

fn from_known_mistake(mistake: &KnownMistake) -> AuditedMistake {
    AuditedMistake {
        name: mistake.name,
        description: mistake.description,
        variants: mistake.variants.iter().copied().map(wrong_rules).collect(),
    }
}

fn swan_mistakes() -> Vec<AuditedMistake> {
    vec![
        AuditedMistake {
            name: "day-in-a-byte",
            description: "the day is kept in one byte",
            variants: vec![Box::new(|lake| meeting_day(lake) > u8::MAX.into())],
        },
        AuditedMistake {
            name: "small-queue",
            description: "the queue of tomorrow's ice has room for only 100,000 cells",
            variants: FROM_EACH_SWAN.map(small_queue).into(),
        },
        AuditedMistake {
            name: "start-over-each-day",
            description: "the search starts again from the swan every day",
            variants: FROM_EACH_SWAN.map(search_again_each_day).into(),
        },
        AuditedMistake {
            name: "scan-each-day",
            description: "the whole lake is scanned every day for ice that melts",
            variants: vec![Box::new(is_too_slow_to_scan_each_day)],
        },
    ]
}

fn walls_mistakes() -> Vec<AuditedMistake> {
    vec![
        AuditedMistake {
            name: "size-in-a-byte",
            description: "a region's size is kept in one byte",
            variants: vec![wrong_rules(Rules { size_wraps_at: 1 << 8, ..CORRECT_RULES })],
        },
        AuditedMistake {
            name: "size-in-two-bytes",
            description: "a region's size is kept in two bytes",
            variants: vec![wrong_rules(Rules { size_wraps_at: 1 << 16, ..CORRECT_RULES })],
        },
        AuditedMistake {
            name: "start-over-each-wall",
            description: "the regions are searched again for every wall",
            variants: vec![Box::new(is_too_slow_to_search_from_each_wall)],
        },
    ]
}

fn mistakes_in_both_puzzles() -> Vec<AuditedMistake> {
    vec![
        // The bounds check compares a row index with the number of columns, instead of the number of rows.
        AuditedMistake {
            name: "tall-grid",
            description: "a row is checked against the number of columns",
            variants: vec![wrong_rules(Rules {
                checks_row_against_columns: true,
                ..CORRECT_RULES
            })],
        },
        // The bounds check compares a column index with the number of rows, instead of the number of columns.
        AuditedMistake {
            name: "wide-grid",
            description: "a column is checked against the number of rows",
            variants: vec![wrong_rules(Rules {
                checks_column_against_rows: true,
                ..CORRECT_RULES
            })],
        },
        AuditedMistake {
            name: "largest-sides",
            description: "an array is too small for the contest's largest grid",
            variants: vec![Box::new(has_largest_sides)],
        },
        AuditedMistake {
            name: "deep-recursion",
            description: "a recursive search overflows a stack of 8 MB",
            variants: NEIGHBOUR_ORDERS.map(recursive_search).into(),
        },
    ]
}

/// A program that follows these `rules`.
fn wrong_rules(rules: Rules) -> Variant {
    Box::new(move |case| gives_wrong_answer(case, &rules))
}

/// A program that follows these `rules`, except that its queue of ice for the next day is too small.
fn small_queue(rules: Rules) -> Variant {
    let rules = Rules { ice_queue_capacity: SMALL_QUEUE_CAPACITY, ..rules };
    Box::new(move |lake| {
        // The queue cannot overflow if it has room for every cell of the lake, and the queue is never read if the
        // swans meet on day 0.
        let could_be_affected = lake.area() > SMALL_QUEUE_CAPACITY && meeting_day(lake) > 0;
        could_be_affected && gives_wrong_answer(lake, &rules)
    })
}

/// A program that follows these `rules`, but starts its search again from the swan every day.
fn search_again_each_day(rules: Rules) -> Variant {
    Box::new(move |lake| {
        let last_day = meeting_day(lake);
        let max_visits = max_visits_in_time_limit(Puzzle::Swan);
        // If the program could visit every cell on every day within the time limit, there is no need to count its
        // real visits.
        if last_day * lake.area() as u64 <= max_visits {
            return false;
        }
        // Once the search has reached a cell, it visits that cell again on every later day. The last day is not
        // counted, because that day's search may end early. So a cell that is first reached on `day` is visited
        // `last_day - day` times.
        let arrival_days = arrival_days(&Grid::new(lake), &rules);
        let visits: u64 = arrival_days.iter().map(|&day| last_day.saturating_sub(day.into())).sum();
        visits > max_visits
    })
}

/// A program whose recursive search tries the neighbours of a cell in this `order`.
fn recursive_search(order: NeighbourOrder) -> Variant {
    Box::new(move |case| recurses_deeper_than(MAX_RECURSION_DEPTH, case, order))
}

/// Whether a program with these `rules` prints a wrong answer, or does not finish.
fn gives_wrong_answer(case: &Case, rules: &Rules) -> bool {
    match solve_with_rules(case, rules, max_visits_in_time_limit(case.puzzle())) {
        Some(answer) => answer != solve(case).to_string(),
        None => true,
    }
}

fn has_largest_sides(case: &Case) -> bool {
    let longest_side = contest::longest_side(case.puzzle());
    case.rows() >= longest_side && case.columns() >= longest_side
}

fn is_too_slow_to_scan_each_day(lake: &Case) -> bool {
    let reads = meeting_day(lake) * lake.area() as u64;
    reads > MAX_READS_PER_SECOND * contest::time_limit(Puzzle::Swan).as_secs()
}

/// Whether a program that starts a new search from every wall would run out of time. A wall's count is the number
/// of cells that can be reached from it, which are the cells that its search visits. So the sum of the counts is
/// the total number of visits.
fn is_too_slow_to_search_from_each_wall(grid: &Case) -> bool {
    // `wall_counts` gives up if a search visits the same cells too often. A correct search visits each cell once.
    let max_repeated_visits = 0;
    let counts =
        wall_counts(&Grid::new(grid), &CORRECT_RULES, max_repeated_visits).unwrap_or_default();
    let visits: u64 = counts.iter().sum();
    visits > max_visits_in_time_limit(Puzzle::Walls)
}

fn max_visits_in_time_limit(puzzle: Puzzle) -> u64 {
    MAX_VISITS_PER_SECOND * contest::time_limit(puzzle).as_secs()
}

fn meeting_day(lake: &Case) -> u64 {
    let Answer::Day(day) = solve(lake) else { unreachable!("a lake's answer is a day") };
    day.into()
}
