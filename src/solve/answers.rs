//! The answers to many cases, as text.

use std::fmt;

use super::Solver;
use crate::buffer::Buffer;
use crate::case::Case;

/// Enough to fill the lanes of vectors, and few enough to stay in a core's cache.
const CASES_AT_ONCE: usize = 4096;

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
/// ```
#[derive(Default)]
pub struct Answers {
    pub(super) text: Buffer<u8>,
    /// Where in the text each answer ends.
    ends: Vec<usize>,
}

impl Answers {
    /// Solves `cases` on this thread. Their answers take the place of any earlier ones.
    pub fn solve<'a>(&mut self, cases: impl IntoIterator<Item = Case<'a>>) {
        self.clear();
        let (mut cases, mut some) = (cases.into_iter().fuse(), Vec::new());
        loop {
            some.clear();
            some.extend(cases.by_ref().take(CASES_AT_ONCE));
            if some.is_empty() {
                return;
            }
            self.append(&some);
        }
    }

    /// All the answers, one after another.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Each case's answer, with its line ends.
    pub fn each(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        let (text, mut start) = (self.text(), 0);
        self.ends.iter().map(move |&end| &text[std::mem::replace(&mut start, end)..end])
    }

    #[inline(always)]
    pub(super) fn write_day(&mut self, day: u32) {
        // Most small lakes have one digit, and a copy of a fixed size needs no call.
        if day < 10 {
            self.text.extend_from_slice(&[b'0' + day as u8, b'\n']);
        } else {
            self.text.extend_from_slice(itoa::Buffer::new().format(day).as_bytes());
            self.text.extend_from_slice(b"\n");
        }
    }

    /// Makes one answer of the text that was written since the last.
    #[inline(always)]
    pub(super) fn end_answer(&mut self) {
        self.ends.push(self.text.len());
    }

    pub(super) fn clear(&mut self) {
        self.text.truncate(0);
        self.ends.clear();
    }

    /// Not generic, so that the solvers are compiled once, here.
    fn append(&mut self, cases: &[Case]) {
        Solver::with(|solver| solver.append_answers(cases, self));
    }
}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.each().map(String::from_utf8_lossy)).finish()
    }
}
