//! What just happened and why, with what else there is to say here, over the steps that led to it.

use super::{Content, Problem, Row, Scene, Subject, Window};
use crate::explain::{Finding, FindingKind, excerpt, grouped};
use crate::snippet::samples;
use crate::tr;
use crate::trace::{EndReason, StepId};
use crate::view::index::Extent;
use crate::view::role::Role;
use crate::view::text::{Excerpt, Ink, Line, Span, muted, wrap};

/// More remarks of one sort than this are left to the `!` key.
const MOST_REMARKS: usize = 4;
/// In a narrower pane, too little of an earlier sentence would fit.
const HISTORY_FROM: usize = 52;

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let mut rows = present(scene, window.width);
    let spare = window.height.saturating_sub(rows.len() + 1);
    let earlier =
        if spare < 3 || window.width < HISTORY_FROM { 0 } else { spare.min(scene.step.index()) };
    rows.extend((earlier > 0).then(Row::default));
    let told = rows.len();
    let content = Content::lazy(told + earlier, move |index| match rows.get(index) {
        Some(row) => row.clone(),
        None => earlier_step(scene, StepId::new(scene.step.index() - 1 - (index - told)), window),
    });
    match scene.trace()[scene.step].job {
        Some(job) => content.captioned(scene.job(job, false)),
        None => content,
    }
}

/// All that there is to say about this step.
pub fn present(scene: Scene, width: usize) -> Vec<Row> {
    let mut rows =
        scene.marks.error.as_ref().map(|it| problem(scene, it, width)).unwrap_or_default();
    if scene.run.extent == Extent::Nothing {
        return rows;
    }
    let sentence = wrap(&scene.narrator().step(scene.step), width);
    rows.extend(sentence.into_iter().map(|line| Row { left: Line::from(line), ..Row::default() }));
    for remark in remarks(scene) {
        let lines = wrap(&remark.text, width.saturating_sub(2)).into_iter().enumerate();
        rows.extend(lines.map(|(index, line)| {
            let lead = if index == 0 { format!("{} ", remark.glyph) } else { "  ".to_owned() };
            let row = Row::new([Span::new(remark.role, lead + &line)]);
            Row { subject: remark.step.map(Subject::Step), ..row }
        }));
    }
    rows
}

fn problem(scene: Scene, problem: &Problem, width: usize) -> Vec<Row> {
    let lang = scene.lang;
    let prose = |role, text: &str| {
        wrap(text, width).into_iter().map(move |line| Row::new([Span::new(role, line)]))
    };
    let mut rows: Vec<_> = prose(Role::Error, &problem.message).collect();
    if let Some((before, after)) = &problem.code {
        let column =
            Line::from(Excerpt::of(before, Ink::from(Role::Text), 0, before.len() * 4)).width();
        let from = column.saturating_sub(width * 2 / 3);
        rows.push(Row::new(Excerpt::of(
            &format!("{before}{after}"),
            Ink::from(Role::Text),
            from,
            width,
        )));
        rows.push(Row::new([Span::new(Role::Error, " ".repeat(column - from) + "^")]));
    }
    rows.extend(prose(
        Role::Muted,
        match scene.run.extent {
            Extent::Nothing => lang.pick("e edits it.", "按 e 编辑。"),
            _ => lang.pick("The last good run is still on show:", "仍在显示上一次正常的运行："),
        },
    ));
    rows
}

struct Remark {
    glyph: &'static str,
    role: Role,
    text: String,
    step: Option<StepId>,
}

impl Remark {
    fn new(glyph: &'static str, role: Role, text: impl Into<String>) -> Self {
        Self { glyph, role, text: text.into(), step: None }
    }
}

fn remarks(scene: Scene) -> Vec<Remark> {
    let (trace, step, lang) = (scene.trace(), scene.step, scene.lang);
    let own = scene.marks.notes.iter().map(|note| Remark::new("»", Role::Focus, note));
    let mut remarks: Vec<_> = own.collect();
    if scene.marks.racy_steps.contains(&step) {
        let race = lang.pick(
            "A race: a real run can go another way here. x flips it.",
            "竞态：真实运行在这里可能是另一种走向。按 x 翻转。",
        );
        remarks.push(Remark::new("≈", Role::Warning, race));
    }
    let notes = &trace.notes[trace.notes.partition_point(|note| note.step < step)..];
    let notes = notes.iter().take_while(|note| note.step == step).take(MOST_REMARKS);
    remarks.extend(notes.map(|note| Remark::new("!", Role::Warning, scene.narrator().note(note))));
    if step == StepId::FIRST {
        remarks.extend(opening(scene));
    }
    if step == trace.last_step() {
        remarks.extend(closing(scene));
    }
    remarks
}

fn opening(scene: Scene) -> Vec<Remark> {
    let (snippet, lang) = (&scene.run.snippet, scene.lang);
    let mut remarks = Vec::new();
    match samples::of(snippet).map(|sample| sample.watch.get(lang)) {
        Some(watch) => {
            remarks.push(Remark::new("▸", Role::Good, tr!(lang, "Watch: {watch}", "留意：{watch}")))
        }
        None => remarks.push(Remark::new("·", Role::Muted, scene.narrator().platform())),
    }
    let about = scene.run.remarks(lang);
    remarks.extend(about.on_text.iter().map(|note| Remark::new("!", Role::Warning, note)));
    if let Some(prediction) = &about.prediction {
        let lines = excerpt(&prediction.text.replace('\n', " → "), 100);
        let words = tr!(
            lang,
            "Your prediction, checked at the end: {lines}",
            "你的预测（结束时核对）：{lines}"
        );
        remarks.push(Remark::new("?", Role::Key, words));
    }
    remarks
}

fn closing(scene: Scene) -> Vec<Remark> {
    let (snippet, lang) = (&scene.run.snippet, scene.lang);
    let findings = scene.run.findings(lang);
    let finding = |it: &Finding| Remark {
        step: Some(it.step),
        ..Remark::new("!", Role::Warning, scene.narrator().on_line(it.at, &it.message))
    };
    let ending = scene.narrator().ending();
    let reason = &scene.trace().ending.reason;
    let is_told = |it: &Finding| match (it.kind, reason) {
        (FindingKind::Uncaught, EndReason::Uncaught { .. }) => true,
        _ => ending.contains(&it.message),
    };
    let untold = findings.iter().take(MOST_REMARKS).filter(|it| !is_told(it));
    let mut remarks: Vec<_> = untold.map(finding).collect();
    if findings.len() > MOST_REMARKS {
        let count = findings.len();
        remarks.push(Remark::new(
            "!",
            Role::Warning,
            tr!(lang, "! lists all {count} findings.", "按 ! 查看全部 {count} 项发现。"),
        ));
    }
    if *reason == EndReason::WaitingForClick {
        let hint = lang.pick("Or press m to click now.", "也可以按 m 立即点击。");
        remarks.push(Remark::new("?", Role::Key, hint));
    }
    if scene.run.lacks_context() {
        let hint = lang.pick(
            "The snippet lacks something that it uses. Press I for stand-ins.",
            "代码用到了缺失的东西。按 I 可以虚构替身。",
        );
        remarks.push(Remark::new("?", Role::Key, hint));
    }
    if !scene.marks.racy_steps.is_empty() {
        let race = lang.pick(
            "This order is not guaranteed. x flips the race, X lists every output.",
            "这个顺序没有保证。按 x 翻转竞态，按 X 列出所有可能的输出。",
        );
        remarks.push(Remark::new("≈", Role::Warning, race));
    }
    remarks.extend(scene.run.remarks(lang).prediction.iter().map(|it| match it.is_right {
        true => {
            Remark::new("✓", Role::Good, lang.pick("Your prediction is right.", "你的预测正确。"))
        }
        false => Remark::new(
            "✗",
            Role::Error,
            lang.pick(
                "Your prediction differs. d says where and why.",
                "输出与你的预测不同。按 d 查看位置和原因。",
            ),
        ),
    }));
    if let Some(lesson) = samples::of(snippet).map(|sample| sample.lesson.get(lang)) {
        remarks.push(Remark::new("▸", Role::Good, lesson));
    }
    remarks
}

fn earlier_step(scene: Scene, step: StepId, window: Window) -> Row {
    let kind = Role::at(scene.trace(), step);
    let digits = grouped(scene.step.index()).len();
    let sentence = excerpt(&scene.narrator().step(step), window.width);
    Row::new([
        muted(format!("{:>digits$} ", grouped(step.index() + 1))),
        Span::new(kind, kind.glyph()),
        muted(format!(" {sentence}")),
    ])
    .about(Subject::Step(step))
}
