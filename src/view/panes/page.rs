//! The DOM as it is now, beside the text as it was last painted.

use unicode_width::UnicodeWidthStr;

use super::{Content, Pane, Row, Scene, Window};
use crate::trace::Page;
use crate::view::role::Role;
use crate::view::text::{Excerpt, Ink, Line, Span, muted, padded};

/// A narrower pane has the painted text on one line, above the DOM.
const SIDE_BY_SIDE: usize = 48;

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let lang = scene.lang;
    if let Some(reason) = scene.run.unavailable() {
        return Content::excused(&reason.explain(Pane::Page.title(scene), lang), window);
    }
    let insides = scene.marks.insides.as_ref();
    let Some((insides, page)) = insides.and_then(|it| Some((it, it.now.page.as_ref()?))) else {
        return Content::empty("…");
    };
    let before = insides.before.as_ref().filter(|_| insides.step == scene.step);
    let before = before.and_then(|before| before.page.as_ref());
    let dom = contents(page);
    let changed = before.map(|before| changed_rows(contents(before), dom)).unwrap_or_default();
    let anchor = if changed.is_empty() { 0 } else { changed.start };
    let repainted = before.is_some_and(|before| before.painted != page.painted);
    let painted = page.painted.as_deref().unwrap_or_default();
    let heading = lang.pick("on screen", "屏幕上");

    let cell =
        move |text: &str, ink: Ink| Line::from(Excerpt::of(text, ink, window.pan, window.width));
    let node = move |index: usize| {
        let markup = dom.get(index).map_or("", |line| line.strip_prefix("  ").unwrap_or(line));
        cell(markup, if changed.contains(&index) { Ink::from(Role::Changed) } else { Ink::PLAIN })
    };
    let screen = move |text: &str| match page.painted {
        Some(_) => cell(text, Ink::lit(Role::Render, repainted)),
        None => muted(lang.pick("blank", "空白")).into(),
    };
    if window.width < SIDE_BY_SIDE {
        let row = move |index: usize| match index.checked_sub(1) {
            Some(index) => Row::new(node(index)),
            None => {
                let text = screen(&painted[..painted.len().min(window.width)].join(" · "));
                Row::new([muted(format!("{heading}: "))].into_iter().chain(text))
            }
        };
        return Content::lazy(dom.len() + 1, row).showing(anchor + 1, window);
    }

    let widest = painted.iter().take(window.height).map(|line| line.width()).max().unwrap_or(0);
    let screen_width = widest.clamp(window.width / 4, window.width * 2 / 5);
    let dom_width = window.width - screen_width - 3;
    let row = move |index: usize| {
        let mut left = node(index).clipped(dom_width);
        left.push(padded("", dom_width.saturating_sub(left.width())));
        left.push(Span::new(Role::Border, " │ "));
        if index < painted.len().max(1) {
            left.extend(screen(painted.get(index).map_or("", String::as_str)));
        }
        Row::new(left)
    };
    let caption = format!("DOM │ {}", padded(heading, screen_width - 1));
    let content = Content::lazy(dom.len().max(painted.len()).max(window.height), row);
    content.showing(anchor, window).captioned(muted(caption))
}

/// The markup within a plain `<body>`, which is not worth two rows.
fn contents(page: &Page) -> &[String] {
    match &page.dom[..] {
        [open, inner @ .., _] if open == "<body>" => inner,
        whole => whole,
    }
}

/// The rows of `now` between those that it shares with `before` at either end.
fn changed_rows(before: &[String], now: &[String]) -> std::ops::Range<usize> {
    let same = |(old, new): &(&String, &String)| old == new;
    let start = before.iter().zip(now).take_while(same).count();
    let end = before[start..].iter().rev().zip(now[start..].iter().rev()).take_while(same).count();
    start..now.len() - end
}
