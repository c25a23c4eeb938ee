//! The findings that only further runs can show.

use super::{Audited, Bounds, Experiments, Run, Unavailable, races};
use crate::control::Control;
use crate::explain::{
    Finding, Narrator, Races, add_late_handler, drop_ignored, findings, race_finding,
};
use crate::lang::Lang;
use crate::model;
use crate::tr;
use crate::trace::{EndReason, Runtime, StepId, Trace};

/// How far a run is followed beyond the rejection that would have ended it.
const STEPS_BEYOND: u32 = 10_000;

pub struct AllFindings {
    pub found: Vec<Finding>,
    pub gaps: Gaps,
}

/// What was not looked for.
pub struct Gaps {
    /// The search for a race was cut short before it found one.
    pub may_miss_race: bool,
    /// The first step that the audited run did not reach.
    pub unaudited_from: Option<StepId>,
    /// Why only the trace itself was looked at.
    pub unavailable: Option<Unavailable>,
}

impl Gaps {
    pub fn sentences(&self, lang: Lang) -> Vec<String> {
        let what = lang.pick(
            "A search for races, and for the bugs that show in values, such as lost updates",
            "竞态和更新丢失等问题的检查",
        );
        let unavailable = self.unavailable.map(|reason| reason.explain(what, lang));
        let unaudited = self.unaudited_from.map(|step| {
        let step = step.number();
        tr!(
            lang,
            "The bugs that show in values, such as lost updates, were looked for only before step {step}.",
            "更新丢失这类要看变量才能发现的问题，只检查到了第 {step} 步之前。"
        )
    });
        let race = self.may_miss_race.then(|| {
            tr!(
                lang,
                "The search for a race was cut short. `loopscope races` can take it further.",
                "竞态搜索提前结束。可用 `loopscope races` 继续搜索。"
            )
        });
        [unavailable, unaudited, race].into_iter().flatten().collect()
    }
}

impl Run {
    /// The trace's own findings, with those of an audited run, and a race that a search within
    /// `bounds` finds.
    pub fn all_findings(&self, lang: Lang, bounds: &Bounds, control: &Control) -> AllFindings {
        let narrator = Narrator::new(&self.trace, lang);
        let experiments = self.experiments(control);
        let (mut found, unaudited_from) = match experiments {
            Ok(experiments) => {
                let audited = experiments.audit();
                (experiments.findings_with(&audited, &self.trace, lang), audited.stops_at)
            }
            Err(_) => (findings(&narrator), None),
        };
        let races = experiments.ok().and_then(|it| it.another_outcome(bounds));
        found.extend(races.as_ref().and_then(|races| race_finding(&narrator, races)));
        drop_ignored(&self.trace, &mut found);
        let may_miss_race = races.is_some_and(|races| races.outcomes.is_empty() && !races.complete);
        AllFindings {
            found,
            gaps: Gaps { may_miss_race, unaudited_from, unavailable: experiments.err() },
        }
    }
}

impl Experiments<'_> {
    /// All the findings of `trace` but for a race, in the order of their steps.
    pub fn findings_with(&self, audited: &Audited, trace: &Trace, lang: Lang) -> Vec<Finding> {
        let narrator = Narrator::new(trace, lang);
        let mut found = findings(&narrator);
        if let Some(longer) = self.surviving_rejection() {
            add_late_handler(&narrator, &longer, &mut found);
        }
        found.extend(self.audited_findings(audited, lang));
        found.sort_by_key(|finding| finding.step);
        drop_ignored(trace, &mut found);
        found
    }

    fn another_outcome(&self, bounds: &Bounds) -> Option<Races> {
        let options = self.can_vary().then(|| self.same_date())?;
        races::search_for_another(self.trace, self.snippet, &options, bounds, self.control).ok()
    }

    /// Where a rejection ends Node with work left to do, the run as it would have gone on.
    fn surviving_rejection(&self) -> Option<Trace> {
        let trace = self.trace;
        let EndReason::UnhandledRejection { .. } = trace.ending.reason else { return None };
        trace.holding_loop(trace.last_step(), 1).head.first()?;

        let mut options = self.options.clone();
        (options.model.runtime, options.model.schedule) = (Some(Runtime::Node10), None);
        options.limits.max_steps = trace.last_step().number().saturating_add(STEPS_BEYOND);
        options.limits.shorten_to(1.0);
        model::simulate_with(self.snippet, &options, self.control).ok()
    }
}
