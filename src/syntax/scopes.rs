//! Which variables can be seen from where.

use rustc_hash::FxHashSet;

use super::names;
use super::tree::{Node, Syntax};

/// Every declared name, with the node throughout which it can be seen.
pub struct Scopes<'s>(Vec<(&'s str, Node<'s>)>);

impl<'s> Scopes<'s> {
    pub fn of(syntax: &'s Syntax) -> Self {
        let scoped = |name: Node<'s>| Some((name.text(), scope(names::declaration(name)?, name)?));
        let mut declared: Vec<_> = syntax.nodes().filter_map(scoped).collect();
        declared.sort_by_key(|(_, scope)| std::cmp::Reverse(scope.id));
        Self(declared)
    }

    pub fn all(&self) -> impl Iterator<Item = (&'s str, Node<'s>)> {
        self.0.iter().copied()
    }

    /// The names that code at `node` can use, innermost first.
    pub fn visible(&self, node: Node) -> impl Iterator<Item = &'s str> {
        let mut seen = FxHashSet::default();
        let around = self.0.iter().filter(move |(_, scope)| scope.contains(node));
        around.map(|&(name, _)| name).filter(move |&name| seen.insert(name))
    }
}

fn scope<'s>(declaration: Node<'s>, name: Node<'s>) -> Option<Node<'s>> {
    let is_block = |node: &Node| {
        node.is_root() || matches!(node.kind(), "statement_block" | "switch_body" | "for_statement")
    };
    match declaration.kind() {
        "formal_parameters" | "arrow_function" => Some(name.owner()),
        "variable_declarator" if declaration.parent().kind() == "variable_declaration" => {
            Some(name.owner())
        }
        "for_in_statement" if declaration.has_token("var") => Some(name.owner()),
        "for_in_statement" | "catch_clause" => declaration.field("body"),
        "function_expression" | "generator_function" | "class" => Some(declaration),
        _ => declaration.ancestors().skip(1).find(is_block),
    }
}
