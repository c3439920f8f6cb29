//! The flat arrays of one case, cut from one buffer.
//!
//! A thread keeps only that buffer from case to case, so it touches few fresh pages, and both
//! solvers share them.

use bytemuck::Pod;

use super::layout::Layout;
use crate::buffer::{Buffer, CacheLine};

/// What an [`Arena`] is cut from.
pub(crate) type Scratch = Buffer<CacheLine>;

const LINE: usize = size_of::<CacheLine>();

pub(crate) struct Arena<'a>(&'a mut [CacheLine]);

impl<'a> Arena<'a> {
    /// Room for up to sixteen arrays that have `bytes` together. Each starts a cache line.
    #[inline]
    pub fn new(scratch: &'a mut Scratch, bytes: usize) -> Self {
        Self(scratch.reuse(bytes.div_ceil(LINE) + 16))
    }

    /// An array that is not cleared: it holds whatever an earlier case left there.
    #[inline]
    pub fn stale<T: Pod>(&mut self, len: usize) -> &'a mut [T] {
        let bytes = len * size_of::<T>();
        let lines = self.0.split_off_mut(..bytes.div_ceil(LINE)).expect("room was asked for");
        bytemuck::cast_slice_mut(&mut bytemuck::cast_slice_mut::<_, u8>(lines)[..bytes])
    }

    #[inline]
    pub fn zeroed<T: Pod>(&mut self, len: usize) -> &'a mut [T] {
        let array = self.stale(len);
        bytemuck::fill_zeroes(array);
        array
    }

    /// An array of tiles that is zero outside the [`Layout::interior`], and stale within, for the
    /// caller to overwrite.
    #[inline]
    pub fn bordered<T: Pod>(&mut self, layout: Layout) -> &'a mut [T] {
        let (array, interior) = (self.stale(layout.len()), layout.interior());
        bytemuck::fill_zeroes(&mut array[..interior.start]);
        bytemuck::fill_zeroes(&mut array[interior.end..]);
        array
    }

    /// The remaining room, for arrays that are given back when the borrow ends.
    #[inline]
    pub fn lend(&mut self) -> Arena<'_> {
        Arena(self.0)
    }
}
