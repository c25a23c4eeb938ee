//! How the loops of Node's versions differ. Their APIs and wording differ where those are defined.

use crate::trace::Runtime;

#[derive(Clone, Copy, Debug)]
pub struct Version {
    /// The release that the model was measured on.
    pub number: &'static str,
    /// Since libuv 1.45: timers run once before the loop, and then last in each turn; and pending
    /// callbacks run again after poll.
    pub timers_come_last: bool,
    /// Since Node 11: ticks and microtasks run between timers and between immediates, and one
    /// libuv timer serves all the lists.
    pub drains_between_callbacks: bool,
    pub drain_before_immediates: EarlyDrain,
    /// `hasRef` and `Symbol.dispose`.
    pub has_newer_timer_methods: bool,
    /// Since Node 15.
    pub rejections_are_fatal: bool,
}

/// Whether the check phase begins with a drain. That shows only after a handled throw.
#[derive(Clone, Copy, Debug)]
pub enum EarlyDrain {
    Never,
    Always,
    /// Only while Node has immediates of its own, which it has as it starts.
    WhileStarting,
}

impl Version {
    pub fn of(runtime: Runtime) -> Self {
        let is_modern = runtime != Runtime::Node10;
        Self {
            number: match runtime {
                Runtime::Node10 => "10.22.0",
                Runtime::Node26 => "26.10.0",
                _ => "24.16.0",
            },
            timers_come_last: is_modern,
            drains_between_callbacks: is_modern,
            drain_before_immediates: match runtime {
                Runtime::Node10 => EarlyDrain::Never,
                Runtime::Node26 => EarlyDrain::WhileStarting,
                _ => EarlyDrain::Always,
            },
            has_newer_timer_methods: is_modern,
            rejections_are_fatal: is_modern,
        }
    }
}
