//! [`Answers`], which holds the answers to many cases as the text of an answer file.

use std::fmt;

use bytemuck::{Pod, Zeroable};

use crate::buffer::Buffer;
use crate::case::Answer;

/// The value of [`AnswerInfo::day`] for a grid of walls, whose answer is not a day.
const NO_DAY: u32 = u32::MAX;

/// The maximum length of a lake's answer: five digits and a line end. Five are enough because the day is at most
/// `(rows + columns) / 2`, and neither side exceeds 16,384.
const MAX_DAY_BYTES: usize = 6;

/// The answers to a sequence of cases, in the format of an answer file.
///
/// This is the fastest way to solve many cases on one thread. An `Answers` keeps its buffers, so if you reuse it,
/// it does not have to allocate them again.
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
    /// One entry for each answer in `text`.
    infos: Buffer<AnswerInfo>,
}

/// The length and the day of one answer, stored so that the text never has to be parsed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct AnswerInfo {
    /// The length of the answer's text in bytes, including line ends.
    len: u32,
    /// The day on which the swans meet, or [`NO_DAY`].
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
        self.infos.iter().map(move |info| {
            rest.split_off(..info.len as usize).expect("the text holds every answer")
        })
    }

    /// For each case, the day on which its swans meet, or `None` for a grid of walls.
    pub fn days(&self) -> impl ExactSizeIterator<Item = Option<u32>> {
        self.infos.iter().map(|info| (info.day != NO_DAY).then_some(info.day))
    }

    pub(super) fn to_vec(&self) -> Vec<Answer> {
        let answers = self.days().zip(self.each()).map(|(day, text)| match day {
            Some(day) => Answer::Day(day),
            None => Answer::Digits(str::from_utf8(text).expect("digits are ASCII").into()),
        });
        answers.collect()
    }

    /// Appends the answers to `count` lakes. `day_of` takes a lake's index and returns its answer.
    #[inline(always)]
    pub(super) fn push_days(&mut self, count: usize, mut day_of: impl FnMut(usize) -> u32) {
        let start = self.text.len();
        let text = self.text.append(count * MAX_DAY_BYTES);
        let mut written = 0;
        for (index, info) in self.infos.append(count).iter_mut().enumerate() {
            let day = day_of(index);
            let len = write_day(day, &mut text[written..written + MAX_DAY_BYTES]);
            *info = AnswerInfo { len: len as u32, day };
            written += len;
        }
        self.text.truncate(start + written);
    }

    /// Appends the answers to `count` grids of walls. Each answer is `answer_len` bytes long.
    ///
    /// `write` takes a grid's index and a buffer, and writes the answer at the start of the buffer. Each call gets
    /// a buffer of at least `capacity` bytes, and may overwrite the bytes after the answer.
    #[inline(always)]
    pub(super) fn push_digits(
        &mut self,
        count: usize,
        answer_len: usize,
        capacity: usize,
        mut write: impl FnMut(usize, &mut [u8]),
    ) {
        let end = self.text.len() + count * answer_len;
        let text = self.text.append((count - 1) * answer_len + capacity);
        for (index, info) in self.infos.append(count).iter_mut().enumerate() {
            write(index, &mut text[index * answer_len..]);
            *info = AnswerInfo { len: answer_len as u32, day: NO_DAY };
        }
        self.text.truncate(end);
    }

    pub(super) fn clear(&mut self) {
        self.text.truncate(0);
        self.infos.truncate(0);
    }
}

/// Writes `day` in decimal and a line end at the start of `line`. Returns the number of bytes written.
#[inline(always)]
fn write_day(day: u32, line: &mut [u8]) -> usize {
    // The answer to most small lakes has one digit, so the logarithm is usually skipped.
    let digit_count = if day < 10 { 1 } else { day.ilog10() as usize + 1 };
    let mut rest = day;
    for digit in line[1..digit_count].iter_mut().rev() {
        *digit = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
    line[0] = b'0' + rest as u8;
    line[digit_count] = b'\n';
    digit_count + 1
}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.each().map(String::from_utf8_lossy)).finish()
    }
}
