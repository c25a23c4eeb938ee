//! Keeps the operands that V8 would quote if their operation failed, for `engine/v8/values.rs`.

use super::*;
use crate::syntax::names;

/// Without one of these names or a getter, a file is not expected to write to what refuses it.
const LOCKS: [&str; 6] =
    ["freeze", "seal", "preventExtensions", "defineProperty", "defineProperties", "Proxy"];

/// An operand is not kept if that takes looking through more nodes than this.
const REACH: usize = 100;

/// What a file's code says of the failures that it may meet. Keeping an operand takes a little
/// time, which the plainest operations of other files are spared.
#[derive(Clone, Copy)]
pub(super) struct Risks {
    has_locks: bool,
    has_proxies: bool,
}

impl Risks {
    pub(super) fn of(syntax: &Syntax) -> Self {
        let is_lock = |node: Node| match node.kind() {
            "property_identifier" | "identifier" => LOCKS.contains(&node.text()),
            "method_definition" => node.has_token("get"),
            _ => false,
        };
        let has_locks = syntax.nodes().any(is_lock);
        Self { has_locks, has_proxies: has_locks && syntax.root().text().contains("Proxy") }
    }
}

/// The property of [`OPERANDS`] that holds what `node` last gave.
pub fn operand_key(first_place: u32, node: Node) -> String {
    format!("p{first_place}_{}", node.id)
}

impl Prober<'_> {
    pub(super) fn keep_operand(&mut self, node: Node) {
        let key = || operand_key(self.plan.first_place, node);
        let (parent, range) = (node.parent(), node.range());
        if node.kind().is_empty() || node.kind() == "comment" {
            return;
        }
        if parent.kind() == "catch_clause" && is_pattern(node) {
            return self.keep_caught(node, &key());
        }
        if node.kind() == "this" && node.role() == "object" && is_private(parent) {
            return self.edits.wrap(range, "(", format!("??({OPERANDS}.{}=this))", key()));
        }
        if node.kind() == "return_statement" && node.parts().next().is_none() {
            if let Some(name) = iterator_method(node.owner()) {
                self.edits.wrap(range, format!("{{{OPERANDS}.{name}=void 0;"), "}");
            }
        } else if node.kind() == "statement_block" && parent.is_function() {
            if let Some(name) = iterator_method(parent) {
                self.edits.open(node.end() - 1, format!(";{OPERANDS}.{name}=void 0"));
            }
        } else if parent.kind() == "return_statement" {
            self.keep_result(node);
        } else if self.may_be_quoted(node) {
            self.keep(node, &key());
        }
    }

    /// What an iterator's method returns is kept under the method's name.
    pub(super) fn keep_result(&mut self, result: Node) {
        if let Some(name) = iterator_method(result.owner()) {
            self.keep(result, name);
        }
    }

    fn keep(&mut self, node: Node, key: &str) {
        self.edits.wrap(node.range(), format!("({OPERANDS}.{key}=("), "))");
    }

    /// The pattern moves into the block, where the value can be kept on its way.
    fn keep_caught(&mut self, pattern: Node, key: &str) {
        let Some(body) = pattern.parent().field("body") else { return };
        self.edits.open(pattern.start(), format!("{PREFIX}){{let "));
        self.edits.replace(pattern.end()..body.start(), format!("={OPERANDS}.{key}={PREFIX};"));
        self.edits.close(body.end(), "}");
    }

    fn may_be_quoted(&self, node: Node) -> bool {
        let parent = node.parent();
        let target =
            || parent.field("left").or_else(|| parent.field("name")).filter(|&it| is_pattern(it));
        match (parent.kind(), node.role()) {
            ("variable_declarator", "value")
            | ("assignment_expression" | "for_in_statement", "right") => {
                // A swap cannot fail.
                target().is_some_and(|it| {
                    node.kind() != "array"
                        || it.descendants().skip(1).any(is_pattern)
                        || parent.is_loop()
                })
            }
            ("binary_expression", "right") => {
                parent.has_token("in") || parent.has_token("instanceof")
            }
            ("binary_expression", "left") => {
                parent.has_token("in") && !node.text().starts_with('#')
            }
            ("assignment_pattern", "right") => target().is_some() && node.kind() != "object",
            ("yield_expression", _) => parent.has_token("*"),
            ("class_heritage", _) => true,
            ("member_expression" | "subscript_expression", "object" | "index") => {
                node.kind() != "super" && self.may_refuse(parent) && can_be_bracketed(parent)
            }
            _ => false,
        }
    }

    /// Whether the object of `member` may refuse what is done with it, and be quoted for that.
    fn may_refuse(&self, member: Node) -> bool {
        let Risks { has_locks, has_proxies } = self.job.risks;
        let user = member.parent();
        let is_written = member.role() == "left" && user.kind().ends_with("assignment_expression")
            || user.kind() == "update_expression"
            || user.kind() == "unary_expression" && user.has_token("delete");
        if is_written {
            let is_plain = !self.loops.is_empty()
                || member.field("object").is_some_and(|it| it.kind() == "this");
            // Keeping two operands would double the time of a loop that fills an array.
            let counts = self.loops.last().is_some_and(|(it, _)| it.kind() != "for_in_statement");
            let fills = counts && member.kind() == "subscript_expression";
            return (has_locks && !fills || !is_plain) && !may_be_overtaken(user);
        }
        let method =
            member.field("property").filter(|_| member.role() == "function").map(Node::text);
        let changes_array = matches!(
            method,
            Some("push" | "pop" | "shift" | "unshift" | "splice" | "sort" | "reverse" | "fill")
        );
        let is_forwarded = matches!(method, Some("call" | "apply")) && self.loops.is_empty();
        (has_proxies || has_locks && changes_array || is_forwarded) && !may_be_overtaken(user)
    }
}

fn is_pattern(node: Node) -> bool {
    matches!(node.kind(), "object_pattern" | "array_pattern")
}

fn is_private(member: Node) -> bool {
    member.field("property").is_some_and(|it| it.kind() == "private_property_identifier")
}

fn can_be_bracketed(member: Node) -> bool {
    member.links().nth(REACH).is_none() && !member.is_optional_chain()
}

/// Whether the same code could run again, and keep another value, before this operation is done.
fn may_be_overtaken(operation: Node) -> bool {
    let later = operation.field("right").or_else(|| operation.field("arguments"));
    let Some(later) = later.filter(|it| !it.is_function() && !operation.owner().is_root()) else {
        return false;
    };
    let may_leave =
        |it: Node| it.is_call() || matches!(it.kind(), "await_expression" | "yield_expression");
    later.after() - later.id > REACH || later.descendants().any(may_leave)
}

fn iterator_method(function: Node<'_>) -> Option<&str> {
    names::own_name(function).filter(|name| matches!(*name, "next" | "return"))
}
