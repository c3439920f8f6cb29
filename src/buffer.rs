//! A growable array whose memory is reused from one case to the next.
//!
//! It differs from a `Vec` in two ways. Making it longer does not initialise the new elements, which keep whatever
//! values the memory had. And a large buffer is allocated on huge pages, because the first use of each new page
//! causes a page fault. A thread's first case needs new memory, and so does any very large case. With ordinary
//! pages, the faults would take longer than solving such a case.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use memmap2::MmapMut;

const HUGE_PAGE_BYTES: usize = 2 << 20;
/// An allocation of at least this size uses huge pages. The kernel must zero a whole huge page, however little of
/// it is used. That takes about as long as the page faults for this many bytes of ordinary pages.
const MIN_BYTES_FOR_HUGE_PAGES: usize = HUGE_PAGE_BYTES / 32;
/// The size of the smallest allocation, so that one small case does not make a buffer grow several times.
const MIN_CAPACITY_BYTES: usize = 512;

pub(crate) struct Buffer<T> {
    memory: Memory,
    /// The number of elements in use.
    len: usize,
    element: PhantomData<T>,
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self { memory: Memory::Heap(Vec::new()), len: 0, element: PhantomData }
    }
}

impl<T: Pod> Buffer<T> {
    /// Sets the length to `len`, and returns all the elements for the caller to overwrite. Their values are
    /// arbitrary.
    #[inline(always)]
    pub fn reuse(&mut self, len: usize) -> &mut [T] {
        self.len = 0;
        self.append(len)
    }

    /// Adds `count` elements, and returns them for the caller to overwrite. Their values are arbitrary.
    #[inline(always)]
    pub fn append(&mut self, count: usize) -> &mut [T] {
        let start = self.len;
        let needed_bytes = (start + count) * size_of::<T>();
        if needed_bytes > self.memory.bytes().len() {
            self.grow(needed_bytes);
        }
        self.len += count;
        &mut self[start..]
    }

    #[inline(always)]
    pub fn extend_from_slice(&mut self, elements: &[T]) {
        self.append(elements.len()).copy_from_slice(elements);
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Moves the elements to a new allocation, which has at least `needed_bytes` and at least twice the old size.
    #[cold]
    fn grow(&mut self, needed_bytes: usize) {
        let old_capacity = self.memory.bytes().len();
        let new_capacity = needed_bytes.max(2 * old_capacity).max(MIN_CAPACITY_BYTES);
        let mut memory = Memory::new(new_capacity);
        let used_bytes: &[u8] = cast_slice(self);
        memory.bytes_mut()[..used_bytes.len()].copy_from_slice(used_bytes);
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

/// Bytes with the size and alignment of a CPU's cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct CacheLine([u8; 64]);

/// An allocation that is aligned to a cache line, so its bytes can be cast to any element type.
enum Memory {
    Heap(Vec<CacheLine>),
    Pages(MmapMut),
}

impl Memory {
    fn new(size: usize) -> Self {
        if size >= MIN_BYTES_FOR_HUGE_PAGES
            && let Ok(pages) = MmapMut::map_anon(size.next_multiple_of(HUGE_PAGE_BYTES))
        {
            // The result is ignored, because ordinary pages work too.
            #[cfg(target_os = "linux")]
            let _ = pages.advise(memmap2::Advice::HugePage);
            return Self::Pages(pages);
        }
        let line_count = size.div_ceil(size_of::<CacheLine>());
        Self::Heap(vec![CacheLine::zeroed(); line_count])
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
