//! Property tests of skipping bad cases. They write a file of random cases, give some of the cases a flaw, and
//! check that exactly those cases are skipped.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::skipping::read_skipping;
use crate::{Case, ParseError, Puzzle, Recipe};

#[derive(Clone, Copy, Debug)]
enum FlawKind {
    /// This character replaces a cell.
    WrongCharacter(char),
    ShortRow,
    MissingRow,
    /// These amounts are added to the header's numbers of rows and columns.
    WrongSides(isize, isize),
    /// This text replaces the space in the header.
    MalformedHeader(&'static str),
}

/// A flaw, and the cell or row that gets it. A flaw in the header ignores `row` and `column`.
#[derive(Clone, Copy, Debug)]
struct Flaw {
    kind: FlawKind,
    row: Index,
    column: Index,
}

impl Flaw {
    /// Edits the `lines` of a `case`, of which the first is the header. Returns whether anything changed.
    fn apply(self, case: &Case, lines: &mut Vec<String>) -> bool {
        let line_index = 1 + self.row.index(case.rows());
        match self.kind {
            FlawKind::WrongCharacter(character) => {
                let line = &mut lines[line_index];
                let cell_offsets: Vec<_> =
                    (0..line.len()).filter(|&offset| line.as_bytes()[offset] != b' ').collect();
                let offset = *self.column.get(&cell_offsets);
                line.replace_range(offset..=offset, &character.to_string());
            }
            FlawKind::ShortRow => {
                lines[line_index].pop();
            }
            FlawKind::MissingRow => {
                lines.remove(line_index);
            }
            FlawKind::WrongSides(added_rows, added_columns) => {
                let rows = case.rows().saturating_add_signed(added_rows).max(1);
                let columns = case.columns().saturating_add_signed(added_columns).max(1);
                lines[0] = format!("{rows} {columns}");
                return (rows, columns) != (case.rows(), case.columns());
            }
            FlawKind::MalformedHeader(text) => lines[0] = lines[0].replace(' ', text),
        }
        true
    }
}

fn flaws() -> impl Strategy<Value = Flaw> {
    let kinds = prop_oneof![
        select(&['?', '2', '7', 'O', ' ', '\0', 'é'][..]).prop_map(FlawKind::WrongCharacter),
        Just(FlawKind::ShortRow),
        Just(FlawKind::MissingRow),
        // Adding 900 promises more rows than the file has, and adding 20,000 makes the side too large.
        select(&[(1, 0), (-1, 0), (0, 1), (0, -1), (-3, 0), (900, 0), (20_000, 0), (2, -2)][..])
            .prop_map(|(rows, columns)| FlawKind::WrongSides(rows, columns)),
        select(&[" by ", " -", " 2 "][..]).prop_map(FlawKind::MalformedHeader),
    ];
    (kinds, any::<[Index; 2]>()).prop_map(|(kind, [row, column])| Flaw { kind, row, column })
}

/// Random cases. Many are narrow grids of walls, because the rows of such grids can look like headers.
fn cases() -> impl Strategy<Value = Case<'static>> {
    let puzzles = select(&[Puzzle::Swan, Puzzle::Walls, Puzzle::Walls][..]);
    let max_sides = || select(&[2, 4, 14][..]);
    (puzzles, max_sides(), max_sides(), any::<u64>()).prop_map(
        |(puzzle, max_rows, max_columns, seed)| {
            Recipe::new(puzzle, seed).with_sizes(1..=max_rows, 1..=max_columns).unwrap().case(0)
        },
    )
}

/// The header and rows of a `case`, with spaces between the cells if `wants_spaces` is set.
fn lines_of(case: &Case, wants_spaces: bool) -> Vec<String> {
    let mut lines: Vec<_> = case.to_string().lines().map(String::from).collect();
    // With spaces, every row of a grid of walls with two columns would read as a header too.
    let would_be_ambiguous = matches!((case.puzzle(), case.columns()), (Puzzle::Walls, 2));
    if wants_spaces && !would_be_ambiguous {
        for row in &mut lines[1..] {
            let cells: Vec<_> = row.chars().map(String::from).collect();
            *row = cells.join(" ");
        }
    }
    lines
}

/// The text of a file, and what a batch that skips bad cases should find in it.
#[derive(Debug, Default)]
struct FlawedFile {
    text: String,
    /// The cases without a flaw, each with its number.
    good_cases: Vec<(u64, Case<'static>)>,
    /// The numbers of the cases that have a flaw.
    bad_numbers: Vec<u64>,
}

fn flawed_files(allows_adjacent_flaws: bool) -> impl Strategy<Value = FlawedFile> {
    let wants_spaces = prop::bool::weighted(0.2);
    let optional_flaws = prop::option::weighted(0.4, flaws());
    let case_lists = vec((cases(), wants_spaces, optional_flaws), 1..10);
    let line_ends = select(&["\n", "\r\n", "\n\n"][..]);
    (case_lists, line_ends).prop_map(move |(cases, line_end)| {
        let mut file = FlawedFile::default();
        for (number, (case, wants_spaces, flaw)) in (1..).zip(cases) {
            let mut lines = lines_of(&case, wants_spaces);
            // Two adjacent bad cases can form a valid case if the second is tiny. For example, a header `1 2` that
            // has lost its row takes the next header `1 1` as that row. So a case that follows a bad one gets a
            // flaw only if it has more than two rows.
            let follows_bad_case = file.bad_numbers.last() == Some(&(number - 1));
            let may_have_a_flaw = !follows_bad_case || (allows_adjacent_flaws && case.rows() > 2);
            let is_bad = match flaw {
                Some(flaw) if may_have_a_flaw => flaw.apply(&case, &mut lines),
                _ => false,
            };
            if is_bad {
                file.bad_numbers.push(number);
            } else {
                file.good_cases.push((number, case));
            }
            file.text += &lines.join(line_end);
            file.text += line_end;
        }
        file
    })
}

fn without_numbers(cases: Vec<(u64, Case<'static>)>) -> Vec<Case<'static>> {
    cases.into_iter().map(|(_, case)| case).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn good_cases_keep_their_numbers_and_each_bad_one_is_reported(file in flawed_files(false)) {
        let found = read_skipping(file.text.as_bytes());
        prop_assert_eq!(found.good_cases, file.good_cases);
        prop_assert_eq!(found.bad_case_count, file.bad_numbers.len() as u64);
        let reported_numbers: Vec<_> = found.errors.iter().map(ParseError::case).collect();
        let expected_numbers: Vec<_> = file.bad_numbers.into_iter().map(Some).collect();
        prop_assert_eq!(reported_numbers, expected_numbers);
    }

    /// Two adjacent bad cases can be read as one, which shifts the later numbers. So the numbers are not compared.
    #[test]
    fn adjacent_bad_cases_neither_hide_nor_invent_a_good_one(file in flawed_files(true)) {
        let found = read_skipping(file.text.as_bytes());
        prop_assert_eq!(without_numbers(found.good_cases), without_numbers(file.good_cases));
    }
}
