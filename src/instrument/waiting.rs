//! Finds the loops that only watch the clock and count, whose rounds can be skipped unseen.
//!
//! In such a loop one round differs from the next only by the time and by its counters. A branch
//! may do anything, since taking it starts the wait afresh.

use super::constants::Constants;
use super::reach::listed;
use super::spin::{self, Counter};
use super::{SKIPPED, WAIT};
use crate::syntax::tree::Node;

/// The calls that read the clock,
const READS: &str = "Date Date.now globalThis.performance.now navigator.scheduling.isInputPending \
    performance.now process.hrtime process.hrtime.bigint process.uptime window.performance.now";
/// and the last names of those that only work on what they are given, as `Math`'s do.
const CONVERSIONS: &str = "BigInt Number parseFloat parseInt valueOf";
const DATE_GETTERS: &str = "getHours getMilliseconds getMinutes getSeconds getTime";

const MAX_NODES: usize = 400;
/// How deeply functions such as `const elapsed = () => now() - start` are followed.
const MAX_HELPER_DEPTH: usize = 2;

pub struct Waiting<'s> {
    /// The tests of the branches that do something else.
    pub branches: Vec<Node<'s>>,
    constants: &'s Constants<'s>,
    counters: Vec<Counter<'s>>,
    /// For each comparison of a counter, the rounds that are left until it changes.
    limits: Vec<String>,
    /// The variables in those.
    numbers: Vec<&'s str>,
    /// The variables that each round sets afresh, and that the round has not come to set yet.
    stale: Vec<&'s str>,
    fresh: Vec<&'s str>,
    reads_clock: bool,
}

/// The expression that is all that a function returns.
fn returned(function: Node) -> Option<Node> {
    let is_plain = function.is_function() && !function.is_async() && !function.is_generator();
    let has_defaults =
        function.field("parameters").is_some_and(|it| !it.parts().all(Node::is_leaf));
    let body = function.field("body").filter(|_| is_plain && !has_defaults)?;
    if body.kind() != "statement_block" {
        return Some(body);
    }
    body.parts().next().filter(|first| first.kind() == "return_statement")?.parts().next()
}

/// Whether it is worth looking closer at a statement.
pub fn may_wait(statement: Node) -> bool {
    matches!(statement.kind(), "for_statement" | "while_statement" | "do_statement")
        && statement.after() - statement.id <= MAX_NODES
        && statement.descendants().any(Node::is_call)
}

impl<'s> Waiting<'s> {
    pub fn of(statement: Node<'s>, constants: &'s Constants<'s>) -> Option<Self> {
        let body = spin::statements(statement.field("body")?);
        let round: Vec<_> = body.chain(statement.field("increment")).map(inside).collect();
        let counters: Vec<_> = round.iter().filter_map(|&part| spin::counter(part)).collect();
        let others: Vec<_> = round.into_iter().filter(|&it| spin::counter(it).is_none()).collect();
        let stale = others.iter().flat_map(|&part| assignments(part)).map(|it| it.0.text());
        let mut waiting = Self {
            branches: Vec::new(),
            constants,
            counters,
            limits: Vec::new(),
            numbers: Vec::new(),
            stale: stale.collect(),
            fresh: Vec::new(),
            reads_clock: false,
        };
        let condition = statement.field("condition").filter(|it| it.kind() != "empty_statement");
        let is_idle = others.into_iter().all(|part| waiting.is_idle(part))
            && condition.is_none_or(|condition| waiting.is_pure(condition, 0));
        (is_idle && waiting.reads_clock).then_some(waiting)
    }

    /// The statement that opens each round.
    pub fn probe(&self, place: u32) -> String {
        let limits: String = self.limits.iter().map(|left| format!(",{left}")).collect();
        let mut code: String = self.numbers.iter().map(|it| spin::is_number(it)).collect();
        code.extend(self.counters.iter().map(|it| spin::is_number(it.name) + &it.is_exact()));
        code += &format!("({SKIPPED}={WAIT}({place}{limits})");
        for Counter { name, stride } in &self.counters {
            code += &format!(",{name}+={SKIPPED}*{stride}");
        }
        code + ");"
    }

    fn is_idle(&mut self, part: Node<'s>) -> bool {
        match part.kind() {
            "empty_statement" => true,
            "continue_statement" => self.counters.is_empty() && part.field("label").is_none(),
            "if_statement" => {
                let Some(test) = part.field("condition").map(Node::unwrapped) else { return false };
                self.branches.push(test);
                part.field("alternative").is_none() && self.is_pure(test, 0)
            }
            "assignment_expression" | "lexical_declaration" | "variable_declaration" => {
                let assignments = assignments(part);
                let is_whole = part.kind() == "assignment_expression"
                    || part.parts().count() == assignments.len();
                is_whole
                    && !assignments.is_empty()
                    && assignments.into_iter().all(|(name, value)| {
                        let is_idle = self.is_pure(value, 0) && self.counter(name).is_none();
                        self.stale.retain(|&other| other != name.text());
                        self.fresh.push(name.text());
                        is_idle
                    })
            }
            "for_statement" => self.is_idle_loop(part) == Some(true),
            // Work whose result is thrown away, such as `Math.sqrt(Math.random())`.
            _ if !part.is_statement() && is_only_math(part) => true,
            _ => self.is_pure(part, 0),
        }
    }

    /// Whether this only burns time, as `for (let i = 0; i < 1000; i++) Math.sqrt(i)` does.
    fn is_idle_loop(&mut self, inner: Node<'s>) -> Option<bool> {
        let start = inner
            .field("initializer")
            .filter(|it| it.has_token("let") && it.parts().count() == 1)?;
        let (name, first) = assignments(start).pop()?;
        let counts = spin::counter(inner.field("increment")?)?.name == name.text();
        let burns = |part: Node| part.kind() == "empty_statement" || is_only_math(inside(part));
        let condition = inner.field("condition")?;
        let is_fixed =
            first.kind() == "number" && is_only_math(condition) && self.is_pure(condition, 1);
        Some(counts && is_fixed && spin::statements(inner.field("body")?).all(burns))
    }

    /// Whether an expression changes nothing, and depends on no earlier round.
    fn is_pure(&mut self, node: Node<'s>, depth: usize) -> bool {
        match node.kind() {
            "number" | "string" | "true" | "false" | "null" | "undefined" | "this" => true,
            "property_identifier" | "private_property_identifier" => true,
            "identifier" => self.counter(node).is_none() && !self.stale.contains(&node.text()),
            "binary_expression" if depth == 0 && self.compares_counter(node) => true,
            "unary_expression" if node.has_token("delete") => false,
            "call_expression" | "new_expression" => {
                self.is_pure_call(node, depth)
                    && node.field("arguments").is_none_or(|it| self.is_pure(it, depth))
            }
            "arguments"
            | "binary_expression"
            | "member_expression"
            | "parenthesized_expression"
            | "subscript_expression"
            | "ternary_expression"
            | "unary_expression" => node.parts().all(|part| self.is_pure(part, depth)),
            _ => false,
        }
    }

    fn is_pure_call(&mut self, call: Node<'s>, depth: usize) -> bool {
        let Some(callee) = call.callee() else { return false };
        if self.constants.has(callee.text()) {
            let helper = self.constants.value(callee.text()).and_then(returned);
            return depth < MAX_HELPER_DEPTH
                && helper.is_some_and(|it| self.is_pure(it, depth + 1));
        }
        let name = callee.field("property").unwrap_or(callee).text();
        // The deadline of an idle callback goes by any name.
        let is_read = listed(READS, callee.text()) || name == "timeRemaining";
        self.reads_clock |= is_read;
        let is_known = is_read || listed(CONVERSIONS, name) || listed(DATE_GETTERS, name);
        (is_known || is_math(callee) && name != "random") && self.is_pure(callee, depth)
    }

    fn compares_counter(&mut self, comparison: Node<'s>) -> bool {
        for test in spin::tests(comparison) {
            let (Some(counter), Some(bound)) = (self.counter(test.tested), test.bound) else {
                continue;
            };
            let changes = |name: &&str| {
                self.stale.iter().chain(&self.fresh).any(|it| it == name)
                    || self.counters.iter().any(|it| it.name == *name)
            };
            if let Some(variables) = spin::variables_of(bound).filter(|it| !it.iter().any(changes))
            {
                self.limits.push(counter.rounds_to(bound.text()));
                self.numbers.extend(variables);
                return true;
            }
        }
        false
    }

    fn counter(&self, name: Node) -> Option<Counter<'s>> {
        self.counters.iter().copied().find(|counter| counter.name == name.text())
    }
}

/// An expression statement's expression; any other node as it is.
fn inside(node: Node) -> Node {
    node.parts().next().filter(|_| node.kind() == "expression_statement").unwrap_or(node)
}

/// The plain variables that this gives a value, each with that value.
fn assignments(part: Node) -> Vec<(Node, Node)> {
    let pair = |node, (name, value)| {
        let name = Node::field(node, name).filter(|it| it.kind() == "identifier");
        name.zip(node.field(value))
    };
    match part.kind() {
        "assignment_expression" => pair(part, ("left", "right")).into_iter().collect(),
        "lexical_declaration" | "variable_declaration" => {
            part.parts().filter_map(|it| pair(it, ("name", "value"))).collect()
        }
        _ => Vec::new(),
    }
}

fn is_math(callee: Node) -> bool {
    callee.field("object").is_some_and(|object| object.text() == "Math")
}

fn is_only_math(expression: Node) -> bool {
    expression.descendants().all(|node| match node.kind() {
        "call_expression" => node.callee().is_some_and(is_math),
        "member_expression" => is_math(node),
        "" | "arguments" | "binary_expression" | "identifier" | "number" => true,
        "parenthesized_expression" | "property_identifier" => true,
        _ => false,
    })
}
