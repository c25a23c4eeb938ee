//! The callbacks that a loop makes, and the `var`s that they share with it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::tree::Node;
use super::{Program, names};

/// A function that is written inside a loop.
pub struct Capture<'s> {
    pub function: Range<usize>,
    /// The `var`s from outside that it reads, and does not assign.
    pub names: Vec<&'s str>,
}

impl Program {
    /// In source order, and none inside another.
    pub fn captures(&self) -> Vec<Capture<'_>> {
        let vars: Vec<_> = self.syntax.nodes().filter(|&node| declares_var(node)).collect();
        let mut captures: Vec<Capture> = Vec::new();
        for function in self.syntax.nodes().filter(|&node| is_made_by_loop(node)) {
            if captures.last().is_some_and(|last| last.function.contains(&function.start())) {
                continue;
            }
            let read = only_read_in(function);
            // In `var timer = setTimeout(() => timer)` there is no value yet.
            let has_value = |name: &Node| {
                name.start() < function.start()
                    && (name.role() == "left" || !name.parent().contains(function))
            };
            let shared = vars.iter().filter(|name| {
                read.contains(name.text()) && name.owner().contains(function) && has_value(name)
            });
            let names: BTreeSet<_> = shared.map(|name| name.text()).collect();
            if !names.is_empty() {
                captures.push(Capture { function: function.range(), names: Vec::from_iter(names) });
            }
        }
        captures
    }
}

fn declares_var(node: Node) -> bool {
    let parent = node.parent();
    match (node.kind(), node.role()) {
        ("identifier", "name") => parent.parent().kind() == "variable_declaration",
        ("identifier", "left") => parent.is_loop() && parent.has_token("var"),
        _ => false,
    }
}

fn is_made_by_loop(node: Node) -> bool {
    matches!(node.kind(), "arrow_function" | "function_expression")
        && node.ancestors().skip(1).take_while(|it| !it.is_function()).any(Node::is_loop)
}

fn only_read_in(function: Node<'_>) -> BTreeSet<&str> {
    let used = || function.descendants().filter(|&node| names::is_variable(node));
    let assigned: BTreeSet<_> =
        used().filter(|&it| names::is_assigned(it)).map(Node::text).collect();
    used().map(Node::text).filter(|name| !assigned.contains(name)).collect()
}
