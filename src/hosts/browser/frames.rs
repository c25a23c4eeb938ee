//! Frames: when the browser renders, and `requestAnimationFrame`.

use std::collections::BTreeMap;

use rquickjs::function::{Opt, This};
use rquickjs::{Coerced, Ctx, JsLifetime, Result, Value};

use super::Browser;
use super::dom::view;
use super::tasks::Priority;
use super::window::expect_function;
use crate::runtime::callback::Callback;
use crate::runtime::tracer::NewJob;
use crate::trace::{ChoiceKind, Fact, JobId, JobKind, Phase, Queue, RenderSkip, Time};

/// 60 Hz.
pub const PERIOD: Time = Time(16_666_667);

/// A new page takes about this long to be ready for its first frame.
const FIRST_FRAME: Time = Time::ms(4);

/// A page that has been still gets its frame almost at once.
const WAKE_UP: Time = Time::micros(500);

/// A frame that is due overtakes the tasks when the last one is this old.
const STARVED_AFTER: Time = Time::ms(100);

/// Nothing says where in its period the display's clock stands, so it takes little bad luck for
/// a frame to come on the other side of a task.
pub const CHANCE: Time = Time::ms(1);

/// A long run shows only this many passed-up chances to render, or they would double its steps.
const SKIPS_SHOWN: u32 = 200;

#[derive(Default, JsLifetime)]
pub struct Frames<'js> {
    callbacks: BTreeMap<u32, Callback<'js>>,
    last_id: u32,
    wanted: Option<Frame>,
    /// When an animation next needs a frame, if nothing asks for one before.
    pub booked: Option<Time>,
    /// When the last frame ended, and the tick of the display that it began in.
    last: Option<(Time, Time)>,
    is_rendering: bool,
    /// The library has observers that the next frame may call.
    pub is_observed: bool,
    /// A real click has just been handled. Tasks wait until its frame is out.
    pub follows_input: bool,
    /// A task has run since the browser last thought about rendering.
    pub has_chance: bool,
    skips: u32,
}

#[derive(Clone, Copy)]
pub struct Frame {
    due: Time,
    /// It does not follow another, so the moment at which it comes is a matter of chance.
    is_first: bool,
}

impl Frames<'_> {
    pub fn due(&self) -> Option<Time> {
        self.wanted.map(|frame| frame.due)
    }

    pub fn next_due(&self) -> Option<(Time, Option<JobId>)> {
        Some((self.due()?, self.first_job()))
    }

    /// Whether a frame is wanted whose time is uncertain, and that will call the page's code.
    pub fn is_open_to_chance(&self) -> bool {
        self.wanted.is_some_and(|frame| frame.is_first) && self.calls_the_page()
    }

    fn calls_the_page(&self) -> bool {
        self.is_observed || !self.callbacks.is_empty()
    }

    fn first_job(&self) -> Option<JobId> {
        self.callbacks.values().next().map(|callback| callback.job)
    }

    fn move_to(&mut self, due: Time) {
        self.wanted = self.wanted.map(|frame| Frame { due, ..frame });
    }
}

pub fn request_animation_frame<'js>(
    ctx: Ctx<'js>,
    this: This<Value<'js>>,
    callback: Opt<Value<'js>>,
) -> Result<u32> {
    let function = expect_function("requestAnimationFrame", &this, callback)?;
    let browser = Browser::of(&ctx);
    let job = NewJob::new(JobKind::AnimationFrame, Queue::AnimationFrame);
    let callback = Callback::new(&browser.host, job, function, Vec::new());
    browser.host.tracer().enqueue(callback.job);
    browser.want_frame();
    let mut frames = browser.frames.borrow_mut();
    frames.last_id += 1;
    let id = frames.last_id;
    frames.callbacks.insert(id, callback);
    browser.host.check(&ctx).map(|()| id)
}

pub fn cancel_animation_frame(ctx: Ctx, id: Opt<Coerced<i32>>) {
    let browser = Browser::of(&ctx);
    let callback = id.0.and_then(|id| browser.frames.borrow_mut().callbacks.remove(&(id.0 as u32)));
    if let Some(callback) = callback {
        browser.host.tracer().cancel(callback.job);
    }
}

impl Browser<'_> {
    /// Something has changed that the next paint must show. In a frame, that is the frame's own.
    pub(super) fn invalidate(&self) {
        if !self.frames.borrow().is_rendering {
            self.want_frame();
        }
    }

    pub(super) fn want_frame(&self) {
        let (now, mut frames) = (self.now(), self.frames.borrow_mut());
        let next_tick = frames.last.map_or(FIRST_FRAME, |(_, tick)| tick + PERIOD);
        let follows = frames.is_rendering || next_tick > now;
        let due = if follows { next_tick } else { now + WAKE_UP };
        let is_first = !follows || frames.last.is_none();
        frames.wanted.get_or_insert(Frame { due, is_first });
    }

    pub(super) fn want_booked_frame(&self) {
        let (now, mut frames) = (self.now(), self.frames.borrow_mut());
        if let Some(due) = frames.booked.take_if(|due| *due <= now) {
            frames.wanted.get_or_insert(Frame { due, is_first: false });
        }
    }

    /// A frame takes its turn like a task that was queued when it fell due. It goes ahead of them
    /// all after a real click, or when the page has not been drawn for long.
    pub(super) fn is_time_to_render(&self) -> bool {
        let next = self.tasks.borrow().most_urgent();
        if next.is_some_and(|(turn, _)| turn.priority == Priority::Input) {
            return false;
        }
        if std::mem::take(&mut self.frames.borrow_mut().follows_input) {
            return self.wait_for_frame();
        }
        let Some(Frame { due, .. }) = self.frames.borrow().wanted else { return false };
        if due > self.now() {
            return next.is_some_and(|(_, job)| self.comes_early(job, due));
        }
        let Some((turn, _)) = next else { return !self.comes_late() };
        let last_ended = self.frames.borrow().last.map_or(Time::ZERO, |(ended, _)| ended);
        self.now() - last_ended >= STARVED_AFTER
            || (Priority::Normal, due) <= (turn.priority, turn.since)
    }

    /// Takes the frame that is due. Its callbacks all get the time at which it fell due.
    pub(super) fn begin_frame(&self) -> Frame {
        let (now, mut frames) = (self.now(), self.frames.borrow_mut());
        let frame = frames.wanted.take().unwrap_or(Frame { due: now, is_first: true });
        frames.last = Some((now, frame.due + PERIOD * frame.ticks_missed(now)));
        frames.is_rendering = true;
        frame
    }

    /// Autofocus, and the events of scrolling and of animations.
    pub(super) fn fire_frame_events(&self, frame: Frame) -> Result<()> {
        self.tell::<bool>("frameBegins", (frame.timestamp(),))?;
        self.host.check(&self.ctx)
    }

    /// What is requested meanwhile waits for the next frame.
    pub(super) fn run_animation_callbacks(&self, frame: Frame) -> Result<()> {
        let last_id = self.frames.borrow().last_id;
        let next = || {
            let mut frames = self.frames.borrow_mut();
            frames.callbacks.first_entry().filter(|it| *it.key() <= last_id).map(|it| it.remove())
        };
        let timestamp = Value::new_number(self.ctx.clone(), frame.timestamp());
        while let Some(callback) = next() {
            self.run_callback(&Callback { arguments: vec![timestamp.clone()], ..callback })?;
        }
        Ok(())
    }

    pub(super) fn style_and_observe(&self) -> Result<()> {
        self.tell::<bool>("layout", ())?;
        self.host.check(&self.ctx)
    }

    pub(super) fn paint(&self, frame: Frame) -> Result<()> {
        let frames_lost = frame.ticks_missed(self.now()) as u32;
        view::note_paint(&self.ctx)?;
        self.host.tracer().fact(Fact::Paint { frames_lost });
        let mut frames = self.frames.borrow_mut();
        (frames.is_rendering, frames.has_chance) = (false, false);
        frames.last = frames.last.map(|(_, tick)| (self.now(), tick));
        Ok(())
    }

    /// After a task and its microtasks the browser may render. Mostly it does not, and says why.
    pub(super) fn pass_up_rendering(&self) {
        let mut frames = self.frames.borrow_mut();
        if !std::mem::take(&mut frames.has_chance) || frames.skips >= SKIPS_SHOWN {
            return;
        }
        let reason = match frames.due() {
            None => RenderSkip::NothingToDraw,
            Some(due) if due > self.now() && !frames.follows_input => RenderSkip::NoFrameDue,
            Some(_) => return,
        };
        frames.skips += 1;
        self.enter(Phase::Render);
        self.host.tracer().fact(Fact::RenderSkipped(reason));
    }

    fn wait_for_frame(&self) -> bool {
        let Some((due, job)) = self.frames.borrow().next_due() else { return false };
        if due > self.now() {
            self.enter(Phase::Idle);
            self.host.tracer().sleep(due, job);
        }
        true
    }

    /// Whether the schedule puts a frame that is not yet due ahead of the task `job`.
    fn comes_early(&self, job: Option<JobId>, due: Time) -> bool {
        let (now, mut frames) = (self.now(), self.frames.borrow_mut());
        let cost = if frames.is_open_to_chance() { CHANCE } else { due - now };
        let mut tracer = self.host.tracer();
        if !frames.calls_the_page() || !tracer.choose(ChoiceKind::FrameFirst, job, cost) {
            return false;
        }
        if frames.is_open_to_chance() {
            frames.move_to(now);
        } else {
            tracer.clock.advance_to(due);
        }
        true
    }

    /// Whether the schedule puts a page's very first frame off until after the next timer.
    fn comes_late(&self) -> bool {
        let mut frames = self.frames.borrow_mut();
        let Some((due, job)) = self.tasks.borrow().next_due() else { return false };
        let is_possible = frames.is_open_to_chance() && frames.last.is_none() && due < PERIOD;
        let is_late = is_possible && self.host.tracer().choose(ChoiceKind::FrameLate, job, CHANCE);
        if is_late {
            frames.move_to(due + WAKE_UP);
        }
        is_late
    }
}

impl Frame {
    fn timestamp(self) -> f64 {
        (self.due.0 / 100_000) as f64 / 10.0
    }

    fn ticks_missed(self, now: Time) -> u64 {
        (now - self.due).0 / PERIOD.0
    }
}
