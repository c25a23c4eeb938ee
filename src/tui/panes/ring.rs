//! The ring of phases, on one line.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Pane, Scene, Scroll, Shown, Subject};
use crate::explain::{ms, phase_name};
use crate::tr;
use crate::trace::{Event, Fact, Phase, Queue};
use crate::tui::moves::Breakpoint;
use crate::tui::role::Role;
use crate::tui::run::Extent;
use crate::tui::text::{put, put_ends};

pub fn draw(
    scene: Scene,
    (scroll, focused): (Scroll, bool),
    area: Rect,
    buffer: &mut Buffer,
) -> Shown {
    let phases = phases(scene);
    let now = scene.trace()[scene.step].phase;
    let current = phases.iter().position(|&phase| phase == now).unwrap_or(0);
    let selected = scroll.selected.unwrap_or(current).min(phases.len() - 1);
    let chips: Vec<_> = (phases.iter().enumerate())
        .map(|(index, &phase)| chip(scene, phase, focused && index == selected))
        .collect();
    // In a narrow terminal the ring starts later, so that the current phase is in sight.
    let reach =
        |first: usize| chips[first..=current].iter().map(|it| it.width() + 1).sum::<usize>();
    let first = (0..current).find(|&first| reach(first) <= area.width.into()).unwrap_or(current);

    let mut line = Line::default();
    let mut rows = Vec::new();
    for (index, (chip, &phase)) in chips.into_iter().zip(&phases).enumerate() {
        let x = area.x.saturating_add(line.width() as u16);
        let width = if index < first { 0 } else { chip.width() as u16 };
        rows.push((Rect { x, width, ..area }.intersection(area), Some(Subject::Phase(phase))));
        if index >= first {
            line.extend(chip.spans);
            line.push_span(scene.muted(link(phase, phases.get(index + 1))));
        }
    }
    let activity = activity(scene);
    if line.width() + activity.width() + 2 <= area.width.into() {
        put_ends(buffer, area, &line, &activity);
    } else {
        put(buffer, area, &line);
    }
    Shown {
        pane: Pane::Ring,
        area,
        total: phases.len(),
        top: 0,
        height: phases.len(),
        selected,
        rows,
    }
}

fn phases(scene: Scene) -> Vec<Phase> {
    let trace = scene.trace();
    if trace.platform.runtime.is_browser() {
        return Phase::BROWSER_RING.to_vec();
    }
    [Phase::Script].into_iter().chain(Phase::NODE_RING).chain([Phase::Exit]).collect()
}

fn chip(scene: Scene, phase: Phase, selected: bool) -> Line<'static> {
    let theme = scene.theme;
    let is_now = scene.trace()[scene.step].phase == phase && scene.run.extent != Extent::Nothing;
    let name = phase_name(phase, scene.lang);
    let (open, close) = if selected { ("[", "]") } else { (" ", " ") };
    let style = match (is_now, selected) {
        (true, _) => theme.lit(phase.into(), true),
        (false, true) => theme[Role::Focus],
        (false, false) => theme[Role::Muted],
    };
    let is_stop = scene.marks.breakpoints.contains(&Breakpoint::Phase(phase));
    let stop = is_stop.then(|| theme.span(Role::Error, "●"));
    stop.into_iter().chain([Span::styled(format!("{open}{name}{close}"), style)]).collect()
}

fn link(phase: Phase, next: Option<&Phase>) -> &'static str {
    match (phase, next) {
        (Phase::Script, _) => "▸",
        (Phase::Exit, _) => "",
        (_, Some(Phase::Exit)) => "↺ ▸",
        (_, None) => "↺",
        _ => "─",
    }
}

/// What the loop is doing within its phase.
fn activity(scene: Scene) -> Line<'static> {
    let (trace, lang) = (scene.trace(), scene.lang);
    let step = &trace[scene.step];
    let (role, words) = match (step.event, step.job.map(|job| trace[job].queue)) {
        (Event::Fact(fact), _) => match trace[fact] {
            Fact::Sleep { until, .. } => {
                let until = ms(until);
                (Role::Idle, tr!(lang, "asleep until {until}", "休眠到 {until}"))
            }
            _ => return Line::default(),
        },
        (_, Some(Queue::NextTick)) => (Role::Tick, tr!(lang, "running ticks", "正在执行 nextTick")),
        (_, Some(Queue::Microtask)) if step.phase != Phase::Microtasks => {
            (Role::Microtask, tr!(lang, "running microtasks", "正在执行微任务"))
        }
        _ => return Line::default(),
    };
    scene.theme.span(role, format!("{} {words} ", role.glyph())).into()
}
