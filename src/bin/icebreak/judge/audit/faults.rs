//! The ways in which solutions go wrong, and how to tell whether a case brings each one out.
//!
//! A fault that gives a wrong answer is tried, by a solver with that fault. For one that runs out of
//! time or stack, the work or the depth is counted, and held against a figure at which even a lean
//! C++ program fails.

use icebreak::{Answer, Case, Puzzle, solve};

use super::recursion::{ORDERS, goes_deeper_than};
use crate::judge::mistakes::{Grid, RIGHT, Rules, known_mistakes};

/// A stack of 8 MB, the usual default, holds 262,144 frames of 32 bytes.
const DEEPEST_RECURSION: usize = 300_000;
const SMALL_QUEUE: usize = 100_000;
/// The cells that a BFS cannot visit in one second.
const SEARCHED_IN_A_SECOND: u64 = 400_000_000;
/// The cells that a scan cannot look at in one second.
const SCANNED_IN_A_SECOND: u64 = 3_000_000_000;

/// Says whether a program with one form of a fault fails on a case.
type FaultForm = Box<dyn Fn(&Case) -> bool + Sync>;

pub(super) struct Fault {
    pub name: &'static str,
    pub description: &'static str,
    pub forms: Vec<FaultForm>,
}

impl Fault {
    fn new<F: Fn(&Case) -> bool + Sync + 'static>(
        name: &'static str,
        description: &'static str,
        forms: impl IntoIterator<Item = F>,
    ) -> Self {
        let forms = forms.into_iter().map(|form| Box::new(form) as FaultForm).collect();
        Self { name, description, forms }
    }
}

/// The known mistakes, and then what only the size of a case shows.
pub(super) fn faults(puzzle: Puzzle) -> Vec<Fault> {
    let known = known_mistakes(puzzle).iter().map(|mistake| {
        let forms = mistake.forms.iter().copied().map(is_wrong_under);
        Fault::new(mistake.name, mistake.description, forms)
    });
    let (own, longest_side) = match puzzle {
        Puzzle::Swan => (of_swan(), 1500),
        Puzzle::Walls => (of_walls(), 1000),
    };
    let shared = [
        Fault::new(
            "tall-grid",
            "a row is checked against the number of columns",
            [is_wrong_under(Rules { bounds_rows_by_columns: true, ..RIGHT })],
        ),
        Fault::new(
            "wide-grid",
            "a column is checked against the number of rows",
            [is_wrong_under(Rules { bounds_columns_by_rows: true, ..RIGHT })],
        ),
        Fault::new(
            "largest-sides",
            "an array is too small for the contest's largest grid",
            [move |case: &Case| case.rows().min(case.columns()) >= longest_side],
        ),
        Fault::new(
            "deep-recursion",
            "a recursive search overflows a stack of 8 MB",
            ORDERS.map(|order| move |case: &Case| goes_deeper_than(DEEPEST_RECURSION, case, order)),
        ),
    ];
    known.chain(own).chain(shared).collect()
}

fn of_swan() -> Vec<Fault> {
    let from_each_swan = [0, 1].map(|searching_swan| Rules { searching_swan, ..RIGHT });
    vec![
        Fault::new(
            "day-in-a-byte",
            "the day is kept in one byte",
            [|lake: &Case| meeting_day(lake) > u8::MAX.into()],
        ),
        Fault::new(
            "small-queue",
            "the queue of tomorrow's ice has room for only 100,000 cells",
            from_each_swan.map(|rules| {
                let is_wrong = is_wrong_under(Rules { longest_shore: SMALL_QUEUE, ..rules });
                move |lake: &Case| {
                    lake.area() > SMALL_QUEUE && meeting_day(lake) > 0 && is_wrong(lake)
                }
            }),
        ),
        Fault::new(
            "start-over-each-day",
            "the search starts again from the swan every day",
            from_each_swan.map(|rules| move |lake: &Case| is_slow_to_search_daily(lake, rules)),
        ),
        Fault::new(
            "scan-each-day",
            "the whole lake is scanned every day for ice that melts",
            [|lake: &Case| meeting_day(lake) * lake.area() as u64 > SCANNED_IN_A_SECOND],
        ),
    ]
}

fn of_walls() -> Vec<Fault> {
    vec![
        Fault::new(
            "size-in-a-byte",
            "a region's size is kept in one byte",
            [is_wrong_under(Rules { size_wraps_at: 1 << 8, ..RIGHT })],
        ),
        Fault::new(
            "size-in-two-bytes",
            "a region's size is kept in two bytes",
            [is_wrong_under(Rules { size_wraps_at: 1 << 16, ..RIGHT })],
        ),
        Fault::new(
            "start-over-each-wall",
            "the regions are searched again for every wall",
            [|grid: &Case| {
                let searched: u64 = RIGHT.counts(&Grid::new(grid), 0).into_iter().flatten().sum();
                // The time limit of this puzzle is two seconds.
                searched > 2 * SEARCHED_IN_A_SECOND
            }],
        ),
    ]
}

/// A program that never finishes is wrong too.
fn is_wrong_under(rules: Rules) -> impl Fn(&Case) -> bool {
    move |case| rules.answer(case, 2 * SEARCHED_IN_A_SECOND) != Some(solve(case).to_string())
}

fn meeting_day(lake: &Case) -> u64 {
    let Answer::Day(day) = solve(lake) else { unreachable!("a lake's answer is a day") };
    day.into()
}

/// A search that starts over visits a cell on every day from its arrival there. The last day's
/// search is not counted, since it may end early.
fn is_slow_to_search_daily(lake: &Case, rules: Rules) -> bool {
    let days = meeting_day(lake);
    let visits = |arrival: u32| days.saturating_sub(arrival.into());
    // The first test only saves the work of the second.
    days * lake.area() as u64 > SEARCHED_IN_A_SECOND
        && rules.arrival_days(&Grid::new(lake)).into_iter().map(visits).sum::<u64>()
            > SEARCHED_IN_A_SECOND
}
