//! Runs that skip bad cases.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{Reading, every_way};
use crate::{Batch, BatchError, Case, Cause, Input, ParseError, Puzzle, Recipe, Steps};

#[derive(Debug, Default, PartialEq)]
pub(super) struct Found {
    good: Vec<(u64, Case<'static>)>,
    faults: Vec<ParseError>,
    bad_cases: u64,
}

impl Found {
    pub fn up_to_first_fault(&self) -> Reading {
        let fault = self.faults.first();
        let end = fault.and_then(ParseError::case).unwrap_or(u64::MAX);
        let before = self.good.iter().take_while(|(number, _)| *number < end);
        (before.map(|(_, case)| crate::solve(case).to_string()).collect(), fault.cloned())
    }

    /// Such as `1 3 | 4:2 case 2`: the good numbers, and each fault's line, column and case.
    fn summary(&self) -> String {
        let good: Vec<_> = self.good.iter().map(|(number, _)| number.to_string()).collect();
        let faults = self.faults.iter().map(|fault| {
            let case = fault.case().map(|case| format!(" case {case}")).unwrap_or_default();
            format!(" | {}:{}{case}", fault.line(), fault.column())
        });
        good.join(" ") + &faults.collect::<String>()
    }
}

fn run_skipping(input: Input) -> Result<Found, BatchError> {
    let mut found = Found::default();
    let steps = Steps::<(), BatchError>::new().skip_bad_cases().in_order(|chunk, ()| {
        let by_number = chunk.numbers().filter_map(|number| Some((number, chunk.case(number)?)));
        assert!(chunk.numbered_cases().eq(by_number));
        found.good.extend(chunk.numbered_cases().map(|(number, case)| (number, case.into_owned())));
        found.faults.extend_from_slice(chunk.faults());
        Ok(())
    });
    let totals = Batch::new().run(input, steps)?;
    assert_eq!(totals.cases, found.good.len() as u64);
    Ok(Found { bad_cases: totals.bad_cases, ..found })
}

/// Reads `text` in every way, and all must agree.
pub(super) fn read_skipping(text: &[u8]) -> Found {
    let found = run_skipping(Input::bytes(text)).unwrap();
    for (way, input) in every_way(text) {
        assert_eq!(run_skipping(input).unwrap(), found, "{way}: {}", text.escape_ascii());
    }
    found
}

#[test]
fn reading_goes_on_after_each_kind_of_fault() {
    let inputs = [
        ("2 2/0?/01/1 2/LL", "2 | 2:2 case 1"),
        ("2 2/0?/0?/1 2/LL", "2 | 2:2 case 1"),
        ("2 2/01/1 2/LL", "2 | 3:1 case 1"),
        ("1 2/01/10/11/1 2/LL", "2 | 3:1 case 1"),
        ("1 3/LLL/1 2/LL", "2 | 1:1 case 1"),
        ("1 2/LL/2 2/01", "1 | 3:1 case 2"),
        ("2 2/##/#./1 2/LL", "2 | 2:1 case 1"),
        ("2 4/0412/0050/1 2/LL", "2 | 2:2 case 1"),
        // Whatever is skipped takes a number.
        ("1 2/LL/2x2/01/01/1 2/LL", "1 3 | 3:1 case 2"),
        ("1 2/LL/two by two/01/01/1 2/LL", "1 3 | 4:1 case 2"),
        ("1 2/LL/0 5/1 2/LL", "1 3 | 3:1 case 2"),
        ("1 2/LL/[1, 2]/[0, 1]/1 2/LL", "1 3 | 3:1 case 2"),
        ("1 2/LL/2nd set/1 2/LL", "1 3 | 3:1 case 2"),
        ("22/01/01/1 2/LL", "2 | 2:1 case 1"),
        // Bad cases that follow one another are one, unless the later starts with a header and a row.
        ("1 2/0?/2 2/01/0?/1 2/LL", "3 | 2:2 case 1 | 5:2 case 2"),
        ("1 2/0?/2x2/01/01/1 2/LL", "2 | 2:2 case 1"),
        ("2 3/010/2x2/01/01/1 2/LL", "2 | 3:1 case 1"),
        ("2 3/2 3/2 3/1 2/LL", "2 | 2:1 case 1"),
        // The count includes them.
        ("2/1 2/L?/1 2/LL", "2 | 3:2 case 1"),
        ("3/1 2/LL/2 2/LL", "1 | 4:1 case 2 | 1:1"),
        // Files were joined.
        ("1 2/LL/0 0/1 2/LL", "1 2 | 4:1 case 2"),
        ("1 2/LL/\x1a/1 2/LL", "1 2 | 4:1 case 2"),
        ("1 2/L?/1 3/LXL1 2/LL", "2 3 | 2:2 case 1"),
        // A header on the last line of a bad case is no line of its own.
        ("2 2/L?/XL1 2/LL/1 2/LL", "2 | 2:2 case 1"),
        ("1 2/LL99999 2/LL/1 2/LL", "1 3 | 2:3 case 2"),
    ];
    assert_summaries(&inputs);
}

#[test]
fn rows_and_headers_are_not_taken_for_each_other() {
    let twelve_rows = format!("12 3{}", "/010".repeat(12));
    let inputs = [
        (&*format!("2 1/0/{twelve_rows}"), "2 | 3:1 case 1"),
        ("2 1/0/12 3/010/010/1 2/LL", "1 2 3"),
        ("1 1/11 2/11/title/0 0", "1 2"),
        ("2 1/0/12 3/01/01/1 2/LL", "3 | 3:1 case 1 | 4:3 case 2"),
        ("1 2/1 1/0/1 2/LL", "2 3 | 2:1 case 1"),
        ("2 1/0/12 2/.X/XL/?./.X/1 2/LL", "3 | 3:1 case 1 | 6:1 case 2"),
        // In a spaced grid of two columns, a row may be a header or an end, and is then read as one.
        ("1 2/0 1/1 1/1 2/LL", "1 3 | 4:3 case 2"),
        ("1 2/0 1/0 0/1 2/LL", "1 2 | 4:1 case 2"),
        ("1 2/0 1/1 1/0/0 0", "1 2"),
        ("3 2/0 ?/1 1/0/1 2/LL", "2 3 | 2:3 case 1"),
        ("3 2/0 1/1 2/0 1/1 2/LL", "2 3 | 3:3 case 1"),
        ("2 10/0000001 10/0101010101/1 2/LL", "2 | 2:8 case 1"),
        ("2 1/0 1/1 1/1 2/1 0", "2 | 2:3 case 1"),
        ("3 3/010/1 1/010/1 2/LL", "2 | 3:1 case 1"),
    ];
    assert_summaries(&inputs);
}

#[test]
fn a_line_over_the_limit_ends_the_run() {
    let text = format!("1 2\nL?\n{}\n1 2\nLL\n", "=".repeat(5 << 20));
    for (way, input) in every_way(text.as_bytes()) {
        let Err(BatchError::Parse(error)) = run_skipping(input) else { panic!("{way} went on") };
        assert_eq!((error.line(), error.cause()), (3, &Cause::LineTooLong));
    }
}

/// Each of these headers claims all the rest of the text.
#[test]
fn wrong_headers_cannot_make_a_chunk_hold_every_fault() {
    let (text, mut most_faults) = ("16384 16384\n0\n1 1\n0\n".repeat(200_000), 0);
    let steps = Steps::<(), BatchError>::new().skip_bad_cases().in_order(|chunk, ()| {
        assert!(chunk.bytes_held() < 2 << 20);
        most_faults = most_faults.max(chunk.faults().len());
        Ok(())
    });
    let totals = Batch::new().run(Input::bytes(text.as_bytes()), steps).unwrap();
    assert_eq!((totals.cases, totals.bad_cases), (200_000, 200_000));
    assert!(most_faults < 100_000);
}

#[derive(Clone, Copy, Debug)]
enum Flaw {
    Stray(char),
    ShortRow,
    MissingRow,
    /// The header's rows and columns are off by these.
    WrongSides(isize, isize),
    /// This stands for the space in the header.
    MalformedHeader(&'static str),
}

impl Flaw {
    /// Spoils the `lines` of a `case`, and returns whether it could.
    fn spoil(self, case: &Case, lines: &mut Vec<String>, [row, column]: [Index; 2]) -> bool {
        let row = 1 + row.index(case.rows());
        match self {
            Self::Stray(stray) => {
                let cells: Vec<_> = lines[row].match_indices(|c| c != ' ').collect();
                let at = column.get(&cells).0;
                lines[row].replace_range(at..=at, &stray.to_string());
            }
            Self::ShortRow => drop(lines[row].pop()),
            Self::MissingRow => drop(lines.remove(row)),
            Self::WrongSides(rows, columns) => {
                let rows = case.rows().saturating_add_signed(rows).max(1);
                let columns = case.columns().saturating_add_signed(columns).max(1);
                lines[0] = format!("{rows} {columns}");
                return (rows, columns) != (case.rows(), case.columns());
            }
            Self::MalformedHeader(text) => lines[0] = lines[0].replace(' ', text),
        }
        true
    }
}

fn flaws() -> impl Strategy<Value = Option<(Flaw, [Index; 2])>> {
    let flaw = prop_oneof![
        select(&['?', '2', '7', 'O', ' ', '\0', 'é'][..]).prop_map(Flaw::Stray),
        Just(Flaw::ShortRow),
        Just(Flaw::MissingRow),
        select(&[(1, 0), (-1, 0), (0, 1), (0, -1), (-3, 0), (900, 0), (20_000, 0), (2, -2)][..])
            .prop_map(|(rows, columns)| Flaw::WrongSides(rows, columns)),
        select(&[" by ", " -", " 2 "][..]).prop_map(Flaw::MalformedHeader),
    ];
    prop::option::weighted(0.4, (flaw, any::<[Index; 2]>()))
}

/// Narrow grids of walls are common here, since their rows are the ones that look like headers.
fn cases() -> impl Strategy<Value = Case<'static>> {
    let sides = || select(&[2, 4, 14][..]);
    (select(&[Puzzle::Swan, Puzzle::Walls, Puzzle::Walls][..]), sides(), sides(), any::<u64>())
        .prop_map(|(puzzle, rows, columns, seed)| {
            Recipe::new(puzzle, seed).with_sizes(1..=rows, 1..=columns).unwrap().case(0)
        })
}

/// A file, its good cases, and the numbers of its bad ones.
#[derive(Debug, Default)]
struct Spoilt {
    text: String,
    good: Vec<(u64, Case<'static>)>,
    bad: Vec<Option<u64>>,
}

fn spoilt_files(may_be_adjacent: bool) -> impl Strategy<Value = Spoilt> {
    let line_ends = select(&["\n", "\r\n", "\n\n"][..]);
    (vec((cases(), prop::bool::weighted(0.2), flaws()), 1..10), line_ends).prop_map(
        move |(cases, line_end)| {
            let mut file = Spoilt::default();
            for (number, (case, is_spaced, flaw)) in (1..).zip(cases) {
                let mut lines: Vec<_> = case.to_string().lines().map(String::from).collect();
                // Every row of a spaced grid of two columns reads as a header too.
                let is_spaced = is_spaced && (case.puzzle(), case.columns()) != (Puzzle::Walls, 2);
                for row in lines.iter_mut().skip(1).filter(|_| is_spaced) {
                    *row = row.replace("", " ").trim().into();
                }
                // After a missing row, a tiny bad case can make valid text: `1 2`, `1 1` is a case.
                let follows_bad_case = file.bad.last() == Some(&Some(number - 1));
                let flaw =
                    flaw.filter(|_| !follows_bad_case || (may_be_adjacent && case.rows() > 2));
                if flaw.is_some_and(|(flaw, place)| flaw.spoil(&case, &mut lines, place)) {
                    file.bad.push(Some(number));
                } else {
                    file.good.push((number, case));
                }
                file.text += &(lines.join(line_end) + line_end);
            }
            file
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn good_cases_keep_their_numbers_and_each_bad_one_is_reported(file in spoilt_files(false)) {
        let found = read_skipping(file.text.as_bytes());
        prop_assert_eq!(found.good, file.good);
        prop_assert_eq!(found.bad_cases, file.bad.len() as u64);
        prop_assert_eq!(found.faults.iter().map(ParseError::case).collect::<Vec<_>>(), file.bad);
    }

    /// Two bad cases in a row can read as one, which shifts the later numbers.
    #[test]
    fn adjacent_bad_cases_neither_hide_nor_invent_a_good_one(file in spoilt_files(true)) {
        let found = read_skipping(file.text.as_bytes());
        let [found, good] = [found.good, file.good].map(|good| good.into_iter().map(|(_, case)| case));
        prop_assert_eq!(found.collect::<Vec<_>>(), good.collect::<Vec<_>>());
    }
}

/// Each input has `/` for its line ends.
fn assert_summaries(inputs: &[(&str, &str)]) {
    let found = |input: &str| read_skipping(input.replace('/', "\n").as_bytes()).summary();
    let all = inputs.iter().map(|&(input, summary)| (input, summary, found(input)));
    assert_eq!(all.filter(|(_, summary, found)| summary != found).collect::<Vec<_>>(), []);
}
