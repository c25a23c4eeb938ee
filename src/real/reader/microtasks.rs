//! When each microtask joined its queue. No hook tells, but the rules of promises fix most of those
//! moments, and the order in which the jobs ran bounds the rest.

use rustc_hash::{FxHashMap, FxHashSet};

use super::kinds::Kinds;
use crate::real::log::{Callback, Id, Logged, Raw};
use crate::trace::Queue;

/// One stay in the microtask queue. Moments are indices of events.
#[derive(Clone, Copy, Debug)]
pub struct Stay {
    /// The promise, or the resource of `queueMicrotask`.
    pub id: Id,
    pub work: Work,
    /// It joins just after this event.
    pub joins: usize,
    pub basis: Basis,
    begins: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// What was registered when `id` was made.
    Registered,
    /// The promise takes on another's result.
    Adoption,
    /// The log has lost its beginning.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Seen,
    /// The callback that queued it is known, but not how far that had got.
    WithinCallback,
    /// Any of several callbacks may have queued it, so it joins between two.
    BetweenCallbacks,
}

#[derive(Default)]
pub struct Microtasks {
    /// In the order of the queue.
    pub stays: Vec<Stay>,
    /// Promises that have a parent but no job, as has the one in which `await` wraps a value.
    pub wrappers: FxHashSet<Id>,
    pub rejected: FxHashMap<Id, bool>,
}

#[derive(Clone, Copy)]
struct Life {
    made: usize,
    parent: Id,
    settled: Option<usize>,
    /// When its latest job ended or, while that runs, began.
    ran: Option<usize>,
    is_promise: bool,
}

pub fn microtasks(events: &[Logged], kinds: &Kinds) -> Microtasks {
    let mut found = Microtasks::default();
    let mut lives: FxHashMap<Id, Life> = FxHashMap::default();
    let mut running = None;
    for (index, logged) in events.iter().enumerate() {
        let life = Life { made: index, parent: 0, settled: None, ran: None, is_promise: false };
        match logged.event {
            Raw::Promise { id, parent, .. } => {
                lives.insert(id, Life { parent, is_promise: true, ..life });
            }
            Raw::Resource { id, kind, .. } if kinds.get(kind).queue == Queue::Microtask => {
                lives.insert(id, life);
            }
            Raw::Settled(id) => {
                let life = lives.entry(id).or_insert(Life { is_promise: true, ..life });
                life.settled = Some(index);
                if life.parent != 0 && life.ran.is_none() {
                    found.wrappers.insert(id);
                }
            }
            Raw::Outcome { id, is_rejected } => drop(found.rejected.insert(id, is_rejected)),
            Raw::Unhandled { id, .. } => drop(found.rejected.insert(id, true)),
            Raw::Begin(Callback::Promise(id)) => {
                found.begin(id, index, &mut lives);
                running = Some(id);
            }
            Raw::Begin(Callback::Resource { id, kind, .. })
                if kinds.get(kind).queue == Queue::Microtask =>
            {
                found.begin(id, index, &mut lives);
            }
            Raw::End => {
                if let Some(life) = running.take().and_then(|id| lives.get_mut(&id)) {
                    life.ran = Some(index);
                }
            }
            _ => {}
        }
    }
    found.add_those_left(&lives);
    found.place_unseen(events);
    found
}

impl Microtasks {
    fn begin(&mut self, id: Id, begins: usize, lives: &mut FxHashMap<Id, Life>) {
        let (work, joins, basis) = match lives.get(&id) {
            None => (Work::Unknown, 0, Basis::WithinCallback),
            Some(life) if !life.is_promise => (Work::Registered, life.made, Basis::Seen),
            // Its handler returned a promise.
            Some(&Life { ran: Some(ended), .. }) => (Work::Adoption, ended, Basis::Seen),
            // It was resolved with a promise, which no hook reports.
            Some(life) if life.parent == 0 => (Work::Adoption, life.made, Basis::WithinCallback),
            Some(life) => match lives.get(&life.parent).map(|parent| parent.settled) {
                Some(Some(settled)) => (Work::Registered, life.made.max(settled), Basis::Seen),
                // The parent is older than the log, and settled before that began.
                None => (Work::Registered, life.made, Basis::Seen),
                // `await` has wrapped a thenable.
                Some(None) => {
                    self.wrappers.insert(id);
                    (Work::Adoption, life.made, Basis::Seen)
                }
            },
        };
        self.stays.push(Stay { id, work, joins, basis, begins });
        lives.entry(id).and_modify(|life| life.ran = Some(begins));
    }

    /// The jobs that were still queued when the process ended.
    fn add_those_left(&mut self, lives: &FxHashMap<Id, Life>) {
        let last_joined = self.stays.iter().map(|stay| stay.joins).max().unwrap_or(0);
        let mut left = Vec::new();
        for (&id, life) in lives.iter().filter(|(_, it)| it.ran.is_none() && it.settled.is_none()) {
            let joins = match lives.get(&life.parent).and_then(|parent| parent.settled) {
                _ if !life.is_promise => life.made,
                Some(settled) => life.made.max(settled),
                None => continue,
            };
            if joins < last_joined {
                // Later jobs have run, so this was none.
                self.wrappers.insert(id);
                continue;
            }
            let (work, basis) = (Work::Registered, Basis::Seen);
            left.push((life.made, Stay { id, work, joins, basis, begins: usize::MAX }));
        }
        left.sort_by_key(|&(made, stay)| (stay.joins, made));
        self.stays.extend(left.into_iter().map(|(_, stay)| stay));
    }

    /// A job joined after those that ran before it, and before those that ran after it.
    fn place_unseen(&mut self, events: &[Logged]) {
        let mut earliest = 0;
        for stay in &mut self.stays {
            if stay.joins < earliest {
                (stay.joins, stay.basis) = (earliest, Basis::WithinCallback);
            }
            earliest = stay.joins;
        }
        let is_end = |(_, logged): &(usize, &Logged)| logged.event == Raw::End;
        let ends: Vec<_> = events.iter().enumerate().filter(is_end).map(|(at, _)| at).collect();
        let mut latest = usize::MAX;
        for stay in self.stays.iter_mut().rev() {
            if stay.basis == Basis::Seen {
                latest = stay.joins.saturating_sub(1);
                continue;
            }
            latest = latest.min(stay.begins.saturating_sub(1)).max(stay.joins);
            let passed = &ends[..ends.partition_point(|&end| end <= latest)];
            let crossed = &passed[passed.partition_point(|&end| end < stay.joins)..];
            match crossed {
                [] => {}
                [end] if *end == latest => {}
                [.., end] => (latest, stay.basis) = (*end, Basis::BetweenCallbacks),
            }
            stay.joins = latest.min(events.len() - 1);
        }
    }
}
