//! The browser's event loop: one task, all the microtasks, and now and then a frame.

use rquickjs::Result;

use super::Browser;
use super::tasks::{Task, Work};
use crate::runtime::sources::Entry;
use crate::trace::{ChoiceKind, Phase};

impl<'js> Browser<'js> {
    pub(super) fn run(&self, entry: Entry) -> Result<()> {
        self.open_page(entry)?;
        while self.has_work() {
            self.turn()?;
            self.host.check(&self.ctx)?;
        }
        self.come_to_rest()
    }

    fn turn(&self) -> Result<()> {
        self.queue_what_is_due();
        if self.is_time_to_render() {
            return self.render_phase();
        }
        let Some(task) = self.take_most_urgent_task() else {
            return self.idle_phase();
        };
        let began = self.now();
        self.task_phase(task)?;
        self.microtask_checkpoint()?;
        self.report_if_long(began)?;
        self.pass_up_rendering();
        Ok(())
    }

    fn task_phase(&self, Task { job, work, .. }: Task<'js>) -> Result<()> {
        self.enter(Phase::Task);
        self.run_task(job, || match work {
            Work::Timer(id) => self.fire_timer(id),
            Work::Library(steps) => self.call_library(&steps),
            Work::Input(input) => self.take_input(input),
            Work::IdleTimeout(id) => self.run_idle_callback(id, None),
            Work::Unhandled(rejections) => self.report_unhandled(&rejections),
            Work::HandledLate(rejection) => self.report_handled_late(rejection),
            Work::FinishLoading(module) => self.finish_loading(module),
        })
    }

    fn render_phase(&self) -> Result<()> {
        self.enter(Phase::Render);
        let (began, frame) = (self.now(), self.begin_frame());
        self.fire_frame_events(frame)?;
        self.run_animation_callbacks(frame)?;
        self.style_and_observe()?;
        self.paint(frame)?;
        self.report_if_long(began)
    }

    fn idle_phase(&self) -> Result<()> {
        self.enter(Phase::Idle);
        match self.next_in_idle_period() {
            Some((id, deadline)) => self.run_idle_callback(id, Some(deadline))?,
            None => self.sleep_until_something_is_due(),
        }
        Ok(())
    }

    fn has_work(&self) -> bool {
        !self.tasks.borrow().is_empty()
            || self.frames.borrow().due().or(self.frames.borrow().booked).is_some()
            || !self.idle.borrow().is_empty()
    }

    /// Timers join the queue only here, between tasks. A real page may be held up at any moment,
    /// and find more of them due than we would.
    fn queue_what_is_due(&self) {
        if let Some(job) = self.tasks.borrow().next_to_overtake() {
            self.host.tracer().hold_up(ChoiceKind::TimerAlreadyDue, job);
        }
        self.queue_due_tasks();
        self.want_booked_frame();
    }

    fn sleep_until_something_is_due(&self) {
        let booked = self.frames.borrow().booked.map(|due| (due, None));
        let next = [self.tasks.borrow().next_due(), self.frames.borrow().next_due(), booked];
        let mut tracer = self.host.tracer();
        if let Some((due, job)) = next.into_iter().flatten().min()
            && due > tracer.now()
        {
            tracer.sleep(due, job);
        }
    }

    pub(super) fn enter(&self, phase: Phase) -> Phase {
        self.host.tracer().set_phase(phase)
    }
}
