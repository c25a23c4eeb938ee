//! What is in no queue yet: timers, real or fake, the thread pool's work, handlers and suspended functions, and
//! the handles that keep the loop alive.

use unicode_width::UnicodeWidthStr;

use super::{Content, Pane, Row, Scene, Subject, Window};
use crate::explain::{excerpt, grouped, ms};
use crate::tr;
use crate::trace::{EndReason, Event, Handle, JobId, Phase, Queue, Time, Timing};
use crate::view::cards::Card;
use crate::view::role::Role;
use crate::view::text::{Ink, Span, muted};

/// How many of each sort are listed.
const HEAD: usize = 100;

enum Item<'a> {
    Pool,
    FakeClock(Time),
    Card(Card),
    Cancelled(JobId),
    Handle(&'a Handle),
    More(usize),
}

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let (trace, step) = (scene.trace(), scene.step);
    let mut items = Vec::new();
    if scene.run.uses_pool() {
        items.push(Item::Pool);
    }
    if let Some(now) = trace.fake_now(step) {
        let timers = trace.queued(Queue::FakeTimers, step, HEAD);
        let more = timers.total - timers.head.len();
        items.push(Item::FakeClock(now));
        items.extend(timers.head.into_iter().map(Card::Job).map(Item::Card));
        items.extend((more > 0).then_some(Item::More(more)));
    }
    if let Event::Cancel(job) = scene.event()
        && trace[job].queued.is_none()
        && !scene.is_folded(job)
    {
        items.push(Item::Cancelled(job));
    }
    let all = [trace.waiting_on_clock(step, HEAD), trace.waiting_on_promises(step, HEAD)];
    // Nothing here stands in line, so other people's jobs can make one card.
    let mut jobs: Vec<_> = all.iter().flat_map(|members| members.head.clone()).collect();
    jobs.sort_by_key(|&job| scene.is_folded(job));
    let more = all.iter().map(|members| members.total).sum::<usize>() - jobs.len();
    items.extend(scene.cards(jobs).into_iter().map(Item::Card));
    items.extend((more > 0).then_some(Item::More(more)));
    let handles = trace.open_handles(step, HEAD);
    let more = handles.total - handles.head.len();
    items.extend(handles.head.into_iter().map(Item::Handle));
    items.extend((more > 0).then_some(Item::More(more)));
    if items.is_empty() {
        return Content::empty(scene.lang.pick("nothing", "无")).captioned(alive(scene, window));
    }
    let arrival = scene.arrival().map(Card::Job);
    let is_arrival =
        |item: &Item| matches!(item, Item::Card(card) if Some(card) == arrival.as_ref());
    let anchor = items.iter().position(is_arrival).unwrap_or(0);
    let count = |item: &Item| match item {
        Item::Card(card) => card.job_count(),
        Item::More(count) => *count,
        Item::Handle(_) => 1,
        Item::Pool | Item::FakeClock(_) | Item::Cancelled(_) => 0,
    };
    let caption = if items.len() > window.height {
        let count = grouped(items.iter().map(count).sum());
        vec![muted(tr!(scene.lang, "{count} in all", "共 {count} 个"))]
    } else {
        alive(scene, window)
    };
    let content = Content::lazy(items.len(), move |index| row(scene, window, &items[index]));
    content.showing(anchor, window).captioned(caption)
}

/// How much of this keeps Node from exiting.
fn alive(scene: Scene, window: Window) -> Vec<Span> {
    /// The spaces and the stretch of border that the title and this caption need.
    const AROUND_TITLES: usize = 4;
    let (trace, step, lang) = (scene.trace(), scene.step, scene.lang);
    let (mut jobs, handles) = (trace.holding_loop(step, HEAD), trace.open_handles(step, 0).total);
    if jobs.total <= HEAD {
        jobs.head.retain(|&job| trace[job].queued.is_none_or(|queued| queued > step));
        jobs.total = jobs.head.len();
    }
    let total = jobs.total + handles;
    let goes_on = matches!(trace.ending.reason, EndReason::WaitingForever | EndReason::Limit(_));
    let is_over = trace[step].phase == Phase::Exit || scene.event() == Event::End && !goes_on;
    if total == 0 || is_over || trace.platform.runtime.is_browser() {
        return Vec::new();
    }
    let are_timers = jobs.head.iter().all(|&job| trace[job].queue == Queue::Timers);
    let (one, several, chinese) = match (jobs.total, handles) {
        (0, _) => ("open server or socket", "open servers or sockets", "未关闭的服务或连接"),
        (_, 0) if are_timers => ("timer", "timers", "定时器"),
        _ => ("thing", "things", "任务"),
    };
    let (count, (what, verb)) =
        (grouped(total), if total == 1 { (one, "s") } else { (several, "") });
    let wordings = [
        tr!(lang, "{count} {what} keep{verb} Node running", "{count} 个{chinese}阻止 Node 退出"),
        tr!(lang, "{count} keep{verb} Node running", "{count} 项阻止退出"),
    ];
    let room = window.width.saturating_sub(Pane::Waiting.title(scene).width() + AROUND_TITLES);
    wordings.into_iter().filter(|it| it.width() <= room).take(1).map(muted).collect()
}

fn row(scene: Scene, window: Window, item: &Item) -> Row {
    let (trace, narrator) = (scene.trace(), scene.narrator());
    match *item {
        Item::Pool => pool(scene),
        Item::FakeClock(now) => {
            let row = Row::new([muted(scene.lang.pick("fake clock", "mock 时钟"))]);
            row.with_right(Span::new(Role::Timer, ms(now))).about(Subject::Queue(Queue::FakeTimers))
        }
        Item::Card(ref card) => scene.card_row(card, window.width),
        Item::Cancelled(job) => scene.gone(job),
        Item::Handle(handle) => {
            let line = handle.at.map(|at| narrator.line_label(at)).unwrap_or_default();
            let label = format!("{} {} {line}", Role::Io.glyph(), excerpt(&trace[handle.what], 32));
            Row::new([Span::new(Ink::lit(Role::Io, handle.opened == scene.step), label)])
                .with_right(muted(scene.lang.pick("open", "未关闭")))
                .about(Subject::Step(handle.opened))
        }
        Item::More(count) => Row::new([scene.more(count)]),
    }
}

/// A light for each thread.
fn pool(scene: Scene) -> Row {
    let (trace, now) = (scene.trace(), scene.trace()[scene.step].time);
    let is_busy = |work: &Vec<(_, JobId)>| {
        let begun = &work[..work.partition_point(|&(begins, _)| begins <= now)];
        let latest = begun.iter().rev().take(4).find(|&&(_, job)| trace[job].created <= scene.step);
        latest.is_some_and(|&(_, job)| {
            let timing = trace[job].timing.map(|timing| trace[timing]);
            timing.map(Timing::due).is_some_and(|due| due > now)
                && trace[job].queued.or(trace[job].left).is_none_or(|done| done > scene.step)
        })
    };
    let lights: Vec<_> = scene.run.threads.iter().map(is_busy).collect();
    let all = lights.len();
    let busy = lights.iter().filter(|&&busy| busy).count();
    let light = |busy| if busy { Span::new(Role::Io, " ●") } else { muted(" ○") };
    let name = muted(scene.lang.pick("thread pool", "线程池"));
    Row::new([name].into_iter().chain(lights.into_iter().map(light))).with_right(muted(tr!(
        scene.lang,
        "{busy} of {all} busy",
        "{busy}/{all} 忙碌"
    )))
}
