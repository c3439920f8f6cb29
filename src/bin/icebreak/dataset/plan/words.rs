//! The words for "in" and "out". Every rule for names is driven by this one table.

use std::ops::Range;

/// Each word for "in" with its word for "out". Of several answers to one input, the one whose word
/// comes first here is its own: an `answer` is the truth, and an `output` is what a program printed.
const WORDS: [(&str, &str, Use); 13] = [
    ("in", "ans", Use::Read),
    ("input", "answer", Use::Read),
    ("inputs", "answers", Use::Read),
    ("input", "expected", Use::Read),
    ("in", "out", Use::Written),
    ("inp", "out", Use::Written),
    ("input", "output", Use::Written),
    ("inputs", "outputs", Use::Written),
    ("in", "ou", Use::Read),
    ("i", "o", Use::Written),
    ("i", "a", Use::Read),
    ("in", "sol", Use::Read),
    ("in", "diff", Use::Read),
];

/// Whether a word for "out" also names new answers, or only finds those that exist.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Read,
    Written,
}

/// A word of the table. Words for "out" are ordered by trust, the most trusted first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Keyword {
    row: u8,
    pub is_out: bool,
}

impl Keyword {
    /// The word that is the whole of `text`, in any letter case.
    pub fn of(text: &[u8]) -> Option<Self> {
        let is = |word: &str| text.eq_ignore_ascii_case(word.as_bytes());
        let (row, (_, out, _)) =
            (0..).zip(WORDS).find(|(_, (word, out, _))| is(word) || is(out))?;
        Some(Self { row, is_out: is(out) })
    }

    /// The word that a folder is named by. One letter is too little for that.
    pub fn of_folder(name: &[u8]) -> Option<Self> {
        Self::of(name).filter(|word| !word.is_letter())
    }

    pub fn text(self) -> &'static str {
        let (word, out, _) = WORDS[usize::from(self.row)];
        if self.is_out { out } else { word }
    }

    pub fn is_letter(self) -> bool {
        self.text().len() == 1
    }

    /// For a word for "in": the word for "out" that takes its place in a new answer's name.
    pub fn counterpart(self) -> &'static str {
        let row = WORDS.iter().find(|row| row.0 == self.text() && row.2 == Use::Written);
        row.map_or(self.text(), |row| row.1)
    }

    /// The word for "in" that this word has in common with those that it pairs with.
    pub fn root(self) -> &'static str {
        let out = if self.is_out { self.text() } else { self.counterpart() };
        WORDS.iter().find(|row| row.1 == out).map_or(out, |row| row.0)
    }
}

/// The words in `text`, with their places. A word is a whole run of letters, as in `test_in`. A long
/// one may also end a run, as in `myinput`, and one letter needs a number after it, as in `I.1`.
pub fn words_in(text: &[u8]) -> impl Iterator<Item = (Range<usize>, Keyword)> {
    const SHORTEST_LONG_WORD: usize = "input".len();
    const LONGEST_WORD: usize = "expected".len();
    let mut end = 0;
    text.chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic()).filter_map(
        move |run| {
            end += run.len();
            run.first().filter(|first| first.is_ascii_alphabetic())?;
            let mut endings = (SHORTEST_LONG_WORD..run.len().min(LONGEST_WORD + 1)).rev();
            let word = Keyword::of(run)
                .or_else(|| endings.find_map(|len| Keyword::of(&run[run.len() - len..])))?;
            let is_numbered = matches!(text[end..], [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
            (is_numbered || !word.is_letter()).then(|| (end - word.text().len()..end, word))
        },
    )
}

/// `text` with the words changed for which `swap` gives another, each in the letter case that it had.
pub fn swap_words(
    text: &[u8],
    swap: impl Fn(Range<usize>, Keyword) -> Option<&'static str>,
) -> Vec<u8> {
    let (mut swapped, mut done) = (Vec::with_capacity(text.len() + "puts.ans".len()), 0);
    for (place, word) in words_in(text) {
        if let Some(other) = swap(place.clone(), word) {
            swapped.extend(&text[done..place.start]);
            swapped.extend(in_case_of(&text[place.clone()], other));
            done = place.end;
        }
    }
    swapped.extend(&text[done..]);
    swapped
}

/// `word` in capitals, with one capital, or as it is: whichever `model` is like.
pub fn in_case_of<'w>(model: &[u8], word: &'w str) -> impl Iterator<Item = u8> + use<'w> {
    let capitals = match model.first().is_some_and(u8::is_ascii_uppercase) {
        true if model.iter().any(u8::is_ascii_lowercase) => 1,
        true => word.len(),
        false => 0,
    };
    (0..)
        .zip(word.bytes())
        .map(move |(nth, letter)| if nth < capitals { letter.to_ascii_uppercase() } else { letter })
}
