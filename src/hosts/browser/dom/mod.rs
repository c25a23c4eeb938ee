//! The page's tree. The classes that a program sees are in the JavaScript beside this.

pub mod binding;
pub mod view;

use std::collections::VecDeque;

use dom_query::{Document, NodeData, NodeId, NodeRef};
use html5ever::tendril::TendrilSink;
use indexmap::IndexSet;
use rquickjs::JsLifetime;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// How the library knows a node. The document is 0.
pub type Handle = usize;

/// The page around a snippet that is only a script.
const EMPTY_PAGE: &str = "<!doctype html><body><script></script></body>";

/// Elements that do something when they join the page.
const ACTIVE_TAGS: [&str; 6] = ["script", "img", "link", "iframe", "body", "form"];

#[derive(JsLifetime)]
pub struct Dom {
    document: Document,
    handles: IndexSet<NodeId, FxBuildHasher>,
    /// The elements in the page that have each id.
    by_id: FxHashMap<String, FxHashSet<NodeId>>,
    /// Nodes of the source that the parser has not reached, each with its parent.
    unparsed: VecDeque<(NodeId, NodeId)>,
    /// Elements that have joined the page, or got an id, and that the library should hear of.
    arrivals: Vec<NodeId>,
    /// The nodes with a listener that a click could reach.
    listening: FxHashSet<NodeId>,
    /// The `<style>` and `<link>` elements that have ever joined the page.
    styles: IndexSet<NodeId, FxBuildHasher>,
    /// Whether a `style` attribute in the page has ever spoken of a transition or an animation.
    has_inline_motion: bool,
    painted: Option<Vec<String>>,
    /// What styles kept out of that paint. Nobody can click on it.
    unpainted: FxHashSet<NodeId>,
}

/// Nothing is parsed until the page is first used.
#[derive(Default, JsLifetime)]
pub struct Loaded(pub Option<Dom>);

impl Dom {
    pub fn empty() -> Self {
        Self::of(Document::from(EMPTY_PAGE))
    }

    /// A script must see only what stands before it, so the tree is taken apart again, for
    /// [`Dom::parse_next`] to put together.
    pub fn unparsed(html: &str) -> Self {
        // By default the parser takes scripts to be turned on, which `Document::from` does not.
        let parser = html5ever::parse_document(Document::default(), Default::default());
        let mut dom = Self::of(parser.one(html));
        let parent_of = |node: NodeRef| {
            let parent = node.parent().filter(|parent| !parent.has_name("script"))?;
            Some((node.id, parent.id))
        };
        dom.unparsed = dom.document.root().descendants_it().filter_map(parent_of).collect();
        dom.unparsed.iter().for_each(|(node, _)| dom.document.tree.remove_from_parent(node));
        dom
    }

    pub fn parse_next(&mut self) -> Option<NodeId> {
        let (node, parent) = self.unparsed.pop_front()?;
        self.insert(parent, node, None);
        Some(node)
    }

    pub fn get(&self, id: NodeId) -> NodeRef<'_> {
        self.document.tree.get_unchecked(&id)
    }

    pub fn handle(&mut self, id: NodeId) -> Handle {
        self.handles.insert_full(id).0
    }

    pub fn create(&self, data: NodeData) -> NodeId {
        self.document.tree.create_node(data)
    }

    pub fn create_element(&self, namespace: &str, tag: &str) -> NodeId {
        let contents = (tag == "template").then(|| self.create(NodeData::Fragment));
        let node = self.document.tree.new_element(tag);
        node.update(|node| {
            if let Some(element) = node.as_element_mut() {
                (element.name.ns, element.template_contents) = (namespace.into(), contents);
            }
        });
        node.id
    }

    /// Parses `html` as the content of a `context` element, into a new fragment.
    pub fn parse_fragment(&self, context: NodeId, html: &str) -> NodeId {
        let data = self.get(context).query(|node| node.data.clone());
        let holder = self.create(data.unwrap_or(NodeData::Fragment));
        // Only what replaces a child is parsed with regard to its parent, as table rows need.
        let placeholder = self.document.tree.new_text("");
        self.get(holder).append_child(&placeholder);
        placeholder.replace_with_html(html);
        placeholder.remove_from_parent();
        self.get(holder).update(|node| node.data = NodeData::Fragment);
        holder
    }

    /// Parses a document of its own, which is no part of the page.
    pub fn parse_document(&self, html: &str) -> NodeId {
        self.copy(Document::from(html).root(), true)
    }

    /// `original` may be of another tree.
    pub fn copy(&self, original: NodeRef, deep: bool) -> NodeId {
        let copy_of = |node: NodeRef| {
            self.create(node.query(|node| node.data.clone()).unwrap_or(NodeData::Fragment))
        };
        let root = copy_of(original);
        let mut pending = vec![(original, root)];
        while let Some((from, to)) = pending.pop() {
            let contents = from.element_ref().and_then(|element| element.template_contents);
            if let Some(contents) = contents {
                let copy = self.create(NodeData::Fragment);
                self.get(to)
                    .update(|it| it.as_element_mut().map(|it| it.template_contents = Some(copy)));
                pending.push((from.tree.get_unchecked(&contents), copy));
            }
            for child in if deep { from.children() } else { Vec::new() } {
                let copy = copy_of(child);
                self.document.tree.append_child_of(&to, &copy);
                pending.push((child, copy));
            }
        }
        root
    }

    /// `node` has no parent. Returns whether it is now in the page.
    pub fn insert(&mut self, parent: NodeId, node: NodeId, before: Option<NodeId>) -> bool {
        match before {
            Some(before) => self.document.tree.insert_before_of(&before, &node),
            None => self.document.tree.append_child_of(&parent, &node),
        }
        let is_connected = self.is_connected(parent);
        if is_connected {
            self.subtree(node).into_iter().for_each(|element| self.register(element));
        }
        is_connected
    }

    /// Returns whether it was in the page.
    pub fn remove(&mut self, node: NodeId) -> bool {
        let was_connected = self.is_connected(node);
        if was_connected {
            self.subtree(node).into_iter().for_each(|element| self.unregister(element));
        }
        self.document.tree.remove_from_parent(&node);
        was_connected
    }

    pub fn set_attribute(&mut self, element: NodeId, name: &str, value: Option<&str>) {
        let is_indexed = name == "id" && self.is_connected(element);
        if is_indexed {
            self.unregister(element);
        }
        match value {
            Some(value) => self.get(element).set_attr(name, value),
            None => self.get(element).remove_attr(name),
        }
        if is_indexed {
            self.register(element);
        }
        self.has_inline_motion |= name == "style" && value.is_some_and(speaks_of_motion);
    }

    /// The text node that is the only child of `parent`, if no program can tell it from a new one.
    pub fn reusable_text(&self, parent: NodeId) -> Option<NodeId> {
        let child = self.get(parent).first_child()?;
        let is_alone = child.is_text() && child.next_sibling().is_none();
        (is_alone && !self.handles.contains(&child.id)).then_some(child.id)
    }

    pub fn element_by_id(&self, id: &str) -> Option<NodeId> {
        let candidates = self.by_id.get(id)?;
        if candidates.len() <= 1 {
            return candidates.iter().next().copied();
        }
        self.document.root().descendants_it().map(|node| node.id).find(|it| candidates.contains(it))
    }

    /// The page's `<style>` elements and linked sheets, in order.
    pub fn style_sheets(&self) -> Vec<NodeId> {
        let mut sheets: Vec<_> = self.present_sheets().map(|sheet| sheet.id).collect();
        let before = |node: NodeRef| {
            std::iter::successors(node.prev_sibling(), NodeRef::prev_sibling).count()
        };
        sheets.sort_by_cached_key(|&sheet| {
            let outwards = std::iter::successors(Some(self.get(sheet)), NodeRef::parent);
            outwards.map(before).collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>()
        });
        sheets
    }

    /// False if no style of the page's could start a transition or an animation.
    pub fn may_animate(&self) -> bool {
        let may_move = |sheet: NodeRef| sheet.has_name("link") || speaks_of_motion(&sheet.text());
        self.has_inline_motion || self.present_sheets().any(may_move)
    }

    fn present_sheets(&self) -> impl Iterator<Item = NodeRef<'_>> {
        let is_sheet =
            |it: &NodeRef| it.has_name("style") || it.attr("rel").as_deref() == Some("stylesheet");
        self.styles
            .iter()
            .filter(|&&it| self.is_connected(it))
            .map(|&it| self.get(it))
            .filter(is_sheet)
    }

    pub fn is_connected(&self, node: NodeId) -> bool {
        self.contains(self.document.root().id, node)
    }

    pub fn contains(&self, ancestor: NodeId, node: NodeId) -> bool {
        let has_children = self.get(ancestor).first_child().is_some();
        let mut ancestors = self.document.tree.ancestor_ids_of_it(&node, None);
        ancestor == node || (has_children && ancestors.any(|it| it == ancestor))
    }

    fn of(document: Document) -> Self {
        Self {
            handles: IndexSet::from_iter([document.root().id]),
            document,
            by_id: FxHashMap::default(),
            unparsed: VecDeque::new(),
            arrivals: Vec::new(),
            listening: FxHashSet::default(),
            styles: IndexSet::default(),
            has_inline_motion: false,
            painted: None,
            unpainted: FxHashSet::default(),
        }
    }

    /// The elements at and under `node`, in order.
    fn subtree(&self, node: NodeId) -> Vec<NodeId> {
        let node = self.get(node);
        let all = [node].into_iter().chain(node.descendants_it());
        all.filter(NodeRef::is_element).map(|element| element.id).collect()
    }

    fn register(&mut self, element: NodeId) {
        let id = self.get(element).id_attr().filter(|id| !id.is_empty());
        let is_active = self
            .get(element)
            .qual_name_ref()
            .is_some_and(|name| ACTIVE_TAGS.contains(&&*name.local));
        if id.is_some() || is_active {
            self.arrivals.push(element);
        }
        if ["style", "link"].iter().any(|tag| self.get(element).has_name(tag)) {
            self.styles.insert(element);
        }
        let style = self.get(element).attr("style");
        self.has_inline_motion |= style.is_some_and(|style| speaks_of_motion(&style));
        if let Some(id) = id {
            self.by_id.entry(id.to_string()).or_default().insert(element);
        }
    }

    fn unregister(&mut self, element: NodeId) {
        let id = self.get(element).id_attr();
        if let Some(elements) = id.and_then(|id| self.by_id.get_mut(&*id)) {
            elements.remove(&element);
        }
    }
}

fn speaks_of_motion(css: &str) -> bool {
    css.contains("transition") || css.contains("animation")
}
