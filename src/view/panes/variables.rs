//! The variables in scope, frame by frame, with objects that expand.

use rustc_hash::FxHashSet;

use super::{Content, Insides, Pane, Row, Scene, Subject, Window};
use crate::explain::excerpt;
use crate::trace::{StepId, Variable};
use crate::view::moves::Breakpoint;
use crate::view::role::Role;
use crate::view::text::{Excerpt, Ink, Span, muted};

/// A scope may hold any number of names, and each frame lists them afresh.
const MOST_NAMES: usize = 150;

enum Item<'a> {
    Frame(String),
    Variable { variable: &'a Variable, path: String, depth: usize, changed: bool },
    More { count: usize, depth: usize },
}

pub fn content(scene: Scene<'_>, window: Window) -> Content<'_> {
    let lang = scene.lang;
    if let Some(reason) = scene.run.unavailable() {
        return Content::excused(&reason.explain(Pane::Variables.title(scene), lang), window);
    }
    if scene.trace().depth(scene.step) == 0 {
        return Content::empty(lang.pick("no code is running", "没有代码在执行"));
    }
    let Some(insides) = &scene.marks.insides else { return Content::empty("…") };
    let items = items(scene, insides);
    let is_changed = |item: &Item| matches!(item, Item::Variable { changed: true, .. });
    let anchor = items.iter().position(is_changed).unwrap_or(0);
    let content = match items.len() {
        0 => Content::empty(lang.pick("none", "无")),
        total => Content::lazy(total, move |index| row(scene, &items[index], window)),
    };
    let content = content.showing(anchor, window);
    if insides.step == scene.step { content } else { content.captioned(muted("…")) }
}

fn items<'a>(scene: Scene, insides: &'a Insides) -> Vec<Item<'a>> {
    let trace = scene.trace();
    let earlier_step = StepId::new(insides.step.index().saturating_sub(1));
    let (mut items, mut functions) = (Vec::new(), FxHashSet::default());
    for (entry, scope) in trace.stack(insides.step).zip(&insides.now.scopes) {
        let earlier =
            insides.before.iter().flat_map(|it| trace.stack(earlier_step).zip(&it.scopes));
        let earlier = earlier.filter(|_| insides.step == scene.step);
        let mut same = earlier.filter(|(other, _)| other.frame == entry.frame);
        let name = scene.frame_name(entry.function);
        let before = same.next().map(|(_, scope)| &scope.variables[..]);
        let mut own = Vec::new();
        list(scene, (&scope.variables, before), (&name, 0), &mut own);
        // Every frame sees the file's functions, which are worth their rows only once.
        own.retain(|item| plain_function(item).is_none_or(|it| functions.insert(it)));
        if trace.depth(insides.step) > 1 && !own.is_empty() {
            items.push(Item::Frame(name));
        }
        items.append(&mut own);
    }
    items
}

/// The name and the preview of a function that has nothing to expand.
fn plain_function<'a>(item: &Item<'a>) -> Option<(&'a str, &'a str)> {
    let Item::Variable { variable, depth: 0, changed: false, .. } = *item else { return None };
    let value = variable.value.as_deref().filter(|_| variable.children.is_empty())?;
    let (kind, _) = value.strip_prefix('[')?.split_once(": ")?;
    kind.ends_with("Function").then_some((&variable.name, value))
}

fn list<'a>(
    scene: Scene,
    (variables, before): (&'a [Variable], Option<&[Variable]>),
    (parent, depth): (&str, usize),
    items: &mut Vec<Item<'a>>,
) {
    for variable in variables.iter().take(MOST_NAMES) {
        let earlier = before.map(|before| before.iter().find(|it| it.name == variable.name));
        let changed = variable.value.is_some() && earlier.is_some_and(|it| it != Some(variable));
        let path = format!("{parent}\0{}", variable.name);
        items.push(Item::Variable { variable, path: path.clone(), depth, changed });
        if scene.marks.expanded.contains(&path) {
            let before = earlier.flatten().map(|earlier| &earlier.children[..]);
            list(scene, (&variable.children, before), (&path, depth + 1), items);
            let count = variable.more;
            items.extend((count > 0).then_some(Item::More { count, depth: depth + 1 }));
        }
    }
    let count = variables.len().saturating_sub(MOST_NAMES);
    items.extend((count > 0).then_some(Item::More { count, depth }));
}

fn row(scene: Scene, item: &Item, window: Window) -> Row {
    let (variable, path, depth, changed) = match item {
        Item::Frame(name) => return Row::new([muted(name.clone())]),
        Item::More { count, depth } => {
            return Row::new(["  ".repeat(depth + 1).into(), scene.more(*count)]);
        }
        Item::Variable { variable, path, depth, changed } => (variable, path, *depth, *changed),
    };
    let opens = !variable.children.is_empty() || variable.more > 0;
    let handle = match opens {
        true if scene.marks.expanded.contains(path) => "▾ ",
        true => "▸ ",
        false => "  ",
    };
    let first_write = scene.marks.watched.get(path).and_then(|steps| steps.first());
    let is_watched = first_write.is_some_and(|&step| scene.stops_at(Breakpoint::Write(step)));
    let mut row = Row::new([
        muted("  ".repeat(depth) + handle),
        Span::new(Role::Error, if is_watched { "● " } else { "" }),
        Span::new(Role::Function, excerpt(&variable.name, 24)),
        muted(if depth == 0 { " = " } else { ": " }),
    ]);
    let ink = if changed { Ink::from(Role::Changed) } else { Ink::PLAIN };
    row.left.extend(match &variable.value {
        Some(value) => Excerpt::of(&value.replace('\n', " "), ink, window.pan, window.width),
        None => vec![muted(scene.lang.pick("not yet set", "尚未初始化"))],
    });
    row.about(Subject::Variable(path.clone()))
}
