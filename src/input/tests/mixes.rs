//! Cases written down in random mixes of all the forms, and then damaged at random.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::read;
use super::skipping::read_skipping;
use crate::{Case, Puzzle, Recipe};

const SEPARATORS: &[&str] = &[" ", "\t", "\u{a0}", ",", ";", ", ", "  "];

/// How one case is written. Mostly it is clean, so that the quick way is tested too.
#[derive(Clone, Debug)]
struct Form {
    title: &'static str,
    mark: &'static str,
    between_sides: &'static str,
    between_cells: &'static str,
    margin: &'static str,
    lower_case: bool,
    /// The lines take these ends in turn.
    line_ends: Vec<&'static str>,
    ends_its_last_line: bool,
}

fn seldom(texts: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    prop_oneof![3 => Just(""), 1 => select(texts)]
}

fn forms() -> impl Strategy<Value = Form> {
    let line_end = select(&["\n", "\r\n", "\r", "\r\r\n", "\n\n", "\r\n \t\r\n"][..]);
    (
        seldom(&["Case #7:", "=====", "-- 3 4 --", "호수", "Lake X"]),
        seldom(&["\u{feff}"]),
        select(SEPARATORS),
        seldom(SEPARATORS),
        seldom(SEPARATORS),
        prop::bool::weighted(0.2),
        prop_oneof![vec(line_end.clone(), 1), vec(line_end, 1..5)],
        prop::bool::weighted(0.7),
    )
        .prop_map(|(title, mark, sides, cells, margin, lower_case, line_ends, ends)| Form {
            title,
            mark,
            between_sides: sides,
            between_cells: cells,
            margin,
            lower_case,
            line_ends,
            ends_its_last_line: ends,
        })
}

impl Form {
    fn append(&self, case: &Case, text: &mut String) {
        let Self { title, mark, between_sides, between_cells, margin, .. } = self;
        let header = format!("{mark}{margin}{}{between_sides}{}", case.rows(), case.columns());
        // After cells and a separator, `1 1` could be two more cells, and is rightly refused.
        if !text.ends_with(['\n', '\r']) && (!title.is_empty() || case.area() == 1) {
            text.push('\n');
        }
        let rows = case.each_row().map(|row| {
            let cells: Vec<String> = row.iter().map(|&cell| char::from(cell).into()).collect();
            let row = format!("{margin}{}{margin}", cells.join(between_cells));
            if self.lower_case { row.to_lowercase() } else { row }
        });
        let title = (!title.is_empty()).then(|| title.to_string());
        let mut ends = self.line_ends.iter().cycle();
        for line in title.into_iter().chain([header]).chain(rows) {
            *text += &line;
            *text += ends.next().unwrap();
        }
        if !self.ends_its_last_line {
            text.truncate(text.trim_end_matches(['\n', '\r', ' ', '\t']).len());
        }
    }
}

fn cases() -> impl Strategy<Value = Case<'static>> {
    (select(&[Puzzle::Swan, Puzzle::Walls][..]), select(&[2, 12, 70][..]), any::<u64>()).prop_map(
        |(puzzle, side, seed)| {
            Recipe::new(puzzle, seed).with_sizes(1..=side.min(12), 1..=side).unwrap().case(0)
        },
    )
}

/// A file and its answers.
fn files() -> impl Strategy<Value = (Vec<u8>, String)> {
    let closing = seldom(&["\n0 0\n", "\x1a", "\r\n0,0\r\n\x1a", "\nthe end"]);
    let utf16 = prop::option::weighted(0.2, any::<bool>());
    (vec((cases(), forms()), 1..8), any::<bool>(), closing, utf16).prop_map(
        |(cases, has_count, closing, big_endian)| {
            let mut text = if has_count { format!("{}\n", cases.len()) } else { String::new() };
            cases.iter().for_each(|(case, form)| form.append(case, &mut text));
            text += closing;
            let bytes = match big_endian {
                None => text.into_bytes(),
                Some(big) => format!("\u{feff}{text}")
                    .encode_utf16()
                    .flat_map(|unit| if big { unit.to_be_bytes() } else { unit.to_le_bytes() })
                    .collect(),
            };
            (bytes, cases.iter().map(|(case, _)| crate::solve(case).to_string()).collect())
        },
    )
}

/// Edits to a file: a place, how many bytes to remove there, and the bytes to put in.
fn edits() -> impl Strategy<Value = Vec<(Index, usize, Vec<u8>)>> {
    let byte = prop_oneof![select(&b"\n\r 01L.X9-,\0\x1a\xa0\xff"[..]), any::<u8>()];
    vec((any::<Index>(), select(&[0, 1, 1, 2, 30, 9999][..]), vec(byte, 0..3)), 1..4)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn any_mix_of_forms_gives_the_clean_answers((file, answers) in files()) {
        prop_assert_eq!(read_skipping(&file).up_to_first_fault(), (answers.clone(), None));
        prop_assert_eq!(read(&file), (answers, None), "{}", file.escape_ascii());
    }

    #[test]
    fn any_damage_gives_answers_or_an_error((mut file, _) in files(), edits in edits()) {
        for (place, len, bytes) in edits {
            let start = place.index(file.len() + 1);
            file.splice(start..file.len().min(start + len), bytes);
        }
        let (answers, error) = read(&file);
        prop_assert!(!answers.is_empty() || error.is_some());
        // A run that skips bad cases finds a fault in the same files, and keeps no case before its
        // first fault that the plain run does not.
        let (kept, fault) = read_skipping(&file).up_to_first_fault();
        prop_assert_eq!(fault.is_some(), error.is_some(), "{}", file.escape_ascii());
        prop_assert!(answers.starts_with(&kept) && (error.is_some() || kept == answers));
        let shown = error.map(|error| format!("{error}{}", error.excerpt())).unwrap_or_default();
        prop_assert!(!shown.contains(|character: char| character.is_control() && character != '\n'));
    }
}
