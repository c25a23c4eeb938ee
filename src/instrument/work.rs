//! The operations that can cost far more than a statement, and that no meter of the engine's sees.

use std::iter::successors;

use rustc_hash::FxHashSet;

use super::reach::listed;
use super::{Edits, WORK};
use crate::syntax::tree::{Node, Syntax};

/// What the value is that a [`WORK`] probe is given. `engine/meter/operations.rs` has the prices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// An object whose keys a spread or `for…in` goes through.
    Keys,
    /// The key in `object[key]` or `key in object`.
    Key,
    /// One that is put together on the spot.
    BuiltKey,
    /// The outcome of putting a string together, or of turning one into a number or back.
    Text,
    /// The outcome of a `delete`.
    Deleted,
    /// The text of a `new RegExp`.
    Pattern,
    /// An array that a spread has filled.
    Spread,
    /// What a generator yields.
    Yielded,
    /// The first argument of `new Date`.
    Date,
    /// A new typed array or `ArrayBuffer`.
    Bytes,
    /// A new `Function`.
    Code,
    /// A new object of one of `Intl`'s classes.
    Formatter,
    /// The right operand of one of the next four, which are results.
    Operand,
    Product,
    Quotient,
    Remainder,
    Power,
}

impl Work {
    /// In the order of their numbers.
    const ALL: [Self; 17] = {
        use Work::*;
        [
            Keys, Key, BuiltKey, Text, Deleted, Pattern, Spread, Yielded, Date, Bytes, Code,
            Formatter, Operand, Product, Quotient, Remainder, Power,
        ]
    };

    pub fn numbered(number: u32) -> Option<Self> {
        Self::ALL.get(number as usize).copied()
    }

    pub(super) fn wrap(self, node: Node, edits: &mut Edits) {
        edits.wrap(node.range(), format!(" {WORK}({},(", self as u32), "))");
    }
}

/// What a file's text says of its values. A probe would double the time of plain arithmetic.
#[derive(Default)]
pub(super) struct Values<'s> {
    /// The variables that start as a number, or are reckoned with.
    numbers: FxHashSet<&'s str>,
    /// Those that start as an array, or are used as one.
    arrays: FxHashSet<&'s str>,
    /// Those that start as a string.
    texts: FxHashSet<&'s str>,
    has_big_integers: bool,
}

impl<'s> Values<'s> {
    pub fn of(syntax: &'s Syntax) -> Self {
        let (mut values, mut items) = (Self::default(), Vec::new());
        for node in syntax.nodes() {
            match node.kind() {
                "number" => values.has_big_integers |= node.text().ends_with('n'),
                "identifier" if node.role() == "left" && node.parent().is_loop() => {
                    items.push(node.text());
                }
                "identifier" => values.learn_from(node),
                _ => {}
            }
        }
        // A loop's item may be a key, whatever others of its name are.
        items.into_iter().for_each(|item| _ = values.numbers.remove(item));
        values
    }

    fn learn_from(&mut self, variable: Node<'s>) {
        let (name, user) = (variable.text(), variable.parent());
        self.has_big_integers |= name == "BigInt";
        let (is_number, is_array) = match (user.kind(), variable.role()) {
            ("variable_declarator", "name") => {
                let Some(value) = user.field("value") else { return };
                self.texts.extend(is_text(value).then_some(name));
                (self.is_number(value), is_array(value))
            }
            ("member_expression", _) => {
                let property = user.field("property").map(Node::text);
                (false, matches!(property, Some("length" | "push" | "fill" | "map" | "slice")))
            }
            _ => (is_reckoning(user), false),
        };
        self.numbers.extend(is_number.then_some(name));
        self.arrays.extend(is_array.then_some(name));
    }

    /// The work that the parent of `node` does with it.
    pub fn as_operand(&self, node: Node) -> Option<Work> {
        let (parent, role) = (node.parent(), node.role());
        let is_first = || parent.parts().next().is_some_and(|first| first.id == node.id);
        match parent.kind() {
            "spread_element" if parent.parent().kind() == "object" && is_first() => {
                Some(Work::Keys)
            }
            "for_in_statement" if role == "right" && parent.has_token("in") => Some(Work::Keys),
            "subscript_expression" if role == "index" => {
                let object = parent.field("object").filter(|it| it.is_leaf());
                let is_array = object.is_some_and(|it| self.arrays.contains(it.text()));
                self.as_key(node).filter(|_| !is_array)
            }
            "binary_expression" if role == "left" && parent.has_token("in") => self.as_key(node),
            "arguments" if is_first() && node.kind() != "spread_element" => {
                match parent.parent().callee()?.text() {
                    "RegExp" => Some(Work::Pattern),
                    "Date" => Some(Work::Date),
                    _ => None,
                }
            }
            "yield_expression" if !node.kind().is_empty() && !parent.has_token("*") => {
                Some(Work::Yielded)
            }
            _ if role == "right" => self.big_arithmetic(parent).map(|_| Work::Operand),
            _ => None,
        }
    }

    /// The work that `node` does itself.
    pub fn as_result(&self, node: Node) -> Option<Work> {
        let work = match node.kind() {
            "unary_expression" if node.has_token("delete") => Some(Work::Deleted),
            "new_expression" => making(node.callee()?.text()),
            "array" if node.parts().any(|it| it.kind() == "spread_element") => Some(Work::Spread),
            _ if self.works_on_text(node) => Some(Work::Text),
            _ => self.big_arithmetic(node),
        }?;
        // In `new new A().b()`, the outer `new` would take the probe for its class.
        let whole = node.ancestors().find(|it| it.role() != "object")?;
        (whole.role() != "constructor").then_some(work)
    }

    fn works_on_text(&self, node: Node) -> bool {
        let is_string = |part: Node| {
            part.kind() == "string" || part.is_leaf() && self.texts.contains(part.text())
        };
        match node.kind() {
            "template_string" => {
                node.role() != "arguments"
                    && node.parts().any(|it| it.kind() == "template_substitution")
            }
            "call_expression" => node.callee().is_some_and(|callee| {
                matches!(callee.text(), "String" | "parseInt" | "parseFloat")
                    && !node.is_optional_chain()
            }),
            "augmented_assignment_expression" => {
                node.has_token("+=") && node.parts().any(is_string)
            }
            // One probe serves a chain of sums, which may be too long to nest them.
            _ if is_sum(node) && !is_sum(node.parent()) => {
                let sums = successors(Some(node), |sum| sum.field("left").filter(|&it| is_sum(it)));
                sums.flat_map(Node::parts).any(is_string)
            }
            _ => false,
        }
    }

    fn as_key(&self, key: Node) -> Option<Work> {
        match key.kind() {
            "string" | "private_property_identifier" => None,
            _ if self.is_number(key) => None,
            "template_string" => Some(Work::BuiltKey),
            _ if is_sum(key) => Some(Work::BuiltKey),
            _ => Some(Work::Key),
        }
    }

    fn big_arithmetic(&self, node: Node) -> Option<Work> {
        let is_binary =
            matches!(node.kind(), "binary_expression" | "augmented_assignment_expression");
        let operator = (self.has_big_integers && is_binary).then(|| node.operator())?;
        match operator.trim_end_matches('=') {
            "*" => Some(Work::Product),
            "/" => Some(Work::Quotient),
            "%" => Some(Work::Remainder),
            "**" => Some(Work::Power),
            _ => None,
        }
    }

    fn is_number(&self, value: Node) -> bool {
        let is_plainly_one = |node: Node| match node.kind() {
            "number" => true,
            "identifier" => self.numbers.contains(node.text()),
            "member_expression" => node.text().ends_with(".length"),
            "call_expression" => node.text().starts_with("Math."),
            _ => is_reckoning(node),
        };
        let value = value.unwrapped();
        is_plainly_one(value)
            || is_sum(value) && value.parts().map(Node::unwrapped).all(is_plainly_one)
    }
}

fn making(class: &str) -> Option<Work> {
    let is_typed =
        ["Int", "Uint", "Float", "BigInt", "BigUint"].iter().any(|it| class.starts_with(it));
    match class {
        "Function" => Some(Work::Code),
        _ if class.starts_with("Intl.") => Some(Work::Formatter),
        _ if class == "ArrayBuffer" || is_typed && class.ends_with("Array") => Some(Work::Bytes),
        _ => None,
    }
}

fn is_text(value: Node) -> bool {
    matches!(value.kind(), "string" | "template_string")
}

fn is_sum(node: Node) -> bool {
    node.kind() == "binary_expression" && node.has_token("+")
}

/// Arithmetic other than `+`, or a comparison of size.
fn is_reckoning(node: Node) -> bool {
    const OPERATORS: &str = "++ -- - * / % ** < <= > >= << >> >>> & | ^";
    matches!(node.kind(), "binary_expression" | "update_expression")
        && listed(OPERATORS, node.operator())
}

fn is_array(value: Node) -> bool {
    let is_array_maker = |callee: Node| {
        callee.text().starts_with("Array") || callee.is_leaf() && callee.text().ends_with("Array")
    };
    value.kind() == "array" || value.callee().is_some_and(is_array_maker)
}
