//! The rows of a grid or of an answer, as they stand in a line of JSON.
//!
//! Narrow rows take two steps, so that a line that is copied from a form needs only the second:
//!
//! ```text
//!   append_rows     ___","___","___
//!   write_rows      010","110","001
//! ```

/// A wider row is appended as quickly as it is written over.
pub const WIDEST_IN_A_FORM: usize = 256;

/// Appends the first `columns` bytes of each row, with `between` them, or for narrow rows only room for them.
#[inline(always)]
pub fn append_rows<'a>(
    rows: impl ExactSizeIterator<Item = &'a [u8]>,
    columns: usize,
    between: &[u8],
    text: &mut Vec<u8>,
) {
    if columns > WIDEST_IN_A_FORM {
        for row in rows {
            text.extend_from_slice(&row[..columns]);
            text.extend_from_slice(between);
        }
    } else {
        let (start, stride) = (text.len(), columns + between.len());
        text.resize(start + rows.len() * stride, 0);
        for room in text[start..].chunks_exact_mut(stride) {
            room[columns..].copy_from_slice(between);
        }
    }
    text.truncate(text.len() - between.len());
}

/// Copies `rows`, which start `stride` bytes apart, into the `room` that [`append_rows`] left for them. They have
/// `LEAST` to `MOST` columns.
#[inline(always)]
pub fn write_rows<const LEAST: usize, const MOST: usize, const GAP: usize>(
    (mut rows, stride): (&[u8], usize),
    columns: usize,
    between: &[u8; GAP],
    mut room: &mut [u8],
) {
    if MOST == 1 && stride == 2 && rows.len() > 4 * stride {
        return write_column(rows, between, room);
    }
    loop {
        let (row, place) = (&rows[..columns], &mut room[..columns]);
        if MOST > 2 * LEAST {
            place.copy_from_slice(row);
        } else {
            // A call to copy any length would cost more than a short row does. So it is two parts that may overlap.
            place[..LEAST].copy_from_slice(&row[..LEAST]);
            if LEAST < MOST {
                place[columns - LEAST..].copy_from_slice(&row[columns - LEAST..]);
            }
        }
        if rows.len() <= stride {
            return;
        }
        (rows, room) = (&rows[stride..], &mut room[columns + GAP..]);
    }
}

/// Copies a column that has one byte between its cells. With both strides known, the compiler takes many at once.
#[inline(never)]
fn write_column<const GAP: usize>(column: &[u8], between: &[u8; GAP], room: &mut [u8]) {
    let (lines, last_cell) = column.as_chunks::<2>();
    let (places, last_place) = room.split_at_mut(lines.len() * (1 + GAP));
    for (&line, place) in lines.iter().zip(places.chunks_exact_mut(1 + GAP)) {
        if let [a, b, c] = between[..] {
            // Only whole words become vectors, so `between` is written again.
            let cell = u32::from(u16::from_le_bytes(line) & 0xff);
            place.copy_from_slice(&(cell | u32::from_le_bytes([0, a, b, c])).to_le_bytes());
        } else {
            place[0] = line[0];
        }
    }
    last_place[0] = last_cell[0];
}
