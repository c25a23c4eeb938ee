//! The outside events that are on offer at a step.

use std::collections::BTreeSet;

use super::{Answer, Choice, Entry};
use crate::control::Control;
use crate::explain::{excerpt, ms, padded};
use crate::lang::Lang;
use crate::options::events::{Action, Kind};
use crate::tr;
use crate::trace::{NoteKind, StepId, Time};
use crate::view::index::IndexedRun;

const WIDTH: usize = 40;
const URLS_OFFERED: usize = 20;

/// The value of a flag, perhaps with a gap that the user is to fill.
#[derive(Clone)]
pub struct Offer {
    pub kind: Kind,
    pub before: String,
    /// What follows the gap, if there is one.
    pub after: Option<String>,
}

pub fn outside_events(
    run: &IndexedRun,
    step: StepId,
    lang: Lang,
    control: &Control,
) -> Result<Answer, String> {
    let what = lang.pick("Outside events", "外部事件");
    let experiments = run.experiments(control).map_err(|reason| reason.explain(what, lang))?;
    let trace = &run.trace;
    // Just after this step, so that all that the user has seen stays as it was.
    let micro = Time::micros(1).0;
    let at = Time((trace[step].time.0 / micro + 1) * micro).as_ms_f64();
    let mut entries = Vec::new();
    let mut offer = |lead: &str, text: String, kind, before, after| {
        let entry = Entry::text(text).led_by(padded(&excerpt(lead, WIDTH), 14) + "  ");
        entries.push(entry.choosing(Choice::Event(Offer { kind, before, after })));
    };

    if trace.platform.runtime.is_browser() {
        let page = experiments.inspect(step).page.unwrap_or_default();
        for target in page.targets {
            let (selector, text) = (&target.selector, excerpt(&target.text, WIDTH));
            offer(
                selector,
                tr!(lang, "click  {text}", "点击  {text}"),
                Kind::Click,
                format!("{selector}@{at}"),
                None,
            );
        }
        for selector in page.fields.iter().map(String::as_str).chain(["body"]) {
            offer(
                selector,
                tr!(lang, "type…", "输入…"),
                Kind::Type,
                format!("{selector}@{at}:"),
                Some(String::new()),
            );
        }
    } else {
        let handles = trace.open_handles(step, usize::MAX).head;
        if let Some(server) =
            handles.iter().map(|it| &trace[it.what]).find(|it| it.ends_with("Server"))
        {
            let text = tr!(lang, "send it a request…", "向它发送请求…");
            offer(server, text, Kind::Request, "GET /".to_owned(), Some(format!("@{at}")));
        }
        for signal in ["SIGINT", "SIGTERM", "SIGHUP"] {
            offer(
                signal,
                tr!(lang, "send this signal", "发送这个信号"),
                Kind::Signal,
                format!("{signal}@{at}"),
                None,
            );
        }
        let text = tr!(lang, "pipe a file in…", "通过管道传入文件…");
        offer("stdin", text, Kind::Stdin, String::new(), Some(format!("@{at}")));
    }
    for url in requested_urls(run).into_iter().take(URLS_OFFERED) {
        let text = tr!(lang, "choose its response…", "指定它的响应…");
        offer(url, text, Kind::Respond, format!("{url} 300ms 200 "), Some(String::new()));
    }
    let now = ms(trace[step].time);
    Ok(Answer::new(tr!(lang, "From outside, at {now}", "外部事件：{now}"), entries))
}

fn requested_urls(run: &IndexedRun) -> BTreeSet<&str> {
    let simulated = run.trace.notes.iter().filter_map(|note| match &note.kind {
        NoteKind::SimulatedResponse { url } => Some(url.as_str()),
        _ => None,
    });
    let chosen = run.options.model.events.0.iter().filter_map(|event| match &event.action {
        Action::Respond { text, .. } => Some(text.as_str()),
        _ => None,
    });
    simulated.chain(chosen).collect()
}
