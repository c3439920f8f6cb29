//! Property tests that write cases in random mixes of all the accepted forms, and then damage the files at random.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::skipping::read_skipping;
use super::{Outcome, read_every_way};
use crate::{Case, Puzzle, Recipe};

const SEPARATORS: &[&str] = &[" ", "\t", "\u{a0}", ",", ";", ", ", "  "];

/// How one case is written. Most of the strings are usually empty, so that the parser's fast path is tested too.
#[derive(Clone, Debug)]
struct Form {
    /// A line to put before the header.
    title: &'static str,
    byte_order_mark: &'static str,
    /// The separator between the header's two numbers.
    between_sides: &'static str,
    between_cells: &'static str,
    /// The separator before the header, and at both ends of each row.
    margin: &'static str,
    is_lower_case: bool,
    /// The lines use these line ends in rotation.
    line_ends: Vec<&'static str>,
    has_final_line_end: bool,
}

/// Gives the empty string three times out of four, and otherwise one of `texts`.
fn usually_empty(texts: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    prop_oneof![3 => Just(""), 1 => select(texts)]
}

fn line_ends() -> impl Strategy<Value = &'static str> {
    select(&["\n", "\r\n", "\r", "\r\r\n", "\n\n", "\r\n \t\r\n"][..])
}

prop_compose! {
    fn forms()(
        title in usually_empty(&["Case #7:", "=====", "-- 3 4 --", "호수", "Lake X"]),
        byte_order_mark in usually_empty(&["\u{feff}"]),
        between_sides in select(SEPARATORS),
        between_cells in usually_empty(SEPARATORS),
        margin in usually_empty(SEPARATORS),
        is_lower_case in prop::bool::weighted(0.2),
        line_ends in prop_oneof![vec(line_ends(), 1), vec(line_ends(), 1..5)],
        has_final_line_end in prop::bool::weighted(0.7),
    ) -> Form {
        Form {
            title,
            byte_order_mark,
            between_sides,
            between_cells,
            margin,
            is_lower_case,
            line_ends,
            has_final_line_end,
        }
    }
}

impl Form {
    /// Appends `case` to `text` in this form.
    fn append(&self, case: &Case, text: &mut String) {
        // A header may share a line with the previous case's last row, but a title may not. Nor may the header
        // `1 1`, which the parser refuses there because it could be two more cells.
        let needs_own_line = !self.title.is_empty() || case.area() == 1;
        if needs_own_line && !text.ends_with(['\n', '\r']) {
            text.push('\n');
        }
        for (line, line_end) in self.lines(case).iter().zip(self.line_ends.iter().cycle()) {
            text.push_str(line);
            text.push_str(line_end);
        }
        if !self.has_final_line_end {
            let trimmed_len = text.trim_end_matches(['\n', '\r', ' ', '\t']).len();
            text.truncate(trimmed_len);
        }
    }

    /// The title, header and rows of `case` in this form, without line ends.
    fn lines(&self, case: &Case) -> Vec<String> {
        let Self { title, byte_order_mark, between_sides, between_cells, margin, .. } = self;
        let mut lines = Vec::new();
        if !title.is_empty() {
            lines.push(title.to_string());
        }
        let sides = format!("{}{between_sides}{}", case.rows(), case.columns());
        lines.push(format!("{byte_order_mark}{margin}{sides}"));
        for row in case.each_row() {
            let cells: Vec<String> = row.iter().map(|&cell| char::from(cell).into()).collect();
            let line = format!("{margin}{}{margin}", cells.join(between_cells));
            lines.push(if self.is_lower_case { line.to_lowercase() } else { line });
        }
        lines
    }
}

prop_compose! {
    fn cases()(
        puzzle in select(&[Puzzle::Swan, Puzzle::Walls][..]),
        max_columns in select(&[2_usize, 12, 70][..]),
        seed in any::<u64>(),
    ) -> Case<'static> {
        let max_rows = max_columns.min(12);
        Recipe::new(puzzle, seed).with_sizes(1..=max_rows, 1..=max_columns).unwrap().case(0)
    }
}

#[derive(Clone, Debug)]
struct ValidFile {
    bytes: Vec<u8>,
    answers: String,
}

prop_compose! {
    fn valid_files()(
        cases in vec((cases(), forms()), 1..8),
        has_count in any::<bool>(),
        ending in usually_empty(&["\n0 0\n", "\x1a", "\r\n0,0\r\n\x1a", "\nthe end"]),
        // `None` stands for UTF-8.
        utf16_is_big_endian in prop::option::weighted(0.2, any::<bool>()),
    ) -> ValidFile {
        let mut text = if has_count { format!("{}\n", cases.len()) } else { String::new() };
        let mut answers = String::new();
        for (case, form) in &cases {
            form.append(case, &mut text);
            answers += &crate::solve(case).to_string();
        }
        text += ending;
        let bytes = match utf16_is_big_endian {
            Some(is_big_endian) => to_utf16(&text, is_big_endian),
            None => text.into_bytes(),
        };
        ValidFile { bytes, answers }
    }
}

/// Encodes `text` as UTF-16 with a byte-order mark.
fn to_utf16(text: &str, is_big_endian: bool) -> Vec<u8> {
    let to_bytes = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

/// A change to a file, which replaces some bytes with others.
#[derive(Clone, Debug)]
struct Edit {
    start: Index,
    removed_len: usize,
    inserted: Vec<u8>,
}

impl Edit {
    fn apply(self, bytes: &mut Vec<u8>) {
        let start = self.start.index(bytes.len() + 1);
        let end = bytes.len().min(start + self.removed_len);
        bytes.splice(start..end, self.inserted);
    }
}

/// Random bytes, half of which have a meaning to the parser.
fn inserted_bytes() -> impl Strategy<Value = u8> {
    prop_oneof![select(&b"\n\r 01L.X9-,\0\x1a\xa0\xff"[..]), any::<u8>()]
}

prop_compose! {
    fn edits()(
        start in any::<Index>(),
        // The last length removes the rest of the file.
        removed_len in select(&[0, 1, 1, 2, 30, 9999][..]),
        inserted in vec(inserted_bytes(), 0..3),
    ) -> Edit {
        Edit { start, removed_len, inserted }
    }
}

/// Whether `text` has no control characters except LF.
fn is_safe_to_print(text: &str) -> bool {
    text.chars().all(|character| character == '\n' || !character.is_control())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn any_mix_of_forms_gives_the_same_answers_as_the_canonical_format(file in valid_files()) {
        let expected = Outcome::success(&file.answers);
        prop_assert_eq!(&read_skipping(&file.bytes).up_to_first_error(), &expected);
        prop_assert_eq!(&read_every_way(&file.bytes), &expected, "{}", file.bytes.escape_ascii());
    }

    #[test]
    fn any_damage_gives_answers_or_an_error(file in valid_files(), edits in vec(edits(), 1..4)) {
        let mut bytes = file.bytes;
        for edit in edits {
            edit.apply(&mut bytes);
        }
        let plain = read_every_way(&bytes);
        prop_assert!(!plain.answers.is_empty() || plain.error.is_some());

        // A batch that skips bad cases finds an error if and only if a plain batch does. The plain batch stops at
        // its first error. Up to its own first error, the skipping batch accepts only cases that the plain batch
        // accepts.
        let skipping = read_skipping(&bytes).up_to_first_error();
        prop_assert_eq!(skipping.error.is_some(), plain.error.is_some(), "{}", bytes.escape_ascii());
        prop_assert!(plain.answers.starts_with(&skipping.answers));

        match plain.error {
            Some(error) => {
                prop_assert!(is_safe_to_print(&error.to_string()));
                prop_assert!(is_safe_to_print(error.excerpt()));
            }
            None => prop_assert_eq!(skipping.answers, plain.answers),
        }
    }
}
