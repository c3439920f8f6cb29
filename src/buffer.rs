//! A flat array that is kept from case to case.
//!
//! Unlike a `Vec` it need not be filled before it is written, and a large one lies on huge pages:
//! on a first or very large case, page faults would otherwise cost more than solving does.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;
/// A buffer starts with this much, so that one small case does not make it grow several times.
const LEAST_BYTES: usize = 512;

pub(crate) struct Buffer<T> {
    memory: Memory,
    len: usize,
    element: PhantomData<T>,
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self { memory: Memory::Heap(Vec::new()), len: 0, element: PhantomData }
    }
}

impl<T: Pod> Buffer<T> {
    /// Makes the array `len` long. The elements hold whatever was there before.
    #[inline(always)]
    pub fn reuse(&mut self, len: usize) -> &mut [T] {
        self.len = 0;
        self.append(len)
    }

    /// Adds `more` elements and returns them, for the caller to overwrite.
    #[inline(always)]
    pub fn append(&mut self, more: usize) -> &mut [T] {
        let start = self.len;
        let needed = (start + more) * size_of::<T>();
        if needed > self.memory.bytes().len() {
            self.grow(needed);
        }
        self.len += more;
        &mut self[start..]
    }

    #[inline(always)]
    pub fn extend_from_slice(&mut self, elements: &[T]) {
        self.append(elements.len()).copy_from_slice(elements);
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        let mut memory = Memory::new(needed.max(2 * self.memory.bytes().len()).max(LEAST_BYTES));
        let kept: &[u8] = cast_slice(self);
        memory.bytes_mut()[..kept.len()].copy_from_slice(kept);
        self.memory = memory;
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        cast_slice(&self.memory.bytes()[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        cast_slice_mut(&mut self.memory.bytes_mut()[..self.len * size_of::<T>()])
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct CacheLine([u8; 64]);

/// Bytes that are aligned to a cache line, so they can be cast to any element.
enum Memory {
    Heap(Vec<CacheLine>),
    Pages(MmapMut),
}

impl Memory {
    fn new(size: usize) -> Self {
        // Clearing one huge page takes about as long as the faults of this many bytes of small ones.
        if size >= HUGE_PAGE / 32
            && let Ok(pages) = MmapMut::map_anon(size.next_multiple_of(HUGE_PAGE))
        {
            // Only a hint: ordinary pages work too.
            #[cfg(target_os = "linux")]
            let _ = pages.advise(memmap2::Advice::HugePage);
            return Self::Pages(pages);
        }
        Self::Heap(vec![CacheLine::zeroed(); size.div_ceil(size_of::<CacheLine>())])
    }

    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Heap(lines) => cast_slice(lines),
            Self::Pages(pages) => pages,
        }
    }

    #[inline(always)]
    fn bytes_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(lines) => cast_slice_mut(lines),
            Self::Pages(pages) => pages,
        }
    }
}
