//! The random numbers from which one case is generated.
//!
//! Users store seeds instead of datasets, so these functions must return the same values in every release and on
//! every machine. That is why they do their own integer arithmetic on the generator's raw output, and do not use
//! a library's distributions.

use std::ops::RangeInclusive;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// A number from 0 to 1, in steps of 1/65536.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fraction {
    numerator: u32,
}

impl Fraction {
    const DENOMINATOR: u32 = 1 << 16;

    /// Returns `None` unless `value` is from 0 to 1.
    pub fn new(value: f64) -> Option<Self> {
        if !(0.0..=1.0).contains(&value) {
            return None;
        }
        // Scaling by a power of two is exact, so the result is the same on every machine.
        let numerator = (value * f64::from(Self::DENOMINATOR)).round() as u32;
        Some(Self { numerator })
    }

    pub const fn from_thousandths(thousandths: u32) -> Self {
        Self { numerator: thousandths * Self::DENOMINATOR / 1000 }
    }

    /// Returns 1 minus this fraction.
    pub fn complement(self) -> Self {
        Self { numerator: Self::DENOMINATOR - self.numerator }
    }

    /// Returns this fraction of `total`, rounded down.
    pub fn of(self, total: u64) -> u64 {
        total * u64::from(self.numerator) / u64::from(Self::DENOMINATOR)
    }
}

pub(super) struct Random(ChaCha8Rng);

impl Random {
    /// Creates the generator for the case at `index`. The seed and the index together form the key of the ChaCha
    /// cipher, so consecutive seeds, and consecutive cases, get unrelated random numbers.
    pub fn new(seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&index.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Draws a number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        let draw = u128::from(self.0.next_u64());
        // This scales the range `0..2^64` down to `0..bound`.
        ((draw * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// Draws `true` or `false` with equal probability.
    pub fn coin(&mut self) -> bool {
        self.below(2) == 1
    }

    /// Sets each byte to 1 with the given probability, and otherwise to 0.
    pub fn fill_with_zeros_and_ones(&mut self, bytes: &mut [u8], probability: Fraction) {
        const BLOCK_LEN: usize = 512;
        // Each byte is decided by a draw of 16 bits.
        let mut draws = [[0_u8; 2]; BLOCK_LEN];
        for block in bytes.chunks_mut(BLOCK_LEN) {
            // The generator produces 32-bit words, and what it does with the rest of a partly used word may change
            // between its versions. So the number of draws is made even, which uses up whole words.
            let draw_count = block.len().next_multiple_of(2);
            self.0.fill_bytes(draws[..draw_count].as_flattened_mut());
            for (byte, &draw) in block.iter_mut().zip(&draws) {
                let draw = u32::from(u16::from_le_bytes(draw));
                *byte = u8::from(draw < probability.numerator);
            }
        }
    }
}
