//! The DOM as it is now, beside the text as it was last painted.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{Content, Row, Scene, Window};
use crate::tui::role::Role;
use crate::tui::text::{Excerpt, clipped, padded};

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let (lang, theme) = (scene.lang, scene.theme);
    let insides = scene.marks.insides.as_ref();
    let Some((insides, page)) = insides.and_then(|it| Some((it, it.now.page.as_ref()?))) else {
        return Content::empty(scene, "…");
    };
    let before = insides.before.as_ref().filter(|_| insides.step == scene.step);
    let before = before.and_then(|before| before.page.as_ref());
    let painted = page.painted.as_deref().unwrap_or_default();
    let heading = lang.pick("on screen", "屏幕上");
    let widest = painted.iter().take(window.height).map(|line| line.width()).max().unwrap_or(0);
    let screen_width = widest.max(heading.width()).min(window.width * 2 / 5).max(window.width / 4);
    let dom_width = window.width.saturating_sub(screen_width + 3);

    let changed = before.map(|before| changed_rows(&before.dom, &page.dom)).unwrap_or_default();
    let repainted = before.is_some_and(|before| before.painted != page.painted);
    let anchor = if changed.is_empty() { 0 } else { changed.start };
    let row = move |index: usize| {
        let cell = |lines: &[String], style| {
            let text = lines.get(index).map_or("", String::as_str);
            Line::from(Excerpt::of(text, style, window.pan, window.width))
        };
        let style = if changed.contains(&index) { theme[Role::Changed] } else { Style::new() };
        let mut left = clipped(&cell(&page.dom, style), dom_width);
        left.push_span(Span::raw(padded("", dom_width.saturating_sub(left.width()))));
        left.push_span(theme.span(Role::Border, " │ "));
        match page.painted {
            None if index == 0 => left.push_span(scene.muted(lang.pick("blank", "空白"))),
            _ => left.extend(cell(painted, theme.lit(Role::Render, repainted)).spans),
        }
        Row { left, ..Row::default() }
    };
    let caption = format!("DOM │ {}", padded(heading, screen_width.saturating_sub(1)));
    let content = Content::lazy(page.dom.len().max(painted.len()).max(1), row);
    content.showing(anchor, window).captioned(scene.muted(caption))
}

/// The rows of `now` between those that it shares with `before` at either end.
fn changed_rows(before: &[String], now: &[String]) -> std::ops::Range<usize> {
    let same = |(old, new): &(&String, &String)| old == new;
    let start = before.iter().zip(now).take_while(same).count();
    let end = before[start..].iter().rev().zip(now[start..].iter().rev()).take_while(same).count();
    start..now.len() - end
}
