//! Which expressions report their values, and what is done with those.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::syntax::tree::Node;
use crate::trace::audit::{Branch, Clause, Usage};

pub fn reports(node: Node) -> bool {
    match node.kind() {
        "variable_declarator" => {
            let has_name = node.field("name").is_some_and(Node::is_leaf);
            let value = node.field("value").map(Node::unwrapped);
            has_name
                && value.is_some_and(|it| !is_definition(it) && it.kind() != "yield_expression")
        }
        "shorthand_property_identifier" => node.text() != "__proto__",
        "parenthesized_expression"
        | "spread_element"
        | "super"
        | "import"
        | "yield_expression"
        | "private_property_identifier" => false,
        _ if is_definition(node) || node.is_statement() || !is_value(node) => false,
        "identifier"
        | "member_expression"
        | "subscript_expression"
        | "call_expression"
        | "new_expression"
        | "await_expression"
        | "assignment_expression"
        | "augmented_assignment_expression"
        | "update_expression" => true,
        _ if node.has_token("delete") || node.has_token("in") => true,
        _ => {
            let outer = node.with_parentheses();
            let is_key = outer.role() == "index" || outer.parent().operator() == "in";
            let is_awaited = outer.parent().kind() == "await_expression";
            let is_state = node.kind() == "object" || outer.parent().kind() == "pair";
            is_state
                || is_key
                || is_awaited
                || !matches!(
                    of(node),
                    Usage::Other | Usage::Dropped | Usage::Converted | Usage::Compared
                )
        }
    }
}

pub fn of(node: Node) -> Usage {
    let node = node.with_parentheses();
    let parent = node.parent();
    let operator = parent.operator();
    match (parent.kind(), node.role()) {
        ("expression_statement", _) => Usage::Dropped,
        ("return_statement", _) | ("arrow_function", "body") => Usage::Returned,
        ("arguments", _) | ("assignment_expression", "right") => Usage::Passed,
        ("augmented_assignment_expression", "right") if is_logical(operator) => Usage::Passed,
        ("if_statement", "condition") => Usage::Tested(branches_of_if(parent)),
        ("while_statement" | "for_statement", "condition") => {
            tested([None, parent.field("body").map(Node::range)])
        }
        ("ternary_expression", "condition") => {
            tested(["alternative", "consequence"].map(|arm| Some(reach(parent.field(arm)?))))
        }
        ("binary_expression", "left") if is_logical(operator) => {
            let right = parent.field("right").map(reach);
            tested(if operator == "&&" { [None, right] } else { [right, None] })
        }
        ("binary_expression", "right") if is_logical(operator) => match of(parent) {
            Usage::Tested(_) => tested([None, None]),
            _ => Usage::Other,
        },
        ("unary_expression", _)
            if operator == "!" && parent.parent().kind() != "expression_statement" =>
        {
            tested([None, None])
        }
        ("binary_expression", _) if matches!(operator, "in" | "instanceof") => Usage::Other,
        ("binary_expression", _) if operator.contains("==") || operator == "!=" => {
            let is_constant =
                |it: Node| matches!(it.kind(), "string" | "number" | "true" | "false");
            if parent.parts().any(is_constant) { Usage::Converted } else { Usage::Compared }
        }
        ("binary_expression" | "augmented_assignment_expression", _) => Usage::Converted,
        ("template_substitution", _) if parent.parent().role() != "arguments" => Usage::Converted,
        ("member_expression", "object") => {
            Usage::Opened(parent.field("property").map_or("", Node::text).into())
        }
        ("subscript_expression", "object") => Usage::Opened("".into()),
        ("for_in_statement", "right") | ("spread_element", _) => Usage::Unpacked,
        ("variable_declarator", "value")
            if parent.field("name").is_some_and(|it| !it.is_leaf()) =>
        {
            Usage::Unpacked
        }
        _ => Usage::Other,
    }
}

/// By node, each part of a `try` statement that has been looked at.
#[derive(Default)]
pub struct Clauses(FxHashMap<usize, Clause>);

impl Clauses {
    pub fn of(&mut self, node: Node) -> Clause {
        let mut around = node.surroundings().take_while(|it| !it.is_function());
        let part = around.find(|it| it.parent().kind() == "try_statement");
        part.map_or(Clause::None, |part| *self.0.entry(part.id).or_insert_with(|| clause(part)))
    }
}

fn clause(part: Node) -> Clause {
    let recovers = |handler: Node| part.owner().is_async() || !handler.descendants().any(fails);
    match part.role() {
        "body" => Clause::Try {
            recovers: part.parent().field("handler").is_some_and(recovers),
            has_finally: part.parent().field("finalizer").is_some(),
        },
        "handler" => Clause::Catch,
        _ => Clause::None,
    }
}

fn fails(statement: Node) -> bool {
    match statement.kind() {
        "return_statement" => statement.descendants().any(|it| it.text() == "reject"),
        kind => kind == "throw_statement",
    }
}

/// Whether an expression is evaluated for its value alone, so that a call can stand around it.
fn is_value(node: Node) -> bool {
    let outer = node.with_parentheses();
    let parent = outer.parent();
    let is_reference =
        matches!(node.kind(), "identifier" | "member_expression" | "subscript_expression");
    match (parent.kind(), outer.role()) {
        ("member_expression" | "subscript_expression", "object") => !outer.is_optional_chain(),
        ("call_expression", "function") => !is_reference && !outer.is_optional_chain(),
        ("unary_expression", _) if parent.has_token("delete") => false,
        ("unary_expression", _) if parent.has_token("typeof") => node.kind() != "identifier",
        (
            "assignment_expression" | "augmented_assignment_expression" | "for_in_statement",
            role,
        ) => role == "right",
        ("pair" | "variable_declarator" | "switch_statement", role) => role == "value",
        ("arrow_function", role) => role == "body",
        ("subscript_expression", role) => role == "index",
        ("if_statement" | "while_statement" | "do_statement" | "for_statement", role) => {
            matches!(role, "condition" | "increment")
        }
        (kind, _) => matches!(
            kind,
            "arguments"
                | "array"
                | "spread_element"
                | "sequence_expression"
                | "template_substitution"
                | "binary_expression"
                | "unary_expression"
                | "ternary_expression"
                | "await_expression"
                | "yield_expression"
                | "return_statement"
                | "throw_statement"
                | "expression_statement"
                | "computed_property_name"
        ),
    }
}

/// A probe around one of these could keep it from taking the name of its variable.
fn is_definition(node: Node) -> bool {
    node.is_function() || node.kind() == "class"
}

fn is_logical(operator: &str) -> bool {
    matches!(operator.trim_end_matches('='), "&&" | "||" | "??")
}

fn tested(governed: [Option<Range<usize>>; 2]) -> Usage {
    let branch = |it: Option<_>| Branch { governs: it.unwrap_or_default(), governs_callers: false };
    Usage::Tested(governed.map(branch))
}

/// One arm of a choice, with the assignment that waits for it.
fn reach(arm: Node) -> Range<usize> {
    let holder = arm.parent().with_parentheses().parent();
    let waits = arm.descendants().any(|it| it.kind() == "await_expression");
    if waits && holder.kind() == "assignment_expression" { holder.range() } else { arm.range() }
}

fn branches_of_if(statement: Node) -> [Branch; 2] {
    let arms = [statement.field("alternative"), statement.field("consequence")];
    [0, 1].map(|taken| {
        let own = arms[taken].map_or(statement.end()..statement.end(), Node::range);
        let other = arms[1 - taken].into_iter().flat_map(Node::descendants);
        let mut other = other.filter(|it| it.owner().id == statement.owner().id);
        let exit = other.find(|it| {
            matches!(
                it.kind(),
                "return_statement" | "throw_statement" | "continue_statement" | "break_statement"
            )
        });
        Branch {
            governs: own.start..exit.map_or(own.end, |_| statement.owner().end()),
            governs_callers: exit.is_some_and(fails),
        }
    })
}
