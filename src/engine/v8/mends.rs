//! Rewrites that report nothing, and only steer round the engine's departures from the language.

use crate::instrument::{Edits, Goal, PREFIX};
use crate::syntax::tree::{Node, Syntax};
use crate::syntax::{names, points};

/// How far before a function in a block an assignment to its name is looked for.
const MAX_NODES_BEFORE: usize = 1000;

/// For [`Plan::mend`](crate::instrument::Plan::mend).
pub fn mend(syntax: &Syntax, node: Node, goal: Goal, edits: &mut Edits) {
    match node.kind() {
        "continue_statement" => continue_innermost_label(node, edits),
        "new_expression" => bracket_inner_new(node, edits),
        "function_declaration" => publish_block_function(syntax, node, goal, edits),
        _ => {}
    }
}

/// Of two labels on one loop, the engine lets `continue` name only the inner.
fn continue_innermost_label(statement: Node, edits: &mut Edits) {
    let Some(label) = statement.field("label") else { return };
    let is_target = |node: &Node| {
        node.kind() == "labeled_statement"
            && node.field("label").is_some_and(|name| name.text() == label.text())
    };
    let target = statement.ancestors().find(is_target).map(points::unlabelled);
    if let Some(innermost) = target.and_then(|target| target.parent().field("label")) {
        edits.replace(label.range(), innermost.text());
    }
}

/// The engine reads `new new A().b()` as `new (new A().b())`.
fn bracket_inner_new(inner: Node, edits: &mut Edits) {
    let mut starting_here = inner.ancestors().take_while(|it| it.start() == inner.start());
    if starting_here.any(|it| it.role() == "constructor") {
        edits.wrap(inner.range(), "(", ")");
    }
}

/// In sloppy code, reaching a function's declaration in a block copies what its name then holds
/// to a variable outside. The engine copies the function, even if the name has been assigned.
fn publish_block_function(syntax: &Syntax, function: Node, goal: Goal, edits: &mut Edits) {
    let (block, owner) = (function.parent(), function.owner());
    let Some(name) = function.field("name").map(Node::text) else { return };
    if block.kind() != "statement_block" || block.parent().is_function() || function.is_async() {
        return;
    }
    let is_name = |node: &Node| node.kind() == "identifier" && node.text() == name;
    let before = (block.id..function.id).rev().take(MAX_NODES_BEFORE);
    let mut before = before.map(|id| syntax.node(id));
    if !before.any(|it| is_name(&it) && matches!(it.role(), "left" | "argument")) {
        return;
    }
    // Any other kind of declaration of the name may keep the function in its block.
    let mut declarations = owner.descendants().filter(is_name).filter_map(names::declaration);
    let is_hoisted = |it: Node| {
        it.kind() == "function_declaration" || it.parent().kind() == "variable_declaration"
    };
    if goal == Goal::Module || is_strict(block) || !declarations.all(is_hoisted) {
        return;
    }
    let set = format!("{PREFIX}set{}", function.id);
    edits.wrap(block.range(), format!("{{const {set}={PREFIX}=>{name}={PREFIX};"), "}");
    edits.open(function.end(), format!("{set}({name});"));
}

fn is_strict(code: Node) -> bool {
    code.ancestors().any(|outer| {
        outer.kind() == "class_body"
            || points::directives(outer).any(|it| it.text().contains("use strict"))
    })
}
