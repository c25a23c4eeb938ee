//! The ring of phases, on one line.

use ratatui::layout::Rect;

use super::{Scroll, Shown};
use crate::explain::{phase_name, short_phase_name};
use crate::trace::Phase;
use crate::tui::canvas::Canvas;
use crate::view::moves::Breakpoint;
use crate::view::panes::ring::activity;
use crate::view::panes::{Pane, Subject};
use crate::view::role::Role;
use crate::view::scene::Scene;
use crate::view::text::{Ink, Line, Span, muted};

/// In a narrower line, the phases go by their short names.
const FULL_NAMES_FROM: u16 = 116;

pub fn draw(
    scene: Scene,
    (scroll, focused): (Scroll, bool),
    area: Rect,
    canvas: &mut Canvas,
) -> Shown {
    let phases = phases(scene);
    let now = scene.trace()[scene.step].phase;
    let current = phases.iter().position(|&phase| phase == now).unwrap_or(0);
    let selected = scroll.selected.unwrap_or(current).min(phases.len() - 1);
    let name = if area.width < FULL_NAMES_FROM { short_phase_name } else { phase_name };
    let chips: Vec<_> = (phases.iter().enumerate())
        .map(|(index, &phase)| {
            chip(scene, (phase, name(phase, scene.lang)), focused && index == selected)
        })
        .collect();
    // In a narrow terminal the ring starts later, so that the current phase is in sight.
    let reach =
        |first: usize| chips[first..=current].iter().map(|it| it.width() + 1).sum::<usize>();
    let first =
        (0..current).find(|&first| reach(first) <= usize::from(area.width)).unwrap_or(current);

    let mut line = Line::default();
    let mut rows = Vec::new();
    for (index, (chip, &phase)) in chips.into_iter().zip(&phases).enumerate() {
        let x = area.x.saturating_add(line.width() as u16);
        let width = if index < first { 0 } else { chip.width() as u16 };
        rows.push((Rect { x, width, ..area }.intersection(area), Some(Subject::Phase(phase))));
        if index >= first {
            line.extend(chip.spans);
            line.push(muted(link(phase, phases.get(index + 1))));
        }
    }
    let activity: Line =
        activity(scene).into_iter().flat_map(|words| [words, " ".into()]).collect();
    if line.width() + activity.width() + 2 <= usize::from(area.width) {
        canvas.put_ends(area, &line, &activity);
    } else {
        canvas.put(area, &line);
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

fn chip(scene: Scene, (phase, name): (Phase, &str), selected: bool) -> Line {
    let (open, close) = if selected { ("[", "]") } else { (" ", " ") };
    let ink = match (scene.is_in(phase), selected) {
        (true, _) => Ink::lit(phase.into(), true),
        (false, true) => Ink::from(Role::Focus),
        (false, false) => Ink::from(Role::Muted),
    };
    let stop = scene.stop_sign(Breakpoint::Phase(phase));
    stop.into_iter().chain([Span::new(ink, format!("{open}{name}{close}"))]).collect()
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
