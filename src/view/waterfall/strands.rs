//! Which row of the waterfall each job belongs to.
//!
//! An async call has a row for all its `await`s. A handler joins the row that settles its promise.
//! Any other job goes on in the row of the code that made it, unless it has siblings or that row is
//! still busy: things that wait side by side stand one above the other.

use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::trace::{Event, FrameId, JobId, JobKind, PlaceKind, Queue, StepId, Trace};

/// No stack or chain of causes is followed further, so that a recursion costs no more than a loop.
const LONGEST_WALK: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Strand {
    /// The first frame of the async call that this is the row of.
    pub call: Option<FrameId>,
    pub first_job: JobId,
    pub parent: Option<u32>,
    /// How many rows it descends from.
    pub depth: u32,
    /// Until then, a job of its own waits for the clock or stands in line.
    busy_until: StepId,
}

/// The code that makes a job: the job that is running, and the innermost async call in it.
type Maker = (Option<JobId>, Option<FrameId>);

struct Sorter<'t> {
    trace: &'t Trace,
    folds_jobs: bool,
    strands: Vec<Strand>,
    row_of_job: Vec<Option<u32>>,
    row_of_call: FxHashMap<FrameId, u32>,
    /// The scripts and modules that have an `await` at their top level.
    awaiting_scripts: FxHashSet<FrameId>,
    /// How many jobs each maker makes that would take up its row.
    siblings: FxHashMap<Maker, u32>,
}

/// The rows from top to bottom, and the row of each job. A script has none.
pub fn sort(trace: &Trace, folds_jobs: bool) -> (Vec<Strand>, Vec<Option<u32>>) {
    let mut jobs: Vec<_> =
        trace.job_ids().filter(|&job| trace[job].kind != JobKind::Script).collect();
    jobs.sort_by_key(|&job| trace[job].created);
    let paused = jobs.iter().filter_map(|&job| match trace[trace[job].created].event {
        Event::Suspend(frame) => Some(frame),
        _ => None,
    });
    let is_script = |&frame: &FrameId| trace[trace[frame].function].kind == PlaceKind::TopLevel;
    let mut sorter = Sorter {
        trace,
        folds_jobs,
        strands: Vec::new(),
        row_of_job: vec![None; trace.jobs.len()],
        row_of_call: FxHashMap::default(),
        awaiting_scripts: paused.filter(is_script).collect(),
        siblings: FxHashMap::default(),
    };
    for &job in &jobs {
        if sorter.takes_up_a_row(job) {
            *sorter.siblings.entry(sorter.maker(job)).or_default() += 1;
        }
    }
    for job in jobs {
        sorter.place(job);
    }
    sorter.in_tree_order()
}

impl Sorter<'_> {
    fn place(&mut self, id: JobId) {
        let (trace, job) = (self.trace, &self.trace[id]);
        let (home, is_folded) = (self.home(id), self.is_folded(id));
        let row = match job.kind {
            _ if is_folded => home,
            JobKind::Await if home.is_some() => home,
            _ if self.takes_up_a_row(id) => {
                let row = home.filter(|&home| self.may_go_on_in(home, id));
                let row = row.unwrap_or_else(|| self.open(None, id, home));
                self.strands[row as usize].busy_until = job.left.unwrap_or(trace.last_step());
                Some(row)
            }
            kind => {
                let row = self.settler(id).or(home.filter(|_| kind.is_hidden()));
                Some(row.unwrap_or_else(|| self.open(None, id, home)))
            }
        };
        self.row_of_job[id.index()] = row;
    }

    fn is_folded(&self, job: JobId) -> bool {
        self.folds_jobs && self.trace.is_foreign(job)
    }

    /// All do but those that wait for a promise, or that nobody wrote.
    fn takes_up_a_row(&self, id: JobId) -> bool {
        let job = &self.trace[id];
        let follows_a_promise =
            job.kind == JobKind::Await || job.queue == Queue::Microtask && job.waited();
        !follows_a_promise && !job.kind.is_hidden() && !self.is_folded(id)
    }

    fn may_go_on_in(&self, home: u32, id: JobId) -> bool {
        let (trace, job) = (self.trace, &self.trace[id]);
        let is_next_round = trace
            .registered_by(id)
            .is_some_and(|by| (trace[by].at, trace[by].kind) == (job.at, job.kind));
        let is_free = self.strands[home as usize].busy_until <= job.created;
        is_free && (is_next_round || self.siblings[&self.maker(id)] == 1)
    }

    fn maker(&self, job: JobId) -> Maker {
        (self.trace.registered_by(job), self.async_calls(job).next())
    }

    /// The async calls on the stack when a job is made, innermost first.
    fn async_calls(&self, job: JobId) -> impl Iterator<Item = FrameId> {
        let (trace, step) = (self.trace, &self.trace[self.trace[job].created]);
        let top = if let Event::Suspend(paused) = step.event { Some(paused) } else { step.frame };
        let is_async = |frame: &FrameId| {
            let kind = trace[trace[*frame].function].kind;
            matches!(kind, PlaceKind::AsyncFunction | PlaceKind::AsyncGenerator)
                || self.awaiting_scripts.contains(frame)
        };
        successors(top, |&frame| trace[frame].parent).take(LONGEST_WALK).filter(is_async)
    }

    /// The row of the code that makes a job. Async calls that have no row yet are given one.
    fn home(&mut self, job: JobId) -> Option<u32> {
        let (trace, running) = (self.trace, self.trace.registered_by(job));
        let mut home = running.and_then(|running| self.row_of_job[running.index()]);
        let resumes = running.is_some_and(|running| trace[running].kind == JobKind::Await);
        let calls: Vec<_> = self.async_calls(job).collect();
        for call in calls.into_iter().rev() {
            if resumes && trace[call].depth == 1 {
                continue;
            }
            let row = self.row_of_call.get(&call).copied();
            let row = row.unwrap_or_else(|| self.open(Some(call), job, home));
            home = Some(*self.row_of_call.entry(call).or_insert(row));
        }
        home
    }

    /// The row whose work settles the promise that a job waits for.
    fn settler(&self, job: JobId) -> Option<u32> {
        let trace = self.trace;
        let promise = &trace[trace[job].promise?];
        let causes = successors(trace[promise.settled?].job, |&job| trace.registered_by(job));
        let mut for_it =
            causes.take(LONGEST_WALK).take_while(|&job| trace[job].created >= promise.created);
        for_it.find_map(|job| self.row_of_job[job.index()])
    }

    fn open(&mut self, call: Option<FrameId>, first_job: JobId, parent: Option<u32>) -> u32 {
        let depth = parent.map_or(0, |parent| self.strands[parent as usize].depth + 1);
        self.strands.push(Strand { call, first_job, parent, depth, busy_until: StepId::FIRST });
        self.strands.len() as u32 - 1
    }

    /// Puts each row's descendants right under it. A parent is always older than its children.
    fn in_tree_order(self) -> (Vec<Strand>, Vec<Option<u32>>) {
        let Self { strands, mut row_of_job, .. } = self;
        let mut sizes = vec![1_u32; strands.len()];
        for (row, strand) in strands.iter().enumerate().rev() {
            if let Some(parent) = strand.parent {
                sizes[parent as usize] += sizes[row];
            }
        }
        // For each row its new place, and the place of its next child.
        let (mut places, mut next_root) = (Vec::<(u32, u32)>::new(), 0);
        let mut sorted = strands.clone();
        for (strand, size) in strands.into_iter().zip(sizes) {
            let parent = strand.parent.map(|parent| places[parent as usize].0);
            let next =
                strand.parent.map_or(&mut next_root, |parent| &mut places[parent as usize].1);
            let place = std::mem::replace(next, *next + size);
            places.push((place, place + 1));
            sorted[place as usize] = Strand { parent, ..strand };
        }
        row_of_job.iter_mut().flatten().for_each(|row| *row = places[*row as usize].0);
        (sorted, row_of_job)
    }
}
