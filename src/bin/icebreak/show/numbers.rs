//! The decimal texts of numbers, from a table. The JSON of a case has a number for every cell, and converting
//! each one would take longer than all the rest of the work.

/// The most bytes that [`NumberTable::write`] may write to: ten digits and a comma.
pub(super) const MOST_NUMBER_BYTES: usize = 11;

/// An entry has room for six digits. That is enough for every label in a grid of the contest's size.
const TABLE_END: usize = 1_000_000;

/// The text of a number with a comma after it. The last byte holds the length of that text.
type Entry = [u8; 8];

/// The entries for -1, 0, 1 and so on, as far as they have been needed.
#[derive(Default)]
pub(super) struct NumberTable(Vec<Entry>);

impl NumberTable {
    /// Adds the numbers below `end`, as far as the table can hold them.
    pub fn extend_to(&mut self, end: usize) {
        while self.0.len() <= end.min(TABLE_END) {
            let mut entry = Entry::default();
            entry[7] = convert(self.0.len() as i32 - 1, &mut entry) as u8;
            self.0.push(entry);
        }
    }

    /// Writes each of the `numbers` and a comma over the start of `text`, and returns their length.
    #[inline]
    pub fn write(&self, numbers: impl Iterator<Item = i32>, text: &mut [u8]) -> usize {
        let mut length = 0;
        for number in numbers {
            length += match self.0.get((number + 1) as usize) {
                Some(entry) => {
                    // A copy of a fixed size is quicker. The next number overwrites the excess.
                    text[length..length + entry.len()].copy_from_slice(entry);
                    usize::from(entry[7])
                }
                None => convert(number, &mut text[length..]),
            };
        }
        length
    }
}

/// Writes the `number` and a comma over the start of `text`, and returns their length.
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
        let mut text = vec![0; numbers.len() * MOST_NUMBER_BYTES];
        let length = table.write(numbers.into_iter(), &mut text);
        assert_eq!(&text[..length], b"-1,0,9,10,999999,1000000,268435456,");
    }
}
