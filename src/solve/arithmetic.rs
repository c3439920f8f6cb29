//! Arithmetic on words and vectors that the lanes and the tiles both need.

use fearless_simd::prelude::*;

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
