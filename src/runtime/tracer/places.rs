//! The places that probes refer to by number.

use super::Tracer;
use crate::syntax::Point;
use crate::trace::{FileId, Place, PlaceId, PlaceKind, SourceFile, TextId};

/// Probes from this number up are in packages or in our own library, and have no place to show.
const FIRST_HIDDEN: u32 = 1 << 30;

/// How often one callback may pass one place before the rest is folded.
const VISITS_SHOWN: u32 = 25;

/// How often before the quiet code around it stops calling probes.
const VISITS_UNTIL_HOT: u32 = 200;

#[derive(Default)]
pub(super) struct Places {
    visits: Vec<Visits>,
    /// Counts callbacks, so that visits need not be reset for each.
    epoch: u32,
    unfolded_lines: Vec<(FileId, u32)>,
    hidden: Vec<(PlaceKind, Option<TextId>)>,
}

#[derive(Clone, Copy, Default)]
struct Visits {
    epoch: u32,
    count: u32,
    always_shown: bool,
}

/// What a probe's number stands for.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub place: Option<PlaceId>,
    pub kind: PlaceKind,
    pub name: Option<TextId>,
}

impl Places {
    pub fn new(unfolded_lines: Vec<(FileId, u32)>) -> Self {
        Self { unfolded_lines, ..Self::default() }
    }

    pub fn forget_visits(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
    }

    #[inline]
    pub fn is_hot(&self, place: PlaceId) -> bool {
        let visits = self.visits.get(place.index());
        visits.is_some_and(|visits| visits.epoch == self.epoch && visits.count >= VISITS_UNTIL_HOT)
    }

    /// Makes a place earn its heat again, though it still gets no steps.
    pub fn cool(&mut self, place: PlaceId) {
        let count = &mut self.visits[place.index()].count;
        *count = VISITS_SHOWN.min(*count);
    }

    /// Counts a visit, and says whether it still gets a step.
    #[inline]
    pub fn visit(&mut self, place: PlaceId) -> bool {
        let Some(visits) = self.visits.get_mut(place.index()) else { return false };
        if visits.epoch != self.epoch {
            (visits.epoch, visits.count) = (self.epoch, 0);
        }
        visits.count = visits.count.saturating_add(1);
        visits.count <= VISITS_SHOWN || visits.always_shown
    }
}

impl Tracer {
    pub fn add_file(&mut self, file: SourceFile) -> FileId {
        FileId::push(&mut self.trace.files, file)
    }

    /// Numbers the points of a file, and returns the first number. Those of a package or of our
    /// own library have no `file`.
    pub fn add_places(&mut self, file: Option<FileId>, points: &[Point]) -> u32 {
        let first = match file {
            Some(_) => self.trace.places.len() as u32,
            None => FIRST_HIDDEN + self.places.hidden.len() as u32,
        };
        for &Point { span, kind, ref name, .. } in points {
            let name = name.as_deref().map(|name| self.trace.name(name));
            let Some(file) = file else {
                self.places.hidden.push((kind, name));
                continue;
            };
            let has_breakpoint = self.places.unfolded_lines.contains(&(file, span.line));
            let always_shown = has_breakpoint || kind == PlaceKind::Debugger;
            self.places.visits.push(Visits { epoch: 0, count: 0, always_shown });
            self.trace.places.push(Place { file, span, kind, name });
        }
        first
    }

    /// A place for a line that has no probe.
    pub fn add_line(&mut self, (file, line): (FileId, u32)) -> Option<PlaceId> {
        let place = self.trace.line(file, line, PlaceKind::Statement, None);
        self.places.visits.resize(self.trace.places.len(), Visits::default());
        place
    }

    /// An error that surfaces only later, as a module's does, was thrown at `place`.
    pub fn blame(&mut self, place: PlaceId) {
        self.stack.last_position = Some(place);
    }

    /// For an inline handler, which is parsed as a whole program but runs as a function.
    pub fn show_as_function(&mut self, top_level: PlaceId) {
        self.trace[top_level].kind = PlaceKind::Function;
    }

    /// Any number is accepted, since a program can call a probe itself.
    pub(super) fn probe(&self, number: u32) -> Probe {
        if let Some(&Place { kind, name, .. }) = self.trace.places.get(number as usize) {
            return Probe { place: Some(PlaceId::new(number as usize)), kind, name };
        }
        let hidden = self.places.hidden.get(number.wrapping_sub(FIRST_HIDDEN) as usize);
        let (kind, name) = hidden.copied().unwrap_or((PlaceKind::Statement, None));
        Probe { place: None, kind, name }
    }
}
