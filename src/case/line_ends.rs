//! Checking the line ends of a small case while its cells are scanned.
//!
//! A separate loop over the rows would be slow, because the CPU cannot predict when it ends. Instead, each block
//! of 64 bytes is compared with a mask of the bytes that must be LF. The *stride* is the length of a row with its
//! LF, so the mask has one bit in every `stride` bits. With a stride of 10, these bytes must be LF:
//!
//! ```text
//!   first block    9  19  29  39  49  59
//!   second block   5  15  25  35  45  55        Each block's mask is the previous one shifted by 64 % 10 = 4.
//!   third block    1  11  21  31  41  51  61
//! ```

use fearless_simd::{prelude::*, u8x64};

use super::shape::Shape;

/// For each stride below 64, the mask of the bytes that must be LF in a case's first block.
const FIRST_BLOCK_MASKS: [u64; 64] = {
    let mut masks = [0; 64];
    let mut stride = 1;
    while stride < 64 {
        let mut offset = stride - 1;
        while offset < 64 {
            masks[stride] |= 1 << offset;
            offset += stride;
        }
        stride += 1;
    }
    masks
};

/// A check that an LF follows every row of a case except the last row.
pub(super) struct LineEndCheck {
    /// The mask of the bytes that must be LF in the next block.
    expected: u64,
    stride: u32,
    /// The number of bytes by which the line ends move towards the start from one block to the next. This is `64 %
    /// stride`.
    shift: u32,
    /// This is non-zero if any block so far has lacked an expected LF.
    missing: u64,
}

impl LineEndCheck {
    /// Whether the check works for this `shape`, which needs short rows and line ends of one byte. To save a
    /// branch, the check may be run on any other shape too, but then its result means nothing.
    #[inline(always)]
    pub fn applies_to(shape: Shape) -> bool {
        shape.stride < 64 && shape.stride == shape.columns + 1
    }

    #[inline(always)]
    pub fn new(shape: Shape) -> Self {
        // The `%` only keeps the index in range for a shape to which the check does not apply.
        let expected = FIRST_BLOCK_MASKS[shape.stride % 64];
        // The number of bytes after the first block's last LF is `64 % stride`, and counting them avoids a
        // division.
        let shift = expected.leading_zeros();
        Self { expected, stride: shape.stride as u32, shift, missing: 0 }
    }

    /// Checks the case's next `block`. `within_case` is the mask of the bytes up to the case's last cell.
    #[inline(always)]
    pub fn check_block<S: Simd>(&mut self, block: u8x64<S>, within_case: u64) {
        let line_feeds = block.simd_eq(b'\n').to_bitmask();
        self.missing |= self.expected & within_case & !line_feeds;

        // Shifting the mask down empties its top bits. The pattern repeats every `stride` bits, so a copy that
        // lies one stride higher fills them in.
        let shifted = self.expected.wrapping_shr(self.shift);
        let one_stride_higher = self.expected.wrapping_shl(self.stride.wrapping_sub(self.shift));
        self.expected = shifted | one_stride_higher;
    }

    /// Whether every block so far had all its expected LFs.
    #[inline(always)]
    pub fn has_passed(&self) -> bool {
        self.missing == 0
    }
}
