//! What the whole process has used so far. The allocator knows how to ask each system.

use std::ptr::null_mut;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub cpu_time: Duration,
    /// In bytes.
    pub peak_memory: usize,
}

impl Usage {
    pub fn now() -> Self {
        let (mut user, mut system, mut peak_memory, skip) = (0, 0, 0, null_mut());
        // SAFETY: each figure is optional.
        unsafe {
            mimalloc::sys::mi_process_info(
                skip,
                &mut user,
                &mut system,
                skip,
                &mut peak_memory,
                skip,
                skip,
                skip,
            );
        }
        Self { cpu_time: Duration::from_millis((user + system) as u64), peak_memory }
    }
}
