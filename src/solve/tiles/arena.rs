//! The flat arrays of one case, cut from one buffer.
//!
//! A thread keeps only that buffer from case to case, so it touches few fresh pages, and both
//! solvers share them.

use bytemuck::Pod;

use super::Layout;
use super::tile::ByteTile;
use crate::buffer::Buffer;

/// What an [`Arena`] is cut from: cache lines.
pub(crate) type Scratch = Buffer<ByteTile>;

const LINE: usize = size_of::<ByteTile>();

pub(crate) struct Arena<'a>(&'a mut [ByteTile]);

impl<'a> Arena<'a> {
    /// Room for so many `bytes`, in up to a dozen arrays.
    #[inline(always)]
    pub fn new(scratch: &'a mut Scratch, bytes: usize) -> Self {
        Self(scratch.reuse(bytes.div_ceil(LINE) + 12))
    }

    /// An array that holds whatever was there before.
    #[inline(always)]
    pub fn stale<T: Pod>(&mut self, len: usize) -> &'a mut [T] {
        let bytes = len * size_of::<T>();
        let lines = self.0.split_off_mut(..bytes.div_ceil(LINE)).expect("room was asked for");
        bytemuck::cast_slice_mut(&mut bytemuck::cast_slice_mut::<_, u8>(lines)[..bytes])
    }

    #[inline(always)]
    pub fn zeroed<T: Pod>(&mut self, len: usize) -> &'a mut [T] {
        let array = self.stale(len);
        bytemuck::fill_zeroes(array);
        array
    }

    /// An array of tiles that is zero outside the [`Layout::interior`], and stale within, for the
    /// caller to overwrite.
    #[inline(always)]
    pub fn bordered<T: Pod>(&mut self, layout: Layout) -> &'a mut [T] {
        let (array, interior) = (self.stale(layout.len()), layout.interior());
        bytemuck::fill_zeroes(&mut array[..interior.start]);
        bytemuck::fill_zeroes(&mut array[interior.end..]);
        array
    }

    /// The remaining room, for arrays that are given back when the borrow ends.
    #[inline(always)]
    pub fn lend(&mut self) -> Arena<'_> {
        Arena(self.0)
    }
}
