//! Who is in a set at a given step, without a snapshot per step.

use super::StepId;

/// Entries per summary. A query visits about this many summaries a level.
const FAN_OUT: usize = 32;

/// The steps during which an item is a member: from the first, up to but not including the second.
#[derive(Clone, Copy, Debug)]
struct Stay(u32, u32);

impl Stay {
    fn covers(self, step: u32) -> bool {
        self.0 <= step && step < self.1
    }

    fn hull(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

/// The first few members of a set, and how many there are in all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Members<T> {
    pub head: Vec<T>,
    pub total: usize,
}

/// Items in display order, each with its stay, under a tree of summaries that lets a query skip
/// whole ranges of items that have already left or are yet to come.
#[derive(Debug)]
pub struct Occupancy<T> {
    items: Vec<T>,
    /// Level 0 has each item's stay; each further level, the hull of `FAN_OUT` below it.
    levels: Vec<Vec<Stay>>,
    arrivals: Vec<u32>,
    departures: Vec<u32>,
}

impl<T: Copy> Occupancy<T> {
    /// Takes each item with the step at which it arrives and, if it does, leaves.
    pub fn new(stays: impl Iterator<Item = (T, StepId, Option<StepId>)>) -> Self {
        let (items, stays): (Vec<T>, Vec<Stay>) = stays
            .map(|(item, from, until)| {
                (item, Stay(from.number(), until.map_or(u32::MAX, StepId::number)))
            })
            .filter(|(_, stay)| stay.0 < stay.1)
            .unzip();
        let (mut arrivals, mut departures): (Vec<u32>, Vec<u32>) =
            stays.iter().map(|stay| (stay.0, stay.1)).unzip();
        arrivals.sort_unstable();
        departures.sort_unstable();

        let mut levels = vec![stays];
        while let Some(top) = levels.last().filter(|top| top.len() > FAN_OUT) {
            let hull = |chunk: &[Stay]| chunk.iter().copied().fold(chunk[0], Stay::hull);
            levels.push(top.chunks(FAN_OUT).map(hull).collect());
        }
        Self { items, levels, arrivals, departures }
    }

    pub fn at(&self, step: StepId, limit: usize) -> Members<T> {
        let step = step.number();
        let by_now = |steps: &[u32]| steps.partition_point(|&other| other <= step);
        let total = by_now(&self.arrivals) - by_now(&self.departures);
        let mut head = Vec::new();
        self.collect(self.levels.len() - 1, 0, step, limit.min(total), &mut head);
        Members { head, total }
    }

    fn collect(&self, level: usize, first: usize, step: u32, wanted: usize, found: &mut Vec<T>) {
        for (index, stay) in self.levels[level].iter().enumerate().skip(first).take(FAN_OUT) {
            if found.len() == wanted {
                return;
            }
            match level {
                _ if !stay.covers(step) => {}
                0 => found.push(self.items[index]),
                _ => self.collect(level - 1, index * FAN_OUT, step, wanted, found),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_agrees_with_looking_at_every_item() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in [0, 1, FAN_OUT, FAN_OUT + 1, 3000] {
            let stays: Vec<_> = (0..size)
                .map(|item| {
                    let from = random.usize(..500);
                    let until = (random.u8(..10) > 0).then(|| from + random.usize(..40));
                    (item, StepId::new(from), until.map(StepId::new))
                })
                .collect();
            let occupancy = Occupancy::new(stays.iter().copied());
            for step in (0..560).map(StepId::new) {
                let members: Vec<_> = stays
                    .iter()
                    .filter(|(_, from, until)| *from <= step && until.is_none_or(|end| step < end))
                    .map(|stay| stay.0)
                    .collect();
                let head = members.iter().copied().take(7).collect();
                assert_eq!(occupancy.at(step, 7), Members { head, total: members.len() });
            }
        }
    }
}
