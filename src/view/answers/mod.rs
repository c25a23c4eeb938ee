//! What is said when the user asks: why, what is this, what was found, and how runtimes differ.

mod entry;
mod experiments;
mod order;
mod outside;
mod processes;

pub use entry::{Choice, Entry};
pub use experiments::comparison;
pub use order::why_order;
pub use outside::{Offer, outside_events};
pub use processes::processes;

use super::index::Extent;
use super::panes::Subject;
use super::races::Outcomes;
use super::role::Role;
use super::scene::Scene;
use crate::explain::{self, drop_ignored, phase_entry, queue_entry};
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
    let found = races.and_then(|found| explain::race_finding(&narrator, &found.races));
    let may_miss_race = found.is_none() && races.is_some_and(|it| !it.races.complete);
    let mut race = Vec::from_iter(found);
    drop_ignored(scene.trace(), &mut race);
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
    let mut all = findings.chain(on_text).chain(notes);
    let mut entries: Vec<_> = all.by_ref().take(MOST_NOTES).collect();
    if let (more @ 1.., _) = all.size_hint() {
        entries.push(Entry::new(Role::Muted, scene.more(more).text));
    }
    if scene.run.extent == Extent::Nothing {
        entries.push(Entry::text(not_run_yet(lang)));
    } else {
        let nothing = lang.pick("Nothing to report.", "没有发现问题。");
        entries.extend(entries.is_empty().then(|| Entry::new(Role::Good, nothing)));
        let unsearched = (races.is_none() && scene.run.may_race()).then(|| {
            tr!(
                lang,
                "Races have not been looked for yet. X does that.",
                "还没有搜索竞态，按 X 开始搜索。"
            )
        });
        let gaps = scene.run.gaps(may_miss_race).sentences(lang);
        let asides = [narrator.platform()].into_iter().chain(gaps).chain(unsearched);
        entries.push(Entry::gap());
        entries.extend(asides.map(|aside| Entry::new(Role::Muted, aside)));
    }
    Answer::new(lang.pick("Findings and notes", "问题与说明"), entries)
}

pub fn not_run_yet(lang: Lang) -> &'static str {
    lang.pick("The program has not run yet.", "程序还没有运行。")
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
