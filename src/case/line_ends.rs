//! Checking the line ends of a small case while its cells are scanned.
//!
//! A loop of its own over the rows would end at a point that the CPU cannot predict. Here each block of 64 bytes
//! is compared with a mask of the places where its line ends belong.

use fearless_simd::{prelude::*, u8x64};

use super::shape::Shape;

/// For each stride below 64, the places of the line ends in the first block.
const FIRST_PLACES: [u64; 64] = {
    let mut places = [0; 64];
    let mut stride = 1;
    while stride < 64 {
        let mut place = stride - 1;
        while place < 64 {
            places[stride] |= 1 << place;
            place += stride;
        }
        stride += 1;
    }
    places
};

/// A check that an LF follows each row of one case but the last.
pub(super) struct LineEnds {
    /// The places of the line ends in the next block.
    places: u64,
    stride: u32,
    /// How much earlier the line ends lie in each block than in the one before.
    drift: u32,
    /// The places, in any block so far, that should hold an LF and do not.
    missing: u64,
}

impl LineEnds {
    /// Whether the check works for this `shape`. For any other, it runs all the same, but means nothing.
    #[inline(always)]
    pub fn applies_to(shape: Shape) -> bool {
        shape.stride < 64 && shape.stride == shape.columns + 1
    }

    #[inline(always)]
    pub fn new(shape: Shape) -> Self {
        let places = FIRST_PLACES[shape.stride % 64];
        Self { places, stride: shape.stride as u32, drift: places.leading_zeros(), missing: 0 }
    }

    /// Checks those `bytes` of the next block that are `inside` the case.
    #[inline(always)]
    pub fn check<S: Simd>(&mut self, bytes: u8x64<S>, inside: u64) {
        self.missing |= self.places & inside & !bytes.simd_eq(b'\n').to_bitmask();
        // The places repeat with the stride, so a copy from one stride earlier fills the top of the word.
        let top = self.places.wrapping_shl(self.stride.wrapping_sub(self.drift));
        self.places = self.places.wrapping_shr(self.drift) | top;
    }

    #[inline(always)]
    pub fn are_in_place(&self) -> bool {
        self.missing == 0
    }
}
