//! The answers to many cases, as text.

use std::fmt;

use bytemuck::{Pod, Zeroable};

use crate::buffer::Buffer;
use crate::case::Answer;

/// Stands for the day of a grid of walls, which has none.
const NO_DAY: u32 = u32::MAX;

/// A day is at most half the sum of two sides, so it has five digits at most, and a line end.
const MOST_DAY_BYTES: usize = 6;

/// The answers to a run of cases, as they stand in an answer file.
///
/// This is the quickest way to solve many cases on one thread. Use it again, and it allocates nothing
/// for their answers.
///
/// ```
/// let mut answers = icebreak::Answers::default();
/// answers.solve(icebreak::parse(b"1 3\nLXL\n1 3\n010\n").flatten());
/// assert_eq!(answers.text(), b"1\n030\n");
/// assert_eq!(answers.each().last(), Some(&b"030\n"[..]));
/// assert!(answers.days().eq([Some(1), None]));
/// ```
#[derive(Default)]
pub struct Answers {
    text: Buffer<u8>,
    outlines: Buffer<Outline>,
}

/// What is kept of one answer beside its text.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Outline {
    bytes: u32,
    day: u32,
}

impl Answers {
    /// All the answers, one after another.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Each case's answer, with its line ends.
    pub fn each(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        let mut rest = self.text();
        self.outlines.iter().map(move |outline| {
            rest.split_off(..outline.bytes as usize).expect("the text holds every answer")
        })
    }

    /// For each case, the day on which its swans meet, or `None` for a grid of walls.
    pub fn days(&self) -> impl ExactSizeIterator<Item = Option<u32>> {
        self.outlines.iter().map(|outline| (outline.day != NO_DAY).then_some(outline.day))
    }

    pub(super) fn to_vec(&self) -> Vec<Answer> {
        let digits = |text| Answer::Digits(str::from_utf8(text).expect("digits are ASCII").into());
        let answers = self.days().zip(self.each());
        answers.map(|(day, text)| day.map_or_else(|| digits(text), Answer::Day)).collect()
    }

    /// Appends the answers to `count` lakes, given the `day` of each by its index.
    #[inline(always)]
    pub(super) fn push_days(&mut self, count: usize, mut day: impl FnMut(usize) -> u32) {
        let start = self.text.len();
        let (room, mut used) = (self.text.append(count * MOST_DAY_BYTES), 0);
        for (nth, outline) in self.outlines.append(count).iter_mut().enumerate() {
            let day = day(nth);
            let line = &mut room[used..used + MOST_DAY_BYTES];
            // Most small lakes have one digit.
            let digits = if day < 10 { 1 } else { day.ilog10() as usize + 1 };
            let mut rest = day;
            for digit in line[1..digits].iter_mut().rev() {
                (*digit, rest) = (b'0' + (rest % 10) as u8, rest / 10);
            }
            (line[0], line[digits]) = (b'0' + rest as u8, b'\n');
            *outline = Outline { bytes: digits as u32 + 1, day };
            used += digits + 1;
        }
        self.text.truncate(start + used);
    }

    /// Appends the answers to `count` grids of walls, of `bytes` each. `write` is given a grid's
    /// index, and at least `room` bytes that start where its answer does.
    #[inline(always)]
    pub(super) fn push_digits(
        &mut self,
        count: usize,
        [bytes, room]: [usize; 2],
        mut write: impl FnMut(usize, &mut [u8]),
    ) {
        let end = self.text.len() + count * bytes;
        let text = self.text.append((count - 1) * bytes + room);
        for (nth, outline) in self.outlines.append(count).iter_mut().enumerate() {
            write(nth, &mut text[nth * bytes..]);
            *outline = Outline { bytes: bytes as u32, day: NO_DAY };
        }
        self.text.truncate(end);
    }

    pub(super) fn clear(&mut self) {
        self.text.truncate(0);
        self.outlines.truncate(0);
    }
}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.each().map(String::from_utf8_lossy)).finish()
    }
}
