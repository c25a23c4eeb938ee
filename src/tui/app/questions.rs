//! The sheets that answer a question: why, what is this, what was found, and how runtimes differ.

use super::errands::Outcome;
use super::simulation::Arrival;
use super::{App, Overlay};
use crate::explain::{self, excerpt, phase_entry, queue_entry};
use crate::options::{Model, Options};
use crate::runtime::SimulateError;
use crate::tr;
use crate::trace::{JobId, Queue, Schedule, StepId};
use crate::tui::keys::GROUPS;
use crate::tui::moves::Move;
use crate::tui::panes::{Pane, Subject};
use crate::tui::role::Role;
use crate::tui::sheet::{Entry, Sheet};
use crate::tui::text::padded;

const MOST_NOTES: usize = 200;

/// What an entry of a sheet leads to.
#[derive(Clone)]
pub enum Choice {
    Step(StepId),
    Click(String),
    Schedule(Schedule, StepId),
}

impl App {
    pub(super) fn choose(&mut self, choice: Option<Choice>) {
        self.overlay = None;
        match choice {
            Some(Choice::Step(step)) => self.go(Move::To(step)),
            Some(Choice::Click(selector)) => self.click_on(selector),
            Some(Choice::Schedule(schedule, step)) => {
                self.change_model(Arrival::Step(step), |model| model.schedule = Some(schedule));
            }
            None => {}
        }
    }

    pub(super) fn present(&mut self, title: impl Into<String>, entries: Vec<Entry<Choice>>) {
        self.playing = None;
        self.overlay = Some(Overlay::Sheet(Sheet::new(title, entries)));
    }

    pub(super) fn help(&mut self) {
        const KEYS_WIDTH: usize = 17;
        let lang = self.lang;
        let mut entries = Vec::new();
        for group in GROUPS {
            entries.push(Entry::new(Role::Title, group.title(lang)));
            entries.extend(group.bindings.iter().map(|binding| {
                let keys = padded(&binding.short_keys(KEYS_WIDTH - 2), KEYS_WIDTH);
                Entry::text(binding.meaning(lang)).led_by(keys)
            }));
            entries.push(Entry::gap());
        }
        entries.push(Entry::new(Role::Title, lang.pick("Signs", "符号")));
        let queues = Queue::of(self.run.trace.platform.runtime);
        for same in queues.chunk_by(|&one, &other| Role::from(one) == Role::from(other)) {
            let names: Vec<_> =
                same.iter().map(|&queue| explain::queue_name(queue, lang)).collect();
            let role = Role::from(same[0]);
            entries.push(Entry::new(role, format!("{} {}", role.glyph(), names.join(", "))));
        }
        entries.push(Entry::new(Role::Warning, lang.pick("≈ a race", "≈ 竞态")));
        self.overlay =
            Some(Overlay::Sheet(Sheet::new(lang.pick("Keys", "按键"), entries).flowing()));
    }

    pub(super) fn about(&mut self, subject: Option<Subject>) {
        let (trace, lang) = (&self.run.trace, self.lang);
        let running = trace[self.step].job.map(|job| trace[job].queue).filter(|it| it.is_micro());
        let entry = match (subject, running) {
            (Some(Subject::Phase(phase)), _) => phase_entry(phase, lang),
            (Some(Subject::Job(job)), _) => queue_entry(trace[job].queue, lang),
            (Some(Subject::Queue(queue)), _) | (_, Some(queue)) => queue_entry(queue, lang),
            _ => phase_entry(trace[self.step].phase, lang),
        };
        let names = entry.other_names;
        let names = Entry::new(Role::Muted, tr!(lang, "Also called: {names}", "又称：{names}"));
        self.present(entry.name, vec![Entry::text(entry.text), Entry::gap(), names]);
    }

    pub(super) fn why(&mut self) {
        let lang = self.lang;
        match (self.subject(), self.marks.asked_line) {
            (Some(Subject::Job(job)), _) => self.why_waiting(job),
            (Some(Subject::Printed(line)), Some(asked)) if line != asked => self.why_order(asked, line),
            (Some(Subject::Printed(line)), _) => {
                self.marks.asked_line = Some(line);
                self.say(lang.pick(
                    "Now select the other line with ↑↓, and press w again.",
                    "再用 ↑↓ 选中另一行，然后再按一次 w。",
                ));
            }
            _ if self.run.lines_until(self.step) < 2 => self.say(lang.pick(
                "w explains the order of two lines of output. G runs to the end; or Tab to a waiting job.",
                "w 可以解释两行输出的先后。按 G 运行到结尾，或按 Tab 选一个等待中的任务。",
            )),
            _ => {
                self.focus = Pane::Output;
                self.say(lang.pick(
                    "Select a line of output with ↑↓ and press w; then another.",
                    "用 ↑↓ 选中一行输出并按 w，然后再选另一行。",
                ));
            }
        }
    }

    pub(super) fn list_findings(&mut self) {
        let (narrator, lang) = (self.scene().narrator(), self.lang);
        let remarks = self.run.remarks(lang);
        let race = self.known_races().and_then(|races| explain::race_finding(&narrator, races));
        let findings = self.run.findings(lang).iter().chain(&race).map(|finding| {
            Entry::text(narrator.on_line(finding.at, &finding.message))
                .led_by("! ")
                .choosing(Choice::Step(finding.step))
        });
        let notes = self.run.trace.notes.iter().map(|note| {
            Entry::text(narrator.note(note)).led_by("· ").choosing(Choice::Step(note.step))
        });
        let on_text = remarks.on_text.iter().map(|note| Entry::text(note).led_by("· "));
        let mut entries: Vec<_> = findings.chain(on_text).chain(notes).take(MOST_NOTES).collect();
        if entries.is_empty() {
            entries.push(Entry::new(Role::Good, lang.pick("Nothing to report.", "没有发现问题。")));
        }
        entries.extend([Entry::gap(), Entry::new(Role::Muted, narrator.platform())]);
        self.present(lang.pick("Findings and notes", "发现与说明"), entries);
    }

    pub(super) fn compare(&mut self) {
        let (run, lang) = (self.run.clone(), self.lang);
        let width = usize::from(self.timeline.width).saturating_sub(4).max(40);
        self.start_errand(
            tr!(lang, "Comparing runtimes…", "正在对比各运行时…"),
            move |control| {
                let likeliest = Options {
                    model: Model { schedule: None, ..run.options.model.clone() },
                    ..run.repeating()
                };
                let compared =
                    crate::experiments::Run::simulate(run.snippet.clone(), likeliest, control)
                        .and_then(|it| {
                            Ok(it
                                .experiments(control)
                                .map_err(SimulateError::internal)?
                                .compare(lang))
                        });
                match compared {
                    Ok(comparison) => {
                        let mut entries = vec![Entry::text(comparison.render(width)).verbatim()];
                        if let Some(prediction) = &run.remarks(lang).prediction {
                            let verdict = comparison.judge(&prediction.text, &run.snippet, control);
                            entries.extend([
                                Entry::gap(),
                                Entry::new(Role::Title, lang.pick("Your prediction", "你的预测")),
                            ]);
                            entries.extend(verdict.sentences.into_iter().map(Entry::text));
                        }
                        Outcome::Sheet(Sheet::new(
                            lang.pick("Runtimes compared", "各运行时对比"),
                            entries,
                        ))
                    }
                    Err(error) => Outcome::Failure(error.render(lang)),
                }
            },
        );
    }

    pub(super) fn list_click_targets(&mut self) {
        let (run, step, lang) = (self.run.clone(), self.step, self.lang);
        if !run.trace.platform.runtime.is_browser() {
            return self.say(lang.pick(
                "Only the browser has a page to click. u switches the runtime.",
                "只有浏览器里才有可点击的页面。按 u 切换运行时。",
            ));
        }
        self.start_errand(
            tr!(lang, "Looking at the page…", "正在查看页面…"),
            move |control| {
                let targets = run.inspect(step, control).page.unwrap_or_default().targets;
                let entries: Vec<_> = (targets.into_iter())
                    .map(|target| {
                        let entry = Entry::text(excerpt(&target.text, 40));
                        let selector = padded(&excerpt(&target.selector, 40), 14) + "  ";
                        entry.led_by(selector).choosing(Choice::Click(target.selector))
                    })
                    .collect();
                if entries.is_empty() {
                    return Outcome::Failure(tr!(
                        lang,
                        "Nothing listens for a click at this step.",
                        "这一步还没有任何元素在监听点击。"
                    ));
                }
                let now = explain::ms(run.trace[step].time);
                Outcome::Sheet(Sheet::new(tr!(lang, "Click, at {now}", "在 {now} 点击"), entries))
            },
        );
    }

    fn why_waiting(&mut self, job: JobId) {
        let narrator = self.scene().narrator();
        let mut entries = vec![Entry::text(narrator.waiting_for(job, self.step))];
        if let Some(start) = self.run.trace[job].started().filter(|&start| start > self.step) {
            let number = start.number();
            let words = tr!(
                self.lang,
                "Go to where it runs (step {number})",
                "跳到它执行的地方（第 {number} 步）"
            );
            entries.extend([Entry::gap(), Entry::text(words).choosing(Choice::Step(start))]);
        }
        self.present(narrator.job_label(job), entries);
    }

    fn why_order(&mut self, one: usize, other: usize) {
        self.marks.asked_line = None;
        let (narrator, lang) = (self.scene().narrator(), self.lang);
        let mut why = explain::why(&narrator, &self.run.line(one), &self.run.line(other));
        if let Some(races) = self.known_races() {
            why.consult(&narrator, races);
        }
        let mut entries: Vec<_> = why
            .sentences
            .iter()
            .flat_map(|sentence| [Entry::text(sentence), Entry::gap()])
            .collect();
        let number = why.deciding.number();
        let words = tr!(
            lang,
            "Go to the deciding step ({number})",
            "跳到起决定作用的那一步（第 {number} 步）"
        );
        entries.push(Entry::text(words).choosing(Choice::Step(why.deciding)));
        let rule = why.rule.name(lang);
        self.present(tr!(lang, "Why: {rule}", "为什么：{rule}"), entries);
    }
}
