//! What an expression does.

use std::sync::Arc;

use super::Finder;
use crate::syntax::names;
use crate::syntax::tree::Node;
use crate::trace::SiteId;
use crate::trace::audit::{Invocation, Key, Manner, Operation, Origin, Target};

/// The methods that search a list with a function.
const SEARCHES: [&str; 4] = ["some", "find", "findIndex", "findLast"];

impl<'p> Finder<'p> {
    /// Also gives the node that it is about: for a write, what is written to.
    pub(super) fn operation(&self, node: Node<'p>) -> (Operation, Node<'p>) {
        let write = |role, manner| {
            let subject = node.field(role)?.unwrapped();
            Some((Operation::Write(self.target(subject)?, manner), subject))
        };
        let found = match node.kind() {
            "variable_declarator" => node.field("name").map(|name| {
                let (binding, _) = self.tokens.resolve(name.text(), name);
                (Operation::Bind(binding, Origin::Initializer), name)
            }),
            "assignment_expression" => write("left", Manner::Plain),
            "augmented_assignment_expression"
                if ["??=", "||=", "&&="].iter().any(|it| node.has_token(it)) =>
            {
                write("left", Manner::Logical(node.field("right").and_then(|it| self.site_of(it))))
            }
            "augmented_assignment_expression" => write("left", Manner::Compound),
            "update_expression" => {
                let is_postfix =
                    node.field("argument").is_some_and(|it| it.start() == node.start());
                let change = if node.has_token("++") { 1.0 } else { -1.0 };
                write("argument", Manner::Count(if is_postfix { change } else { 0.0 }))
            }
            "unary_expression" if node.has_token("delete") => write("argument", Manner::Delete),
            "object" => Some((
                Operation::Build(node.parts().filter_map(|it| self.part(it)).collect()),
                node,
            )),
            "await_expression" => Some((Operation::Await, node)),
            "binary_expression" if node.has_token("in") => {
                let [key, object] = ["left", "right"].map(|it| self.site_of(node.field(it)?));
                let call = Invocation { name: "in".into(), receiver: object, arguments: vec![key] };
                Some((Operation::Call(call), node))
            }
            _ if node.is_call() => Some((Operation::Call(self.invocation(node)), node)),
            _ => self.target(node).map(|target| (Operation::Read(target), node)),
        };
        found.unwrap_or((Operation::Compute, node))
    }

    /// The further arguments of the probe with which an expression begins, if it has one.
    pub(super) fn beginning(&self, node: Node<'p>, operation: &Operation) -> Option<String> {
        match operation {
            Operation::Write(target, Manner::Compound | Manner::Logical(_)) => Some(match target {
                Target::Variable(binding) => format!(",{}", binding.name),
                Target::Property { .. } => String::new(),
            }),
            Operation::Call(call) if SEARCHES.contains(&&*call.name) => {
                Some(self.sought(node).map(|list| format!(",[{list}]")).unwrap_or_default())
            }
            Operation::Call(_) => Some(String::new()),
            _ => None,
        }
    }

    fn target(&self, node: Node<'p>) -> Option<Target> {
        let key = match node.kind() {
            "identifier" | "shorthand_property_identifier" => {
                return Some(Target::Variable(self.tokens.resolve(node.text(), node).0));
            }
            "member_expression" => Key::Named(node.field("property")?.text().into()),
            "subscript_expression" => Key::Computed(self.site_of(node.field("index")?)),
            _ => return None,
        };
        Some(Target::Property { object: self.site_of(node.field("object")?), key })
    }

    fn part(&self, part: Node<'p>) -> Option<(Option<Arc<str>>, SiteId)> {
        match part.kind() {
            "pair" => {
                let key = part.field("key").filter(|key| key.kind() != "computed_property_name")?;
                Some((Some(key.unquoted().into()), self.site_of(part.field("value")?)?))
            }
            "spread_element" => Some((None, self.site_of(part.parts().next()?)?)),
            _ => Some((Some(part.text().into()), self.site_of(part)?)),
        }
    }

    fn invocation(&self, call: Node<'p>) -> Invocation {
        let callee = call.callee().map(Node::unwrapped);
        let name = callee.map(|it| it.field("property").unwrap_or(it)).filter(|it| it.is_leaf());
        let arguments = call.field("arguments").into_iter().flat_map(Node::parts);
        Invocation {
            name: name.map_or("", Node::text).into(),
            receiver: callee.and_then(|it| self.site_of(it.field("object")?)),
            arguments: arguments.map(|it| self.site_of(it)).collect(),
        }
    }

    /// What a search compares each item with. An empty list never calls the function that knows.
    fn sought(&self, search: Node<'p>) -> Option<String> {
        let test = search.field("arguments")?.parts().next().filter(|it| it.is_function())?;
        let is_free =
            |it: &Node<'p>| it.kind() == "identifier" && self.tokens.is_free_in(test, *it);
        let whole_path = |name: Node<'p>| {
            let is_part = |it: &Node| it.role() == "object" && it.parent().role() != "function";
            let path = name.ancestors().find(|it| !is_part(it))?;
            Some(names::path(path)?.join("?."))
        };
        let paths: Vec<_> = test.descendants().filter(is_free).filter_map(whole_path).collect();
        Some(paths.join(","))
    }
}
