//! TimSort, with the very comparisons that V8 makes.

use std::ops::Range;

use rquickjs::Result;

/// Shorter runs are made longer by insertion, to between half of this and all of it.
const LONG_RUN: usize = 64;
/// A side that wins this often in a row is searched by leaps.
const WINS_TO_GALLOP: usize = 7;

/// The positions `0..length` in sorted order. Unless it `seeks_runs`, it only inserts.
pub fn order(
    length: usize,
    seeks_runs: bool,
    is_less: impl Fn(usize, usize) -> Result<bool>,
) -> Result<Vec<usize>> {
    let items = (0..length).collect();
    let mut sorter = Sorter { items, runs: Vec::new(), patience: WINS_TO_GALLOP, is_less };
    let (shortest, mut start) = (shortest_run(length), 0);
    while start < length {
        let sorted = if seeks_runs { sorter.natural_run(start)? } else { 1 };
        let run = start..length.min(start + sorted.max(shortest));
        sorter.insert_rest(run.clone(), sorted)?;
        start = run.end;
        sorter.runs.push(run);
        sorter.collapse(start == length)?;
    }
    Ok(sorter.items)
}

/// A length that cuts the whole into a power of two of runs, or a few less.
fn shortest_run(length: usize) -> usize {
    let halvings = (0..).find(|&halvings| length >> halvings < LONG_RUN).unwrap_or(0);
    length.div_ceil(1 << halvings)
}

struct Sorter<F> {
    items: Vec<usize>,
    /// The sorted stretches that are yet to be merged.
    runs: Vec<Range<usize>>,
    /// [`WINS_TO_GALLOP`], adjusted by how well galloping has paid.
    patience: usize,
    is_less: F,
}

impl<F: Fn(usize, usize) -> Result<bool>> Sorter<F> {
    /// The length of the sorted stretch at `start`, which is turned round if it descends.
    fn natural_run(&mut self, start: usize) -> Result<usize> {
        let (items, is_less) = (&mut self.items[start..], &self.is_less);
        if items.len() == 1 {
            return Ok(1);
        }
        let descends = is_less(items[1], items[0])?;
        let mut run = 2;
        while run < items.len() && is_less(items[run], items[run - 1])? == descends {
            run += 1;
        }
        if descends {
            items[..run].reverse();
        }
        Ok(run)
    }

    fn insert_rest(&mut self, run: Range<usize>, sorted: usize) -> Result<()> {
        let items = &mut self.items[run];
        for next in sorted..items.len() {
            let place = bisect(0..next, |at| Ok(!(self.is_less)(items[next], items[at])?))?;
            items[place..=next].rotate_right(1);
        }
        Ok(())
    }

    /// Merges until each run is longer than the next two together or, at the end, one is left.
    fn collapse(&mut self, is_at_end: bool) -> Result<()> {
        let mut is_forced = false;
        while self.runs.len() > 1 {
            let from_top = |depth: usize| self.runs.iter().rev().nth(depth).map(Range::len);
            let [top, second, third, fourth] =
                [0, 1, 2, 3].map(|it| from_top(it).unwrap_or(usize::MAX));
            let is_lopsided =
                third <= second + top || (self.runs.len() > 3 && fourth <= third + second);
            if !is_lopsided && second > top {
                if !is_at_end {
                    break;
                }
                is_forced = true;
            }
            let depth = if (is_lopsided || is_forced) && third < top { 3 } else { 2 };
            self.merge_at(self.runs.len() - depth)?;
        }
        Ok(())
    }

    /// What is in its place already, at either end, is left out.
    fn merge_at(&mut self, index: usize) -> Result<()> {
        let (mut left, mut right) = (self.runs[index].clone(), self.runs.remove(index + 1));
        self.runs[index].end = right.end;
        let (items, is_less) = (&self.items, &self.is_less);
        left.start +=
            gallop(&items[left.clone()], false, |it| Ok(!is_less(items[right.start], it)?))?;
        if left.is_empty() {
            return Ok(());
        }
        right.end = right.start
            + gallop(&items[right.clone()], true, |it| is_less(it, items[left.end - 1]))?;
        if right.is_empty() {
            return Ok(());
        }
        let whole = left.start..right.end;
        let is_backwards = left.len() > right.len();
        let merge =
            Merge { sides: [&items[left], &items[right]], is_backwards, merged: Vec::new() };
        let merged = merge.run(&mut self.patience, is_less)?;
        self.items[whole].copy_from_slice(&merged);
        Ok(())
    }
}

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// It starts from the outer end of the shorter side, whose last item is known to come last.
struct Merge<'a> {
    sides: [&'a [usize]; 2],
    is_backwards: bool,
    merged: Vec<usize>,
}

impl Merge<'_> {
    fn run(
        mut self,
        patience: &mut usize,
        is_less: &impl Fn(usize, usize) -> Result<bool>,
    ) -> Result<Vec<usize>> {
        let [shorter, longer] = self.roles();
        self.take(longer, 1);
        let mut wins = [0; 2];
        while !self.is_decided() {
            let is_right = is_less(self.head(RIGHT), self.head(LEFT))? != self.is_backwards;
            let winner = usize::from(is_right);
            self.take(winner, 1);
            (wins[winner], wins[1 - winner]) = (wins[winner] + 1, 0);
            if wins[winner] >= *patience && !self.is_decided() {
                self.gallop_while_it_pays(patience, is_less)?;
                wins = [0; 2];
            }
        }
        for side in [longer, shorter] {
            self.take(side, self.sides[side].len());
        }
        if self.is_backwards {
            self.merged.reverse();
        }
        Ok(self.merged)
    }

    fn gallop_while_it_pays(
        &mut self,
        patience: &mut usize,
        is_less: &impl Fn(usize, usize) -> Result<bool>,
    ) -> Result<()> {
        *patience += 1;
        let mut pays = true;
        while pays {
            (*patience, pays) = ((*patience - 1).max(1), false);
            for side in [LEFT, RIGHT] {
                let (items, rival) = (self.sides[side], self.head(1 - side));
                let before = gallop(items, self.is_backwards, |it| match side {
                    LEFT => Ok(!is_less(rival, it)?),
                    _ => is_less(it, rival),
                })?;
                let wins = if self.is_backwards { items.len() - before } else { before };
                pays |= wins >= WINS_TO_GALLOP;
                for (side, count) in [(side, wins), (1 - side, 1)] {
                    self.take(side, count);
                    if self.is_decided() {
                        return Ok(());
                    }
                }
            }
        }
        *patience += 1;
        Ok(())
    }

    /// The side that was shorter, and the other.
    fn roles(&self) -> [usize; 2] {
        if self.is_backwards { [RIGHT, LEFT] } else { [LEFT, RIGHT] }
    }

    fn is_decided(&self) -> bool {
        let [shorter, longer] = self.roles();
        self.sides[shorter].len() <= 1 || self.sides[longer].is_empty()
    }

    fn head(&self, side: usize) -> usize {
        let items = self.sides[side];
        items[if self.is_backwards { items.len() - 1 } else { 0 }]
    }

    fn take(&mut self, side: usize, count: usize) {
        let items = self.sides[side];
        if self.is_backwards {
            let (rest, taken) = items.split_at(items.len() - count);
            self.merged.extend(taken.iter().rev());
            self.sides[side] = rest;
        } else {
            self.merged.extend(&items[..count]);
            self.sides[side] = &items[count..];
        }
    }
}

/// How many items go before, found by leaps that double from one end, and then by halving.
fn gallop(
    items: &[usize],
    is_from_end: bool,
    goes_before: impl Fn(usize) -> Result<bool>,
) -> Result<usize> {
    let length = items.len();
    let at = |leap| if is_from_end { items[length - 1 - leap] } else { items[leap] };
    let (mut passed, mut leap) = (0, 0);
    while leap < length && goes_before(at(leap))? != is_from_end {
        (passed, leap) = (leap + 1, 2 * leap + 1);
    }
    let leap = leap.min(length);
    let open = if is_from_end { length - leap..length - passed } else { passed..leap };
    bisect(open, |at| goes_before(items[at]))
}

fn bisect(mut open: Range<usize>, goes_before: impl Fn(usize) -> Result<bool>) -> Result<usize> {
    while !open.is_empty() {
        let middle = open.start.midpoint(open.end);
        if goes_before(middle)? {
            open.start = middle + 1;
        } else {
            open.end = middle;
        }
    }
    Ok(open.start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_sorts_stably_and_loses_nothing_to_a_comparator_that_lies() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (length, stride) = (random.usize(2..700), random.usize(1..90));
            let keys: Vec<_> = (0..length).map(|at| at % stride + random.usize(..3)).collect();
            let mut expected: Vec<_> = (0..length).collect();
            let mut shuffled = order(length, true, |a, b| Ok((a ^ b ^ stride) % 3 == 0)).unwrap();
            shuffled.sort_unstable();
            assert_eq!(shuffled, expected);
            expected.sort_by_key(|&at| keys[at]);
            assert_eq!(order(length, true, |a, b| Ok(keys[a] < keys[b])).unwrap(), expected);
        }
    }
}
