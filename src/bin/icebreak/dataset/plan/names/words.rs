//! Finding the words in a name that mark a file as an input or as an answer.
//!
//! An input's name may have a *word for "in"*, such as `input`. The name of its answer then has an *answer word*,
//! such as `answer`, or an *output word*, such as `output`, at the same position.

use std::ops::Range;

/// Each word for "in", with its *counterpart*: the word that replaces it by default in the name of an answer.
const INPUT_WORDS: [(&str, &str); 5] =
    [("input", "output"), ("inputs", "outputs"), ("in", "out"), ("inp", "out"), ("i", "o")];

/// The answer words, and then the output words. If an input has two possible answer files and nothing else decides
/// between them, the file whose word comes earlier here is the answer.
#[rustfmt::skip]
const WORDS: [&str; 18] = [
    "ans", "answer", "answers", "expected", "expected_output", "expected-output", "sol", "exp", "cor", "ref", "a",
    "out", "output", "outputs", "ou", "o", "res", "diff",
];

/// A word with at least this many letters is recognised even if other letters come before it, as in `myinput`.
const MIN_LONG_WORD_LETTERS: usize = "input".len();

/// An answer word or an output word, stored as its index in [`WORDS`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u8);

impl Word {
    /// Returns the word that is equal to `text`, ignoring letter case.
    pub fn of(text: &[u8]) -> Option<Self> {
        Self::all().find(|word| text.eq_ignore_ascii_case(word.text().as_bytes()))
    }

    pub fn text(self) -> &'static str {
        WORDS[usize::from(self.0)]
    }

    /// Whether this is an output word, which may name a program's output instead of an answer.
    pub fn is_for_outputs(self) -> bool {
        matches!(self.text(), "out" | "output" | "outputs" | "ou" | "o" | "res" | "diff")
    }

    /// Whether the word is rare in the names of answers, and is also used for files that are not answers.
    pub fn is_rare(self) -> bool {
        matches!(self.text(), "sol" | "exp" | "cor" | "ref" | "a" | "ou" | "o" | "res" | "diff")
    }

    fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..WORDS.len() as u8).map(Self)
    }
}

/// If `text` is a word for "in", returns the word that replaces it by default in the name of an answer.
pub fn counterpart(text: &[u8]) -> Option<Word> {
    let equals_text = |word: &str| text.eq_ignore_ascii_case(word.as_bytes());
    let (_, counterpart) = INPUT_WORDS.iter().find(|(word, _)| equals_text(word))?;
    Word::of(counterpart.as_bytes())
}

/// Returns the range of each word for "in" in `text`. A word must be a whole run of letters, as in `test_in`,
/// except that a long word may also end a run, as in `myinput`. The word `i` needs a number after it, as in `I.1`.
pub fn input_word_ranges(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    letter_runs(text).filter_map(|run| {
        let is_word = |word: &str| ends_with_word(&text[run.clone()], word);
        let (word, _) = INPUT_WORDS.iter().find(|(word, _)| is_word(word))?;
        let is_numbered = matches!(text[run.end..], [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
        (word.len() > 1 || is_numbered).then_some(run.end - word.len()..run.end)
    })
}

pub fn has_input_word(text: &[u8]) -> bool {
    input_word_ranges(text).next().is_some()
}

/// Returns the answer words and the output words that `text` has.
pub fn answer_or_output_words(text: &[u8]) -> impl Iterator<Item = Word> {
    letter_runs(text).flat_map(move |run| {
        Word::all().filter(move |word| ends_with_word(&text[run.clone()], word.text()))
    })
}

pub fn has_answer_or_output_word(text: &[u8]) -> bool {
    answer_or_output_words(text).next().is_some()
}

/// Checks whether `answer_name` is `input_name` with its word for "in" changed to an answer word or an output word.
/// If so, it returns that word. For example, the names `input3` and `expected3` give `expected`. If several words
/// are replaced, it returns the last new one.
///
/// Both names must be in lower case.
pub fn replacement(input_name: &[u8], answer_name: &[u8]) -> Option<Word> {
    let mut matched_input_bytes = 0;
    let mut rest_of_answer = answer_name;
    let mut last_word = None;
    for input_word_range in input_word_ranges(input_name) {
        let text_before = &input_name[matched_input_bytes..input_word_range.start];
        rest_of_answer = rest_of_answer.strip_prefix(text_before)?;
        matched_input_bytes = input_word_range.start;
        // The answer need not replace every word for "in". One that it keeps is compared as ordinary text.
        if let Some(word) = word_at_start(rest_of_answer) {
            rest_of_answer = &rest_of_answer[word.text().len()..];
            matched_input_bytes = input_word_range.end;
            last_word = Some(word);
        }
    }
    if rest_of_answer == &input_name[matched_input_bytes..] { last_word } else { None }
}

/// Returns the *key* of lower-case `text`: a hash that skips all words for "in", answer words and output words.
/// So `input3` and `answer3` have the same key, and only names with equal keys can be an input and its answer.
pub fn key_without_words(text: &[u8]) -> u64 {
    const HASH_MULTIPLIER: u64 = 257;
    let all_words = || INPUT_WORDS.iter().map(|(word, _)| word).chain(&WORDS);
    let mut key = 0_u64;
    for mut run in runs(text) {
        // A word may end a longer run, as in `myinput`, and a run may end in several words. All of them are
        // stripped.
        while run.last().is_some_and(u8::is_ascii_alphabetic)
            && let Some(before) = all_words().find_map(|word| run.strip_suffix(word.as_bytes()))
        {
            run = before;
        }
        // `_` and `-` are left out too, because `expected_output` and `expected-output` have them.
        for &byte in run.iter().filter(|byte| !b"_-".contains(byte)) {
            key = key.wrapping_mul(HASH_MULTIPLIER).wrapping_add(u64::from(byte));
        }
    }
    key
}

/// Returns `word` in the same letter case as `model`. For example, `out` becomes `OUT` for the model `IN`, and
/// `Out` for the model `In`.
pub fn capitalised_like(model: &[u8], word: &str) -> Vec<u8> {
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
    (start == 0 || word.len() >= MIN_LONG_WORD_LETTERS)
        && run[start..].eq_ignore_ascii_case(word.as_bytes())
}

/// Splits `text` into runs of letters and runs of other bytes.
fn runs(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic())
}

/// Returns the range of each run of letters in `text`.
fn letter_runs(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    runs(text).filter_map(move |run| {
        let start = end;
        end += run.len();
        run[0].is_ascii_alphabetic().then_some(start..end)
    })
}
