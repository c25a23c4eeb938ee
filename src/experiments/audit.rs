//! The audited run: what it finds, and the further runs that confirm a suspicion.

use std::sync::Arc;

use super::Experiments;
use crate::explain::audited::{self, Crossing};
use crate::explain::flow::{self, Change, Flow};
use crate::explain::{Finding, Narrator};
use crate::lang::Lang;
use crate::model::{self, Wanted};
use crate::options::Options;

use crate::trace::audit::{Audit, Entry, Pretence};
use crate::trace::{ChoiceKind, Event, PlaceId, Step, StepId, Time, Trace};

/// An audited run goes no further than this.
const MOST_STEPS: u32 = 300_000;
/// In a run that computes more statements than this, the loops that do so get no probes.
const MOST_FOLDED: u64 = 200_000;
/// So many suspicions of each kind are put to the test.
const MOST_TRIALS: usize = 24;
/// By how much a response that is made slower misses its rival.
const MARGIN: Time = Time::ms(10);

/// A run with the value of every expression.
pub struct Audited {
    trace: Trace,
    audit: Audit,
    /// The first step of the ordinary run that it does not have.
    pub stops_at: Option<StepId>,
}

impl Audited {
    /// Every write to a variable or property, as [`flow::history`] has it.
    pub fn history(&self, step: StepId, path: &[String], lang: Lang) -> Option<Vec<Change>> {
        let mut changes = flow::history(&self.flow(lang), step, path)?;
        changes.retain(|change| self.covers(change.step));
        Some(changes)
    }

    fn flow(&self, lang: Lang) -> Flow<'_> {
        Flow::new(Narrator::new(&self.trace, lang), &self.audit)
    }

    fn covers(&self, step: StepId) -> bool {
        self.stops_at.is_none_or(|end| step < end)
    }
}

impl Experiments<'_> {
    pub fn audit(&self) -> Audited {
        let (trace, audit) = self.audit_with(self.same_run(), None).unwrap_or_default();
        let what = |trace: &Trace, step: StepId| {
            let step = trace.steps.get(step.index())?;
            Some((std::mem::discriminant(&step.event), step.job, step.at))
        };
        let stops_at =
            self.trace.step_ids().find(|&step| what(self.trace, step) != what(&trace, step));
        Audited { trace, audit, stops_at }
    }

    pub(super) fn audited_findings(&self, audited: &Audited, lang: Lang) -> Vec<Finding> {
        if audited.stops_at == Some(StepId::FIRST) {
            return Vec::new();
        }
        let flow = audited.flow(lang);
        let mut trials = 0..MOST_TRIALS;
        let mut would_stop =
            |pretence: &Pretence| trials.next().is_some() && self.would_stop(audited, pretence);
        let mut reviewed = audited::review(&flow, &mut would_stop);
        // One that goes on for ever is stopped somewhere in any case.
        reviewed.found.retain(|finding| audited.covers(finding.step));
        for crossing in reviewed.crossings.iter().take(MOST_TRIALS) {
            if !reviewed.found.iter().any(|it| it.at == Some(crossing.at)) {
                reviewed.found.extend(self.crossed(audited, &flow, crossing));
            }
        }
        reviewed.found
    }

    fn would_stop(&self, audited: &Audited, pretence: &Pretence) -> bool {
        /// The test follows the read closely, though perhaps after a wait.
        const STEPS_BEYOND: u32 = 1000;
        let test = &audited.audit[pretence.test];
        let mut options = self.same_run();
        options.limits.max_steps =
            options.limits.max_steps.min(2 * test.when.step.number() + STEPS_BEYOND);
        let Some((_, other)) = self.audit_with(options, Some(pretence)) else { return false };
        let is_test = |it: &&Entry| it.site == test.site && !it.is_beginning;
        let earlier = audited.audit.entries[..pretence.test.index()].iter().filter(is_test).count();
        let Some(again) = other.entries.iter().filter(is_test).nth(earlier) else { return false };
        let value = if pretence.lever == pretence.test { &pretence.value } else { &again.value };
        value.is_truthy() != test.value.is_truthy()
    }

    /// The finding of a run in which the network is slower over the earlier of two requests.
    fn crossed(&self, audited: &Audited, flow: &Flow, crossing: &Crossing) -> Option<Finding> {
        let choices = audited.trace.choices().iter().enumerate();
        let mut responses = choices.filter(|(_, choice)| choice.kind == ChoiceKind::ResponseSlow);
        let (number, choice) = responses.find(|(_, choice)| {
            choice.job.is_some_and(|job| flow.is_asked_for(job, crossing.call))
        })?;
        let mut options = self.same_date();
        let schedule = options.model.schedule.take().unwrap_or_default();
        let schedule =
            schedule.branch(number, Time::ms((choice.delay + crossing.delay + MARGIN).whole_ms()));
        options.model.schedule = Some(schedule.clone());
        options.limits.max_steps = options.limits.max_steps.min(MOST_STEPS);
        let (trace, audit) = self.audit_with(options, None)?;

        let found =
            audited::stale_responses(&Flow::new(Narrator::new(&trace, flow.narrator.lang), &audit));
        let finding = found.into_iter().find(|it| it.at == Some(crossing.at))?;
        // Files can load in another order there.
        let is_same = |at: PlaceId| {
            self.trace.places.get(at.index()).is_some_and(|it| it.span == trace[at].span)
        };
        let is_placed = finding.story.iter().filter_map(|beat| beat.at).all(is_same);
        is_placed.then(|| finding.in_another_run(schedule, crossing.step, flow.narrator))
    }

    fn audit_with(&self, options: Options, pretence: Option<&Pretence>) -> Option<(Trace, Audit)> {
        let folded = |step: &Step| {
            if let Event::Folded(count) = step.event { count.into() } else { 0 }
        };
        let wanted = Wanted {
            skips_hot_loops: self.trace.steps.iter().map(folded).sum::<u64>() > MOST_FOLDED,
            pretence: pretence.cloned(),
        };
        model::audit(self.snippet, options, wanted, self.control)
    }

    /// The options that give this very run again, whatever probes it has.
    fn same_run(&self) -> Options {
        let mut options = Options {
            inputs: Some(self.repeat.inputs.clone().into()),
            charges: Some(Arc::clone(&self.repeat.charges)),
            ..self.options.clone()
        };
        let is_stopped = self.trace.ending.was_stopped();
        let steps = if is_stopped { self.repeat.counted_steps } else { options.limits.max_steps };
        options.limits.max_steps = steps.min(MOST_STEPS);
        options
    }
}
