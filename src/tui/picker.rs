//! Choosing an exercise: a grouped list, a filter and a preview.

use crossterm::event::{Event, KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::borders::{self, inside, scroll_bar, title};
use super::canvas::{Canvas, hints, inset, row_from_bottom, row_of};
use crate::explain::excerpt;
use crate::lang::Lang;
use crate::snippet::Snippet;
use crate::snippet::course::Exercise;
use crate::tr;
use crate::view::listing::Listing;
use crate::view::quiz::Progress;
use crate::view::role::Role;
use crate::view::text::{Excerpt, Line, Span, wrap};

const PREVIEW_FROM: u16 = 70;
const PAGE: isize = 10;

pub struct Picker {
    items: Vec<Exercise>,
    progress: Progress,
    /// `None` until the user starts to type, so that `j`, `k` and `q` can be keys.
    filter: Option<Input>,
    /// An index into `items`.
    selected: usize,
    preview: Option<(usize, Listing)>,
    rows: Vec<(Rect, usize)>,
}

pub enum Verdict {
    Undecided,
    Chosen(Exercise),
    Closed,
    Quit,
}

impl Picker {
    pub fn new(items: Vec<Exercise>, selected: usize) -> Self {
        Self {
            items,
            progress: Progress::glance(),
            filter: None,
            selected,
            preview: None,
            rows: Vec::new(),
        }
    }

    pub fn key(&mut self, key: KeyEvent, lang: Lang) -> Verdict {
        match (key.code, &self.filter) {
            (KeyCode::Enter, _) => return self.chosen(lang),
            (KeyCode::Esc, None) => return Verdict::Closed,
            (KeyCode::Char('q'), None) => return Verdict::Quit,
            (KeyCode::Esc, Some(_)) => self.filter = None,
            (KeyCode::Char('/'), None) => self.filter = Some(Input::default()),
            (KeyCode::Down | KeyCode::Tab, _) | (KeyCode::Char('j'), None) => self.select(1, lang),
            (KeyCode::Up | KeyCode::BackTab, _) | (KeyCode::Char('k'), None) => {
                self.select(-1, lang)
            }
            (KeyCode::PageDown, _) => self.select(PAGE, lang),
            (KeyCode::PageUp, _) => self.select(-PAGE, lang),
            (KeyCode::Home, None) => self.select(isize::MIN, lang),
            (KeyCode::End, None) => self.select(isize::MAX, lang),
            (KeyCode::Char(_), None) | (_, Some(_)) => {
                self.filter.get_or_insert_default().handle_event(&Event::Key(key));
                self.select(0, lang);
            }
            _ => {}
        }
        Verdict::Undecided
    }

    pub fn mouse(&mut self, mouse: MouseEvent, lang: Lang) -> Verdict {
        let position = (mouse.column, mouse.row).into();
        let under = self.rows.iter().find(|row| row.0.contains(position)).map(|row| row.1);
        match (mouse.kind, under) {
            (MouseEventKind::ScrollDown, _) => self.select(1, lang),
            (MouseEventKind::ScrollUp, _) => self.select(-1, lang),
            (MouseEventKind::Down(_), Some(item)) if item == self.selected => {
                return self.chosen(lang);
            }
            (MouseEventKind::Down(_), Some(item)) => self.selected = item,
            _ => {}
        }
        Verdict::Undecided
    }

    pub fn draw(&mut self, lang: Lang, canvas: &mut Canvas) {
        let screen = canvas.area();
        let (heading, name) = match self.items.first() {
            Some(first)
                if self
                    .items
                    .iter()
                    .all(|it| it.block.is_some() && it.raw.name == first.raw.name) =>
            {
                (
                    lang.pick(
                        "This text holds several programs. Which one?",
                        "文中有多段代码，要运行哪一段？",
                    ),
                    lang.pick("Code blocks", "代码块"),
                )
            }
            Some(first) if first.sample().is_none() => {
                (lang.pick("Choose an exercise.", "请选择一道题。"), lang.pick("Exercises", "题目"))
            }
            _ => (
                lang.pick(
                    "Choose a sample, or paste code of your own.",
                    "选择一个示例，或直接粘贴你的代码。",
                ),
                lang.pick("Samples", "示例"),
            ),
        };
        let heading = vec![Span::new(Role::Focus, "loopscope  "), heading.into()];
        canvas.put(inset(row_of(screen, 0), 1), &heading.into());
        let body = Rect { y: 1, height: screen.height.saturating_sub(2), ..screen };
        let list_width =
            if body.width < PREVIEW_FROM { body.width } else { (body.width / 2).min(56) };
        let (list, preview) = borders::split(body, list_width);
        borders::draw([list, preview], Role::Border, canvas);

        let matches = self.matches(lang);
        let filter = self.filter.as_ref().map(|it| format!("/{}█", excerpt(it.value(), 20)));
        let filter = filter.map(|filter| Span::new(Role::Key, filter));
        title((name, false), filter.into_iter().collect(), list, canvas);
        self.draw_list(&matches, lang, list, canvas);
        if matches.contains(&self.selected) {
            self.draw_preview(lang, preview, canvas);
        }
        let leave = match self.filter {
            Some(_) => ("Esc", lang.pick("clear", "清除")),
            None => ("q", lang.pick("quit", "退出")),
        };
        let keys = [
            ("↑↓", lang.pick("select", "选择")),
            ("Enter", lang.pick("open", "打开")),
            ("/", lang.pick("filter", "筛选")),
            leave,
        ];
        let footer = inset(row_from_bottom(screen, 1), 1);
        canvas.put(footer, &hints(keys.map(|(key, word)| (key.to_owned(), word))));
    }

    fn matches(&self, lang: Lang) -> Vec<usize> {
        let filter = self.filter.as_ref().map_or("", Input::value).to_lowercase();
        let matching = |text: &dyn Fn(&Exercise) -> String| {
            let holds = |text: String| filter.split_whitespace().all(|word| text.contains(word));
            let all = 0..self.items.len();
            all.filter(|&at| holds(text(&self.items[at]).to_lowercase())).collect::<Vec<_>>()
        };
        // The code itself is searched only where the titles give nothing.
        let by_title =
            matching(&|item| [name(item), item.title(lang), item.group(lang).into()].join(" "));
        if by_title.is_empty() { matching(&|item| item.code().to_owned()) } else { by_title }
    }

    fn select(&mut self, by: isize, lang: Lang) {
        let matches = self.matches(lang);
        let at = matches.iter().position(|&item| item == self.selected).unwrap_or(0);
        let next = matches.get(at.saturating_add_signed(by)).or(matches.last());
        self.selected = *next.unwrap_or(&self.selected);
    }

    fn chosen(&self, lang: Lang) -> Verdict {
        match self.matches(lang).contains(&self.selected) {
            true => Verdict::Chosen(self.items[self.selected].clone()),
            false => Verdict::Undecided,
        }
    }

    fn draw_list(&mut self, matches: &[usize], lang: Lang, area: Rect, canvas: &mut Canvas) {
        let group = |item: usize| self.items[item].group(lang);
        let mut lines: Vec<(Line, Option<usize>)> = Vec::new();
        for members in matches.chunk_by(|&one, &other| group(one) == group(other)) {
            let heading = group(members[0]);
            if !heading.is_empty() {
                lines.extend((!lines.is_empty()).then(Default::default));
                lines.push((Span::new(Role::Title, excerpt(heading, 80)).into(), None));
            }
            lines.extend(members.iter().map(|&item| {
                let number = Span::new(Role::Muted, format!("{:2} ", item + 1));
                let title = excerpt(&self.items[item].title(lang), 80).into();
                (vec![number, title, self.tick(item)].into(), Some(item))
            }));
        }
        if lines.is_empty() {
            lines.push((Span::new(Role::Muted, lang.pick("no match", "没有匹配")).into(), None));
        }
        let inside = inside(area);
        let height = usize::from(inside.height);
        let at = lines.iter().position(|line| line.1 == Some(self.selected)).unwrap_or(0);
        let top = at.saturating_sub(height / 2).min(lines.len().saturating_sub(height));
        self.rows.clear();
        for (row, (line, item)) in lines.iter().skip(top).take(height).enumerate() {
            let row = row_of(inside, row);
            canvas.put(inset(row, 1), line);
            if *item == Some(self.selected) {
                canvas.tint(row, Role::Selected);
            }
            self.rows.extend(item.map(|item| (row, item)));
        }
        scroll_bar((top, lines.len()), inside, canvas);
    }

    /// How the quiz on an exercise went.
    fn tick(&self, item: usize) -> Span {
        match self.progress.of(&self.items[item]) {
            Some(standing) if standing.has_mistakes() => Span::new(Role::Error, " ✗"),
            Some(standing) if standing.done => Span::new(Role::Good, " ✓"),
            _ => "".into(),
        }
    }

    fn draw_preview(&mut self, lang: Lang, area: Rect, canvas: &mut Canvas) {
        let item = &self.items[self.selected];
        title((&name(item), false), Line::default(), area, canvas);
        self.preview.take_if(|preview| preview.0 != self.selected);
        let (_, listing) = self.preview.get_or_insert_with(|| {
            let snippet = Snippet::from_text(&item.raw.name, item.code());
            (self.selected, Listing::coloured(snippet.text, snippet.language))
        });
        let area = inset(inside(area), 1);
        let width = usize::from(area.width);
        let mut lines: Vec<Line> = Vec::new();
        let mut first = 1;
        if let Some(sample) = item.sample() {
            let watch = sample.watch.get(lang);
            let watch = wrap(&tr!(lang, "Watch: {watch}", "留意：{watch}"), width);
            lines.extend(watch.into_iter().map(|line| Span::new(Role::Good, line).into()));
            lines.push(Line::default());
            // The opening comment says the same.
            first = listing.first_line(true);
        }
        let code = (first..=listing.line_count() as u32).take(area.height.into());
        let paint = |line| listing.paint(listing.line(line), None, Excerpt::new(0, width));
        lines.extend(code.map(|line| paint(line).into()));
        for (row, line) in lines.iter().enumerate() {
            canvas.put(row_of(area, row), line);
        }
    }
}

/// What the user would type to open it.
fn name(exercise: &Exercise) -> String {
    match (exercise.sample(), &exercise.block) {
        (Some(sample), _) => sample.name().to_owned(),
        (_, Some(block)) => format!("--block {}", block.number),
        _ => excerpt(&exercise.raw.name, 80),
    }
}
