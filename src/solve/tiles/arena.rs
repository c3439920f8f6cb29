//! An allocator that cuts all the flat arrays of one case from one buffer.
//!
//! A thread reuses that buffer for every case of either puzzle, so solving causes few page faults.

use bytemuck::Pod;

use super::layout::Layout;
use crate::buffer::{Buffer, CacheLine};

/// The buffer behind an [`Arena`], which a thread keeps from case to case.
pub(crate) type Scratch = Buffer<CacheLine>;

const CACHE_LINE_BYTES: usize = size_of::<CacheLine>();

/// The most arrays that an arena has to hold at once.
const MAX_ARRAYS: usize = 16;

/// Hands out arrays from the front of a buffer. Each array starts on a cache line.
pub(crate) struct Arena<'a> {
    unused: &'a mut [CacheLine],
}

impl<'a> Arena<'a> {
    /// Makes an arena for up to [`MAX_ARRAYS`] arrays, whose sizes add up to `bytes`.
    #[inline]
    pub fn new(scratch: &'a mut Scratch, bytes: usize) -> Self {
        // Each array is rounded up to whole cache lines, so it may need one more.
        Self { unused: scratch.reuse(bytes.div_ceil(CACHE_LINE_BYTES) + MAX_ARRAYS) }
    }

    /// Allocates an array that still holds whatever was last written to its memory.
    #[inline]
    pub fn uncleared<T: Pod>(&mut self, len: usize) -> &'a mut [T] {
        let size = len * size_of::<T>();
        let line_count = size.div_ceil(CACHE_LINE_BYTES);
        let lines = self.unused.split_off_mut(..line_count).expect("the arena is large enough");
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(lines);
        bytemuck::cast_slice_mut(&mut bytes[..size])
    }

    /// Allocates an array of zeros.
    #[inline]
    pub fn zeroed<T: Pod>(&mut self, len: usize) -> &'a mut [T] {
        let array = self.uncleared(len);
        bytemuck::fill_zeroes(array);
        array
    }

    /// Allocates an array with an element for each tile of `layout`, and zeroes the elements before and after the
    /// [`Layout::interior`]. The caller must overwrite the interior.
    #[inline]
    pub fn with_zeroed_ends<T: Pod>(&mut self, layout: Layout) -> &'a mut [T] {
        let array = self.uncleared(layout.len());
        let interior = layout.interior();
        bytemuck::fill_zeroes(&mut array[..interior.start]);
        bytemuck::fill_zeroes(&mut array[interior.end..]);
        array
    }

    /// Returns an arena for temporary arrays. Their memory is free again when the borrow ends.
    #[inline]
    pub fn temporary(&mut self) -> Arena<'_> {
        Arena { unused: self.unused }
    }
}
