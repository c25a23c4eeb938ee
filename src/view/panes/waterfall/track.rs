//! One row of the waterfall, cell by cell.

use std::ops::RangeInclusive;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::explain::excerpt;
use crate::trace::{JobId, StepId, Timing};
use crate::view::role::Role;
use crate::view::scene::Scene;
use crate::view::text::{Ink, Line, Span};
use crate::view::waterfall::{Bar, Layer, Ruler};

/// A word is worth writing from this width on.
const LEAST_WORD: usize = 4;

pub struct Track<'a> {
    scene: Scene<'a>,
    ruler: &'a Ruler<'a>,
    /// The second half of a wide character is an empty text.
    cells: Vec<Option<Span>>,
    /// The waits so far, each with its sign. A block may yet cover a part of one.
    unlabelled: Vec<(JobId, &'static str, RangeInclusive<isize>)>,
}

impl<'a> Track<'a> {
    pub fn new(scene: Scene<'a>, ruler: &'a Ruler<'a>, width: usize) -> Self {
        Self { scene, ruler, cells: vec![None; width], unlabelled: Vec::new() }
    }

    /// Of things in the order of their ends, the first that reaches each column. However many there
    /// are, that takes a search for each column at most.
    pub fn in_sight<'t, T>(&self, mut all: &'t [T], end: impl Fn(&T) -> StepId) -> Vec<&'t T> {
        let (mut found, mut column) = (Vec::new(), 0);
        while column < self.ruler.width() {
            all = &all[all.partition_point(|it| end(it) < self.ruler.edge(column))..];
            let Some((first, rest)) = all.split_first() else { break };
            found.push(first);
            (all, column) =
                (rest, (self.ruler.column(end(first)).max(column as isize) + 1) as usize);
        }
        // The next one ends out of sight, but may begin within it.
        found.extend(all.first());
        found
    }

    /// Where a job holds the thread. Returns its last column.
    pub fn block(&mut self, job: JobId, from: StepId, to: StepId) -> isize {
        let row = &self.scene.trace()[job];
        let (first, is_whole) =
            (self.ruler.column(from), row.ended == Some(to) && row.left == Some(from));
        let last =
            if is_whole { self.ruler.last_column(to).max(first) } else { self.ruler.column(to) };
        let role = if self.scene.is_folded(job) { Role::Muted } else { Role::from(row) };
        let has_begun = from <= self.scene.step;
        self.fill(first..=last, if has_begun { "█" } else { "▒" }, role.into());
        let tag = self.scene.tag(job, has_begun);
        if !self.scene.is_folded(job)
            && is_whole
            && self.room(first..=last) >= tag.width() + usize::from(!has_begun)
        {
            self.write(first.max(0), &tag.text, tag.ink);
        }
        last
    }

    /// Where a job waits.
    pub fn bar(&mut self, bar: &Bar) {
        let (trace, ruler) = (self.scene.trace(), self.ruler);
        let (first, last) = (ruler.column(bar.from), ruler.column(bar.to));
        let role = Role::from(&trace[bar.job]);
        match bar.layer {
            Layer::Promise => {
                self.fill(first..=last, "┄", role.into());
                self.unlabelled.push((bar.job, "┄", first..=last));
            }
            Layer::Clock => {
                self.fill(first..=last, "·", role.into());
                let timing = trace[bar.job].timing.map(|timing| trace[timing]);
                let begins = match timing {
                    Some(Timing::Pool { begins, .. }) => {
                        ruler.column_of_time(begins).clamp(first, last)
                    }
                    _ => first,
                };
                let due =
                    timing.map_or(last, |it| ruler.column_of_time(it.due()).clamp(begins, last));
                let is_cut_short = trace[bar.job].queued.is_none();
                self.wait(bar.job, begins..=if is_cut_short { last } else { due });
            }
            _ => self.fill(first..=last, "·", role.into()),
        }
        if trace[bar.job].cancelled && trace[bar.job].left == Some(bar.to) {
            self.fill(last..=last, "✗", Role::Error.into());
        }
    }

    /// A wait for the clock.
    pub fn wait(&mut self, job: JobId, columns: RangeInclusive<isize>) {
        let role = if self.scene.is_folded(job) {
            Role::Muted
        } else {
            Role::from(&self.scene.trace()[job])
        };
        self.fill(columns.clone(), "━", role.into());
        self.unlabelled.push((job, "━", columns));
    }

    /// Names each wait, in the longest stretch of it that is still to be seen.
    pub fn label_bars(&mut self) {
        for (job, sign, columns) in std::mem::take(&mut self.unlabelled) {
            let start = *columns.start().max(&0) as usize;
            let columns: Vec<_> = (start..start + self.room(columns)).collect();
            let shows = |at: usize| self.cells[at].as_ref().is_some_and(|cell| cell.text == sign);
            let stretches = columns.chunk_by(|&one, &next| shows(one) && shows(next));
            if let Some(&[first, .., last]) = stretches.max_by_key(|stretch| stretch.len()) {
                self.label(job, first as isize..=last as isize);
            }
        }
    }

    /// What was first printed in some steps, after the column at which they end, if that is free.
    pub fn printed(&mut self, steps: RangeInclusive<StepId>, after: isize) {
        let Some((text, ink)) = self.first_printed(steps).filter(|_| after >= 0) else { return };
        let free =
            self.cells.iter().skip(after as usize + 1).take_while(|cell| cell.is_none()).count();
        if free > text.width().min(LEAST_WORD) {
            self.write(after + 1, &format!(" {}", excerpt(text, free - 1)), ink);
        }
    }

    /// What each block first printed, from the column at which it begins. The last may begin
    /// earlier, so as to end in sight.
    pub fn captions(&mut self, blocks: &[&Bar]) {
        let caption = |bar: &&Bar| {
            let column = self.ruler.column(bar.from).max(0) as usize;
            let (text, ink) = self.first_printed(bar.from..=bar.to)?;
            (column < self.ruler.width()).then(|| (column, excerpt(text, self.cells.len()), ink))
        };
        let captions: Vec<_> = blocks.iter().filter_map(caption).collect();
        let mut free = 0;
        for (index, (column, text, ink)) in captions.iter().enumerate() {
            let (start, end) = match captions.get(index + 1) {
                Some(next) => (*column, next.0.saturating_sub(1)),
                None => {
                    let latest = self.cells.len().saturating_sub(text.width());
                    (latest.min(*column).max(free), self.cells.len())
                }
            };
            let room = end.saturating_sub(start);
            if room >= text.width().min(LEAST_WORD) {
                let text = excerpt(text, room);
                self.write(start as isize, &text, *ink);
                free = start + text.width() + 1;
            }
        }
    }

    fn first_printed(&self, steps: RangeInclusive<StepId>) -> Option<(&'a str, Ink)> {
        let trace = self.scene.trace();
        let next = trace.output.get(trace.output.partition_point(|it| it.step < *steps.start()));
        let write = next.filter(|write| steps.contains(&write.step))?;
        let ink = if write.step <= self.scene.step { Ink::PLAIN } else { Role::Muted.into() };
        Some((trace[write.text].lines().next().unwrap_or_default(), ink))
    }

    /// Writes only where there is nothing, and nothing on either side.
    pub fn write_if_free(&mut self, column: isize, text: &str, ink: Ink) {
        let Ok(start) = usize::try_from(column) else { return };
        let around = start.saturating_sub(1)..(start + text.width() + 1).min(self.cells.len());
        let fits = start + text.width() <= self.cells.len();
        if fits && self.cells[around].iter().all(Option::is_none) {
            self.write(column, text, ink);
        }
    }

    /// With the cursor's line through whatever is empty.
    pub fn finish(self) -> Line {
        let cursor = self.ruler.column(self.scene.step);
        let in_sight = cursor < self.ruler.width() as isize;
        let mut line = Line::default();
        for (cell, column) in self.cells.into_iter().zip(0..) {
            let empty = || {
                if in_sight && column == cursor {
                    Span::new(Role::Pointer, "│")
                } else {
                    " ".into()
                }
            };
            let cell = cell.unwrap_or_else(empty);
            match line.spans.last_mut().filter(|last| last.ink == cell.ink) {
                Some(last) => last.text.to_mut().push_str(&cell.text),
                None => line.push(cell),
            }
        }
        line
    }

    /// A job's tag in the middle of its bar, with what it waits for if that fits too.
    fn label(&mut self, job: JobId, columns: RangeInclusive<isize>) {
        let (room, tag) = (self.room(columns.clone()), self.scene.tag(job, false));
        if self.scene.is_folded(job) || room < tag.width() + LEAST_WORD {
            return;
        }
        let (trace, narrator) = (self.scene.trace(), self.scene.narrator());
        let detail = match trace[job].timing.map(|timing| trace[timing]) {
            Some(Timing::Timer { delay_ms, .. }) => Some(format!("{delay_ms} ms")),
            _ => trace[job].at.map(|at| narrator.line_label(at)),
        };
        let (api, detail) = (narrator.api(job), detail.map(|it| it + " ").unwrap_or_default());
        let wordings = [
            format!(" {} {api} {detail}", tag.text),
            format!(" {} {detail}", tag.text),
            tag.text.to_string(),
        ];
        if let Some(words) = wordings.into_iter().find(|words| words.width() + LEAST_WORD <= room) {
            let start = columns.start().max(&0) + (room - words.width()) as isize / 2;
            self.write(start, &words, tag.ink);
        }
    }

    /// How many of some columns are in sight.
    fn room(&self, columns: RangeInclusive<isize>) -> usize {
        let last = (*columns.end()).min(self.ruler.width() as isize - 1);
        (last + 1 - columns.start().max(&0)).max(0) as usize
    }

    fn fill(&mut self, columns: RangeInclusive<isize>, sign: &'static str, ink: Ink) {
        let (start, room) = (*columns.start().max(&0) as usize, self.room(columns));
        for column in start..start + room {
            self.set(column, Span::new(ink, sign));
        }
    }

    fn write(&mut self, column: isize, text: &str, ink: Ink) {
        let mut column = column as usize;
        for grapheme in text.graphemes(true).filter(|grapheme| grapheme.width() > 0) {
            let end = column + grapheme.width();
            if end > self.cells.len() {
                return;
            }
            (column..end).for_each(|at| self.set(at, Span::new(ink, " ")));
            self.cells[column..end].fill(Some(Span::new(ink, "")));
            self.cells[column] = Some(Span::new(ink, grapheme.to_owned()));
            column = end;
        }
    }

    /// Half of a wide character cannot stay.
    fn set(&mut self, column: usize, cell: Span) {
        let other_half = match self.cells[column].replace(cell).map(|old| old.width()) {
            Some(0) => column - 1,
            Some(2) => column + 1,
            _ => return,
        };
        self.cells[other_half] = Some(" ".into());
    }
}
