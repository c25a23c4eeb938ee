//! The memory limit. The engine's own limit throws an error that a program can catch.

use std::cell::Cell;
use std::ptr::null_mut;
use std::rc::Rc;

use rquickjs::allocator::{Allocator, RustAllocator};

use super::{Stop, StopReason, meter};
use crate::trace::Limit;

/// Room past the limit in which to unwind.
const GRACE: usize = 32 << 20;

/// The memory of one run: the engine's heap, and whatever the host keeps for the program.
#[derive(Debug)]
pub struct Budget {
    limit: usize,
    used: Cell<usize>,
    stop: Stop,
}

impl Budget {
    pub fn new(megabytes: u32, stop: &Stop) -> Rc<Self> {
        let limit = (megabytes as usize).saturating_mul(1 << 20);
        Rc::new(Self { limit, used: Cell::new(0), stop: stop.clone() })
    }

    /// Counts `bytes` as used, and stops the run at the limit. If they do not fit even in the
    /// grace, they are not counted and must not be allocated.
    pub fn take(&self, bytes: usize) -> bool {
        let wanted = self.used.get().saturating_add(bytes);
        if wanted > self.limit {
            self.stop.set(StopReason::Limit(Limit::Memory));
            if wanted - self.limit > GRACE {
                return false;
            }
        }
        self.used.set(wanted);
        true
    }

    /// Stops the run if `bytes` more would pass the limit.
    pub fn expect(&self, bytes: usize) {
        if self.take(bytes) {
            self.give_back(bytes);
        }
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn give_back(&self, bytes: usize) {
        self.used.set(self.used.get().saturating_sub(bytes));
    }
}

pub(super) struct Counted(Rc<Budget>);

impl Counted {
    pub fn new(budget: &Rc<Budget>) -> Self {
        Self(Rc::clone(budget))
    }

    fn take(&self, size: usize) -> bool {
        // Rounded as `usable_size` will report it, so that the books balance.
        self.0.take(size.checked_next_multiple_of(align_of::<u64>()).unwrap_or(usize::MAX))
    }
}

// SAFETY: every block comes from, and goes back to, `RustAllocator`.
unsafe impl Allocator for Counted {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        meter::allocated(size);
        if self.take(size) { RustAllocator.alloc(size) } else { null_mut() }
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        meter::charge(meter::BLOCK_OUTSIDE_HEAP);
        if self.take(count.saturating_mul(size)) {
            RustAllocator.calloc(count, size)
        } else {
            null_mut()
        }
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        unsafe {
            let size = Self::usable_size(block);
            meter::freed(size);
            self.0.give_back(size);
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        if block.is_null() {
            return self.alloc(size);
        }
        let old = unsafe { Self::usable_size(block) };
        meter::resized(old, size);
        self.0.give_back(old);
        if self.take(size) {
            return unsafe { RustAllocator.realloc(block, size) };
        }
        self.take(old);
        null_mut()
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        unsafe { RustAllocator::usable_size(block) }
    }
}
