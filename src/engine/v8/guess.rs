//! Follows an expression back through variables, parameters and calls to a value that is written
//! out. V8's messages quote values, and the engine does not give us them.

use crate::syntax::names;
use crate::syntax::tree::{Node, Syntax};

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
    /// Its source.
    Function(String),
}

#[derive(Clone, Copy)]
struct Trail<'s> {
    syntax: &'s Syntax,
    /// The function that the trail starts in, and the call that entered it.
    entered: Option<(usize, Node<'s>)>,
    steps_left: usize,
    /// What is wanted is what the value returns.
    is_called: bool,
    /// What is wanted is what that, or the value itself, resolves to.
    is_awaited: bool,
}

/// `entered_by` is the call that entered the function around `expression`, which may be a pattern.
pub fn value_of<'s>(
    syntax: &'s Syntax,
    expression: Node<'s>,
    entered_by: Option<Node<'s>>,
) -> Guess {
    let entered = entered_by.map(|call| (expression.owner().id, call));
    Trail { entered, ..Trail::new(syntax) }.guess(expression)
}

/// What a function returns, or resolves to.
pub fn result_of<'s>(syntax: &'s Syntax, function: Node<'s>) -> Guess {
    Trail { is_called: true, is_awaited: true, ..Trail::new(syntax) }.guess(function)
}

impl<'s> Trail<'s> {
    fn new(syntax: &'s Syntax) -> Self {
        Self { syntax, entered: None, steps_left: MAX_TRAIL, is_called: false, is_awaited: false }
    }

    fn guess(self, node: Node<'s>) -> Guess {
        match self.follow(node) {
            Some((array, Guess::Array(_))) => {
                Guess::Array(array.parts().map(literal).map(Option::unwrap_or_default).collect())
            }
            end => end.map(|(_, guess)| guess).unwrap_or_default(),
        }
    }

    /// The code at the end of the trail, and its value.
    fn follow(self, node: Node<'s>) -> Option<(Node<'s>, Guess)> {
        if let Some(guess) = self.value_written(node) {
            return Some((node, guess));
        }
        let mut rest = Self { steps_left: self.steps_left.checked_sub(1)?, ..self };
        let origin = rest.origin(node)?;
        rest.follow(origin)
    }

    /// The literal that an object or an array was made by.
    fn container(self, node: Node<'s>) -> Option<Node<'s>> {
        Some(Self { is_called: false, is_awaited: false, ..self }.follow(node)?.0)
    }

    fn value_written(self, node: Node) -> Option<Guess> {
        if node.is_function() && !self.is_called {
            return Some(Guess::Function(node.text().to_owned()));
        }
        if node.is_generator() {
            return Some(Guess::Object("Generator".to_owned()));
        }
        if makes_promise(node) {
            return (!self.is_awaited).then(|| Guess::Object("Promise".to_owned()));
        }
        literal(node)
    }

    fn origin(&mut self, node: Node<'s>) -> Option<Node<'s>> {
        match node.kind() {
            "parenthesized_expression" | "return_statement" => node.parts().next(),
            "await_expression" => {
                self.is_awaited = true;
                node.parts().next()
            }
            "new_expression" => first_argument(node).filter(|_| !makes_promise(node)),
            "call_expression" => match called_name(node)? {
                "freeze" | "seal" | "preventExtensions" | "resolve" => first_argument(node),
                _ => {
                    self.is_called = true;
                    node.callee()
                }
            },
            "identifier" => self.bound_to(self.binding(node)?),
            "object_pattern" | "array_pattern" => self.bound_to(node),
            "member_expression" => self.property(node.field("object")?, node.field("property")?),
            _ if node.is_function() => {
                self.is_called = false;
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
    fn bound_to(&mut self, target: Node<'s>) -> Option<Node<'s>> {
        let parent = target.parent();
        match parent.kind() {
            "variable_declarator" => parent.field("value"),
            "assignment_expression" => parent.field("right"),
            "for_in_statement" => self.container(parent.field("right")?)?.parts().next(),
            "pair_pattern" => self.property(parent.parent(), parent.field("key")?),
            "formal_parameters" => {
                self.argument(target.owner(), parent.parts().position(|it| it.id == target.id)?)
            }
            _ if target.role() == "parameter" => self.argument(parent, 0),
            "object_pattern" => self.property(parent, target),
            _ => parent.is_function().then_some(parent),
        }
    }

    fn argument(&mut self, function: Node<'s>, index: usize) -> Option<Node<'s>> {
        let given_to =
            (function.parent().kind() == "arguments").then(|| function.parent().parent());
        let entered_by = self.entered.filter(|&(entered, _)| entered == function.id);
        let call = given_to.or(entered_by.map(|(_, call)| call))?;
        let receiver = call.callee()?.field("object");
        match called_name(call)? {
            "then" => {
                self.is_awaited = true;
                receiver
            }
            "forEach" | "map" | "filter" => self.container(receiver?)?.parts().next(),
            _ => call.field("arguments").filter(|_| given_to.is_none())?.parts().nth(index),
        }
    }

    fn property(self, object: Node<'s>, key: Node<'s>) -> Option<Node<'s>> {
        let has_key = |pair: &Node| pair.field("key").is_some_and(|it| it.unquoted() == key.text());
        self.container(object)?.parts().find(has_key)?.field("value")
    }
}

/// A function on the trail makes one by being called.
fn makes_promise(node: Node) -> bool {
    let callee = node.callee().map_or("", Node::text);
    node.is_function() && node.is_async()
        || callee.split('.').next() == Some("Promise")
        || matches!(called_name(node), Some("then" | "catch" | "finally" | "fetch"))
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
