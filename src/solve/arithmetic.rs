//! Bit and SIMD arithmetic that several solvers share.

use fearless_simd::{prelude::*, u8x64, u32x16};

/// Returns the positions of the set bits in `word`, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then_some(word.trailing_zeros() as usize);
        // This clears the lowest set bit.
        word &= word.wrapping_sub(1);
        position
    })
}

/// Returns each byte modulo 10, without dividing.
///
/// Each of the `multiples_of_ten` is subtracted, in order, from every byte that is at least as large. The caller
/// must list enough of them to bring its largest byte below 10. For example, `[40, 20, 10]` works up to 79.
#[inline(always)]
pub(super) fn last_digits_by_subtracting<S: Simd, B: SimdBase<S, Element = u8>>(
    mut bytes: B,
    multiples_of_ten: &[u8],
) -> B {
    for &multiple in multiples_of_ten {
        // If a byte is too small, the subtraction wraps around to a larger value, so `min` keeps the original.
        bytes = bytes.min(bytes - multiple);
    }
    bytes
}

/// Converts 512 four-bit numbers from bit planes to one byte for each number.
///
/// A *plane* is a vector that holds one bit of every number: bit `i` of plane `p` is bit `p` of number `i`.
#[inline(always)]
pub(super) fn bytes_of_planes<S: Simd>([a, b, c, d]: [u32x16<S>; 4]) -> [u8x64<S>; 8] {
    const EVEN_BITS: u32 = 0x5555_5555;
    const EVEN_BIT_PAIRS: u32 = 0x3333_3333;
    const LOW_NIBBLES: u32 = 0x0f0f_0f0f;

    // The nibbles (groups of four bits) at the same position in the four planes form a 4×4 matrix of bits.
    // Transposing every such matrix makes each nibble a whole number. Then `a` holds the numbers 0, 4, 8 and so
    // on, `b` holds 1, 5, 9, `c` holds 2, 6, 10, and `d` holds 3, 7, 11.
    let [a, b] = swap_bits(a, b, 1, EVEN_BITS);
    let [c, d] = swap_bits(c, d, 1, EVEN_BITS);
    let [a, c] = swap_bits(a, c, 2, EVEN_BIT_PAIRS);
    let [b, d] = swap_bits(b, d, 2, EVEN_BIT_PAIRS);

    // Two rounds of interleaving put the bytes in the order `a`, `b`, `c`, `d`, `a` and so on. Each `u32` then
    // holds eight consecutive numbers: the first four in the low nibbles of its bytes, and the last four in the
    // high ones.
    let ac = a.to_bytes().interleave(c.to_bytes());
    let bd = b.to_bytes().interleave(d.to_bytes());
    let first_half = ac.0.interleave(bd.0);
    let second_half = ac.1.interleave(bd.1);
    let quarters = [first_half.0, first_half.1, second_half.0, second_half.1];

    // Split each `u32` into one for its low nibbles and one for its high nibbles, so that each number has a byte.
    let mut bytes = [quarters[0]; 8];
    for (index, quarter) in quarters.into_iter().enumerate() {
        let quarter: u32x16<S> = quarter.bitcast();
        let (earlier, later) = (quarter & LOW_NIBBLES).interleave(quarter >> 4 & LOW_NIBBLES);
        bytes[2 * index] = earlier.to_bytes();
        bytes[2 * index + 1] = later.to_bytes();
    }
    bytes
}

/// Swaps the bits of `first` that `mask << shift` selects with the bits of `second` that `mask` selects.
#[inline(always)]
fn swap_bits<S: Simd>(
    first: u32x16<S>,
    second: u32x16<S>,
    shift: u32,
    mask: u32,
) -> [u32x16<S>; 2] {
    let differences = ((first >> shift) ^ second) & mask;
    [first ^ (differences << shift), second ^ differences]
}
