//! The random numbers of one case.
//!
//! Users keep seeds in place of datasets, so nothing here may ever change what it returns. That is
//! why ranges are cut from the raw stream by hand, and why no floating point is involved.

use std::ops::RangeInclusive;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// A share from 0 to 1, in steps of 1/65536.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share(pub(super) u32);

impl Share {
    pub(super) const WHOLE: u32 = 1 << 16;

    pub fn new(share: f64) -> Option<Self> {
        // Scaling by a power of two is exact, so this is the same on every machine.
        (0.0..=1.0).contains(&share).then(|| Self((share * f64::from(Self::WHOLE)).round() as u32))
    }

    pub(super) const fn per_mille(parts: u32) -> Self {
        Self(parts * Self::WHOLE / 1000)
    }
}

pub(super) struct Random(ChaCha8Rng);

impl Random {
    /// The seed and the index together are the cipher's key, so it hashes them: the streams of
    /// neighbouring seeds, and of neighbouring cases, are unrelated.
    pub fn new(seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&index.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn coin(&mut self) -> bool {
        self.below(2) == 1
    }

    /// Sets each byte to 1 with the given chance, and otherwise to 0.
    pub fn scatter(&mut self, bytes: &mut [u8], chance: Share) {
        let mut draws = [[0; 2]; 512];
        for bytes in bytes.chunks_mut(draws.len()) {
            // Only whole 32-bit words are drawn, since what the generator does with the rest of a
            // word may change between its versions.
            self.0.fill_bytes(draws[..bytes.len().next_multiple_of(2)].as_flattened_mut());
            for (byte, &draw) in bytes.iter_mut().zip(&draws) {
                *byte = u8::from(u32::from(u16::from_le_bytes(draw)) < chance.0);
            }
        }
    }
}
