//! The shadow call stack, kept by the probes. The engine's own backtrace stops at 64 frames.

use super::Tracer;
use super::places::Probe;
use crate::engine::{Activation, Awaited, CallObserver};
use crate::runtime::clock::cost;
use crate::trace::{Event, Frame, FrameId, JobId, PlaceId, PlaceKind, PromiseId, Step};

#[derive(Default)]
pub(super) struct Stack {
    live: Vec<LiveFrame>,
    activations: Vec<Resumable>,
    free_activations: Vec<Activation>,
    /// By promise, the function that last awaited it.
    awaited_by: Vec<Option<Activation>>,
    /// The last `await` to have resumed, and the promise of its function.
    resumed: Option<(JobId, PromiseId)>,
    /// Statements that ran without a step, and that no step has reported yet.
    folded: u32,
    /// Where the running job's code last stood, even if it has since been unwound.
    pub last_position: Option<PlaceId>,
}

#[derive(Clone, Copy)]
struct LiveFrame {
    function: PlaceId,
    statement: PlaceId,
    /// The statement, or a call or `await` within it.
    at: PlaceId,
    /// Written to the trace only once a step needs it, so that folded calls leave nothing behind.
    written: Option<FrameId>,
    /// Its call had a step, so its return gets one.
    shown: bool,
}

/// One call of an async function, generator or module.
#[derive(Clone, Copy)]
struct Resumable {
    function: Probe,
    /// What a call of an async function returned.
    promise: Option<PromiseId>,
    suspension: Option<Suspension>,
}

#[derive(Clone, Copy)]
struct Suspension {
    at: Option<PlaceId>,
    /// The job that will resume it, unless it has yielded.
    job: Option<JobId>,
    shown: bool,
}

impl Stack {
    pub fn depth(&self) -> usize {
        self.live.len()
    }

    pub fn function(&self) -> Option<PlaceId> {
        self.live.last().map(|frame| frame.function)
    }

    pub fn position(&self) -> Option<PlaceId> {
        self.live.last().map(|frame| frame.at)
    }

    #[inline]
    pub fn fold(&mut self, statements: u64) {
        self.folded = self.folded.saturating_add(statements.try_into().unwrap_or(u32::MAX));
    }

    pub fn unwind_to(&mut self, depth: usize) {
        self.live.truncate(depth);
    }

    /// The innermost frame, after writing to `frames` those that it lacks.
    pub fn top_frame(&mut self, frames: &mut Vec<Frame>) -> Option<FrameId> {
        let written = self.live.iter().rposition(|frame| frame.written.is_some());
        for index in written.map_or(0, |last| last + 1)..self.live.len() {
            let parent = index.checked_sub(1).map(|below| self.live[below]);
            let frame = Frame {
                function: self.live[index].function,
                parent: parent.and_then(|parent| parent.written),
                called_from: parent.map(|parent| parent.at),
                depth: index as u32 + 1,
            };
            self.live[index].written = Some(FrameId::push(frames, frame));
        }
        self.live.last()?.written
    }

    #[inline]
    fn stand_at(&mut self, place: PlaceId) {
        self.last_position = Some(place);
        if let Some(top) = self.live.last_mut() {
            top.at = place;
        }
    }
}

impl Tracer {
    /// How many of the user's functions are on the stack.
    pub fn depth(&self) -> usize {
        self.stack.depth()
    }

    pub(super) fn report_folded(&mut self) {
        let folded = std::mem::take(&mut self.stack.folded);
        if folded > 0 {
            self.record(Event::Folded(folded), self.stack.position().or(self.stack.last_position));
        }
    }

    fn push_frame(&mut self, function: PlaceId, at: PlaceId, event: Event, shown: bool) {
        self.identify_as_hidden();
        if shown {
            self.catch_up();
        }
        if !self.is_recording() {
            return;
        }
        self.stack.live.push(LiveFrame { function, statement: at, at, written: None, shown });
        if !shown {
            return;
        }
        // A job's start and the call of its callback are one step.
        let depth = self.stack.depth();
        match self.trace.steps.last() {
            Some(&last)
                if matches!(last.event, Event::Dequeue(_))
                    && depth == 1
                    && last.frame.is_none()
                    && last.job == self.trace.running =>
            {
                let frame = self.stack.top_frame(&mut self.trace.frames);
                let start = self.trace.last_step();
                self.trace[start] = Step { frame, at: Some(at), ..last };
                self.limiter.enter_callback(start.index() as u32);
            }
            _ => self.append(event, Some(at)),
        }
    }

    fn pop_frame(
        &mut self,
        event: impl FnOnce(FrameId) -> Event,
        at: Option<PlaceId>,
        shown: bool,
    ) {
        if shown {
            self.catch_up();
        }
        if !self.is_recording() {
            return;
        }
        let frame = shown.then(|| self.stack.top_frame(&mut self.trace.frames)).flatten();
        self.stack.live.pop();
        if let Some(frame) = frame {
            self.append(event(frame), at);
        }
    }
}

impl CallObserver for Tracer {
    #[inline]
    fn statement(&mut self, probe: u32) {
        let place = PlaceId::new(probe as usize);
        self.clock.run_statements(1);
        let shown = self.places.visit(place);
        if shown {
            self.report_folded();
            self.catch_up();
        } else if place.index() >= self.trace.places.len() {
            return;
        }
        self.stack.stand_at(place);
        if let Some(top) = self.stack.live.last_mut() {
            top.statement = place;
        }
        if !shown {
            self.stack.fold(1);
        } else if self.trace[place].kind == PlaceKind::Debugger {
            self.append(Event::Debugger, Some(place));
        } else {
            self.append(Event::Statement, Some(place));
        }
    }

    fn call_site(&mut self, probe: u32) {
        if let Some(place) = self.probe(probe).place {
            self.stack.stand_at(place);
        }
    }

    fn spin(&mut self, probe: u32, rounds: f64) {
        self.call_site(probe);
        self.clock.work(cost::EMPTY_ROUND * rounds as u64);
    }

    fn wait_begins(&mut self) {
        self.clock.begin_busy_wait();
    }

    fn wait_goes_on(&mut self, probe: u32, spare: Option<u64>) -> u64 {
        self.skip_rounds(PlaceId::new(probe as usize), spare)
    }

    fn is_hot(&mut self, probe: u32) -> bool {
        // An unidentified job has yet to reset the visits.
        !self.promises.is_unidentified() && self.places.is_hot(PlaceId::new(probe as usize))
    }

    fn ran_unseen(&mut self, statements: u64) {
        if statements == 0 {
            // The loop went straight on to code with probes, so counting only cost time.
            if let Some(statement) = self.stack.last_position {
                self.places.cool(statement);
            }
            return;
        }
        self.clock.run_statements(statements);
        self.stack.fold(statements);
    }

    fn failed_unseen(&mut self, probe: u32) {
        self.stack.last_position = self.probe(probe).place.or(self.stack.last_position);
    }

    fn enter(&mut self, probe: u32) {
        if let Some(function) = self.probe(probe).place {
            // An unidentified job must start first, since that resets the visits.
            self.identify_as_hidden();
            let shown = self.places.visit(function);
            self.push_frame(function, function, Event::Call, shown);
        }
    }

    fn leave(&mut self) {
        let Some(&LiveFrame { statement, shown, .. }) = self.stack.live.last() else { return };
        if shown && self.stack.depth() == 1 {
            self.report_folded();
        }
        self.pop_frame(Event::Return, Some(statement), shown);
    }

    fn activate(&mut self, probe: u32) -> Activation {
        let function = self.probe(probe);
        let is_async = function.kind == PlaceKind::AsyncFunction && function.place.is_some();
        let promise = is_async.then(|| self.claim_newest_promise(function.place)).flatten();
        self.enter(probe);
        let resumable = Resumable { function, promise, suspension: None };
        if let Some(activation) = self.stack.free_activations.pop() {
            self.stack.activations[activation.0 as usize] = resumable;
            return activation;
        }
        self.stack.activations.push(resumable);
        Activation(self.stack.activations.len() as u32 - 1)
    }

    fn suspend(&mut self, probe: u32, activation: Activation, awaited: Awaited) {
        self.resume(activation);
        let Some(&Resumable { function, .. }) = self.stack.activations.get(activation.0 as usize)
        else {
            return;
        };
        let Probe { place: at, kind, .. } = self.probe(probe);
        let yields = kind == PlaceKind::Yield;
        let job = (!yields).then(|| self.add_await(function.name, at.or(self.position()), awaited));
        if let Some(promise) = job.and_then(|job| self.trace[job].promise) {
            let awaited_by = &mut self.stack.awaited_by;
            awaited_by.resize(awaited_by.len().max(promise.index() + 1), None);
            awaited_by[promise.index()] = Some(activation);
        }
        let is_plain_generator = function.kind == PlaceKind::Generator;
        let shown = at.is_some_and(|at| !is_plain_generator || self.places.visit(at));
        self.stack.activations[activation.0 as usize].suspension =
            Some(Suspension { at, job, shown });

        if let Some(at) = at {
            self.stack.stand_at(at);
            self.pop_frame(Event::Suspend, Some(at), shown);
            if let Some(job) = job {
                self.trace[job].created = self.moment();
            }
        } else if let (Some(job), Awaited::Promise { pending: true, .. }) = (job, awaited) {
            self.wait(job, None);
        }
    }

    #[inline]
    fn resume(&mut self, activation: Activation) {
        let Some(resumable) = self.stack.activations.get_mut(activation.0 as usize) else { return };
        let Some(Suspension { at, job, shown }) = resumable.suspension.take() else { return };
        let function = resumable.function.place;
        if let Some(job) = job {
            self.stack.resumed = resumable.promise.map(|promise| (job, promise));
            self.identify(job);
        }
        if let (Some(function), Some(at)) = (function, at) {
            self.push_frame(function, at, Event::Resume, shown);
            self.stack.last_position = Some(at);
        }
    }

    fn complete(&mut self, activation: Activation) {
        self.resume(activation);
        let Some(resumable) = self.stack.activations.get(activation.0 as usize) else { return };
        let has_frame = resumable.function.place.is_some();
        self.stack.free_activations.push(activation);
        if has_frame {
            self.leave();
        }
    }

    fn awaiters(&self, most: usize) -> Vec<u32> {
        let resumed = self.stack.resumed.filter(|&(job, _)| self.trace.running == Some(job));
        let mut promise = resumed.map(|(_, promise)| promise);
        let next = || {
            let activation = (*self.stack.awaited_by.get(promise?.index())?)?;
            let awaiter = self.stack.activations[activation.0 as usize];
            let Suspension { at, job, .. } = awaiter.suspension?;
            let awaited = std::mem::replace(&mut promise, awaiter.promise);
            at.filter(|_| job.is_some_and(|job| self.trace[job].promise == awaited))
        };
        std::iter::from_fn(next).take(most).map(|at| at.index() as u32).collect()
    }
}
