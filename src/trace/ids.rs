//! Typed row numbers. An optional id takes no more room than the id.

use std::fmt;
use std::num::NonZeroU32;

/// A large table grows in big strides. Room that is never written to takes no memory, while each
/// move does.
fn make_room<Row>(table: &mut Vec<Row>) {
    const LARGE: usize = 1 << 14;
    const STRIDE: usize = 63;
    const LONGEST_STRIDE: usize = 1 << 22;
    if table.len() == table.capacity() && table.len() >= LARGE {
        table.reserve((table.len() * STRIDE).min(LONGEST_STRIDE));
    }
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonZeroU32);

        impl $name {
            pub const FIRST: Self = Self::new(0);

            pub const fn new(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }

            /// The id as people count: from 1.
            pub const fn number(self) -> u32 {
                self.0.get()
            }

            /// Appends a row to its table and returns its id.
            pub fn push<Row>(table: &mut Vec<Row>, row: Row) -> Self {
                make_room(table);
                table.push(row);
                Self::new(table.len() - 1)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    )*};
}

ids!(EntryId, FactId, FileId, FrameId, JobId, PlaceId, PromiseId, SiteId, StepId, TextId, TimingId);
