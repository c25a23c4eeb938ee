//! The process's allocator: the system's while a run is small, and mimalloc once it has grown.
//!
//! mimalloc takes a third off a long promise chain, as it asks for huge pages. But clearing the
//! first few of those would add a tenth to a small snippet's time.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mimalloc::{MiMalloc, sys};

/// The bytes that a process may ask for in all, freed or not, and still count as small.
const SMALL: usize = 8 << 20;

#[derive(Default)]
pub struct Heap {
    asked: AtomicUsize,
}

impl Heap {
    pub const fn new() -> Self {
        Self { asked: AtomicUsize::new(0) }
    }

    /// The most memory that the process has had so far, in bytes.
    pub fn peak() -> usize {
        let (mut peak, skip) = (0, std::ptr::null_mut());
        // SAFETY: each figure is optional.
        unsafe { sys::mi_process_info(skip, skip, skip, skip, &mut peak, skip, skip, skip) };
        peak
    }

    #[inline]
    fn has_grown_with(&self, size: usize) -> bool {
        self.has_grown() || self.asked.fetch_add(size, Relaxed) + size > SMALL
    }

    #[inline]
    fn has_grown(&self) -> bool {
        self.asked.load(Relaxed) > SMALL
    }

    /// Whatever handed this thread a block of mimalloc's has also shown it the growth.
    #[inline]
    fn is_mimallocs(&self, block: *mut u8) -> bool {
        // SAFETY: this looks the address up, and does not read from it.
        self.has_grown() && unsafe { sys::mi_any_heap_contains(block.cast()) }
    }
}

// SAFETY: each block goes back to the allocator that it came from.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match self.has_grown_with(layout.size()) {
            true => unsafe { MiMalloc.alloc(layout) },
            false => unsafe { System.alloc(layout) },
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        match self.has_grown_with(layout.size()) {
            true => unsafe { MiMalloc.alloc_zeroed(layout) },
            false => unsafe { System.alloc_zeroed(layout) },
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match self.is_mimallocs(block) {
            true => unsafe { MiMalloc.dealloc(block, layout) },
            false => unsafe { System.dealloc(block, layout) },
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if self.is_mimallocs(block) {
            return unsafe { MiMalloc.realloc(block, layout, size) };
        }
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                System.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_keeps_its_bytes_when_it_moves_to_mimalloc() {
        let (heap, small) = (Heap::new(), Layout::new::<[u8; 5]>());
        unsafe {
            let block = heap.alloc(small);
            assert!(!heap.is_mimallocs(block));
            block.cast::<[u8; 5]>().write(*b"tasks");
            let grown = heap.realloc(block, small, SMALL);
            assert!(heap.is_mimallocs(grown));
            assert_eq!(&grown.cast::<[u8; 5]>().read(), b"tasks");
            heap.dealloc(grown, Layout::from_size_align(SMALL, 1).unwrap());
        }
    }
}
