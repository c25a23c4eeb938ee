//! The phase and lap of each callback that the loop itself runs.
//!
//! libuv tells only how often it has polled. The phase follows from the type of the callback.

use super::kinds::Kinds;
use crate::real::log::{Callback, Id, Log, Logged, Raw};
use crate::trace::{Phase, Queue};

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// The index of its `Begin` event.
    pub begins: usize,
    pub resource: Id,
    pub phase: Phase,
    pub lap: u32,
    polls: u32,
}

pub fn turns(log: &Log, events: &[Logged], kinds: &Kinds) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    let mut polls = 0;
    for (begins, logged) in events.iter().enumerate() {
        let (resource, kind, is_close) = match logged.event {
            Raw::Lap { polls: now, .. } => {
                polls = now;
                continue;
            }
            Raw::Begin(Callback::Resource { id, kind, is_close }) => (id, kind, is_close),
            _ => continue,
        };
        let before = turns.last().filter(|last| last.polls == polls && polls > 0);
        let is_past_poll = before.is_some_and(|last| last.lap > polls || is_after_poll(last.phase));
        let (phase, is_before_poll) = match kinds.get(kind).queue {
            _ if is_close => (Phase::Close, false),
            Queue::Timers => (Phase::Timers, true),
            Queue::Check => (Phase::Check, false),
            Queue::Poll if is_past_poll => (Phase::Pending, true),
            Queue::Poll if kinds.get(kind).event == "shutdown" => (Phase::Pending, false),
            Queue::Poll => (Phase::Poll, false),
            _ => continue,
        };
        let lap = polls.saturating_add(is_before_poll.into());
        turns.push(Turn { begins, resource, phase, lap, polls });
    }
    keep_shutdowns_in_poll(&mut turns);
    if polls == 0 && !log.is_cut {
        count_laps(&mut turns);
    }
    turns
}

fn is_after_poll(phase: Phase) -> bool {
    matches!(phase, Phase::Check | Phase::Close)
}

/// A shutdown is usually put off until just after poll, but not if the same poll goes on after it.
fn keep_shutdowns_in_poll(turns: &mut [Turn]) {
    for index in (1..turns.len()).rev() {
        let (turn, next) = (turns[index - 1], turns[index]);
        if turn.phase == Phase::Pending && next.phase == Phase::Poll && turn.polls == next.polls {
            turns[index - 1].phase = Phase::Poll;
        }
    }
}

/// Before Node 20.18 polls are not counted, so a lap is seen only where the phases start over.
fn count_laps(turns: &mut [Turn]) {
    let rank = |phase| Phase::NODE_RING.iter().position(|&other| other == phase);
    let (mut lap, mut before) = (1, Phase::Timers);
    for turn in turns {
        let phase = if turn.phase == Phase::Pending { Phase::Poll } else { turn.phase };
        lap += u32::from(rank(phase) < rank(before));
        (turn.lap, before) = (lap, phase);
    }
}
