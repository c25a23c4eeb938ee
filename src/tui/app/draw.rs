//! One frame: the header, the panes, the timeline, the footer, and what lies over them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::footer::{Footer, draw_message};
use super::header::Header;
use super::{App, Overlay};
use crate::trace::StepId;
use crate::tui::canvas::{Canvas, inset, row_from_bottom, row_of};
use crate::tui::layout::{self, Plan};
use crate::tui::motion::{self, Flight, Motion, Still};
use crate::tui::panes::{self, timeline};
use crate::view::View;
use crate::view::panes::Pane;
use crate::view::scene::Scene;

impl App {
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (screen, theme) = (buffer.area, self.look.theme.clone());
        let canvas = &mut Canvas::new(buffer, &theme);
        match &mut self.overlay {
            Some(Overlay::Picker(picker)) => picker.draw(self.lang, canvas),
            _ => self.draw_dashboard(canvas),
        }
        if let Some(Overlay::Sheet(sheet)) = &mut self.overlay {
            sheet.draw(Rect { y: 1, height: screen.height.saturating_sub(2), ..screen }, canvas);
        }
        if let Some(message) = &self.message {
            draw_message(message, canvas);
        }
        self.look.finish(buffer);
    }

    /// Stands on the way from another step, at a fraction of the motion.
    pub fn freeze(&mut self, from: StepId, fraction: f32) {
        self.motion = (self.look.view == View::Loop && fraction < 1.0)
            .then(|| Motion::frozen(from, fraction));
    }

    fn draw_dashboard(&mut self, canvas: &mut Canvas) {
        let screen = canvas.area();
        let progress = self.motion.as_ref().and_then(Motion::progress);
        let motion = self.motion.as_ref().zip(progress);
        let passing =
            motion.map(|(motion, progress)| motion.time(&self.run.trace, self.step(), progress));
        let scene = Scene { passing, ..self.scene() };
        let plan = self.plan(scene, screen);
        let shown = panes::draw_all(&plan.places, scene, |pane| self.focus.state_of(pane), canvas);
        let (player, recorder) = (&self.player, &self.recorder);
        let header = Header { scene, player, recorder, speed: self.look.speed };
        let spare = header.draw(inset(row_of(screen, 0), 1), plan.timeline.is_none(), canvas);
        let timeline = plan.timeline.unwrap_or(spare);
        timeline::draw(scene, timeline, canvas);
        let footer = Footer {
            scene,
            pane: self.focus.pane,
            overlay: self.overlay.as_ref(),
            background: &self.background,
            player,
            is_recording: recorder.is_on(),
        };
        let bottom = inset(row_from_bottom(screen, 1), 1);
        canvas.put(bottom, &footer.line(bottom.width.into()));
        if let Some(progress) = progress {
            self.draw_flights(progress, canvas);
        }
        (self.focus.shown, self.focus.timeline) = (shown, timeline);
        (self.focus.spots, self.focus.width) = (canvas.spots.clone(), screen.width);
    }

    fn plan(&self, scene: Scene, screen: Rect) -> Plan {
        layout::arrange(scene, (self.focus.pane, self.focus.is_zoomed), screen)
    }

    /// A motion in which nothing moves, not even the clock, ends with its first frame.
    fn draw_flights(&mut self, progress: f32, canvas: &mut Canvas) {
        let Some(mut motion) = self.motion.take() else { return };
        let known = motion.flights.take().filter(|(screen, _)| *screen == canvas.area());
        let flights = known.map_or_else(|| self.flights(motion.from, canvas), |known| known.1);
        motion::draw(&flights, progress, canvas);
        let [before, now] = [motion.from, self.step()].map(|it| self.run.trace[it].time.whole_ms());
        if before != now || flights.iter().any(|flight| flight.length() > 0.0) {
            motion.flights = Some((canvas.area(), flights));
            self.motion = Some(motion);
        }
    }

    /// What moves on the way from another step to the frame that has just been drawn.
    fn flights(&self, from: StepId, drawn: &Canvas) -> Vec<Flight> {
        use Pane::*;
        let (scene, mut buffer) =
            (Scene { step: from, ..self.scene() }, Buffer::empty(drawn.area()));
        let mut canvas = Canvas::new(&mut buffer, &self.look.theme);
        for place in self.plan(scene, drawn.area()).places {
            if matches!(place.pane, Source | Stack | Queues | Ring | Waiting | Output) {
                panes::draw(place, scene, self.focus.state_of(place.pane), &mut canvas);
            }
        }
        let from = Still { step: from, buffer: canvas.buffer, spots: &canvas.spots };
        let to = Still { step: self.step(), buffer: drawn.buffer, spots: &drawn.spots };
        motion::flights(&self.run, &self.look.theme, &from, &to)
    }
}
