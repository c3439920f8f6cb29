//! Writing numbers in decimal by looking their text up in a table. The JSON of a case has a number for every
//! cell, and converting each number separately would take longer than all the rest of the work.

/// [`NumberTable::write`] needs at most this many bytes for each number: ten digits and a comma.
pub(super) const MAX_NUMBER_BYTES: usize = 11;

/// The table holds only numbers below this, because an [`Entry`] has space for six digits. That is enough to
/// number the regions of any grid of up to 1000×1000 cells, which is the contest's limit. A larger number is
/// converted each time that it is written.
const TABLE_END: usize = 1_000_000;

/// The text of a number, followed by a comma. The last byte holds the length of that text, including the comma.
type Entry = [u8; 8];
const LENGTH_INDEX: usize = 7;

/// The entries for -1, 0, 1 and so on, so a number's entry is at the index `number + 1`. The table starts at -1
/// because the JSON gives -1 as the region of a wall.
#[derive(Default)]
pub(super) struct NumberTable(Vec<Entry>);

impl NumberTable {
    /// Grows the table to hold every number that is below both `end` and `TABLE_END`.
    pub fn extend_to(&mut self, end: usize) {
        let first_missing = self.0.len() as i32 - 1;
        for number in first_missing..end.min(TABLE_END) as i32 {
            let mut entry = Entry::default();
            let length = convert(number, &mut entry);
            entry[LENGTH_INDEX] = length as u8;
            self.0.push(entry);
        }
    }

    /// Writes the `numbers` at the start of `text`, each followed by a comma. Returns the length of the result.
    #[inline]
    pub fn write(&self, numbers: impl Iterator<Item = i32>, text: &mut [u8]) -> usize {
        let mut length = 0;
        for number in numbers {
            length += match self.0.get((number + 1) as usize) {
                Some(entry) => {
                    // The whole entry is copied, because a copy of a fixed size is faster. `length` advances only
                    // past the comma, so the text that is written next overwrites the extra bytes.
                    text[length..length + entry.len()].copy_from_slice(entry);
                    usize::from(entry[LENGTH_INDEX])
                }
                None => convert(number, &mut text[length..]),
            };
        }
        length
    }
}

/// Writes the `number` and a comma at the start of `text`, without the table. Returns the length of the result.
#[cold]
fn convert(number: i32, text: &mut [u8]) -> usize {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    text[..digits.len()].copy_from_slice(digits);
    text[digits.len()] = b',';
    digits.len() + 1
}

#[test]
fn numbers_in_and_beyond_the_table_are_written_alike() {
    let numbers = [-1, 0, 9, 10, 999_999, 1_000_000, 1 << 28];
    for end in [0, 10, usize::MAX] {
        let mut table = NumberTable::default();
        table.extend_to(end);
        let mut text = vec![0; numbers.len() * MAX_NUMBER_BYTES];
        let length = table.write(numbers.into_iter(), &mut text);
        assert_eq!(&text[..length], b"-1,0,9,10,999999,1000000,268435456,");
    }
}
