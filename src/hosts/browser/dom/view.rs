//! The page as a person sees it: its markup, its visible text, and what can be clicked.

use dom_query::{NodeId, NodeRef};
use rquickjs::{Ctx, JsLifetime, Result};
use rustc_hash::FxHashSet;

use super::{Dom, Handle, Loaded};
use crate::hosts::browser::Browser;
use crate::runtime::host;
use crate::trace::{ClickTarget, Page};

/// A pane has no use for more lines or targets than this.
const MOST_SHOWN: usize = 400;
const DEEPEST_INDENT: usize = 20;

const UNSEEN_TAGS: [&str; 6] = ["head", "script", "style", "template", "noscript", "title"];
const INLINE_TAGS: [&str; 23] = [
    "a", "abbr", "b", "button", "cite", "code", "em", "i", "img", "input", "kbd", "label", "mark",
    "output", "s", "select", "small", "span", "strong", "sub", "sup", "time", "u",
];
/// Inline, but each in a box of its own, so that their labels never touch.
const BOXED_TAGS: [&str; 2] = ["button", "input"];
const CLICK_HANDLERS: [&str; 7] =
    ["onclick", "onmousedown", "onmouseup", "onpointerdown", "onpointerup", "onchange", "onsubmit"];

/// One stop of a walk through a tree.
enum Visit<'a> {
    Enter(NodeRef<'a>),
    Leave(NodeRef<'a>),
}

/// What a run that is repeated in order to be looked at keeps of the page, besides its last state.
#[derive(Clone, Copy)]
pub struct Filming {
    /// So many paints are painted over before anyone looks.
    pub paints_skipped: usize,
    /// The moment from which on each new state is kept.
    pub pages_from: Option<u32>,
}

#[derive(Default, JsLifetime)]
struct Film {
    /// An ordinary run keeps no paint.
    paints_to_skip: Option<usize>,
    pages: Vec<(u32, Page)>,
}

pub fn start_film(ctx: &Ctx, filming: Filming) {
    let (film, loaded) = (host::state::<Film>(ctx), host::state::<Loaded>(ctx));
    film.borrow_mut().paints_to_skip = Some(filming.paints_skipped);
    let Some(from) = filming.pages_from else { return };
    host::get(ctx).tracer().at_each_moment(move |moment| {
        // In the middle of a change, the page stays as it was.
        let Some(loaded) = loaded.try_borrow().ok().filter(|_| moment >= from) else { return };
        let (page, pages) = (page_of(&loaded), &mut film.borrow_mut().pages);
        if pages.last().is_none_or(|(_, last)| *last != page) {
            pages.push((moment, page));
        }
    });
}

/// The page at which the repeated run has stopped, and the earlier ones.
pub fn end_film(ctx: &Ctx) -> (Page, Vec<(u32, Page)>) {
    let page = page_of(&host::state::<Loaded>(ctx).borrow());
    (page, host::state::<Film>(ctx).take().pages)
}

fn page_of(loaded: &Loaded) -> Page {
    let Some((dom, body)) = body_of(loaded) else { return Page::default() };
    Page {
        dom: markup(body),
        painted: dom.painted.clone(),
        targets: dom.clickable(body).take(MOST_SHOWN).map(|it| dom.target(it)).collect(),
        fields: fields(body).into_iter().map(|it| dom.target(it).selector).collect(),
    }
}

fn fields(body: NodeRef<'_>) -> Vec<NodeRef<'_>> {
    const TYPES: [&str; 7] = ["email", "number", "password", "search", "tel", "text", "url"];
    let takes_text = |input: &NodeRef| input.attr("type").is_none_or(|it| TYPES.contains(&&*it));
    let is_field = |it: &NodeRef| it.has_name("textarea") || it.has_name("input") && takes_text(it);
    body.descendants().into_iter().filter(is_field).take(MOST_SHOWN).collect()
}

pub fn is_clickable(ctx: &Ctx) -> bool {
    with_body(ctx, |dom, body| dom.clickable(body).next().is_some()) == Some(true)
}

pub fn note_paint(ctx: &Ctx) -> Result<()> {
    match &mut host::state::<Film>(ctx).borrow_mut().paints_to_skip {
        Some(0) => {}
        Some(left) => {
            *left -= 1;
            return Ok(());
        }
        None => return Ok(()),
    }
    let unseen: Vec<Handle> = Browser::of(ctx).tell("unseen", ())?.unwrap_or_default();
    let seen = with_body(ctx, |dom, body| {
        let unseen = unseen.iter().map(|&it| dom.handles[it]).collect();
        (visible_text(body, MOST_SHOWN, &unseen), unseen)
    });
    if let Some(dom) = &mut host::state::<Loaded>(ctx).borrow_mut().0 {
        let (painted, unseen) = seen.unzip();
        (dom.painted, dom.unpainted) = (painted, unseen.unwrap_or_default());
    }
    Ok(())
}

/// Whether adding this node alone changes what is drawn.
pub fn shows_something(node: NodeRef) -> bool {
    let is_in_view = node.ancestors_it(None).all(|it| !is_hidden(it));
    let is_element = node.is_element() && !is_one_of(node, &["html", "body"]);
    is_in_view && (node.is_nonempty_text() || (is_element && !is_hidden(node)))
}

/// Each block is a line, and white space is collapsed outside `<pre>`.
fn visible_text(root: NodeRef, most_lines: usize, unseen: &FxHashSet<NodeId>) -> Vec<String> {
    let (mut lines, mut line, mut open_pres) = (Vec::<String>::new(), String::new(), 0);
    let mut end_line = |line: &mut String| {
        let text = std::mem::take(line);
        lines.extend((!text.trim().is_empty()).then(|| text.trim_end().to_owned()));
        lines.len() >= most_lines
    };
    for visit in walk(root, |node| !is_hidden(node) && !unseen.contains(&node.id)) {
        let (Visit::Enter(node) | Visit::Leave(node)) = visit;
        let is_entering = matches!(visit, Visit::Enter(_));
        if node.has_name("pre") {
            open_pres += if is_entering { 1 } else { -1 };
        }
        let mut is_full = is_block(node) && end_line(&mut line);
        let text = match is_one_of(node, &BOXED_TAGS) {
            true => " ".into(),
            false if is_entering && node.is_text() => node.text(),
            false => Default::default(),
        };
        for character in text.chars() {
            match character {
                '\n' if open_pres > 0 => is_full = end_line(&mut line),
                _ if open_pres > 0 || !character.is_ascii_whitespace() => line.push(character),
                _ if line.is_empty() || line.ends_with(' ') => {}
                _ => line.push(' '),
            }
        }
        if is_full {
            break;
        }
    }
    end_line(&mut line);
    lines
}

impl Dom {
    /// The elements that listen, and the innermost ones under them, for delegated listeners.
    fn clickable<'a>(&'a self, body: NodeRef<'a>) -> impl Iterator<Item = NodeRef<'a>> {
        let listens = |node: NodeRef| {
            self.listening.contains(&node.id) || CLICK_HANDLERS.iter().any(|it| node.has_attr(it))
        };
        let is_heard_above = body.ancestors_it(None).any(listens);
        let mut listeners_above = usize::from(is_heard_above);
        let visits = walk(body, |node| {
            node.is_element() && !is_hidden(node) && !self.unpainted.contains(&node.id)
        });
        visits.filter_map(move |visit| match visit {
            Visit::Enter(node) => {
                let is_innermost = node.first_element_child().is_none() || node.id == body.id;
                listeners_above += usize::from(listens(node));
                (listens(node) || (listeners_above > 0 && is_innermost)).then_some(node)
            }
            Visit::Leave(node) => {
                listeners_above -= usize::from(listens(node));
                None
            }
        })
    }

    fn target(&self, element: NodeRef) -> ClickTarget {
        let mut steps = Vec::new();
        for node in [element].into_iter().chain(element.ancestors_it(None)) {
            if let Some(anchor) = self.unique_name(node.id) {
                steps.push(anchor);
                break;
            }
            let tag = node.node_name().unwrap_or_default();
            let elders = std::iter::successors(Some(node), NodeRef::prev_element_sibling);
            let place = elders.filter(|it| it.has_name(&tag)).count();
            let is_only = place == 1 && node.next_element_sibling().is_none();
            steps.push(if is_only { tag.into() } else { format!("{tag}:nth-of-type({place})") });
        }
        steps.reverse();
        let text = visible_text(element, 1, &FxHashSet::default()).into_iter().next();
        let text = text.or_else(|| element.attr("value").map(String::from));
        ClickTarget { selector: steps.join(">"), text: text.unwrap_or_default() }
    }

    fn unique_name(&self, id: NodeId) -> Option<String> {
        let node = self.get(id);
        let is_plain = |name: &str| {
            name.starts_with(char::is_alphabetic)
                && name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it))
        };
        match node.id_attr().filter(|it| is_plain(it) && self.element_by_id(it) == Some(id)) {
            Some(name) => Some(format!("#{name}")),
            None => node.has_name("body").then(|| "body".to_owned()),
        }
    }
}

fn with_body<T>(ctx: &Ctx, look: impl FnOnce(&Dom, NodeRef) -> T) -> Option<T> {
    let state = host::state::<Loaded>(ctx);
    let state = state.try_borrow().ok()?;
    body_of(&state).map(|(dom, body)| look(dom, body))
}

fn body_of(loaded: &Loaded) -> Option<(&Dom, NodeRef<'_>)> {
    let dom = loaded.0.as_ref()?;
    let html = dom.document.root().first_element_child()?;
    Some((dom, html.children_it(false).find(|child| child.has_name("body"))?))
}

/// Indented, one node a line; an element that holds only text shares a line with it.
fn markup(body: NodeRef) -> Vec<String> {
    let is_shown = |node: NodeRef| {
        let is_code = is_one_of(node, &UNSEEN_TAGS);
        (node.is_element() && !is_code) || (node.is_nonempty_text() && !is_one_line(node.parent()))
    };
    let mut depth = 0;
    let line = |visit| {
        let text = match visit {
            Visit::Enter(node) if node.is_text() => collapsed(&node.text()),
            Visit::Enter(node) if is_one_line(Some(node)) => collapsed(&node.html()),
            Visit::Enter(node) => {
                depth += 1;
                return Some(indented(depth - 1, &start_tag(node)));
            }
            Visit::Leave(node) if node.is_text() || is_one_line(Some(node)) => return None,
            Visit::Leave(node) => {
                depth -= 1;
                format!("</{}>", node.node_name().unwrap_or_default())
            }
        };
        Some(indented(depth, &text))
    };
    walk(body, is_shown).filter_map(line).take(MOST_SHOWN).collect()
}

fn is_one_line(element: Option<NodeRef>) -> bool {
    element.is_some_and(|it| it.first_element_child().is_none())
}

fn start_tag(element: NodeRef) -> String {
    let attributes = element.attrs().into_iter();
    let attributes: String =
        attributes.map(|it| format!(" {}=\"{}\"", it.name.local, it.value)).collect();
    collapsed(&format!("<{}{attributes}>", element.node_name().unwrap_or_default()))
}

fn indented(depth: usize, text: &str) -> String {
    "  ".repeat(depth.min(DEEPEST_INDENT)) + text
}

fn collapsed(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_hidden(node: NodeRef) -> bool {
    let has_no_display = |style: &str| style.replace(' ', "").contains("display:none");
    is_one_of(node, &UNSEEN_TAGS)
        || node.has_attr("hidden")
        || node.attr("style").is_some_and(|style| has_no_display(&style))
}

fn is_one_of(node: NodeRef, tags: &[&str]) -> bool {
    node.qual_name_ref().is_some_and(|name| tags.contains(&&*name.local))
}

fn is_block(node: NodeRef) -> bool {
    node.is_element() && !is_one_of(node, &INLINE_TAGS)
}

/// Goes through `root` and all under it, leaving out each subtree whose top is not `wanted`.
fn walk<'a>(
    root: NodeRef<'a>,
    wanted: impl Fn(NodeRef) -> bool,
) -> impl Iterator<Item = Visit<'a>> {
    std::iter::successors(Some(Visit::Enter(root)), move |visit| {
        let (from, otherwise) = match *visit {
            Visit::Enter(node) => (node.first_child(), node),
            Visit::Leave(node) if node.id == root.id => return None,
            Visit::Leave(node) => (node.next_sibling(), node.parent()?),
        };
        let next = std::iter::successors(from, NodeRef::next_sibling).find(|&it| wanted(it));
        Some(next.map_or(Visit::Leave(otherwise), Visit::Enter))
    })
}
