//! Which steps go into a recording.

use std::ops::RangeInclusive;

use super::{Detail, Format, Recording, Settings, Visit};
use crate::explain::grouped;
use crate::lang::Lang;
use crate::tr;
use crate::trace::{EndReason, StepId};

/// How many steps of an endless run a person can use, and how many a program is given.
const ENDLESS_HANDOUT: usize = 200;
const ENDLESS_JSON: usize = 2000;

/// How many pictures of the dashboard are drawn unasked.
const MOST_FRAMES: usize = 1000;
const MOST_ANIMATED: usize = 200;

pub struct Selection<'a> {
    pub detail: Detail,
    /// The steps that were asked for; for visits, those that the output is taken from.
    pub range: RangeInclusive<StepId>,
    pub visits: Option<Vec<&'a Visit>>,
    /// The steps after this one are left out, except for the last.
    pub cut: Option<StepId>,
    /// Whether the jobs that run none of the user's code are only counted.
    pub folds: bool,
}

impl<'a> Selection<'a> {
    pub fn new(recording: &Recording<'a>, format: Format, settings: &Settings) -> Self {
        let is_handout = format.is_handout();
        let usual = if is_handout && recording.visits.is_none() {
            Detail::Callbacks
        } else {
            Detail::Steps
        };
        let (detail, folds) = (settings.detail.unwrap_or(usual), !settings.all_jobs);

        let last = recording.run.trace.last_step();
        let step = |number: u32| StepId::new(number.saturating_sub(1) as usize).min(last);
        let (from, to) =
            (settings.from.map_or(StepId::FIRST, step), settings.to.map_or(last, step));
        if let Some(visits) = recording.visits {
            let visits: Vec<_> =
                visits.iter().filter(|visit| (from..=to).contains(&visit.step)).collect();
            let furthest = visits.iter().map(|visit| visit.step).max().unwrap_or(from);
            return Self { detail, range: from..=furthest, visits: Some(visits), cut: None, folds };
        }

        let is_endless = matches!(recording.run.trace.ending.reason, EndReason::Limit(_));
        let is_real = recording.run.trace.process().is_some();
        let room = match format {
            _ if settings.to.is_some() => None,
            Format::Json if is_endless && detail != Detail::Frames => Some(ENDLESS_JSON),
            // The header holds all of a real run, whichever steps are listed.
            Format::Json if is_real && detail != Detail::Frames => Some(ENDLESS_JSON),
            _ if is_endless => Some(ENDLESS_HANDOUT),
            _ if format == Format::Svg => Some(MOST_ANIMATED),
            _ => (matches!(format, Format::Cast | Format::Html) || detail == Detail::Frames)
                .then_some(MOST_FRAMES),
        };
        let cut = room.map(|room| from.index() + room - 1).filter(|&cut| cut + 1 < to.index());
        Self { detail, range: from..=to, visits: None, cut: cut.map(StepId::new), folds }
    }

    /// The steps to write, in order, each with its notes.
    pub fn stops(&self) -> Box<dyn Iterator<Item = (StepId, &'a [String])> + '_> {
        if let Some(visits) = &self.visits {
            return Box::new(visits.iter().map(|visit| (visit.step, &visit.notes[..])));
        }
        let (from, to) = (*self.range.start(), *self.range.end());
        let steps = (from.index()..=self.cut.unwrap_or(to).index()).map(StepId::new);
        Box::new(steps.chain(self.cut.map(|_| to)).map(|step| (step, &[][..])))
    }

    pub fn omission(&self, lang: Lang) -> Option<String> {
        let first = grouped(self.cut?.number() as usize + 1);
        let last = grouped(self.range.end().index());
        Some(tr!(
            lang,
            "Steps {first} to {last} are left out. --from and --to choose other steps.",
            "第 {first} 步到第 {last} 步已省略。可以用 --from 和 --to 选择其他步骤。"
        ))
    }
}
