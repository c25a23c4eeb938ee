//! The top line: the file, the runtime, the clock, the modes that are on, and the step.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::player::Player;
use super::recorder::Recorder;
use crate::explain::{excerpt, grouped, ms};
use crate::tr;
use crate::tui::canvas::Canvas;
use crate::view::View;
use crate::view::index::Extent;
use crate::view::role::Role;
use crate::view::scene::Scene;
use crate::view::text::{Ink, Line, Span};

/// From this width on, the views are named.
const TABS_FROM: usize = 108;
/// In a narrower line, the lap would crowd out the clock.
const LAP_FROM: usize = 60;
const TIMELINE: usize = 16;
const LEAST_NAME: usize = 12;

pub struct Header<'a> {
    pub scene: Scene<'a>,
    pub player: &'a Player,
    pub recorder: &'a Recorder,
    /// Steps a second while playing.
    pub speed: f64,
}

impl Header<'_> {
    /// Returns the room that it has left for the timeline, if asked to.
    pub fn draw(&self, area: Rect, with_timeline: bool, canvas: &mut Canvas) -> Rect {
        let width = usize::from(area.width);
        let (position, widest) = self.position();
        let facts =
            self.facts(width).into_iter().flat_map(|fact| [Span::new(Role::Muted, " · "), fact]);
        let mut left: Line = facts.collect();
        let mut right = Line::from(self.badges());
        if width >= TABS_FROM {
            right.extend(self.tabs());
        }
        let name = &self.scene.run.snippet.name;
        let wanted = left.width() + name.width().min(LEAST_NAME * 2) + right.width() + widest + 4;
        let has_timeline =
            with_timeline && self.scene.run.extent != Extent::Nothing && wanted + TIMELINE <= width;
        let timeline = if has_timeline { TIMELINE } else { 0 };
        right.push(" ".repeat(if has_timeline {
            timeline + 1 + widest - position.width()
        } else {
            0
        }));
        right.push(position);
        let room = width.saturating_sub(right.width() + 2);
        let name = excerpt(name, room.saturating_sub(left.width()).max(LEAST_NAME));
        left.spans.insert(0, Span::new(Role::Title, name));
        canvas.put_ends(area, &left.clipped(room), &right);
        let x = area.right().saturating_sub((widest + 1 + timeline) as u16);
        Rect { x, width: timeline as u16, ..area }
    }

    /// Which step this is, and how wide those words can get.
    fn position(&self) -> (String, usize) {
        let last = grouped(self.scene.run.last_step().index() + 1);
        let more = if self.scene.run.extent == Extent::Beginning { "+" } else { "" };
        let words = |step: &str| match self.scene.run.extent {
            Extent::Nothing => String::new(),
            _ => tr!(self.scene.lang, "step {step}/{last}{more}", "第 {step}/{last}{more} 步"),
        };
        (words(&grouped(self.scene.step.index() + 1)), words(&last).width())
    }

    fn tabs(&self) -> impl Iterator<Item = Span> {
        View::ALL.into_iter().zip(1..).flat_map(|(view, key)| {
            let role = if view == self.scene.view { Role::Focus } else { Role::Muted };
            [Span::new(role, format!("{key} {}", view.name(self.scene.lang))), "   ".into()]
        })
    }

    /// The runtime, the lap and the clock.
    fn facts(&self, width: usize) -> Vec<Span> {
        let (run, lang) = (self.scene.run, self.scene.lang);
        if run.extent == Extent::Nothing {
            return Vec::new();
        }
        let mut facts: Vec<Span> = vec![self.scene.narrator().platform_name().into()];
        facts.extend(
            run.trace
                .lap(self.scene.step)
                .filter(|_| self.scene.view != View::Loop && width >= LAP_FROM)
                .map(|lap| tr!(lang, "lap {lap}", "第 {lap} 轮").into()),
        );
        let now = run.trace[self.scene.step].time;
        let before =
            self.scene.step.index().checked_sub(1).map(|before| run.trace.steps[before].time);
        let has_leapt = before.is_some_and(|before| (now - before).whole_ms() > 0);
        facts.push(Span::new(Ink::lit(Role::Timer, has_leapt), ms(now)));
        let late =
            &run.lost_frames[..run.lost_frames.partition_point(|late| late.0 <= self.scene.step)];
        facts.extend(late.last().map(|&(step, lost)| {
            let words = tr!(lang, "frames lost: {lost}", "掉了 {lost} 帧");
            Span::new(Ink::lit(Role::Warning, step == self.scene.step), words)
        }));
        facts
    }

    /// The modes that are on.
    fn badges(&self) -> Vec<Span> {
        let (lang, model) = (self.scene.lang, &self.scene.run.options.model);
        let is_flipped = model.schedule.as_ref().is_some_and(|it| *it != Default::default());
        let speed = self.speed;
        let visit = self.player.place_in_tour();
        let badges = [
            model.stand_ins.then(|| (Role::Warning, tr!(lang, "stand-ins", "替身"))),
            self.scene.cursor.all_jobs.then(|| (Role::Key, tr!(lang, "all jobs", "全部任务"))),
            self.scene.run.loop_index().filter(|_| self.scene.run.loops.len() > 1).map(|index| {
                let (number, all) = (index + 1, self.scene.run.loops.len());
                (Role::Key, tr!(lang, "@ process {number}/{all}", "@ 进程 {number}/{all}"))
            }),
            is_flipped.then(|| (Role::Warning, tr!(lang, "≈ flipped", "≈ 另一种顺序"))),
            visit.map(|(at, all)| (Role::Key, tr!(lang, "replay {at}/{all}", "回放 {at}/{all}"))),
            self.player.is_playing().then(|| (Role::Good, format!("▶ {speed}/s"))),
            self.recorder.is_on().then(|| match self.recorder.has_failed() {
                true => (Role::Error, tr!(lang, "● rec: not saved", "● 录制未能保存")),
                false => (Role::Error, tr!(lang, "● rec", "● 录制中")),
            }),
        ];
        let span = |(role, words)| Span::new(role, words + "  ");
        badges.into_iter().flatten().map(|badge: (Role, String)| span(badge)).collect()
    }
}
