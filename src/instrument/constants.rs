//! The names that mean one thing throughout a file: each is declared once, and never assigned.

use rustc_hash::FxHashMap;

use crate::syntax::names::{self, is_assigned};
use crate::syntax::tree::{Node, Syntax};

/// Every name that the file declares or assigns, with its value if it is constant.
pub struct Constants<'s>(FxHashMap<&'s str, Option<Node<'s>>>);

impl<'s> Constants<'s> {
    /// Another script can assign to the globals of a file that is not `alone`.
    pub fn of(syntax: &'s Syntax, is_alone: bool) -> Self {
        let mut values = FxHashMap::default();
        let is_name =
            |it: &Node| matches!(it.kind(), "identifier" | "shorthand_property_identifier_pattern");
        for name in syntax.nodes().filter(is_name) {
            let declaration = names::declaration(name);
            if declaration.is_some() || is_assigned(name) {
                let is_safe =
                    |it: &Node| is_alone || !it.owner().is_root() || it.parent().has_token("const");
                let declaration = declaration.filter(|it| name.role() == "name" && is_safe(it));
                let value = declaration.map(|it| it.field("value").map_or(it, Node::unwrapped));
                values.entry(name.text()).and_modify(|it| *it = None).or_insert(value);
            }
        }
        Self(values)
    }

    /// An expression, or a function's declaration.
    pub fn value(&self, name: &str) -> Option<Node<'s>> {
        self.0.get(name).copied().flatten()
    }

    /// Whether the file gives this name a meaning of its own.
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }
}
