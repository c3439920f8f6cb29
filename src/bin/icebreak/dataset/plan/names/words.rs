//! The words for "in", and the words that take their place in the names of answers.

use std::ops::Range;

/// Each word for "in", with the word that a default answer name has in its place.
const INPUT_WORDS: [(&str, &str); 5] =
    [("input", "output"), ("inputs", "outputs"), ("in", "out"), ("inp", "out"), ("i", "o")];

/// The answer words, and then the output words. Between two names, the earlier word wins.
#[rustfmt::skip]
const WORDS: [&str; 18] = [
    "ans", "answer", "answers", "expected", "expected_output", "expected-output", "sol", "exp", "cor", "ref", "a",
    "out", "output", "outputs", "ou", "o", "res", "diff",
];

/// A word of at least this many letters is recognised at the end of a longer run of letters too.
const LONG_WORD: usize = "input".len();

/// An answer word or an output word, stored as its position in the table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u8);

impl Word {
    /// The word that `text` is, in any letter case.
    pub fn of(text: &[u8]) -> Option<Self> {
        Self::all().find(|word| text.eq_ignore_ascii_case(word.text().as_bytes()))
    }

    pub fn text(self) -> &'static str {
        WORDS[usize::from(self.0)]
    }

    /// Whether it is an output word, which may name a program's output instead of an answer.
    pub fn is_for_outputs(self) -> bool {
        matches!(self.text(), "out" | "output" | "outputs" | "ou" | "o" | "res" | "diff")
    }

    /// Whether the word is also used for files that have nothing to do with answers.
    pub fn is_rare(self) -> bool {
        matches!(self.text(), "sol" | "exp" | "cor" | "ref" | "a" | "ou" | "o" | "res" | "diff")
    }

    fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..WORDS.len() as u8).map(Self)
    }
}

/// If `text` is a word for "in", the word that a default answer name has in its place.
pub fn counterpart(text: &[u8]) -> Option<Word> {
    let is_text = |word: &str| text.eq_ignore_ascii_case(word.as_bytes());
    let (_, counterpart) = INPUT_WORDS.iter().find(|(word, _)| is_text(word))?;
    Word::of(counterpart.as_bytes())
}

/// Where `text` has a word for "in". A word is a whole run of letters, as in `test_in`. A long word may
/// also end a run, as in `myinput`, and `i` needs a number after it, as in `I.1`.
pub fn input_words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    letter_runs(text).filter_map(|run| {
        let is_word = |word: &str| ends_with_word(&text[run.clone()], word);
        let (word, _) = INPUT_WORDS.iter().find(|(word, _)| is_word(word))?;
        let is_numbered = matches!(text[run.end..], [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
        (word.len() > 1 || is_numbered).then_some(run.end - word.len()..run.end)
    })
}

pub fn has_input_word(text: &[u8]) -> bool {
    input_words(text).next().is_some()
}

/// Whether `text` has an answer word or an output word that `is_wanted`.
pub fn has_word(text: &[u8], is_wanted: impl Fn(Word) -> bool) -> bool {
    letter_runs(text).any(|run| {
        Word::all().any(|word| ends_with_word(&text[run.clone()], word.text()) && is_wanted(word))
    })
}

/// If `answer` is `input` with an answer word or an output word in place of a word for "in", returns that
/// word. If several words are replaced, it returns the last. Both texts must be in lower case.
pub fn replacement(input: &[u8], answer: &[u8]) -> Option<Word> {
    let mut matched_input_bytes = 0;
    let mut rest_of_answer = answer;
    let mut last_word = None;
    for input_word in input_words(input) {
        let text_before = &input[matched_input_bytes..input_word.start];
        rest_of_answer = rest_of_answer.strip_prefix(text_before)?;
        matched_input_bytes = input_word.start;
        if let Some(word) = word_at_start(rest_of_answer) {
            rest_of_answer = &rest_of_answer[word.text().len()..];
            matched_input_bytes = input_word.end;
            last_word = Some(word);
        }
    }
    last_word.filter(|_| rest_of_answer == &input[matched_input_bytes..])
}

/// A hash of lower-case `text` that leaves out all the words, so that no [`replacement`] changes it. An
/// input and its answer have the same key, so only names with equal keys need to be compared.
pub fn key_without_words(text: &[u8]) -> u64 {
    let all_words = || INPUT_WORDS.iter().map(|(word, _)| word).chain(&WORDS);
    let mut key = 0_u64;
    for mut run in runs(text) {
        while run.last().is_some_and(u8::is_ascii_alphabetic)
            && let Some(before) = all_words().find_map(|word| run.strip_suffix(word.as_bytes()))
        {
            run = before;
        }
        // `_` and `-` are left out too, because `expected_output` and `expected-output` have them.
        for &byte in run.iter().filter(|byte| !b"_-".contains(byte)) {
            key = key.wrapping_mul(257).wrapping_add(u64::from(byte));
        }
    }
    key
}

/// `word` in capitals, with one capital, or in lower case, whichever the `model` is written in.
pub fn in_case_of(model: &[u8], word: &str) -> Vec<u8> {
    let mut word = word.as_bytes().to_vec();
    if model.first().is_some_and(u8::is_ascii_uppercase) {
        let capitals = if model.iter().any(u8::is_ascii_lowercase) { 1 } else { word.len() };
        for letter in word.iter_mut().take(capitals) {
            letter.make_ascii_uppercase();
        }
    }
    word
}

/// The word that lower-case `text` starts with, if no letter follows it.
fn word_at_start(text: &[u8]) -> Option<Word> {
    // The search goes backwards, so that `expected_output` is tried before `expected`.
    Word::all().rfind(|word| {
        let rest = text.strip_prefix(word.text().as_bytes());
        rest.is_some_and(|rest| !rest.first().is_some_and(u8::is_ascii_alphabetic))
    })
}

/// Whether a `run` of letters is the `word`, or ends with it if the word is long.
fn ends_with_word(run: &[u8], word: &str) -> bool {
    let start = run.len().saturating_sub(word.len());
    (start == 0 || word.len() >= LONG_WORD) && run[start..].eq_ignore_ascii_case(word.as_bytes())
}

/// Splits `text` into runs of letters and runs of other bytes.
fn runs(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic())
}

fn letter_runs(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    runs(text).filter_map(move |run| {
        let start = end;
        end += run.len();
        run[0].is_ascii_alphabetic().then_some(start..end)
    })
}
