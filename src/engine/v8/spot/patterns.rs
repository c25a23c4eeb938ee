//! Finds the code that could not iterate or destructure a value, and what V8 calls that value.

use rquickjs::{Symbol, Value};

use super::quote::{CONDITIONAL, quote};
use super::{Node, Spot};
use crate::engine::v8::values::{Values, is_nullish, items, named, property};

pub enum Iteration<'js> {
    /// `for...of`, a spread into an array, or a pattern with a value beside it.
    Of { text: String, is_async: bool },
    /// The same, of what this function returns.
    OfResult { callee: String, is_async: bool },
    /// A pattern within the pattern beside this text.
    Nested(String),
    /// A spread of this text into a call.
    Arguments(String),
    /// A parameter's pattern, or `yield*`, with the value if it is known.
    Unnamed(Option<Value<'js>>),
}

/// A pattern that could not take its value, which may not be known.
pub struct Pattern<'s, 'js> {
    node: Node<'s>,
    pub value: Option<Value<'js>>,
}

impl<'s> Spot<'s> {
    /// Node 10's V8, which `is_old`, quotes more than later ones.
    pub fn iteration<'js>(self, values: Values<'_, 'js>, is_old: bool) -> Option<Iteration<'js>> {
        let is_iterated = |node: &Node| match node.parent().kind() {
            "for_in_statement" => node.role() == "right",
            "spread_element" => !node.kind().is_empty(),
            "yield_expression" => node.parent().has_token("*") && !node.kind().is_empty(),
            _ => false,
        };
        let in_arguments = self.node.parent().kind() == "arguments";
        let spread = self.node.parent().parts().find(|it| it.kind() == "spread_element");
        if let Some(spread) = spread.filter(|_| in_arguments) {
            return Some(Iteration::Arguments(quote(spread.parts().next()?)));
        }
        let ahead = || self.ahead().find(|it| it.kind() == "array_pattern" || is_iterated(it));
        let pattern = self.pattern(values, "array_pattern");
        let known = pattern.as_ref().filter(|it| it.value.is_some()).map(|it| it.node);
        let nearest = known.or_else(|| self.in_statement().find(is_iterated)).or_else(ahead);
        let mut value = nearest.or(pattern.as_ref().map(|it| it.node))?;
        if !is_iterated(&value) {
            let Pattern { node, value: given } = pattern?;
            value = match node.parent().kind() {
                "for_in_statement" => node.parent().field("right")?,
                "pair_pattern" => {
                    let source = source_of(node.parent().parent());
                    let nested = source.map(|source| Iteration::Nested(quote(source)));
                    return Some(nested.unwrap_or(Iteration::Unnamed(given)));
                }
                _ => match source_of(node).filter(|&it| is_old || is_quoted(it)) {
                    Some(source) => source,
                    None => return Some(Iteration::Unnamed(given)),
                },
            };
        }
        let (parent, is_async) = (value.parent(), value.parent().is_for_await());
        let kept = values.operand(value);
        Some(match value.callee() {
            // The loop has begun, so the fault is its item's. This is V8's name for that.
            _ if parent.kind() == "for_in_statement"
                && kept.as_ref().and_then(is_iterable) == Some(true) =>
            {
                Iteration::Of { text: ".for".to_owned(), is_async: false }
            }
            _ if parent.parent().kind() == "arguments" => Iteration::Arguments(quote(value)),
            _ if parent.kind() == "yield_expression" => Iteration::Unnamed(kept),
            Some(callee) if value.kind() == "call_expression" => Iteration::OfResult {
                callee: quote(if is_async || is_old { value } else { callee }),
                is_async,
            },
            _ => Iteration::Of { text: quote(value), is_async },
        })
    }

    /// The pattern of this kind that has failed here. Without the values, it is the nearest.
    pub fn pattern<'js>(self, values: Values<'_, 'js>, kind: &str) -> Option<Pattern<'s, 'js>> {
        if self.in_statement().any(|node| node.has_token("delete")) {
            return None;
        }
        let candidates = || self.parameter_patterns(values).chain(self.patterns());
        let mut failed = candidates().flat_map(|outermost| {
            let given = given_to(outermost, values);
            given.filter_map(move |value| first_failure(outermost, value, values))
        });
        failed.find(|it| it.node.kind() == kind).or_else(|| {
            let nearest_first = self.patterns().chain(self.parameter_patterns(values));
            let node = nearest_first.flat_map(Node::descendants).find(|it| it.kind() == kind)?;
            Some(Pattern { node, value: None })
        })
    }

    /// Those of the function that failed. The engine's position may lie before that, or be none.
    fn parameter_patterns(self, values: Values) -> impl Iterator<Item = Node<'s>> + use<'s> {
        let text = values.function_text().unwrap_or_default();
        let by_text = self.syntax.nodes().find(|it| it.is_function() && it.text() == text);
        let function = by_text.or_else(|| self.node.ancestors().find(|it| it.is_function()));
        let parameters = function.and_then(|it| it.field("parameters")).into_iter();
        parameters
            .flat_map(Node::parts)
            .map(|it| it.field("left").unwrap_or(it))
            .filter(|&it| is_pattern(it))
    }

    /// The outermost patterns of the nearest statement in this function that has any.
    fn patterns(self) -> impl Iterator<Item = Node<'s>> {
        let owner = self.node.owner().id;
        let is_own = move |it: &Node| is_pattern(*it) && it.owner().id == owner;
        let beside = |node: Node<'s>| node.field("left").or_else(|| node.field("name"));
        let nearest = self.in_statement().filter_map(beside).chain(self.ahead()).find(is_own);
        let holder_of = |node: Node<'s>| {
            node.ancestors().find(|it| {
                it.is_statement() || matches!(it.kind(), "formal_parameters" | "catch_clause")
            })
        };
        let holder = nearest.and_then(holder_of);
        let is_outermost = move |node: &Node<'s>| {
            let mut between =
                node.ancestors().skip(1).take_while(|up| holder.is_some_and(|it| it.id < up.id));
            !between.any(|up| is_pattern(up) || up.is_statement())
        };
        holder.into_iter().flat_map(Node::descendants).filter(is_own).filter(is_outermost)
    }
}

impl Pattern<'_, '_> {
    pub fn first_key(&self) -> Option<&str> {
        let first = self.node.parts().next().filter(|first| first.kind() != "rest_pattern")?;
        Some(first.field("key").or_else(|| first.field("left")).unwrap_or(first).unquoted())
    }

    pub fn is_nested(&self) -> bool {
        let holder = self.node.ancestors().skip(1).find(|it| it.kind() != "assignment_pattern");
        holder.is_some_and(|it| matches!(it.kind(), "pair_pattern" | "array_pattern"))
    }

    /// What V8 calls the code that gave the value. A plain parameter has none.
    pub fn source(&self) -> Option<String> {
        match self.node.parent().kind() {
            // V8 quotes a conditional of its own making.
            "assignment_pattern" => Some(CONDITIONAL.to_owned()),
            "catch_clause" => Some(".catch".to_owned()),
            "for_in_statement" => Some(".for".to_owned()),
            _ => source_of(self.node).map(quote),
        }
    }
}

fn is_pattern(node: Node) -> bool {
    matches!(node.kind(), "object_pattern" | "array_pattern")
}

/// What an outermost pattern is known to be given, in turn.
fn given_to<'js>(
    pattern: Node,
    values: Values<'_, 'js>,
) -> Box<dyn Iterator<Item = Value<'js>> + 'js> {
    let has_default = pattern.parent().kind() == "assignment_pattern";
    let parameter = if has_default { pattern.parent() } else { pattern };
    let holder = parameter.parent();
    let given = match holder.kind() {
        "for_in_statement" => {
            let list = holder.field("right").and_then(|list| values.operand(list));
            return Box::new(list.into_iter().flat_map(|list| items(&list)));
        }
        "formal_parameters" => {
            let index = holder.parts().position(|it| it.id == parameter.id);
            index.and_then(|index| values.argument(index))
        }
        "catch_clause" => values.operand(pattern),
        _ => source_of(pattern).and_then(|source| values.operand(source)),
    };
    Box::new(given.and_then(|value| or_default(value, parameter, values)).into_iter())
}

/// What the pattern in `target` gets. `target` may give it a default.
fn or_default<'js>(value: Value<'js>, target: Node, values: Values<'_, 'js>) -> Option<Value<'js>> {
    match target.field("right").filter(|_| value.is_undefined()) {
        Some(default) => values.operand(default),
        None => Some(value),
    }
}

/// Follows the pattern into the value, as far as that runs no code.
fn first_failure<'s, 'js>(
    pattern: Node<'s>,
    value: Value<'js>,
    values: Values<'_, 'js>,
) -> Option<Pattern<'s, 'js>> {
    let is_list = pattern.kind() == "array_pattern";
    if is_nullish(&value) || is_list && is_iterable(&value) == Some(false) {
        return Some(Pattern { node: pattern, value: Some(value) });
    }
    pattern.parts().find_map(|part| {
        let (key, target) = if is_list {
            let commas =
                pattern.children().take_while(|it| it.id < part.id).filter(|it| it.token() == ",");
            (value.is_array().then(|| commas.count().to_string())?, part)
        } else {
            let key = part.field("key").filter(|key| key.kind() != "computed_property_name")?;
            (key.unquoted().to_owned(), part.field("value")?)
        };
        let inner = Some(target.field("left").unwrap_or(target)).filter(|&it| is_pattern(it))?;
        first_failure(inner, or_default(named(&value, &key)?, target, values)?, values)
    })
}

fn is_iterable<'js>(value: &Value<'js>) -> Option<bool> {
    if !value.is_object() {
        return Some(value.is_string());
    }
    let has = |key: Symbol<'js>| property(value, key.as_value()).map(|method| method.is_function());
    Some(
        has(Symbol::iterator(value.ctx().clone()))?
            || has(Symbol::async_iterator(value.ctx().clone()))?,
    )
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
