//! Choosing a sample, or one of an article's code blocks: a grouped list, a filter and a preview.

use crossterm::event::{Event, KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::borders::{self, inside, scroll_bar, title};
use super::canvas::{Canvas, hints, inset, row_from_bottom, row_of};
use crate::explain::excerpt;
use crate::lang::Lang;
use crate::snippet::samples::{self, Sample};
use crate::snippet::{Block, Snippet};
use crate::tr;
use crate::view::listing::Listing;
use crate::view::role::Role;
use crate::view::text::{Excerpt, Line, Span, wrap};

const PREVIEW_FROM: u16 = 70;
const PAGE: isize = 10;

pub struct Picker {
    items: Vec<Item>,
    /// `None` until the user starts to type, so that `j`, `k` and `q` can be keys.
    filter: Option<Input>,
    /// An index into `items`.
    selected: usize,
    preview: Option<(usize, Listing)>,
    rows: Vec<(Rect, usize)>,
}

#[derive(Clone)]
pub enum Item {
    Sample(&'static Sample),
    Block(Block),
}

pub enum Verdict {
    Undecided,
    Chosen(Item),
    Closed,
    Quit,
}

impl Picker {
    /// The course, starting at the sample after `current`.
    pub fn of_samples(current: &Snippet) -> Self {
        let all = samples::all();
        let current =
            samples::of(current).and_then(|it| all.iter().position(|s| s.file == it.file));
        let selected = current.map_or(0, |current| (current + 1) % all.len());
        Self { selected, ..Self::of(all.iter().map(Item::Sample).collect()) }
    }

    pub fn of_blocks(blocks: Vec<Block>) -> Self {
        Self::of(blocks.into_iter().map(Item::Block).collect())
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
            Some(Item::Block(_)) => (
                lang.pick(
                    "This text holds several programs. Which one?",
                    "文中有多段代码，要运行哪一段？",
                ),
                lang.pick("Code blocks", "代码块"),
            ),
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

    fn of(items: Vec<Item>) -> Self {
        Self { items, filter: None, selected: 0, preview: None, rows: Vec::new() }
    }

    fn matches(&self, lang: Lang) -> Vec<usize> {
        let filter = self.filter.as_ref().map_or("", Input::value).to_lowercase();
        let matching = |text: &dyn Fn(&Item) -> String| {
            let holds = |text: String| filter.split_whitespace().all(|word| text.contains(word));
            let all = 0..self.items.len();
            all.filter(|&at| holds(text(&self.items[at]).to_lowercase())).collect::<Vec<_>>()
        };
        // The code itself is searched only where the titles give nothing.
        let by_title =
            matching(&|item| [item.name(), item.title(lang), item.group(lang).into()].join(" "));
        if by_title.is_empty() {
            matching(&|item| item.snippet().text.to_string())
        } else {
            by_title
        }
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
                lines.push((Span::new(Role::Title, heading).into(), None));
            }
            lines.extend(members.iter().map(|&item| {
                let number = Span::new(Role::Muted, format!("{:2} ", item + 1));
                (vec![number, self.items[item].title(lang).into()].into(), Some(item))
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

    fn draw_preview(&mut self, lang: Lang, area: Rect, canvas: &mut Canvas) {
        let item = &self.items[self.selected];
        title((&item.name(), false), Line::default(), area, canvas);
        self.preview.take_if(|preview| preview.0 != self.selected);
        let (_, listing) = self.preview.get_or_insert_with(|| {
            let snippet = item.snippet();
            (self.selected, Listing::coloured(snippet.text, snippet.language))
        });
        let area = inset(inside(area), 1);
        let width = usize::from(area.width);
        let mut lines: Vec<Line> = Vec::new();
        let mut first = 1;
        if let Item::Sample(sample) = item {
            let watch = sample.watch.get(lang);
            let watch = wrap(&tr!(lang, "Watch: {watch}", "留意：{watch}"), width);
            lines.extend(watch.into_iter().map(|line| Span::new(Role::Good, line).into()));
            lines.push(Line::default());
            // The opening comment says the same.
            let is_opening = |line: &&str| line.is_empty() || line.starts_with("//");
            first += listing.text.lines().take_while(is_opening).count() as u32;
        }
        let code = (first..=listing.line_count() as u32).take(area.height.into());
        let paint = |line| listing.paint(listing.line(line), None, Excerpt::new(0, width));
        lines.extend(code.map(|line| paint(line).into()));
        for (row, line) in lines.iter().enumerate() {
            canvas.put(row_of(area, row), line);
        }
    }
}

impl Item {
    fn name(&self) -> String {
        match self {
            Self::Sample(sample) => sample.name().to_owned(),
            Self::Block(block) => format!("--block {}", block.number),
        }
    }

    fn title(&self, lang: Lang) -> String {
        match self {
            Self::Sample(sample) => sample.title.get(lang).to_owned(),
            Self::Block(block) => excerpt(&block.summary(lang), 80),
        }
    }

    fn group(&self, lang: Lang) -> &'static str {
        match self {
            Self::Sample(sample) => sample.group.get(lang),
            Self::Block(_) => "",
        }
    }

    fn snippet(&self) -> Snippet {
        match self {
            Self::Sample(sample) => sample.snippet(),
            Self::Block(block) => Snippet::from_text("block", &block.code),
        }
    }
}
