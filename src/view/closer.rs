//! What an audited run adds to the one on show: more findings, and the history of each variable.

use super::answers::{Answer, Choice, Entry};
use super::index::{Extent, IndexedRun};
use super::role::Role;
use crate::control::Control;
use crate::experiments::{Audited, Gaps, Unavailable};
use crate::explain::{Change, Finding, Narrator, excerpt, grouped, ms};
use crate::lang::Lang;
use crate::tr;
use crate::trace::StepId;

/// A history lists at most so many writes, around the step on show.
const MOST_CHANGES: usize = 200;
const NAME_WIDTH: usize = 60;

pub struct Closer {
    audited: Audited,
    /// All of them, for each language.
    pub(super) findings: [Vec<Finding>; 2],
}

/// Every write to one variable or property.
pub struct History {
    /// As the variables pane has it: a frame's name, a variable's, and keys, parted by NUL.
    pub path: String,
    pub changes: Vec<Change>,
    /// The step beyond which no write was seen, if the run goes on from there.
    end: Option<StepId>,
}

impl IndexedRun {
    /// Runs the program again, unless that has been done. It does not belong on the UI thread.
    pub fn look_closer(&self, control: &Control) -> Result<&Closer, Unavailable> {
        if let Some(closer) = self.closer.get() {
            return Ok(closer);
        }
        let experiments = self.experiments(control)?;
        let audited = experiments.audit();
        let findings = [Lang::En, Lang::Zh].map(|lang| match self.extent {
            Extent::Whole => experiments.findings_with(&audited, &self.trace, lang),
            _ => Vec::new(),
        });
        if control.is_cancelled() {
            return Err(Unavailable::Cancelled);
        }
        Ok(self.closer.get_or_init(|| Closer { audited, findings }))
    }

    /// What the findings may lack.
    pub fn gaps(&self, may_miss_race: bool) -> Gaps {
        let unaudited_from = self.closer.get().and_then(|closer| closer.audited.stops_at);
        Gaps { may_miss_race, unaudited_from, unavailable: self.unavailable() }
    }

    pub fn history(
        &self,
        path: String,
        step: StepId,
        lang: Lang,
        control: &Control,
    ) -> Result<History, String> {
        let what = lang.pick("The history of a variable", "变量的历史");
        let audited =
            &self.look_closer(control).map_err(|reason| reason.explain(what, lang))?.audited;
        if let Some(end) = audited.stops_at.filter(|&end| end <= step) {
            return Err(followed_until(end, lang));
        }
        let end = audited.stops_at.or((self.extent != Extent::Whole).then(|| self.last_step()));
        let names: Vec<_> = path.split('\0').skip(1).map(String::from).collect();
        Ok(History { changes: audited.history(step, &names, lang).unwrap_or_default(), path, end })
    }
}

impl History {
    pub fn name(&self) -> String {
        excerpt(&self.path.split('\0').skip(1).collect::<Vec<_>>().join("."), NAME_WIDTH)
    }

    /// Says so, if later writes may be missing.
    pub fn caveat(&self, lang: Lang) -> Option<String> {
        self.end.map(|end| followed_until(end, lang))
    }

    /// Who wrote what, in a sentence.
    pub fn sentence(&self, change: &Change, lang: Lang) -> String {
        let (name, by) = (self.name(), &change.by);
        match &change.value {
            Some(value) => tr!(lang, "{by} sets {name} to {value}", "{by} 把 {name} 设为 {value}"),
            None => tr!(lang, "{by} changes {name}", "{by} 修改了 {name}"),
        }
    }

    pub fn listed(&self, narrator: Narrator, step: StepId) -> Answer {
        let (lang, name) = (narrator.lang, self.name());
        let past = self.changes.partition_point(|change| change.step <= step);
        let first = past.saturating_sub(MOST_CHANGES / 2);
        let entry = |(index, change): (usize, &Change)| {
            let (time, line) =
                (ms(narrator.trace[change.step].time), narrator.line_label(change.at));
            let text = format!("{time}  {line}  {}", self.sentence(change, lang));
            let lead = if index + 1 == past { "▸ " } else { "  " };
            Entry::text(text).led_by(lead).choosing(Choice::Step(change.step))
        };
        let mut entries: Vec<_> =
            self.changes.iter().enumerate().skip(first).take(MOST_CHANGES).map(entry).collect();
        let (shown, all) = (grouped(entries.len()), grouped(self.changes.len()));
        if entries.len() < self.changes.len() {
            entries.push(Entry::new(
                Role::Muted,
                tr!(lang, "{shown} of {all} writes", "共 {all} 次写入，列出 {shown} 次"),
            ));
        }
        entries.extend(self.caveat(lang).map(|caveat| Entry::new(Role::Muted, caveat)));
        Answer::new(tr!(lang, "Writes to {name}", "对 {name} 的写入"), entries)
    }
}

fn followed_until(end: StepId, lang: Lang) -> String {
    let end = grouped(end.number() as usize);
    tr!(lang, "Writes are followed only up to step {end}.", "写入只跟踪到第 {end} 步。")
}
