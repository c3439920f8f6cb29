//! Arithmetic on words and vectors that the lanes and the tiles both need.

use fearless_simd::{prelude::*, u8x64, u32x16};

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The last decimal digit of each byte. Each of the `tens` in turn is taken off the bytes that are
/// at least as large. The caller lists enough of them to bring its largest byte below 10.
#[inline(always)]
pub(super) fn last_digits<S: Simd, B: SimdBase<S, Element = u8>>(mut bytes: B, tens: &[u8]) -> B {
    for &tens in tens {
        // A subtraction that goes below zero wraps to a larger byte, and loses.
        bytes = bytes.min(bytes - tens);
    }
    bytes
}

/// From 512 numbers of four bits, given as one *plane* of bits for each binary place, to a byte for each.
#[inline(always)]
pub(super) fn bytes_of_planes<S: Simd>([a, b, c, d]: [u32x16<S>; 4]) -> [u8x64<S>; 8] {
    /// Swaps the bits of `low` that lie `by` places above the `mask` with those of `high` that lie in it.
    #[inline(always)]
    fn swap<S: Simd>(low: u32x16<S>, high: u32x16<S>, by: u32, mask: u32) -> [u32x16<S>; 2] {
        let differences = (low >> by ^ high) & mask;
        [low ^ differences << by, high ^ differences]
    }
    // Four bits of each plane make a square. Transposed, it holds four numbers, one in each vector.
    let ([a, b], [c, d]) = (swap(a, b, 1, 0x5555_5555), swap(c, d, 1, 0x5555_5555));
    let ([a, c], [b, d]) = (swap(a, c, 2, 0x3333_3333), swap(b, d, 2, 0x3333_3333));
    // Of each eight numbers, the first four are in the low halves of four bytes, and the rest in the
    // high halves. Those four bytes are brought together, and then their halves apart.
    let (ac, bd) = (a.to_bytes().interleave(c.to_bytes()), b.to_bytes().interleave(d.to_bytes()));
    let (first, last) = (ac.0.interleave(bd.0), ac.1.interleave(bd.1));
    let mut bytes = [first.0; 8];
    for (nth, both) in [first.0, first.1, last.0, last.1].into_iter().enumerate() {
        let both: u32x16<S> = both.bitcast();
        let (earlier, later) = (both & 0x0f0f_0f0f).interleave(both >> 4 & 0x0f0f_0f0f);
        (bytes[2 * nth], bytes[2 * nth + 1]) = (earlier.to_bytes(), later.to_bytes());
    }
    bytes
}
