//! The words for "in" and "out" that file and folder names are made of.

use std::ops::Range;

const INPUT_WORDS: [&str; 5] = ["input", "inputs", "in", "inp", "i"];
/// For each word for "in", the word that a default answer name has in its place.
const COUNTERPARTS: [&str; 5] = ["output", "outputs", "out", "out", "o"];

/// The common words, and then the rare ones. Where names tie, the earlier word wins.
#[rustfmt::skip]
pub const ANSWER_WORDS: &[&str] = &[
    "ans", "out", "answer", "answers", "output", "outputs", "expected", "expected_output", "expected-output",
    "sol", "diff", "exp", "cor", "res", "ou", "o", "a",
];
pub const COMMON_WORDS: &[&str] = ANSWER_WORDS.split_at(9).0;

/// If `text` is an answer word, its position among them.
pub fn rank(text: &[u8]) -> Option<usize> {
    ANSWER_WORDS.iter().position(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}

/// If `text` is a word for "in", the word that a default answer name has in its place.
pub fn counterpart(text: &[u8]) -> Option<&'static str> {
    let nth = INPUT_WORDS.iter().position(|word| text.eq_ignore_ascii_case(word.as_bytes()))?;
    Some(COUNTERPARTS[nth])
}

/// Where `text` has a word for "in".
pub fn input_words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    find_words(text, &INPUT_WORDS)
}

/// Where `text` has one of the `words`. A word is a whole run of letters, as in `test_in`. A long one may
/// also end a run, as in `myinput`, and a single letter needs a number after it, as in `I.1`.
pub fn find_words(text: &[u8], words: &[&str]) -> impl Iterator<Item = Range<usize>> {
    const SHORTEST_LONG_WORD: usize = "input".len();
    let runs = text.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
    let mut end = 0;
    runs.filter_map(move |run| {
        end += run.len();
        run.first().filter(|first| first.is_ascii_alphabetic())?;
        let is_numbered = matches!(text[end..], [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
        let word = words.iter().find(|word| {
            let start = run.len().saturating_sub(word.len());
            (start == 0 || word.len() >= SHORTEST_LONG_WORD)
                && (is_numbered || word.len() > 1)
                && run[start..].eq_ignore_ascii_case(word.as_bytes())
        })?;
        Some(end - word.len()..end)
    })
}

/// If `answer` is `input` with an answer word in place of a word for "in", that answer word. If several
/// words are replaced, the last. Both texts are in lower case.
pub fn replacement(input: &[u8], answer: &[u8]) -> Option<&'static str> {
    let (mut rest, mut matched, mut last) = (answer, 0, None);
    for place in input_words(input) {
        (rest, matched) = (rest.strip_prefix(&input[matched..place.start])?, place.start);
        let ends_a_run = |len| !rest.get(len).is_some_and(u8::is_ascii_alphabetic);
        let is_next = |word: &&&str| ends_a_run(word.len()) && rest.starts_with(word.as_bytes());
        // From the end, `expected_output` is tried before `expected`.
        if let Some(&word) = ANSWER_WORDS.iter().rfind(is_next) {
            (rest, matched, last) = (&rest[word.len()..], place.end, Some(word));
        }
    }
    last.filter(|_| rest == &input[matched..])
}

/// A hash of lower-case `text` that leaves out its words, so that no [`replacement`] changes it. Only names
/// of one family need to be compared.
pub fn family(text: &[u8]) -> u64 {
    let words = || INPUT_WORDS.iter().chain(ANSWER_WORDS);
    let mut hash = 0_u64;
    for mut run in text.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()) {
        while run.last().is_some_and(u8::is_ascii_alphabetic)
            && let Some(before) = words().find_map(|word| run.strip_suffix(word.as_bytes()))
        {
            run = before;
        }
        // These two are left out as well, since `expected_output` has one.
        for &byte in run.iter().filter(|byte| !b"_-".contains(byte)) {
            hash = hash.wrapping_mul(257).wrapping_add(u64::from(byte));
        }
    }
    hash
}

/// `word` in capitals, with one capital, or as it is: whichever `model` is like.
pub fn in_case_of(model: &[u8], word: &str) -> Vec<u8> {
    let capitals = match model.first().is_some_and(u8::is_ascii_uppercase) {
        true if model.iter().any(u8::is_ascii_lowercase) => word.len().min(1),
        true => word.len(),
        false => 0,
    };
    (word[..capitals].to_ascii_uppercase() + &word[capitals..]).into_bytes()
}
