//! Follows an expression back through variables, parameters and calls to a value that is written
//! out. V8's messages quote values, and the engine does not give us them.

use super::names;
use super::syntax::{Node, Syntax};

/// How many steps back a value is followed.
const MAX_TRAIL: usize = 12;

/// What an expression probably gave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Guess {
    #[default]
    Undefined,
    Null,
    /// The name of its type, and its text.
    Primitive(&'static str, String),
    Array(Vec<Guess>),
    /// The name of its class.
    Object(String),
}

#[derive(Clone, Copy)]
struct Trail<'s> {
    syntax: &'s Syntax,
    /// The function that the trail starts in, and the call that entered it.
    entered: Option<(usize, Node<'s>)>,
    steps_left: usize,
}

/// `entered_by` is the call that entered the function around `expression`, which may be a pattern.
pub fn value_of<'s>(
    syntax: &'s Syntax,
    expression: Node<'s>,
    entered_by: Option<Node<'s>>,
) -> Guess {
    let entered = entered_by.map(|call| (expression.owner().id, call));
    let end = Trail { syntax, entered, steps_left: MAX_TRAIL }.follow(expression);
    match end.filter(|end| end.kind() == "array") {
        Some(array) => {
            Guess::Array(array.parts().map(literal).map(Option::unwrap_or_default).collect())
        }
        None => end.and_then(literal).unwrap_or_default(),
    }
}

impl<'s> Trail<'s> {
    /// The literal at the end of the trail.
    fn follow(self, node: Node<'s>) -> Option<Node<'s>> {
        if literal(node).is_some() {
            return Some(node);
        }
        let rest = Self { steps_left: self.steps_left.checked_sub(1)?, ..self };
        rest.follow(rest.origin(node)?)
    }

    fn origin(self, node: Node<'s>) -> Option<Node<'s>> {
        match node.kind() {
            "parenthesized_expression" | "await_expression" | "return_statement" => {
                node.parts().next()
            }
            "new_expression" => first_argument(node),
            "call_expression" => match called_name(node)? {
                "freeze" | "seal" | "preventExtensions" | "resolve" => first_argument(node),
                _ => node.callee(),
            },
            "identifier" => self.bound_to(self.binding(node)?),
            "object_pattern" | "array_pattern" => self.bound_to(node),
            "member_expression" => self.property(node.field("object")?, node.field("property")?),
            // A function on the trail has been called.
            _ if node.is_function() => {
                let is_return =
                    |it: &Node| it.kind() == "return_statement" && it.owner().id == node.id;
                node.descendants().rfind(is_return).or_else(|| node.field("body"))
            }
            _ => None,
        }
    }

    /// The nearest declaration of a variable.
    fn binding(self, variable: Node<'s>) -> Option<Node<'s>> {
        let is_it = |it: &Node| it.is_leaf() && it.text() == variable.text();
        let scope = |name: Node<'s>| {
            let declaration = names::declaration(name)?;
            let is_parameter = declaration.id == name.owner().id && name.role() == "parameter";
            let statement = declaration.ancestors().find(|it| it.is_statement());
            let scope = match statement.filter(|_| !is_parameter) {
                Some(statement) if declaration.kind() != "formal_parameters" => statement.parent(),
                _ => name.owner(),
            };
            scope.contains(variable).then_some((scope.id, name))
        };
        self.syntax.nodes().filter(is_it).filter_map(scope).max_by_key(|it| it.0).map(|it| it.1)
    }

    /// What a name or a pattern is given where it is declared.
    fn bound_to(self, target: Node<'s>) -> Option<Node<'s>> {
        let parent = target.parent();
        match parent.kind() {
            "variable_declarator" => parent.field("value"),
            "assignment_expression" => parent.field("right"),
            "pair_pattern" => self.property(parent.parent(), parent.field("key")?),
            "formal_parameters" => {
                self.argument(target.owner(), parent.parts().position(|it| it.id == target.id)?)
            }
            _ if target.role() == "parameter" => self.argument(parent, 0),
            "object_pattern" => self.property(parent, target),
            _ => parent.is_function().then_some(parent),
        }
    }

    fn argument(self, function: Node<'s>, index: usize) -> Option<Node<'s>> {
        let given_to =
            (function.parent().kind() == "arguments").then(|| function.parent().parent());
        let entered_by = self.entered.filter(|&(entered, _)| entered == function.id);
        let call = given_to.or(entered_by.map(|(_, call)| call))?;
        let receiver = call.callee()?.field("object");
        match called_name(call)? {
            "then" => receiver,
            "forEach" | "map" | "filter" => self.follow(receiver?)?.parts().next(),
            _ => call.field("arguments").filter(|_| given_to.is_none())?.parts().nth(index),
        }
    }

    fn property(self, object: Node<'s>, key: Node<'s>) -> Option<Node<'s>> {
        let has_key = |pair: &Node| pair.field("key").is_some_and(|it| it.unquoted() == key.text());
        self.follow(object)?.parts().find(has_key)?.field("value")
    }
}

fn first_argument(call: Node) -> Option<Node> {
    call.field("arguments")?.parts().next()
}

fn called_name<'s>(call: Node<'s>) -> Option<&'s str> {
    let callee = call.callee()?;
    Some(callee.field("property").unwrap_or(callee).text())
}

fn literal(node: Node) -> Option<Guess> {
    let text = || node.text().to_owned();
    Some(match node.kind() {
        "undefined" => Guess::Undefined,
        "null" => Guess::Null,
        "call_expression" => match called_name(node)? {
            "match" | "exec" | "querySelector" | "getElementById" | "getItem" => Guess::Null,
            "parse" if first_argument(node)?.unquoted() == "null" => Guess::Null,
            _ => return None,
        },
        "string" => Guess::Primitive("string", node.unquoted().to_owned()),
        "true" | "false" => Guess::Primitive("boolean", text()),
        "number" => Guess::Primitive("number", text()),
        "unary_expression" if node.field("argument")?.kind() == "number" && node.has_token("-") => {
            Guess::Primitive("number", text())
        }
        "array" => Guess::Array(Vec::new()),
        "object" => Guess::Object("Object".to_owned()),
        "new_expression" => {
            Guess::Object(called_name(node).filter(|&it| it != "Proxy")?.to_owned())
        }
        "this" => {
            let body = node.ancestors().find(|it| it.kind() == "class_body")?;
            Guess::Object(names::own_name(body.parent())?.to_owned())
        }
        _ => return None,
    })
}
