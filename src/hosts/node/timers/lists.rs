//! Node keeps one first-in first-out list of timers for each duration, and the lists in a heap.
//!
//! That is not the same as one heap of timers: a list runs all its due timers before the next
//! list starts, so overdue timers can fire out of deadline order.

use std::collections::{BTreeSet, VecDeque};
use std::hint::black_box;

use rquickjs::{Class, JsLifetime};

use super::timeout::Timeout;
use crate::engine::Table;
use crate::trace::{JobId, Time};

const LOOK_AHEAD: usize = 32;

/// Which list a timer is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ListKey {
    Duration(Time),
    /// In Node 10, an unref'd timer has a list to itself.
    Alone(JobId),
}

#[derive(Default, JsLifetime)]
pub struct TimerLists<'js> {
    lists: Table<ListKey, List<'js>>,
    /// By expiry, and then by age.
    order: BTreeSet<(Time, u64, ListKey)>,
    next_id: u64,
    /// How many of the timers are ref'd.
    pub holding: usize,
    /// The one whose callback is running.
    pub running: Option<Class<'js, Timeout<'js>>>,
}

#[derive(JsLifetime)]
struct List<'js> {
    /// A timer that has left stays until it reaches the front.
    timers: VecDeque<Waiting<'js>>,
    expiry: Time,
    id: u64,
}

#[derive(Clone, JsLifetime)]
pub struct Waiting<'js> {
    pub timeout: Class<'js, Timeout<'js>>,
    pub job: JobId,
    pub due: Time,
}

impl Waiting<'_> {
    pub fn is_in(&self, key: ListKey) -> bool {
        let timeout = self.timeout.borrow();
        timeout.list == Some(key) && timeout.callback.job == self.job
    }
}

impl<'js> TimerLists<'js> {
    pub fn hold_loop(&self) -> bool {
        self.holding > 0
    }

    /// The ref'd timers, among which Node counts the one that is running.
    pub fn active(&self) -> usize {
        let counts = |it: &Timeout| it.is_ref && !it.is_cleared && it.list.is_none();
        self.holding + usize::from(self.running.as_ref().is_some_and(|it| counts(&it.borrow())))
    }

    pub fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    /// When poll must wake for a timer, ref'd or not.
    pub fn next_due(&self) -> Option<(Time, JobId)> {
        self.heads().next()
    }

    pub fn first_due_after(&self, now: Time) -> Option<(Time, JobId)> {
        self.heads().find(|&(expiry, _)| expiry > now)
    }

    fn heads(&self) -> impl Iterator<Item = (Time, JobId)> {
        self.order
            .iter()
            .filter_map(|(expiry, _, key)| Some((*expiry, self.lists[key].timers.front()?.job)))
    }

    /// Appending changes neither the expiry nor the id of a list that exists.
    pub fn append(&mut self, key: ListKey, timer: Waiting<'js>) {
        let list = self.lists.entry(key).or_insert_with(|| {
            self.next_id += 1;
            self.order.insert((timer.due, self.next_id, key));
            List { timers: VecDeque::new(), expiry: timer.due, id: self.next_id }
        });
        list.timers.push_back(timer);
    }

    pub fn first_expired(&self, now: Time) -> Option<ListKey> {
        self.order.first().filter(|&&(expiry, ..)| expiry <= now).map(|&(.., key)| key)
    }

    /// Whether a list holds a timer that is newer than this one, and one that is older.
    pub fn has_neighbours(&self, key: ListKey, job: JobId) -> [bool; 2] {
        let waiting = || self.lists[&key].timers.iter().filter(|timer| timer.is_in(key));
        [waiting().next_back(), waiting().next()].map(|end| end.is_some_and(|it| it.job != job))
    }

    pub fn contains(&self, key: ListKey) -> bool {
        self.lists.contains_key(&key)
    }

    pub fn head(&self, key: ListKey) -> Option<Waiting<'js>> {
        self.lists.get(&key)?.timers.front().cloned()
    }

    /// Call it whenever a timer leaves, so that the first in a list is always one that waits.
    pub fn drop_leavers(&mut self, key: ListKey) {
        let Some(List { timers, .. }) = self.lists.get_mut(&key) else { return };
        while timers.front().is_some_and(|timer| !timer.is_in(key)) {
            timers.pop_front();
            if timers.len() % LOOK_AHEAD == 0 {
                fetch_ahead(timers);
            }
        }
    }

    /// The list goes behind all others of the same expiry.
    pub fn postpone(&mut self, key: ListKey, expiry: Time) {
        if let Some(list) = self.lists.get_mut(&key) {
            self.order.remove(&(list.expiry, list.id, key));
            self.next_id += 1;
            (list.expiry, list.id) = (expiry, self.next_id);
            self.order.insert((expiry, list.id, key));
        }
    }

    pub fn remove_if_empty(&mut self, key: ListKey) {
        if self.head(key).is_none()
            && let Some(list) = self.lists.remove(&key)
        {
            self.order.remove(&(list.expiry, list.id, key));
        }
    }
}

/// The timers of one list lie far apart in memory. Reading a batch of them together lets the
/// processor wait for them all at once, where firing them would wait for each in turn.
fn fetch_ahead(timers: &VecDeque<Waiting>) {
    let coming = || timers.iter().take(LOOK_AHEAD).map(|timer| &timer.timeout);
    coming().for_each(|timeout| drop(black_box(timeout.clone())));
    coming().for_each(|timeout| _ = black_box(timeout.borrow().list));
    coming().for_each(|timeout| drop(black_box(timeout.borrow().callback.function.clone())));
}
