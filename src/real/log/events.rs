//! The events of one loop, as `preload/log.js` writes them.

use crate::trace::{Stream, Time};

const EVENT_BYTES: usize = 16;

/// A promise or a resource. 0 stands for one that has no number.
pub type Id = u32;
/// A row of the log's sites, from 1; 0 where no stack was captured.
pub type SiteId = u32;
/// A row of the log's names, from 1.
pub type NameId = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Logged<'b> {
    pub time: Time,
    pub event: Raw<'b>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Raw<'b> {
    /// libuv's count of its polls, and how long it has slept since the last such event.
    Lap {
        polls: u32,
        slept: Time,
    },
    Begin(Callback),
    End,
    Promise {
        id: Id,
        parent: Id,
        site: SiteId,
    },
    Settled(Id),
    Outcome {
        id: Id,
        is_rejected: bool,
    },
    Resource {
        id: Id,
        kind: NameId,
        site: SiteId,
    },
    Timer {
        id: Id,
        delay_ms: u32,
        repeats: bool,
        site: SiteId,
    },
    /// The name of a resource's callback.
    Name {
        id: Id,
        name: NameId,
    },
    /// Whether a timer or handle now keeps the loop alive.
    Hold {
        id: Id,
        holds: bool,
    },
    Refresh(Id),
    /// A timer was cleared, or a handle closed.
    Gone {
        id: Id,
        site: SiteId,
    },
    Write {
        stream: Stream,
        text: &'b str,
        site: SiteId,
    },
    Uncaught {
        message: &'b str,
        is_fatal: bool,
        is_rejection: bool,
        site: SiteId,
    },
    Unhandled {
        id: Id,
        reason: &'b str,
        site: SiteId,
    },
    HandledLate(Id),
    /// `is_called` by the program, as against by a loop that has run dry.
    Exit {
        code: i32,
        is_called: bool,
        site: SiteId,
    },
    Enter {
        way: WayIn,
        function: u32,
        at: u32,
    },
    Leave {
        way: WayOut,
        at: u32,
    },
    Statement(u32),
    Folded(u32),
    /// The recorder has just spent this long on its own work, or on a delay.
    OwnWork(Time),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callback {
    Script,
    Promise(Id),
    Resource {
        id: Id,
        kind: NameId,
        is_close: bool,
    },
    /// The listeners of an event of `process`.
    Event(NameId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayIn {
    Unseen,
    Call,
    Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayOut {
    Unseen,
    Return,
    Await,
    Yield,
}

/// Reads the segments that are left, up to the first event that is cut short or unknown.
///
/// Each segment but the very first opens by repeating what keeps the loop alive. That is news only
/// in the first that is left.
pub fn decode(segments: &[Vec<u8>]) -> Vec<Logged<'_>> {
    let mut decoder = Decoder::default();
    decoder.events.reserve(segments.iter().map(Vec::len).sum::<usize>() / EVENT_BYTES);
    for (index, segment) in segments.iter().enumerate() {
        decoder.is_repeating = index > 0;
        let mut rest = &segment[..];
        while !rest.is_empty() {
            let Some(after) = decoder.take(rest) else { return decoder.events };
            rest = after;
        }
    }
    decoder.events
}

#[derive(Default)]
struct Decoder<'b> {
    events: Vec<Logged<'b>>,
    /// How often the 32 bits of the clock have run over.
    wraps: u32,
    time: Time,
    is_repeating: bool,
}

impl<'b> Decoder<'b> {
    /// Takes one event, and returns the bytes after it.
    fn take(&mut self, bytes: &'b [u8]) -> Option<&'b [u8]> {
        let (head, mut rest) = bytes.split_first_chunk::<EVENT_BYTES>()?;
        let words = head.as_chunks::<4>().0;
        let [op, first, second, micros] = [0, 1, 2, 3].map(|at| u32::from_ne_bytes(words[at]));
        let (op, small, id) = (op & 0xff, op >> 8, first);
        let site = small;
        let mut text = || {
            let text = str::from_utf8(rest.get(..second as usize)?).ok()?;
            rest = rest.get(text.len().next_multiple_of(EVENT_BYTES)..)?;
            Some(text)
        };
        let event = match op {
            1 => {
                self.wraps = first;
                return Some(rest);
            }
            2 => Raw::Lap { polls: first, slept: long_time(small, second) },
            3 => Raw::Begin(callback(small, id, second)?),
            4 => Raw::End,
            5 => Raw::Promise { id, parent: second, site },
            6 => Raw::Settled(id),
            7 => Raw::Outcome { id, is_rejected: second == 1 },
            8 => Raw::Resource { id, kind: second, site },
            9 | 10 => Raw::Timer { id, delay_ms: second, repeats: op == 10, site },
            11 => Raw::Name { id, name: second },
            12 => Raw::Hold { id, holds: second == 1 },
            13 => Raw::Refresh(id),
            14 => Raw::Gone { id, site },
            15 => {
                let stream = if first == 1 { Stream::Stdout } else { Stream::Stderr };
                Raw::Write { stream, text: text()?, site }
            }
            16 => {
                let (is_fatal, is_rejection) = (first & 1 != 0, first & 2 != 0);
                Raw::Uncaught { message: text()?, is_fatal, is_rejection, site }
            }
            17 => Raw::Unhandled { id, reason: text()?, site },
            18 => Raw::HandledLate(id),
            19 => Raw::Exit { code: first.cast_signed(), is_called: second == 1, site },
            20 => {
                let way = *[WayIn::Unseen, WayIn::Call, WayIn::Resume].get(small as usize)?;
                Raw::Enter { way, function: first, at: second }
            }
            21 => {
                let ways = [WayOut::Unseen, WayOut::Return, WayOut::Await, WayOut::Yield];
                Raw::Leave { way: *ways.get(small as usize)?, at: second }
            }
            22 => Raw::Statement(first),
            23 => Raw::Folded(first),
            24 => {
                self.is_repeating = false;
                return Some(rest);
            }
            25 => Raw::OwnWork(long_time(0, first)),
            _ => return None,
        };
        self.time = self.time.max(long_time(self.wraps, micros));
        if !self.is_repeating {
            self.events.push(Logged { time: self.time, event });
        }
        Some(rest)
    }
}

fn long_time(high: u32, low: u32) -> Time {
    Time::micros(1) * (u64::from(high) << 32 | u64::from(low))
}

fn callback(sort: u32, id: Id, name: NameId) -> Option<Callback> {
    Some(match sort {
        0 => Callback::Script,
        1 => Callback::Promise(id),
        2 | 3 => Callback::Resource { id, kind: name, is_close: sort == 3 },
        4 => Callback::Event(name),
        _ => return None,
    })
}
