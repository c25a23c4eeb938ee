//! `host:dom`: the tree, by handles.

use dom_query::{Matcher, NodeData, NodeId, NodeRef};
use rquickjs::function::Func;
use rquickjs::{Ctx, Object, Result};

use super::{Dom, Handle, Loaded, view};
use crate::hosts::browser::Browser;
use crate::hosts::stand_ins;
use crate::hosts::web::encoding::Text;
use crate::runtime::host;
use crate::syntax::Language;

/// About what a node takes besides its text. Nodes are never freed, so they count as memory.
const NODE_BYTES: usize = 128;

pub fn make<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let snippet = &host::get(ctx).snippet;
    let is_html = snippet.language == Language::Html;
    let dom = if is_html { Dom::unparsed(&snippet.text) } else { Dom::empty() };
    host::state::<Loaded>(ctx).borrow_mut().0 = Some(dom);

    let binding = Object::new(ctx.clone())?;
    add_reading(&binding)?;
    add_searching(&binding)?;
    add_making(&binding)?;
    add_changing(&binding)?;
    Ok(binding)
}

fn add_reading(binding: &Object) -> Result<()> {
    type Link = fn(NodeRef) -> Option<NodeId>;
    let links: [(&str, Link); 6] = [
        ("parent", |node| Some(node.parent()?.id)),
        ("first", |node| Some(node.first_child()?.id)),
        ("last", |node| Some(node.last_child()?.id)),
        ("next", |node| Some(node.next_sibling()?.id)),
        ("previous", |node| Some(node.prev_sibling()?.id)),
        ("contents", |node| node.element_ref()?.template_contents),
    ];
    for (name, link) in links {
        let follow = move |ctx: Ctx, node| find(&ctx, |dom| link(dom.at(node)));
        binding.set(name, Func::from(follow))?;
    }
    type Reader = fn(NodeRef) -> Option<String>;
    let readers: [(&str, Reader); 5] = [
        ("name", name_of),
        ("namespace", |node| Some(node.qual_name_ref()?.ns.to_string())),
        ("text", |node| Some(data_of(node).unwrap_or_else(|| node.text().into()))),
        ("outerHtml", |node| node.try_html().map(String::from)),
        ("innerHtml", |node| node.try_inner_html().map(String::from)),
    ];
    for (name, reader) in readers {
        let read = move |ctx: Ctx, node| with(&ctx, |dom| reader(dom.at(node)));
        binding.set(name, Func::from(read))?;
    }
    let attribute =
        |ctx: Ctx, node, name: Text| with(&ctx, |dom| dom.at(node).attr(&name.0).map(String::from));
    binding.set("attribute", Func::from(attribute))?;
    binding.set("attributeNames", Func::from(attribute_names))?;
    let contains =
        |ctx: Ctx, ancestor, node| with(&ctx, |dom| dom.contains(dom.id(ancestor), dom.id(node)));
    binding.set("contains", Func::from(contains))
}

fn add_searching(binding: &Object) -> Result<()> {
    let by_id = |ctx: Ctx, id: Text| find(&ctx, |dom| dom.element_by_id(&id.0));
    let stand_in = |ctx: Ctx, selector: Text| stand_ins::element(&ctx, &selector.0);
    binding.set("styleSheets", Func::from(style_sheets))?;
    binding.set("mayAnimate", Func::from(|ctx: Ctx| with(&ctx, |dom| dom.may_animate())))?;
    binding.set("byId", Func::from(by_id))?;
    binding.set("query", Func::from(query))?;
    binding.set("matches", Func::from(matches))?;
    binding.set("standIn", Func::from(stand_in))
}

fn add_making(binding: &Object) -> Result<()> {
    let element = |ctx: Ctx, namespace: Text, tag: Text| {
        make_nodes(&ctx, tag.0.len(), |dom| dom.create_element(&namespace.0, &tag.0))
    };
    let fragment = |ctx: Ctx, context, html: Text| {
        // The parser cannot be stopped half-way, so there must be room for what it may make.
        host::get(&ctx).budget.expect(html.0.matches('<').count() * NODE_BYTES);
        host::get(&ctx).check(&ctx)?;
        make_nodes(&ctx, html.0.len(), |dom| dom.parse_fragment(dom.id(context), &html.0))
    };
    let copy = |ctx: Ctx, node, deep| make_nodes(&ctx, 0, |dom| dom.copy(dom.at(node), deep));
    let document =
        |ctx: Ctx, html: Text| make_nodes(&ctx, html.0.len(), |dom| dom.parse_document(&html.0));
    binding.set("createElement", Func::from(element))?;
    binding.set("create", Func::from(create))?;
    binding.set("parseFragment", Func::from(fragment))?;
    binding.set("parseDocument", Func::from(document))?;
    binding.set("clone", Func::from(copy))
}

fn add_changing(binding: &Object) -> Result<()> {
    let insert = |ctx: Ctx, parent, node, before: Option<Handle>| {
        change(&ctx, |dom| dom.insert(dom.id(parent), dom.id(node), before.map(|it| dom.id(it))));
        with(&ctx, |dom| !dom.arrivals.is_empty())
    };
    let remove = |ctx: Ctx, node| change(&ctx, |dom| dom.remove(dom.id(node)));
    binding.set("insert", Func::from(insert))?;
    binding.set("remove", Func::from(remove))?;
    let mark = |ctx: Ctx, node, name: Text, value: Option<Text>| {
        with(&ctx, |dom| match value {
            Some(value) => dom.at(node).set_attr(&name.0, &value.0),
            None => dom.at(node).remove_attr(&name.0),
        });
    };
    binding.set("mark", Func::from(mark))?;
    binding.set("setAttribute", Func::from(set_attribute))?;
    binding.set(
        "setData",
        Func::from(|ctx: Ctx, node, text| set_data(&ctx, with(&ctx, |dom| dom.id(node)), text)),
    )?;
    binding.set("replaceLoneText", Func::from(replace_lone_text))?;
    binding.set("parseNext", Func::from(parse_next))?;
    binding.set("takeArrivals", Func::from(take_arrivals))?;
    binding.set("setListening", Func::from(set_listening))
}

impl Dom {
    fn id(&self, handle: Handle) -> NodeId {
        self.handles[handle]
    }

    fn at(&self, handle: Handle) -> NodeRef<'_> {
        self.get(self.id(handle))
    }
}

fn with<T>(ctx: &Ctx, action: impl FnOnce(&mut Dom) -> T) -> T {
    action(host::state::<Loaded>(ctx).borrow_mut().0.get_or_insert_with(Dom::empty))
}

fn find(ctx: &Ctx, search: impl FnOnce(&mut Dom) -> Option<NodeId>) -> Option<Handle> {
    with(ctx, |dom| search(dom).map(|id| dom.handle(id)))
}

/// `action` returns whether it has touched the page itself, which must then be drawn again.
fn change(ctx: &Ctx, action: impl FnOnce(&mut Dom) -> bool) {
    if with(ctx, action) {
        Browser::of(ctx).invalidate();
    }
}

fn make_nodes(ctx: &Ctx, text: usize, make: impl FnOnce(&Dom) -> NodeId) -> Result<Handle> {
    let (handle, count) = with(ctx, |dom| {
        let before = dom.document.tree.len();
        let id = make(dom);
        (dom.handle(id), dom.document.tree.len() - before)
    });
    let host = host::get(ctx);
    host.budget.take(count * NODE_BYTES + text);
    host.check(ctx).map(|()| handle)
}

fn create(ctx: Ctx, name: String, text: Text) -> Result<Handle> {
    make_nodes(&ctx, text.0.len(), |dom| {
        dom.create(match name.as_str() {
            "#text" => NodeData::Text { contents: text.0.as_str().into() },
            "#comment" => NodeData::Comment { contents: text.0.as_str().into() },
            _ => NodeData::Fragment,
        })
    })
}

fn name_of(node: NodeRef) -> Option<String> {
    node.query(|node| match &node.data {
        NodeData::Element(element) => element.name.local.to_string(),
        NodeData::Document => "#document".into(),
        NodeData::Fragment => "#document-fragment".into(),
        NodeData::Doctype { .. } => "#doctype".into(),
        NodeData::Text { .. } => "#text".into(),
        NodeData::Comment { .. } | NodeData::ProcessingInstruction { .. } => "#comment".into(),
    })
}

fn data_of(node: NodeRef) -> Option<String> {
    node.query(|node| match &node.data {
        NodeData::Text { contents } | NodeData::Comment { contents } => Some(contents.to_string()),
        _ => None,
    })?
}

fn attribute_names(ctx: Ctx, node: Handle) -> Vec<String> {
    with(&ctx, |dom| dom.at(node).attrs().iter().map(|it| it.name.local.to_string()).collect())
}

/// Nothing, if the selector is not valid.
fn query(ctx: Ctx, root: Handle, selector: Text, all: bool) -> Option<Vec<Handle>> {
    let matcher = Matcher::new(&selector.0).ok()?;
    let is_name = |id: &&str| id.chars().all(|it| it.is_alphanumeric() || matches!(it, '-' | '_'));
    if let Some(id) = selector.0.strip_prefix('#').filter(is_name).filter(|_| root == 0 && !all) {
        return Some(with(&ctx, |dom| {
            Vec::from_iter(dom.element_by_id(id).map(|it| dom.handle(it)))
        }));
    }
    with(&ctx, |dom| {
        let (root, mut caches) = (dom.at(root), Default::default());
        let is_match = |node: &NodeRef| {
            node.is_element() && matcher.match_element_with_caches(node, &mut caches)
        };
        let found = root.descendants_it().filter(is_match).take(if all { usize::MAX } else { 1 });
        let found: Vec<_> = found.map(|node| node.id).collect();
        Some(found.into_iter().map(|id| dom.handle(id)).collect())
    })
}

fn matches(ctx: Ctx, node: Handle, selector: Text) -> Option<bool> {
    let matcher = Matcher::new(&selector.0).ok()?;
    Some(with(&ctx, |dom| dom.at(node).is_match(&matcher)))
}

fn style_sheets(ctx: Ctx) -> Vec<Handle> {
    with(&ctx, |dom| dom.style_sheets().into_iter().map(|id| dom.handle(id)).collect())
}

fn set_attribute(ctx: Ctx, element: Handle, name: Text, value: Option<Text>) {
    let value = value.as_ref().map(|value| value.0.as_str());
    let (id, before) = with(&ctx, |dom| (dom.id(element), dom.at(element).attr(&name.0)));
    charge_growth(&ctx, before.map_or(0, |it| it.len()), value.map_or(0, str::len));
    change(&ctx, |dom| {
        dom.set_attribute(id, &name.0, value);
        dom.is_connected(id)
    });
}

fn set_data(ctx: &Ctx, id: NodeId, text: Text) {
    change(ctx, |dom| {
        dom.get(id).update(|node| {
            if let NodeData::Text { contents } | NodeData::Comment { contents } = &mut node.data {
                charge_growth(ctx, contents.len(), text.0.len());
                *contents = text.0.as_str().into();
            }
        });
        dom.is_connected(id)
    });
}

fn replace_lone_text(ctx: Ctx, parent: Handle, text: Text) -> bool {
    let lone = with(&ctx, |dom| dom.reusable_text(dom.id(parent)));
    lone.map(|id| set_data(&ctx, id, text)).is_some()
}

fn charge_growth(ctx: &Ctx, before: usize, after: usize) {
    host::get(ctx).budget.take(after.saturating_sub(before));
}

fn parse_next(ctx: Ctx) -> Option<Handle> {
    let node = find(&ctx, Dom::parse_next)?;
    change(&ctx, |dom| view::shows_something(dom.at(node)));
    Some(node)
}

fn take_arrivals(ctx: Ctx) -> Vec<Handle> {
    with(&ctx, |dom| {
        std::mem::take(&mut dom.arrivals).into_iter().map(|id| dom.handle(id)).collect()
    })
}

fn set_listening(ctx: Ctx, node: Handle, is_listening: bool) {
    with(&ctx, |dom| {
        let id = dom.id(node);
        if is_listening {
            dom.listening.insert(id)
        } else {
            dom.listening.remove(&id)
        };
    });
}
