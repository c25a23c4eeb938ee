//! Finds the recursive functions, such as `fib`, whose hot copies can remember their results.
//!
//! Given numbers, such a function reads nothing but them and constants, and changes nothing but its
//! own variables. Whoever gets a remembered result still counts every statement that it stands for.

use super::constants::Constants;
use super::reach::listed;
use super::{COUNT, PREFIX};
use crate::syntax::names::{self, is_assigned};
use crate::syntax::tree::Node;

/// The kinds of node that need no closer look.
const PLAIN: &str = "arguments assignment_expression augmented_assignment_expression \
    binary_expression break_statement continue_statement do_statement else_clause empty_statement \
    expression_statement false for_statement if_statement lexical_declaration number \
    parenthesized_expression return_statement statement_block ternary_expression true \
    unary_expression update_expression variable_declaration variable_declarator while_statement";

/// Those of `Math`'s functions that no meter charges for.
const MATH: &str = "abs ceil floor max min round sign sqrt trunc";

/// As many as the engine's table takes.
pub const MAX_PARAMETERS: usize = 4;
const MAX_FUNCTIONS: usize = 8;

/// `SLOT(n, ...arguments)` gives the number of the slot for that call of function `n`.
pub const SLOT: &str = "$ls_slot";
/// `COST(slot)` gives the statements that its result took, or 0 if that is not known.
pub const COST: &str = "$ls_cost";
/// `RECALL(slot)` gives the result.
pub const RECALL: &str = "$ls_recall";
/// `KEEP(slot, result, statements)` fills the slot, and returns the result.
pub const KEEP: &str = "$ls_keep";

/// What opens the hot copy of such a function.
pub fn recall(place: u32, function: Node) -> String {
    let arguments: String = parameters(function).map(|it| format!(",{}", it.text())).collect();
    let (slot, cost) = (format!("{PREFIX}s"), format!("{PREFIX}c"));
    format!(
        "const {slot}={SLOT}({place}{arguments}),{cost}={COST}({slot}),{PREFIX}from={COUNT};\
         if({cost}){{{COUNT}+={cost};return {RECALL}({slot})}}"
    )
}

/// What goes before and after each value that it returns.
pub fn keep() -> (String, String) {
    (format!(" {KEEP}({PREFIX}s,("), format!("),{COUNT}-{PREFIX}from)"))
}

/// Whether a function can call more than once. No other gains by remembering.
pub fn branches(function: Node) -> bool {
    let calls_by_name = |it: &Node| it.callee().is_some_and(|callee| callee.kind() == "identifier");
    let mut calls = function.descendants().filter(|it| it.is_call()).filter(calls_by_name);
    let is_in_loop =
        |call: Node| call.ancestors().take_while(|it| it.id != function.id).any(Node::is_loop);
    calls.next().is_some_and(|first| is_in_loop(first) || calls.next().is_some())
}

pub fn is_pure_recursion<'s>(function: Node<'s>, constants: &Constants<'s>) -> bool {
    let (mut reached, mut is_recursive) = (vec![function], false);
    for index in 0..MAX_FUNCTIONS {
        let Some(&next) = reached.get(index) else { return is_recursive };
        let Some(callees) = callees_if_pure(next, constants) else { return false };
        for callee in callees {
            is_recursive |= callee.id == function.id;
            if reached.iter().all(|known| known.id != callee.id) {
                reached.push(callee);
            }
        }
    }
    false
}

fn parameters(function: Node) -> impl Iterator<Item = Node> {
    function
        .field("parameters")
        .into_iter()
        .flat_map(Node::parts)
        .chain(function.field("parameter"))
}

fn callees_if_pure<'s>(function: Node<'s>, constants: &Constants<'s>) -> Option<Vec<Node<'s>>> {
    let is_plain = function.is_function() && !function.is_async() && !function.is_generator();
    let takes_names = parameters(function).all(|it| it.kind() == "identifier");
    let fits = is_plain && takes_names && parameters(function).count() <= MAX_PARAMETERS;
    let body = function.field("body").filter(|_| fits)?;
    let is_math = |member: Node| {
        member.role() == "function"
            && !constants.has("Math")
            && member.text().strip_prefix("Math.").is_some_and(|name| listed(MATH, name))
    };
    let mut callees = Vec::new();
    for node in body.descendants().filter(|node| !node.kind().is_empty()) {
        let is_pure = match node.kind() {
            "member_expression" => is_math(node),
            _ if node.parent().kind() == "member_expression" => true,
            "call_expression" => {
                node.callee().is_some_and(|it| it.kind() == "identifier" || is_math(it))
            }
            "identifier" if node.role() == "function" => {
                callees.push(constants.value(node.text())?);
                true
            }
            "identifier" if is_local(node, function) => true,
            "identifier" => !is_assigned(node) && is_number(node, constants),
            kind => listed(PLAIN, kind),
        };
        is_pure.then_some(())?;
    }
    Some(callees)
}

fn is_local(name: Node, function: Node) -> bool {
    let declares = |other: Node| {
        let declarator = names::declaration(other).filter(|it| it.kind() == "variable_declarator");
        other.text() == name.text()
            && declarator.is_some_and(|it| it.parent().parent().contains(name))
    };
    parameters(function).any(|it| it.text() == name.text()) || function.descendants().any(declares)
}

/// Whether a name stands for arithmetic on literals. Only a `const` cannot be read before that.
fn is_number(name: Node, constants: &Constants) -> bool {
    let is_arithmetic =
        |it: Node| matches!(it.kind(), "" | "number" | "binary_expression" | "unary_expression");
    let value = constants.value(name.text());
    value.is_some_and(|it| {
        it.parent().parent().has_token("const") && it.descendants().all(is_arithmetic)
    }) || name.text() == "Infinity" && !constants.has("Infinity")
}
