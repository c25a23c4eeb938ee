//! What there is to say at a step besides its sentence: notes, races, findings and lessons.

use super::Scene;
use crate::explain::{Finding, FindingKind, excerpt};
use crate::snippet::samples;
use crate::tr;
use crate::trace::{EndReason, StepId};
use crate::view::role::Role;

/// More remarks of one sort than this are left to the `!` key.
const MOST_REMARKS: usize = 4;

pub struct Remark {
    pub glyph: &'static str,
    pub role: Role,
    pub text: String,
    pub step: Option<StepId>,
}

impl Remark {
    fn new(glyph: &'static str, role: Role, text: impl Into<String>) -> Self {
        Self { glyph, role, text: text.into(), step: None }
    }
}

pub fn remarks(scene: Scene) -> Vec<Remark> {
    let (trace, step, lang) = (scene.trace(), scene.step, scene.lang);
    let own = scene.marks.notes.iter().map(|note| Remark::new("»", Role::Focus, note));
    let mut remarks: Vec<_> = own.collect();
    if scene.marks.racy_steps.contains(&step) {
        let race = lang.pick(
            "A race: a real run can go another way here. x flips it.",
            "竞态：真实运行时，这里的顺序可能不同。按 x 切换。",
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
            tr!(lang, "! lists all {count} findings.", "按 ! 查看全部 {count} 个问题。"),
        ));
    }
    if *reason == EndReason::WaitingForClick {
        let hint = lang.pick("Or press m to click now.", "也可以按 m 立即点击。");
        remarks.push(Remark::new("?", Role::Key, hint));
    }
    if scene.run.lacks_context() {
        let hint = lang.pick(
            "The snippet lacks something that it uses. Press I for stand-ins.",
            "代码缺少依赖。按 I 可以生成替身。",
        );
        remarks.push(Remark::new("?", Role::Key, hint));
    }
    if !scene.marks.racy_steps.is_empty() {
        let race = lang.pick(
            "This order is not guaranteed. x flips the race, X lists every output.",
            "这个顺序不是必然的。按 x 查看另一种，按 X 列出所有可能的输出。",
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
