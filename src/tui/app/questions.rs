//! Putting a question, showing its answer, and following up on the user's choice from it.

use super::closer::Purpose;
use super::simulator::Arrival;
use super::{App, Document, Overlay};
use crate::experiments::Unavailable;
use crate::explain;
use crate::tr;
use crate::trace::{Queue, StepId};
use crate::tui::keys::{Action, GROUPS};
use crate::tui::sheet::Sheet;
use crate::view::answers::{self, Answer, Choice, Entry};
use crate::view::moves::Move;
use crate::view::panes::{Pane, Subject};
use crate::view::races::{self, Outcomes};
use crate::view::role::Role;
use crate::view::text::padded;

impl App {
    pub(super) fn choose(&mut self, choice: Option<Choice>) {
        self.overlay = None;
        match choice {
            Some(Choice::Step(step)) => self.go(Move::To(step)),
            Some(Choice::Process(index)) => {
                if let Some(run) = self.run.with_loop(index) {
                    self.open(Document::recorded(run));
                }
            }
            Some(Choice::Finding(finding)) => self.walk_through(finding),
            Some(Choice::Event(offer)) => self.take_offer(offer),
            Some(Choice::Schedule(schedule, step)) => {
                let what = self.lang.pick("Races", "竞态搜索");
                self.change_model(what, Arrival::Step(step), |model| {
                    model.schedule = Some(schedule)
                });
            }
            None => {}
        }
    }

    pub(super) fn present(&mut self, answer: Answer) {
        self.player.pause();
        self.overlay = Some(Overlay::Sheet(Sheet::new(answer)));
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
        self.overlay = Some(Overlay::Sheet(
            Sheet::new(Answer::new(lang.pick("Keys", "按键"), entries)).flowing(),
        ));
    }

    pub(super) fn why(&mut self) {
        let lang = self.lang;
        if self.run.trace.source.outline().is_some() {
            return self
                .complain(Unavailable::ModelDiffers.explain(lang.pick("Why", "顺序解释"), lang));
        }
        match (self.focus.subject(), self.marks.asked_line) {
            (Some(Subject::Variable(path)), _) => self.ask_history(path, Purpose::List),
            (Some(Subject::Job(job)), _) => self.present(answers::why_waiting(self.scene(), job)),
            (Some(Subject::Printed(line)), Some(asked)) if line != asked => {
                self.marks.asked_line = None;
                let (run, lines) = (self.run.clone(), (asked, line));
                let label = tr!(lang, "Testing the order…", "正在检验顺序…");
                let known = self.background.races.known().map(|found| found.races.clone());
                let answer = move |control: &_| answers::why_order(&run, lines, known.as_deref(), lang, control);
                self.background.inquiry.ask(label, answer);
            }
            (Some(Subject::Printed(line)), _) => {
                self.marks.asked_line = Some(line);
                self.say(lang.pick(
                    "Now select the other line with ↑↓, and press w again.",
                    "再用 ↑↓ 选中另一行，然后再按一次 w。",
                ));
            }
            _ if self.run.lines_until(self.step()) < 2 => self.say(lang.pick(
                "w explains the order of two lines of output. G runs to the end; or Tab to a waiting job.",
                "w 可以解释两行输出的先后。按 G 运行到结尾，或按 Tab 选一个等待中的任务。",
            )),
            _ => {
                self.focus.pane = Pane::Output;
                self.say(lang.pick(
                    "Select a line of output with ↑↓ and press w; then another.",
                    "用 ↑↓ 选中一行输出并按 w，然后再选另一行。",
                ));
            }
        }
    }

    pub(super) fn compare(&mut self) {
        let (run, lang) = (self.run.clone(), self.lang);
        let width = usize::from(self.focus.width).saturating_sub(6).max(40);
        let label = tr!(lang, "Comparing runtimes…", "正在对比各运行时…");
        let inquiry = &mut self.background.inquiry;
        inquiry.ask(label, move |control| answers::comparison(&run, width, lang, control));
    }

    pub(super) fn list_processes(&mut self) {
        match self.run.loops.is_empty() {
            true => self.say(self.lang.pick(
                "Only a run from `loopscope trace` has processes to choose from.",
                "只有 `loopscope trace` 得到的运行才有进程可选。",
            )),
            false => self.present(answers::processes(&self.run, self.lang)),
        }
    }

    pub(super) fn flip_race(&mut self) {
        let (step, is_at_end) = (self.step(), self.cursor.is_at_end(&self.run));
        let Some(all) = self.races_for(Action::FlipRace) else { return };
        let nearest = all.others().min_by_key(|(_, fork)| fork.index().abs_diff(step.index()));
        let Some((other, fork)) = nearest else { return };
        // From the end, the user wants to see the other output; from elsewhere, how it comes about.
        let at = if is_at_end { StepId::new(u32::MAX as usize) } else { fork };
        let choice = Choice::Schedule(other.schedule.clone(), at);
        self.choose(Some(choice));
        self.say(self.lang.pick(
            "Flipped: another run that can really happen.",
            "已切换：真实运行时也可能是这种顺序。",
        ));
    }

    pub(super) fn list_races(&mut self) {
        let lang = self.lang;
        if let Some(answer) = self.races_for(Action::Races).map(|all| races::list(all, lang)) {
            self.present(answer);
        }
    }

    /// The races, if they are known and there are any. `wish` is acted on again after a search.
    fn races_for(&mut self, wish: Action) -> Option<&Outcomes> {
        self.message = Some(match self.background.races.demand(&self.run, wish, self.lang)? {
            Ok(all) if all.others().next().is_some() => return Some(all),
            Ok(all) => (Role::Text, races::no_race(&all.races, self.lang).to_owned()),
            Err(cause) => (Role::Error, cause),
        });
        None
    }
}
