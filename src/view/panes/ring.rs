//! The phases as a ring, each with its jobs beside it, and a marker at the one that the loop is in.

use unicode_width::UnicodeWidthStr;

use super::flow::{self, BORDERED, Room};
use super::{Content, Row, Scene, Subject, Window};
use crate::explain::{ms, phase_name, short_phase_name};
use crate::tr;
use crate::trace::{Event, Fact, Phase, Queue};
use crate::view::lanes::Lane;
use crate::view::moves::Breakpoint;
use crate::view::role::Role;
use crate::view::text::{Actor, Ink, Line, Span, muted};

/// From this width on, names stand in a column of their own.
const ALIGNED_FROM: usize = 40;
const BORDERED_FROM: usize = 56;
const MOST_ROWS_A_PHASE: usize = 4;
/// The rows of the bends above the first phase and under the last.
const BENDS: usize = 2;

/// How high the ring is with a row for each job, with gaps and bends too, and with borders.
pub fn heights(scene: Scene) -> [usize; 3] {
    let phases = phases(scene);
    let tight = phases.iter().map(|&phase| need(scene, phase)).sum();
    [tight, tight + phases.len() - 1 + BENDS, phases.len() * BORDERED + BENDS]
}

pub fn phases(scene: Scene) -> &'static [Phase] {
    if scene.trace().platform.runtime.is_browser() {
        &Phase::BROWSER_RING
    } else {
        &Phase::NODE_RING
    }
}

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let is_bordered = window.width >= BORDERED_FROM && window.height >= heights(scene)[2];
    let (mut rows, anchor) =
        if is_bordered { bordered(scene, window) } else { plain(scene, window) };
    let margin = window.height.saturating_sub(rows.len()) / 2;
    rows.splice(0..0, vec![Row::default(); margin]);
    Content::of(rows).showing(anchor + margin, window).captioned(caption(scene, window))
}

/// What the loop is doing within its phase.
pub fn activity(scene: Scene) -> Option<Span> {
    let (trace, lang) = (scene.trace(), scene.lang);
    let step = &trace[scene.step];
    let (role, words) = match (step.event, step.job.map(|job| trace[job].queue)) {
        (Event::Fact(fact), _) => {
            let Fact::Sleep { until, .. } = trace[fact] else { return None };
            let until = ms(until);
            (Role::Idle, tr!(lang, "asleep until {until}", "休眠到 {until}"))
        }
        (_, Some(Queue::NextTick)) => (Role::Tick, tr!(lang, "running ticks", "正在执行 nextTick")),
        (_, Some(Queue::Microtask)) if step.phase != Phase::Microtasks => {
            (Role::Microtask, tr!(lang, "running microtasks", "正在执行微任务"))
        }
        _ => return None,
    };
    Some(Span::new(role, format!("{} {words}", role.glyph())))
}

fn caption(scene: Scene, window: Window) -> Line {
    let (trace, lang) = (scene.trace(), scene.lang);
    let state = match (trace[scene.step].phase, trace.lap(scene.step)) {
        (Phase::Script, _) => tr!(lang, "not begun", "尚未开始"),
        (Phase::Exit, _) => tr!(lang, "over", "已结束"),
        (_, Some(lap)) => tr!(lang, "lap {lap}", "第 {lap} 轮"),
        (_, None) => String::new(),
    };
    let is_asleep = |activity: &Span| activity.ink.role == Some(Role::Idle);
    match activity(scene).filter(is_asleep) {
        Some(activity) if window.width >= ALIGNED_FROM => activity.into(),
        Some(_) => muted(lang.pick("asleep", "休眠中")).into(),
        None if state.is_empty() => Line::default(),
        None => muted(state).into(),
    }
}

/// The rows, and which of them has the marker.
fn plain(scene: Scene, window: Window) -> (Vec<Row>, usize) {
    let phases = phases(scene);
    let wanted: Vec<_> = phases.iter().map(|&phase| need(scene, phase)).collect();
    let mut heights = flow::share(&wanted, window.height);
    let mut spare = window.height.saturating_sub(heights.iter().sum());
    // A narrow ring with rows to spare has each phase's jobs under its name, where they are not cut.
    let is_narrow = window.width < ALIGNED_FROM;
    let above_jobs = usize::from(is_narrow && spare >= phases.len());
    spare -= above_jobs * phases.len();
    let has_bends = spare >= BENDS;
    spare -= if has_bends { BENDS } else { 0 };
    if above_jobs == 0 && spare >= phases.len() - 1 {
        heights.iter_mut().take(phases.len() - 1).for_each(|height| *height += 1);
    }
    let gap = if is_narrow { 1 } else { 3 };
    let widest = phases.iter().map(|&phase| phase_name(phase, scene.lang).width()).max();

    let (mut rows, mut anchor) = (Vec::new(), 0);
    for (index, (&phase, height)) in phases.iter().zip(heights).enumerate() {
        let is_last = index + 1 == phases.len();
        let words = if is_narrow && above_jobs == 0 { short_phase_name } else { phase_name };
        let name = name(scene, phase, words(phase, scene.lang));
        let column = if is_narrow { name.width() } else { widest.unwrap_or(0) + 2 };
        let margin = gap + 3 + if above_jobs == 0 { column } else { 0 };
        let width = window.width.saturating_sub(margin);
        let mut jobs = jobs(scene, phase, Room { width, height, is_bordered: false });
        jobs.splice(0..0, vec![Row::default(); above_jobs]);
        anchor = if scene.is_in(phase) { rows.len() } else { anchor };
        for (nth, row) in jobs.into_iter().enumerate() {
            let (back, link) = match nth {
                0 if index == 0 && !has_bends => ("╭", "─"),
                0 if is_last && !has_bends => ("╰", "─"),
                _ if is_last && !has_bends => ("", " "),
                0 if index == (phases.len() - 1) / 2 => ("↑", " "),
                _ => ("│", " "),
            };
            let mut lead = Line::from(track(back)).padded(1);
            lead.push(Span::new(Role::Muted, link.repeat(gap)));
            match nth {
                0 => lead.extend([stop(scene, phase)].into_iter().chain(name.clone())),
                _ => lead.push(Span::new(Role::Muted, if back.is_empty() { " " } else { "│" })),
            }
            rows.push(led(lead.padded(margin), row, phase));
        }
    }
    if has_bends { (with_bends(rows, gap), anchor + 1) } else { (rows, anchor) }
}

/// Each phase in a box, as Node's own guide draws them.
fn bordered(scene: Scene, window: Window) -> (Vec<Row>, usize) {
    const AROUND_NAME: usize = 9;
    let phases = phases(scene);
    let widest =
        phases.iter().map(|&phase| phase_name(phase, scene.lang).width()).max().unwrap_or(0);
    let width = window.width - widest - AROUND_NAME - 3;
    let (mut rows, mut anchor) = (Vec::new(), 0);
    for (index, &phase) in phases.iter().enumerate() {
        let role = if scene.is_in(phase) { phase.into() } else { Role::Muted };
        let (edge, rule) = (|text: String| Span::new(role, text), "─".repeat(widest + 3));
        let has_jobs =
            scene.queues_of(phase).any(|it| scene.trace().queued(it, scene.step, 0).total > 0);
        let mut middle = Line::from(vec![edge("│ ".into()), stop(scene, phase)]);
        middle.extend(name(scene, phase, phase_name(phase, scene.lang)).padded(widest + 3));
        middle.extend([edge("│".into()), muted(if has_jobs { " ◂" } else { "" })]);
        let shape =
            [edge(format!("╭─┴{rule}╮")).into(), middle, edge(format!("╰─┬{rule}╯")).into()];
        anchor = if scene.is_in(phase) { rows.len() + 1 } else { anchor };
        let jobs = jobs(scene, phase, Room { width, height: BORDERED, is_bordered: true });
        for (nth, (shape, row)) in shape.into_iter().zip(jobs).enumerate() {
            let back = if nth == 0 && index == phases.len() / 2 { "↑" } else { "│" };
            let lead: Line = [track(back), " ".into()].into_iter().chain(shape).collect();
            rows.push(led(lead.padded(window.width - width), row, phase));
        }
    }
    (with_bends(rows, 3), anchor + 1)
}

fn with_bends(rows: Vec<Row>, gap: usize) -> Vec<Row> {
    let bend =
        |left, right| Row::new([track(left), Span::new(Role::Muted, "─".repeat(gap) + right)]);
    [bend("╭", "╮")].into_iter().chain(rows).chain([bend("╰", "╯")]).collect()
}

fn led(lead: Line, mut row: Row, phase: Phase) -> Row {
    row.left.spans.splice(0..0, lead);
    row.subject.get_or_insert(Subject::Phase(phase));
    row
}

fn need(scene: Scene, phase: Phase) -> usize {
    let jobs = scene.queues_of(phase).map(|queue| scene.run.needs.queue(queue));
    jobs.sum::<usize>().clamp(1, MOST_ROWS_A_PHASE)
}

/// A phase's lanes. They are labelled where it has several, and where there is room for that.
fn lanes(scene: Scene, phase: Phase, width: usize) -> Vec<(Option<Span>, Lane)> {
    let used = scene.queues_of(phase).filter(|&queue| scene.run.needs.queue(queue) > 0);
    let used: Vec<_> = used.collect();
    let labelled = |(nth, lane): (usize, Lane)| {
        let label = match nth {
            0 if used.len() == 1 || width < ALIGNED_FROM => None,
            1.. if width < ALIGNED_FROM / 2 => Some(scene.lang.pick("next", "下帧")),
            _ => Some(lane.name),
        };
        (label.map(muted), lane)
    };
    used.iter()
        .flat_map(|&queue| scene.lanes(queue).into_iter().enumerate())
        .map(labelled)
        .collect()
}

fn jobs(scene: Scene, phase: Phase, room: Room) -> Vec<Row> {
    let lang = scene.lang;
    let hint = match phase {
        Phase::Timers => "setTimeout, setInterval",
        Phase::Pending => lang.pick("I/O callbacks put off", "被推迟的 I/O 回调"),
        Phase::IdlePrepare => lang.pick("Node's own", "仅供 Node 内部使用"),
        Phase::Poll => lang.pick("finished I/O; sleeps here", "已完成的 I/O；在这里休眠"),
        Phase::Check => "setImmediate",
        Phase::Close => lang.pick("'close' events", "close 事件"),
        Phase::Task => lang.pick("one at a time: timers, clicks…", "每次一个：定时器、点击等"),
        Phase::Microtasks => lang.pick("all of them: .then, await", "全部执行完：.then、await"),
        Phase::Render => lang.pick("animation frames, then paint", "先执行动画帧回调，再绘制"),
        Phase::Idle => "requestIdleCallback",
        Phase::Script | Phase::Exit => "",
    };
    flow::rows_or_hint(scene, &lanes(scene, phase, room.width), room, hint)
}

fn track(sign: &'static str) -> Span {
    let span = Span::new(Role::Muted, sign);
    if sign.is_empty() { span } else { span.playing(Actor::Track) }
}

fn stop(scene: Scene, phase: Phase) -> Span {
    // A marker that is still on its way is drawn where it has got to.
    let has_marker = scene.is_in(phase) && scene.passing.is_none();
    if has_marker { Span::new(phase_role(phase), "●") } else { muted("○") }
        .playing(Actor::Stop(phase))
}

fn name(scene: Scene, phase: Phase, words: &'static str) -> Line {
    let ink = if scene.is_in(phase) {
        Ink::lit(phase_role(phase), true)
    } else {
        Role::from(phase).into()
    };
    let mut breakpoints =
        scene.queues_of(phase).map(Breakpoint::Queue).chain([Breakpoint::Phase(phase)]);
    let sign = breakpoints.find_map(|breakpoint| scene.stop_sign(breakpoint));
    [" ".into(), Span::new(ink, words)].into_iter().chain(sign).collect()
}

/// The marker must show in the phases that are drawn dim, too.
pub fn phase_role(phase: Phase) -> Role {
    Some(Role::from(phase)).filter(|&role| role != Role::Idle).unwrap_or(Role::Title)
}
