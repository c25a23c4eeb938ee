//! What V8 calls a value that cannot be iterated or destructured.

use super::{Guess, Node, Spot, UNQUOTED, quote};

pub enum Iteration {
    /// `for...of`, a spread into an array, or a pattern with a value beside it.
    Of { text: String, is_async: bool },
    /// The same, of what this function returns.
    OfResult { callee: String, is_async: bool },
    /// A pattern within the pattern beside this text.
    Nested(String),
    /// A spread of this text into a call.
    Arguments(String),
    /// A parameter's pattern, or `yield*`.
    Unnamed(Guess),
}

pub struct Destructuring {
    pub key: Option<String>,
    /// `None` if the pattern is nested in another.
    pub source: Option<String>,
    pub is_null: bool,
}

impl Spot<'_> {
    /// Node 10's V8, which `is_old`, quotes more than later ones.
    pub fn iteration(self, is_old: bool) -> Option<Iteration> {
        let is_iterated = |node: &Node| match node.parent().kind() {
            "for_in_statement" => node.role() == "right",
            "spread_element" => !node.kind().is_empty(),
            "yield_expression" => node.parent().has_token("*") && !node.kind().is_empty(),
            _ => false,
        };
        let in_arguments = self.node.parent().kind() == "arguments";
        let spread = self.node.parent().parts().find(|it| it.kind() == "spread_element");
        if let Some(spread) = spread.filter(|_| in_arguments) {
            return Some(Iteration::Arguments(quote(spread.parts().next()?, 0)));
        }
        // V8's name for the item of a loop.
        let item = Some(Iteration::Of { text: ".for".to_owned(), is_async: false });
        let value = match self.in_statement().find(is_iterated) {
            Some(value) => value,
            None => {
                match self.ahead().find(|it| it.kind() == "array_pattern" || is_iterated(it))? {
                    found if is_iterated(&found) => found,
                    pattern if pattern.parent().kind() == "for_in_statement" => return item,
                    pattern if pattern.parent().kind() == "pair_pattern" => {
                        return Some(match source_of(pattern.parent().parent()) {
                            Some(source) => Iteration::Nested(quote(source, 0)),
                            None => Iteration::Unnamed(self.guess(pattern)),
                        });
                    }
                    pattern => match source_of(pattern).filter(|&it| is_old || is_quoted(it)) {
                        Some(source) => source,
                        None => return Some(Iteration::Unnamed(self.guess(pattern))),
                    },
                }
            }
        };
        let (parent, is_async) = (value.parent(), value.parent().is_for_await());
        if parent.kind() == "for_in_statement" && matches!(self.guess(value), Guess::Array(_)) {
            return item;
        }
        Some(match value.callee() {
            _ if parent.parent().kind() == "arguments" => Iteration::Arguments(quote(value, 0)),
            _ if parent.kind() == "yield_expression" => Iteration::Unnamed(self.guess(value)),
            Some(callee) if value.kind() == "call_expression" => Iteration::OfResult {
                callee: quote(if is_async || is_old { value } else { callee }, 0),
                is_async,
            },
            _ => Iteration::Of { text: quote(value, 0), is_async },
        })
    }

    pub fn destructuring(self) -> Option<Destructuring> {
        if self.in_statement().any(|node| node.has_token("delete")) {
            return None;
        }
        let is_pattern = |node: &Node| node.kind() == "object_pattern";
        let of_loop = self.in_statement().find(|node| node.kind() == "for_in_statement");
        let of_loop = of_loop.and_then(|node| node.field("left")).filter(is_pattern);
        let pattern = of_loop.or_else(|| self.ahead().find(is_pattern))?;
        let first_key = |pattern: Node| {
            let first = pattern.parts().next().filter(|first| first.kind() != "rest_pattern")?;
            let key = first.field("key").or_else(|| first.field("left")).unwrap_or(first);
            Some(key.unquoted().to_owned())
        };
        let source = source_of(pattern);
        let guess = self.guess(pattern);
        let nested = pattern.descendants().skip(1).find(is_pattern);
        if let Some(nested) = nested.filter(|_| matches!(guess, Guess::Object(_))) {
            let is_null = self.guess(nested) == Guess::Null;
            return Some(Destructuring { key: first_key(nested), source: None, is_null });
        }
        if pattern.parent().kind() == "array_pattern" {
            return Some(Destructuring { key: first_key(pattern), source: None, is_null: false });
        }
        let has_default = pattern.parent().kind() == "assignment_pattern"
            && pattern.parent().parent().kind() == "formal_parameters";
        if has_default {
            // V8 quotes a conditional of its own making. Only `null` gets past the default.
            let source = Some(UNQUOTED.repeat(3));
            return Some(Destructuring { key: first_key(pattern), source, is_null: true });
        }
        let unnamed = match guess {
            _ if pattern.parent().kind() == "catch_clause" => ".catch",
            _ if of_loop.is_some() => ".for",
            Guess::Null => "object null",
            _ => "undefined",
        };
        let source = source.map_or(unnamed.to_owned(), |source| quote(source, 0));
        Some(Destructuring {
            key: first_key(pattern),
            source: Some(source),
            is_null: guess == Guess::Null,
        })
    }
}

/// The value that stands beside a pattern.
fn source_of(pattern: Node) -> Option<Node> {
    let parent = pattern.parent();
    match parent.kind() {
        "variable_declarator" => parent.field("value"),
        "assignment_expression" => parent.field("right"),
        _ => None,
    }
}

/// Whether V8 names the value beside an array pattern, when it cannot be iterated.
fn is_quoted(source: Node) -> bool {
    source.parent().kind() == "variable_declarator"
        && source.callee().unwrap_or(source).field("object").is_none()
}
