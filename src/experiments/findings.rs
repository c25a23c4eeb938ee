//! The findings that only further runs can show.

use super::{Bounds, Experiments, Run, Unavailable, races};
use crate::control::Control;
use crate::explain::{
    Finding, Narrator, Races, add_late_handler, drop_ignored, findings, race_finding,
};
use crate::lang::Lang;
use crate::model;
use crate::trace::{EndReason, Runtime, StepId, Trace};

/// How far a run is followed beyond the rejection that would have ended it.
const STEPS_BEYOND: u32 = 10_000;

pub struct AllFindings {
    pub found: Vec<Finding>,
    /// The search for a race was cut short before it found one.
    pub may_miss_race: bool,
    /// The first step that the audited run did not reach.
    pub unaudited_from: Option<StepId>,
    /// Why only the trace itself was looked at.
    pub unavailable: Option<Unavailable>,
}

impl Run {
    /// The trace's own findings, with a race that a search within `bounds` finds, and the handler
    /// that Node did not live to see.
    pub fn all_findings(&self, lang: Lang, bounds: &Bounds, control: &Control) -> AllFindings {
        let narrator = Narrator::new(&self.trace, lang);
        let mut found = findings(&narrator);
        let experiments = self.experiments(control);
        if let Some(longer) = experiments.ok().and_then(|it| it.surviving_rejection()) {
            add_late_handler(&narrator, &longer, &mut found);
        }
        let mut unaudited_from = None;
        if let Ok(experiments) = experiments {
            let audited = experiments.audit();
            found.extend(experiments.audited_findings(&audited, lang));
            found.sort_by_key(|finding| finding.step);
            unaudited_from = audited.stops_at;
        }
        let races = experiments.ok().and_then(|it| it.another_outcome(bounds));
        found.extend(races.as_ref().and_then(|races| race_finding(&narrator, races)));
        drop_ignored(&self.trace, &mut found);
        let may_miss_race = races.is_some_and(|races| races.outcomes.is_empty() && !races.complete);
        AllFindings { found, may_miss_race, unaudited_from, unavailable: experiments.err() }
    }
}

impl Experiments<'_> {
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
