//! What is said when the user asks: why, what is this, what was found, and how runtimes differ.

mod entry;
mod experiments;
mod outside;
mod processes;

pub use entry::{Choice, Entry};
pub use experiments::comparison;
pub use outside::{Offer, outside_events};
pub use processes::processes;

use super::index::IndexedRun;
use super::panes::Subject;
use super::races::Outcomes;
use super::role::Role;
use super::scene::Scene;
use crate::control::Control;
use crate::explain::{self, Narrator, phase_entry, queue_entry};
use crate::lang::Lang;
use crate::tr;
use crate::trace::JobId;

const MOST_NOTES: usize = 200;

pub struct Answer {
    pub title: String,
    pub entries: Vec<Entry>,
}

impl Answer {
    pub fn new(title: impl Into<String>, entries: Vec<Entry>) -> Self {
        Self { title: title.into(), entries }
    }
}

/// The phase or queue of a row or, failing that, of the step.
pub fn about(scene: Scene, subject: Option<Subject>) -> Answer {
    let (trace, lang) = (scene.trace(), scene.lang);
    let running = trace[scene.step].job.map(|job| trace[job].queue).filter(|it| it.is_micro());
    let entry = match (subject, running) {
        (Some(Subject::Phase(phase)), _) => phase_entry(phase, lang),
        (Some(Subject::Job(job)), _) => queue_entry(trace[job].queue, lang),
        (Some(Subject::Queue(queue)), _) | (_, Some(queue)) => queue_entry(queue, lang),
        _ => phase_entry(trace[scene.step].phase, lang),
    };
    let names = entry.other_names;
    let names = Entry::new(Role::Muted, tr!(lang, "Also called: {names}", "又称：{names}"));
    Answer::new(entry.name, vec![Entry::text(entry.text), Entry::gap(), names])
}

pub fn findings(scene: Scene, races: Option<&Outcomes>) -> Answer {
    let (narrator, lang) = (scene.narrator(), scene.lang);
    let race = races.and_then(|found| explain::race_finding(&narrator, &found.races));
    let findings = scene.run.findings(lang).iter().chain(&race).map(|finding| {
        let (key, message) = (finding.kind.key(), narrator.on_line(finding.at, &finding.message));
        Entry::text(format!("{message} [{key}]"))
            .led_by("! ")
            .choosing(Choice::Finding(finding.clone()))
    });
    let notes = scene.trace().notes.iter().map(|note| {
        Entry::text(narrator.note(note)).led_by("· ").choosing(Choice::Step(note.step))
    });
    let on_text = scene.run.remarks(lang).on_text.iter().map(|note| Entry::text(note).led_by("· "));
    let mut entries: Vec<_> = findings.chain(on_text).chain(notes).take(MOST_NOTES).collect();
    if entries.is_empty() {
        entries.push(Entry::new(Role::Good, lang.pick("Nothing to report.", "没有发现问题。")));
    }
    let gaps = scene.run.gaps(lang).into_iter().map(|gap| Entry::new(Role::Muted, gap));
    entries.extend(
        [Entry::gap(), Entry::new(Role::Muted, narrator.platform())].into_iter().chain(gaps),
    );
    Answer::new(lang.pick("Findings and notes", "问题与说明"), entries)
}

pub fn why_waiting(scene: Scene, job: JobId) -> Answer {
    let narrator = scene.narrator();
    let mut entries = vec![Entry::text(narrator.waiting_for(job, scene.step))];
    if let Some(start) = scene.trace()[job].started().filter(|&start| start > scene.step) {
        let number = start.number();
        let words = tr!(
            scene.lang,
            "Go to where it runs (step {number})",
            "跳到它执行的地方（第 {number} 步）"
        );
        entries.extend([Entry::gap(), Entry::text(words).choosing(Choice::Step(start))]);
    }
    Answer::new(narrator.job_label(job), entries)
}

/// Why two lines of output come in the order that they do.
pub fn why_order(
    run: &IndexedRun,
    (one, other): (usize, usize),
    lang: Lang,
    control: &Control,
) -> Result<Answer, String> {
    let narrator = Narrator::new(&run.trace, lang);
    let mut why = explain::why(&narrator, &run.line(one), &run.line(other));
    if let Some(Ok(experiments)) = (!why.is_settled).then(|| run.experiments(control)) {
        experiments.challenge(&mut why, &narrator).map_err(|error| error.render(lang))?;
    }
    let mut entries: Vec<_> =
        why.sentences.iter().flat_map(|sentence| [Entry::text(sentence), Entry::gap()]).collect();
    let number = why.deciding.number();
    let words =
        tr!(lang, "Go to the deciding step ({number})", "跳到起决定作用的那一步（第 {number} 步）");
    entries.push(Entry::text(words).choosing(Choice::Step(why.deciding)));
    let rule = why.rule.name(lang);
    Ok(Answer::new(tr!(lang, "Why: {rule}", "为什么：{rule}"), entries))
}
