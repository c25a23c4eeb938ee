//! A box of text over the panes: the help, an answer, or a list to choose from.

use ratatui::layout::{Position, Rect};
use unicode_width::UnicodeWidthStr;

use super::borders::{self, scroll_bar, title};
use super::canvas::{Canvas, row_of};
use crate::view::answers::{Answer, Choice, Entry};
use crate::view::role::Role;
use crate::view::text::Line;

const PROSE_WIDTH: usize = 70;
const COLUMN_GAP: usize = 3;

pub struct Sheet {
    title: String,
    entries: Vec<Entry>,
    /// Its entries are short, and may flow into several columns.
    flows: bool,
    selected: Option<usize>,
    top: usize,
    /// The selection has moved, and the next frame must bring it into sight.
    follows: bool,
    rows: Vec<(Rect, usize)>,
}

impl Sheet {
    pub fn new(Answer { title, entries }: Answer) -> Self {
        let selected = entries.iter().position(|entry| entry.choice.is_some());
        Self { title, entries, flows: false, selected, top: 0, follows: false, rows: Vec::new() }
    }

    pub fn flowing(self) -> Self {
        Self { flows: true, ..self }
    }

    pub fn choice(&self) -> Option<Choice> {
        self.entries[self.selected?].choice.clone()
    }

    pub fn choice_at(&self, position: Position) -> Option<Choice> {
        let &(_, entry) = self.rows.iter().find(|(area, _)| area.contains(position))?;
        self.entries[entry].choice.clone()
    }

    /// Selects the next choice, or scrolls if there is none that way.
    pub fn select(&mut self, by: isize) {
        let offers = |&index: &usize| self.entries[index].choice.is_some();
        let next = self.selected.and_then(|at| match by {
            0.. => (at + 1..self.entries.len()).find(offers),
            _ => (0..at).rfind(offers),
        });
        match next {
            Some(_) => (self.selected, self.follows) = (next, true),
            None => self.scroll(by),
        }
    }

    pub fn scroll(&mut self, by: isize) {
        self.top = self.top.saturating_add_signed(by);
    }

    pub fn draw(&mut self, room: Rect, canvas: &mut Canvas) {
        let most = usize::from(room.width).saturating_sub(6);
        let width = self.natural_width().min(most);
        let lines: Vec<_> = (self.entries.iter().enumerate())
            .flat_map(|(at, entry)| entry.lines(width).into_iter().map(move |it| (it, at)))
            .collect();
        let tallest = usize::from(room.height).saturating_sub(2).max(1);
        let fitting =
            if self.flows { ((most + COLUMN_GAP) / (width + COLUMN_GAP)).max(1) } else { 1 };
        let columns = lines.len().div_ceil(tallest).clamp(1, fitting);
        let total = lines.len().div_ceil(columns).max(1);
        let height = total.min(tallest);

        let size = ((columns * (width + COLUMN_GAP) - COLUMN_GAP + 6) as u16, height as u16 + 2);
        let x = room.x + room.width.saturating_sub(size.0) / 2;
        let y = room.y + room.height.saturating_sub(size.1) / 2;
        let area = Rect::new(x, y, size.0, size.1).intersection(room);
        // What lies underneath steps back.
        canvas.bleach(room);
        canvas.tint(room, Role::Border);
        let margin = Rect { x: area.x.saturating_sub(2), width: area.width + 4, ..area };
        canvas.clear(margin);
        borders::draw([area], Role::Key, canvas);
        title((&self.title, true), Line::default(), area, canvas);

        let selected = lines.iter().position(|&(_, entry)| Some(entry) == self.selected);
        if let Some(row) = selected.filter(|_| std::mem::take(&mut self.follows)) {
            self.top = self.top.max((row + height / 2).saturating_sub(height)).min(row);
        }
        self.top = self.top.min(total - height);
        let inside = borders::inside(area);
        self.rows.clear();
        for (column, lines) in lines.chunks(total).enumerate() {
            let x = inside.x + (2 + column * (width + COLUMN_GAP)) as u16;
            for (row, (line, entry)) in lines.iter().skip(self.top).take(height).enumerate() {
                let place =
                    Rect { x, width: width as u16, ..row_of(inside, row) }.intersection(inside);
                canvas.put(place, line);
                if Some(*entry) == self.selected {
                    canvas.tint(place, Role::Selected);
                }
                self.rows.push((place, *entry));
            }
        }
        scroll_bar((self.top, total), inside, canvas);
    }

    fn natural_width(&self) -> usize {
        let width = |entry: &Entry| {
            let widest = entry.text.lines().map(str::width).max().unwrap_or(0) + entry.lead.width();
            if entry.verbatim { widest } else { widest.min(PROSE_WIDTH) }
        };
        self.entries.iter().map(width).max().unwrap_or(0).max(self.title.width() + 2)
    }
}
