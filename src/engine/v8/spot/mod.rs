//! Reads the source around a failure, for error messages and stack traces that quote it.
//!
//! The engine's positions are rough: that of the last name it read. So each question looks for the
//! nearest piece of code that could have failed in that way.

mod patterns;
mod quote;

pub use patterns::{Iteration, Pattern};
use quote::quote;

use crate::syntax::names;
use crate::syntax::tree::{Node, Syntax};

/// How many nodes past its position a failure is looked for.
const REACH: usize = 400;

#[derive(Clone, Copy)]
pub struct Spot<'s> {
    syntax: &'s Syntax,
    node: Node<'s>,
    offset: usize,
    /// The number of the first place in this code, if it has probes.
    pub first_place: Option<u32>,
}

pub struct CallText {
    /// As V8 quotes it: `api.get(...).then`.
    pub callee: String,
    pub is_new: bool,
    pub is_super: bool,
    /// What it returns is the operand of a `for await`.
    pub is_iterated: bool,
    /// Where V8 says that the call is.
    pub position: usize,
    node: usize,
}

impl CallText {
    /// Whether this is, or may be, the call of an error's constructor.
    pub fn makes_error(&self) -> bool {
        self.is_super || self.callee.ends_with("Error")
    }
}

impl<'s> Spot<'s> {
    pub(super) fn new(syntax: &'s Syntax, first_place: Option<u32>, offset: usize) -> Self {
        Self { syntax, node: syntax.node_at(offset), offset, first_place }
    }

    pub fn offset(self) -> usize {
        self.offset
    }

    /// Whether a call has an argument, and the program has this text as a string to give it.
    pub fn may_be_given(self, call: &CallText, text: &str) -> bool {
        let arguments = self.syntax.node(call.node).field("arguments");
        let is_text = |node: Node| node.kind() == "string_fragment" && node.text() == text;
        arguments.is_some_and(|list| list.parts().next().is_some())
            && self.syntax.nodes().any(is_text)
    }

    pub fn is_top_level(self) -> bool {
        self.node.owner().is_root()
    }

    pub fn function_name(self) -> Option<&'s str> {
        names::own_name(self.node.owner())
    }

    pub fn class_name(self) -> Option<&'s str> {
        names::own_name(self.node.ancestors().find(|node| node.kind() == "class_body")?.parent())
    }

    /// Whether the class around this extends something called `...Error`.
    pub fn is_in_error_class(self) -> bool {
        let class = self.node.owner().parent().parent();
        class.parts().any(|part| part.kind() == "class_heritage" && part.text().ends_with("Error"))
    }

    /// The innermost call here.
    pub fn call(self) -> Option<CallText> {
        let call = self.in_statement().find(|node| node.is_call())?;
        let callee = call.callee()?;
        let is_new = call.kind() == "new_expression";
        let position = match callee.kind() {
            _ if is_new => call,
            "identifier" | "super" => callee,
            _ => callee.field("property").or_else(|| call.field("arguments"))?,
        };
        Some(CallText {
            callee: quote(callee),
            is_new,
            is_super: callee.kind() == "super",
            is_iterated: call.role() == "right" && call.parent().is_for_await(),
            position: position.start(),
            node: call.id,
        })
    }

    /// What V8 calls the function that this is in, where it says more than the function's name.
    pub fn method_name(self, name: &str) -> Option<String> {
        let function = self.node.ancestors().find(|node| {
            node.is_function() && names::own_name(*node).is_some_and(|own| own == name)
        })?;
        let holder = if function.role() == "value" { function.parent() } else { function };
        match holder.parent().kind() {
            "object" => Some(format!("Object.{name}")),
            "class_body" => Some(format!("{}.{name}", names::own_name(holder.parent().parent())?)),
            _ => None,
        }
    }

    /// The next `object.name`.
    pub fn member(self, name: &str) -> Option<Node<'s>> {
        let is_it = |node: &Node| node.role() == "property" && node.text() == name;
        self.ahead().find(is_it).map(Node::parent)
    }

    /// What is called, without its brackets.
    pub fn callee(self, call: &CallText) -> Option<Node<'s>> {
        self.syntax.node(call.node).callee().map(Node::unwrapped)
    }

    /// The first `object.#field` of the statement here.
    pub fn private_member(self) -> Option<Node<'s>> {
        let is_private = |it: &Node| it.kind() == "private_property_identifier";
        self.nearby().find(is_private).map(Node::parent)
    }

    /// Whether the statement here assigns to a variable of this name.
    pub fn assigns(self, name: &str) -> bool {
        self.nearby().flat_map(assigned).any(|target| target.text() == name)
    }

    /// The members that the statement here assigns to or deletes, the nearest first.
    pub fn changed_members(self) -> impl Iterator<Item = Node<'s>> {
        let deleted = |node: Node<'s>| node.field("argument").filter(|_| node.has_token("delete"));
        self.nearby()
            .flat_map(move |node| assigned(node).chain(deleted(node)))
            .filter(|target| target.field("object").is_some())
    }

    /// The nearest use of a binary operator.
    pub fn operation(self, operator: &str) -> Option<Node<'s>> {
        self.nearby().find(|it| it.kind() == "binary_expression" && it.has_token(operator))
    }

    pub fn superclass(self) -> Option<Node<'s>> {
        self.nearby().find(|node| node.kind() == "class_heritage")?.parts().next()
    }

    pub fn mentions(self, word: &str) -> bool {
        self.syntax.root().text().contains(word)
    }

    pub fn is_declared_in_script(self, name: &str) -> bool {
        self.syntax.nodes().any(|it| it.is_leaf() && it.text() == name && names::is_binding(it))
    }

    /// Whether this is the `a` or the `b` of an `a.b` or `a[b]`.
    pub fn is_in_member(self) -> bool {
        [self.node, self.node.parent()].iter().any(|it| it.field("object").is_some())
    }

    pub fn declares_resource(self) -> bool {
        self.in_statement().any(|node| node.kind() == "using_declaration")
    }

    /// From the node here outwards, up to and with its statement.
    fn in_statement(self) -> impl Iterator<Item = Node<'s>> {
        let mut is_past = false;
        self.node
            .ancestors()
            .take_while(move |node| !std::mem::replace(&mut is_past, node.is_statement()))
    }

    /// The nodes that start here or soon after.
    fn ahead(self) -> impl Iterator<Item = Node<'s>> {
        let first = self.node.ancestors().take_while(|it| it.start() == self.node.start()).last();
        let ids = first.unwrap_or(self.node).id..self.syntax.root().after();
        let nodes = ids.map(move |id| self.syntax.node(id));
        nodes.filter(move |node| node.end() > self.offset).take(REACH)
    }

    /// The nodes around this one, then the rest of its statement.
    fn nearby(self) -> impl Iterator<Item = Node<'s>> {
        let statement = self.in_statement().last().unwrap_or(self.node);
        self.in_statement().chain(self.ahead().filter(move |&node| statement.contains(node)))
    }
}

/// The targets of an assignment, `++` or `--`. A pattern has several.
fn assigned(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let whole = match node.kind() {
        "assignment_expression" | "augmented_assignment_expression" => node.field("left"),
        "update_expression" => node.field("argument"),
        _ => None,
    };
    let is_in_pattern = |it: &Node| {
        it.parent().kind().ends_with("_pattern") && !matches!(it.role(), "key" | "right")
    };
    let within = whole.filter(|it| it.kind().ends_with("_pattern")).into_iter();
    whole.into_iter().chain(within.flat_map(Node::descendants).filter(is_in_pattern))
}
