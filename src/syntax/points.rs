//! Finds the places that a step can point at, and the sites among them.

use std::ops::Range;

use super::calls::{Call, Imports};
use super::names;
use super::site::{Site, SiteKind};
use super::tree::{Node, Syntax};
use crate::trace::{PlaceKind, Span};

/// A place that gets a probe.
#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub span: Span,
    pub kind: PlaceKind,
    /// A function's name; for a call, the name of the callback that it is given.
    pub name: Option<String>,
    pub node: usize,
}

pub fn collect(syntax: &Syntax) -> (Vec<Point>, Vec<Site>) {
    let mut finder =
        Finder { syntax, imports: Imports::of(syntax), points: Vec::new(), sites: Vec::new() };
    finder.add(syntax.root(), PlaceKind::TopLevel, syntax.range(), None);
    for node in probeable(syntax).filter(|node| !node.kind().is_empty()) {
        finder.visit(node);
    }
    finder.sites.sort_by_key(|site| site.span.start);
    (finder.points, finder.sites)
}

/// Every node, but for those where a probe could do harm.
pub fn probeable(syntax: &Syntax) -> impl Iterator<Item = Node<'_>> {
    let mut misread = vec![false; if syntax.has_errors { syntax.root().after() } else { 0 }];
    for error in syntax.nodes().filter(|node| syntax.has_errors && node.kind() == "ERROR") {
        misread[error.id] = true;
        let in_list = holds_statements(error.parent());
        let statement = error.ancestors().find(|node| node.is_statement());
        if let Some(affected) = if in_list { error.next_sibling() } else { statement } {
            misread[affected.id] = true;
        }
    }
    let mut resume = 0;
    syntax.nodes().filter(move |node| {
        // The object of a `with` would be asked for each probe's name.
        let is_opaque = node.role() == "body" && node.parent().kind() == "with_statement";
        if node.id >= resume && (is_opaque || misread.get(node.id) == Some(&true)) {
            resume = node.after();
        }
        node.id >= resume
    })
}

pub fn is_step(kind: PlaceKind) -> bool {
    matches!(kind, PlaceKind::Statement | PlaceKind::Return | PlaceKind::Debugger)
}

/// Whether a statement may be added beside this node's children.
pub fn holds_statements(node: Node) -> bool {
    matches!(node.kind(), "program" | "statement_block" | "switch_case" | "switch_default")
}

/// The statement under any labels.
pub fn unlabelled(mut statement: Node) -> Node {
    while statement.kind() == "labeled_statement" {
        let Some(body) = statement.field("body") else { break };
        statement = body;
    }
    statement
}

/// The strings such as `'use strict'` that open a function's body or the top level.
pub fn directives(body: Node) -> impl Iterator<Item = Node> {
    let may_have = body.is_root() || body.parent().is_function();
    body.parts().take_while(move |&statement| may_have && is_lone_string(statement))
}

struct Finder<'s> {
    syntax: &'s Syntax,
    imports: Imports<'s>,
    points: Vec<Point>,
    sites: Vec<Site>,
}

impl<'s> Finder<'s> {
    fn visit(&mut self, node: Node<'s>) {
        let is_arrow_body = node.role() == "body" && node.parent().kind() == "arrow_function";
        if is_arrow_body && node.kind() != "statement_block" {
            self.add(node, PlaceKind::Return, node.range(), None);
        }
        if let Some(kind) = step_kind(node) {
            self.add(node, kind, head(unlabelled(node)), None);
        }
        let may_await = || node.owner().is_root() || node.owner().is_async();
        match node.kind() {
            _ if node.is_function() => {
                self.add(node, function_kind(node), node.range(), names::function_name(node));
            }
            _ if node.is_call() => self.call(node),
            "await_expression" if may_await() => {
                self.suspension(node, PlaceKind::Await, node.range(), "await");
            }
            "using_declaration"
                if node.has_token("await") && may_await() && holds_statements(node.parent()) =>
            {
                self.suspension(node, PlaceKind::Await, node.range(), "await using");
            }
            "for_in_statement" if node.is_for_await() && may_await() => {
                self.suspension(node, PlaceKind::ForAwait, head(node), "for await");
            }
            "for_in_statement" if node.is_for_await_using() && may_await() => {
                self.suspension(node, PlaceKind::Await, head(node), "await using");
            }
            "yield_expression" if node.owner().is_generator() => {
                self.add(node, PlaceKind::Yield, node.range(), None);
            }
            // An async generator awaits what it returns.
            "return_statement"
                if function_kind(node.owner()) == PlaceKind::AsyncGenerator
                    && node.parts().next().is_some() =>
            {
                self.add(node, PlaceKind::Await, node.range(), None);
            }
            _ => {}
        }
    }

    fn call(&mut self, node: Node<'s>) {
        let Some(Call { kind, api, start, callback, delay_ms }) = self.imports.recognise(node)
        else {
            return;
        };
        let callback_name = callback.and_then(names::callback_name);
        self.add(node, PlaceKind::Call, start..node.end(), callback_name.clone());
        if let Some(kind) = kind {
            let site = self.site(node, kind, api, start..node.end());
            let callback = callback.map(Node::span);
            self.sites.push(Site { callback, callback_name, delay_ms, ..site });
        }
    }

    fn suspension(&mut self, node: Node, kind: PlaceKind, range: Range<usize>, api: &str) {
        self.add(node, kind, range.clone(), None);
        self.sites.push(self.site(node, SiteKind::Await, api.to_owned(), range));
    }

    fn site(&self, node: Node, kind: SiteKind, api: String, range: Range<usize>) -> Site {
        let function = Some(node.owner()).filter(|owner| owner.is_function());
        Site {
            kind,
            api,
            span: self.syntax.span(range),
            callback: None,
            callback_name: None,
            delay_ms: None,
            function: function.map(Node::span),
            function_name: function.and_then(names::function_name),
        }
    }

    fn add(&mut self, node: Node, kind: PlaceKind, range: Range<usize>, name: Option<String>) {
        let span = self.syntax.span(range);
        self.points.push(Point { span, kind, name, node: node.id });
    }
}

fn function_kind(function: Node) -> PlaceKind {
    match (function.is_async(), function.is_generator()) {
        (false, false) => PlaceKind::Function,
        (true, false) => PlaceKind::AsyncFunction,
        (false, true) => PlaceKind::Generator,
        (true, true) => PlaceKind::AsyncGenerator,
    }
}

/// The kind of step that a statement is, if it does anything where it stands.
fn step_kind(node: Node) -> Option<PlaceKind> {
    if !node.is_statement() {
        return None;
    }
    let parent = node.parent();
    let in_list = holds_statements(parent);
    let is_body = matches!(node.role(), "body" | "consequence") || parent.kind() == "else_clause";
    if !(in_list || is_body) || parent.kind() == "labeled_statement" {
        return None;
    }
    let statement = unlabelled(node);
    let runs = match statement.kind() {
        "return_statement" => return Some(PlaceKind::Return),
        "debugger_statement" => return Some(PlaceKind::Debugger),
        // Braces would make an invalid `if (a) let b` valid.
        "lexical_declaration" | "using_declaration" | "class_declaration" => in_list,
        "export_statement" => {
            let exported = statement.field("declaration").or_else(|| statement.field("value"));
            exported.is_some_and(|exported| !exported.is_function())
        }
        "empty_statement" | "import_statement" | "statement_block" | "try_statement" => false,
        _ if is_lone_string(statement) => false,
        _ => !statement.is_function(),
    };
    runs.then_some(PlaceKind::Statement)
}

fn is_lone_string(statement: Node) -> bool {
    statement.kind() == "expression_statement"
        && statement.parts().next().is_some_and(|value| value.kind() == "string")
}

/// A compound statement up to its body; any other statement whole.
fn head(statement: Node) -> Range<usize> {
    let before_body =
        statement.children().take_while(|child| !matches!(child.role(), "body" | "consequence"));
    statement.start()..before_body.last().unwrap_or(statement).end()
}
