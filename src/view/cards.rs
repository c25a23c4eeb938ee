//! A job as every pane shows it: its glyph, number and colour, its name, and how it stands.

use unicode_width::UnicodeWidthStr;

use super::View;
use super::panes::{Row, Subject};
use super::role::Role;
use super::scene::Scene;
use super::text::{Actor, Ink, Line, Span, muted, wrap};
use crate::explain::{lateness, ms};
use crate::trace::{Event, Job, JobId, JobKind, StepId, Time, Timing};

/// The columns that a name keeps before its status gets any.
const LEAST_NAME: usize = 17;
const LONGEST_BAR: usize = 16;

/// One entry of a list of jobs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Card {
    Job(JobId),
    /// Neighbours that run none of the user's code.
    Folded(Vec<JobId>),
}

impl Card {
    pub fn first(&self) -> JobId {
        match self {
            Self::Job(job) => *job,
            Self::Folded(jobs) => jobs[0],
        }
    }

    pub fn job_count(&self) -> usize {
        if let Self::Folded(jobs) = self { jobs.len() } else { 1 }
    }
}

impl Scene<'_> {
    /// A list of jobs, with other people's folded.
    pub fn cards(self, jobs: impl IntoIterator<Item = JobId>) -> Vec<Card> {
        let mut cards = Vec::new();
        for job in jobs {
            match (self.is_folded(job), cards.last_mut()) {
                (false, _) => cards.push(Card::Job(job)),
                (true, Some(Card::Folded(jobs))) => jobs.push(job),
                (true, _) => cards.push(Card::Folded(vec![job])),
            }
        }
        cards
    }

    /// `◆2`, in the colour of the job's kind.
    pub fn tag(self, job: JobId, is_lit: bool) -> Span {
        let role = Role::from(&self.trace()[job]);
        let number = self.trace().job_number(job).map(|it| it.to_string()).unwrap_or_default();
        Span::new(Ink::lit(role, is_lit), format!("{}{number}", role.glyph()))
    }

    pub fn job_name(self, job: JobId) -> String {
        let narrator = self.narrator();
        if self.marks.is_quiz { narrator.job_label(job) } else { narrator.job_name(job) }
    }

    /// The job that this step has put where it is.
    pub fn arrival(self) -> Option<JobId> {
        match self.event() {
            Event::Wait(job) | Event::Enqueue(job) | Event::Dequeue(job) => Some(job),
            Event::Suspend(_) => self.trace().awaited_at(self.step),
            _ => None,
        }
    }

    pub fn card(self, card: &Card) -> Line {
        match card {
            Card::Job(job) => self.named(*job, self.job_name(*job)),
            Card::Folded(jobs) => {
                let words = self.narrator().folded_jobs(jobs.iter().copied(), jobs.len());
                muted(format!("⋯ {words}")).into()
            }
        }
    }

    /// A card with no room for its name.
    pub fn stub(self, card: &Card) -> Line {
        match *card {
            Card::Job(job) => self.named(job, String::new()).into_iter().take(1).collect(),
            Card::Folded(ref jobs) => muted(format!("⋯{}", jobs.len())).into(),
        }
    }

    /// A job's card under another name.
    pub fn named(self, job: JobId, name: String) -> Line {
        let (role, is_new) = (Role::from(&self.trace()[job]), self.arrival() == Some(job));
        let ink = Ink::lit(role, is_new);
        let spans = match self.view {
            View::Loop => {
                vec![self.tag(job, true), Span::new(ink.on(Role::Card), format!(" {name}"))]
            }
            _ => vec![self.tag(job, is_new), Span::new(ink, format!(" {name}"))],
        };
        Line::from(spans).playing(Actor::Card(job))
    }

    /// A job that this step has taken away.
    pub fn gone(self, job: JobId) -> Row {
        let how = match self.trace()[job].cancelled {
            true => self.lang.pick("cancelled", "已取消"),
            false => self.lang.pick("starts", "开始执行"),
        };
        let name = format!("{} {}", self.tag(job, false).text, self.job_name(job));
        Row::new([Span::new(Role::Gone, name)]).with_right(muted(how)).about(Subject::Job(job))
    }

    /// A card, and opposite it where its job stands. A narrow pane gets the gist of that, or
    /// nothing: half a number would mislead.
    pub fn card_row(self, card: &Card, width: usize) -> Row {
        let row = Row::new(self.card(card)).about(Subject::Job(card.first()));
        let Card::Job(job) = *card else { return row };
        let mut left = row.left;
        let Job { unref, kind, .. } = self.trace()[job];
        // No fake timer keeps Node running, whatever the user calls on it.
        left.extend((unref && kind != JobKind::FakeTimer).then(|| muted(" unref")));
        let spare = width.saturating_sub(left.width() + 1);
        let most = width.saturating_sub(left.width().min(LEAST_NAME) + 1);
        let right = match (self.clamp(job, spare), self.countdown(job, (spare, most))) {
            (Some(clamp), _) => clamp.into(),
            (None, Some(countdown)) => countdown,
            (None, None) => self.status(job, spare).into_iter().collect(),
        };
        let gap = usize::from(right.width() > 0);
        Row { left: left.clipped(width.saturating_sub(right.width() + gap)), right, ..row }
    }

    /// A sentence about a step, in which the jobs that it names look as they do elsewhere.
    pub fn prose(self, step: StepId, width: usize, ink: Ink) -> Vec<Line> {
        let trace = self.trace();
        let concerned = match trace[step].event {
            Event::Wait(job) | Event::Enqueue(job) | Event::Cancel(job) => Some(job),
            Event::Suspend(_) => trace.awaited_at(step),
            // These quote the user's text, where a tag is only text.
            Event::Output(_) | Event::Statement => None,
            _ => trace[step].job,
        };
        self.paragraph(&self.sentence(step), concerned, width, ink)
    }

    /// Any text about jobs, wrapped, with their tags as their cards have them.
    pub fn paragraph(
        self,
        words: &str,
        concerned: Option<JobId>,
        width: usize,
        ink: Ink,
    ) -> Vec<Line> {
        let trace = self.trace();
        // Another job's tag is told from the user's text by the phrase that it stands in.
        let is_named = |job: JobId| {
            let phrase = self.narrator().job_phrase(job);
            concerned == Some(job) || words.contains(phrase.trim_start_matches(['t', ' ']))
        };
        let coloured = |line: String| {
            let mut pieces = line.split('#');
            let text = |text: &str| Span::new(ink, text.to_owned());
            let mut line = Line::from(text(pieces.next().unwrap_or_default()));
            for piece in pieces {
                let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
                let number = piece[..piece.len() - rest.len()].parse().ok();
                match number.and_then(|it| trace.numbered_job(it)).filter(|&job| is_named(job)) {
                    Some(job) => line.extend([self.tag(job, false), text(rest)]),
                    None => line.extend([text("#"), text(piece)]),
                }
            }
            line
        };
        wrap(words, width).into_iter().map(coloured).collect()
    }

    fn is_waiting(self, job: JobId) -> bool {
        self.trace()[job].queued.is_none_or(|queued| queued > self.step)
    }

    /// Node's rounding of 0 up to 1 is too common to be worth the room.
    fn clamp(self, job: JobId, room: usize) -> Option<Span> {
        let matters = self.is_waiting(job) && self.trace().platform.runtime.is_browser();
        let clamp = self.narrator().clamp_in_parts(job).filter(|_| matters)?;
        let words = [clamp.whole, clamp.gist].into_iter().find(|words| words.width() <= room)?;
        Some(Span::new(Role::Warning, words))
    }

    fn status(self, job: JobId, room: usize) -> Option<Span> {
        let status = self.narrator().status_in_parts(job, self.step);
        let is_late = lateness(self.trace(), job, self.step).is_some();
        let words = [status.whole, status.gist].into_iter().find(|words| words.width() <= room)?;
        Some(Span::new(if is_late { Role::Warning } else { Role::Muted }, words))
    }

    /// How much is left of a wait that is under way, and how long all of it is.
    fn wait_left(self, job: JobId) -> Option<(Time, Time)> {
        let (trace, row) = (self.trace(), &self.trace()[job]);
        if let Some(fake) = trace.fake_timer(job) {
            let (began, now) = (trace.fake_now(row.created)?, trace.fake_now(self.step)?);
            return (began..fake.due).contains(&now).then(|| (fake.due - now, fake.due - began));
        }
        let timing = trace[row.timing.filter(|_| self.is_waiting(job))?];
        let began = match timing {
            Timing::Pool { begins, .. } => begins,
            _ => trace[row.created].time,
        };
        let is_under_way = (began..timing.due()).contains(&trace[self.step].time);
        is_under_way.then(|| (timing.due() - self.now().max(began), timing.due() - began))
    }

    /// How much of a wait is left, as a bar that drains. It takes the `spare` columns, or if it
    /// must the `most`.
    fn countdown(self, job: JobId, (spare, most): (usize, usize)) -> Option<Line> {
        let row = &self.trace()[job];
        let (left, whole) = self.wait_left(job)?;
        let rounded = if whole.0 < Time::ms(1).0 / 2 {
            left
        } else {
            (left + Time(Time::ms(1).0 - 1)).floor_ms()
        };
        let words = format!(" {}", ms(rounded));
        let least = most.checked_sub(words.len())?.min(3);
        let length = spare.saturating_sub(words.len().max(7)).min(LONGEST_BAR).max(least);
        let filled = (length as f64 * left.0 as f64 / whole.0 as f64).ceil() as usize;
        let mut line = Line::from(vec![
            Span::new(Role::from(row), "▰".repeat(filled)),
            muted("▱".repeat(length.saturating_sub(filled))),
            muted(if length > least { format!("{words:>7}") } else { words }),
        ]);
        let is_plain =
            matches!(row.kind, JobKind::Timeout | JobKind::Interval) && self.view == View::Loop;
        if let Some(status) =
            self.status(job, spare.saturating_sub(line.width() + 2)).filter(|_| !is_plain)
        {
            line.spans.splice(0..0, [status, "  ".into()]);
        }
        Some(line)
    }
}
