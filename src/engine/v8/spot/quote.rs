//! An expression as V8 prints it in a message.

use crate::syntax::tree::Node;

/// How deep an expression is quoted.
const MAX_DEPTH: usize = 40;
/// What V8 writes for an expression that it does not quote.
const UNQUOTED: &str = "(intermediate value)";
/// What it writes for `a ? b : c`.
pub const CONDITIONAL: &str = "(intermediate value)(intermediate value)(intermediate value)";
/// The operators of which a chain gets one pair of brackets.
const CHAINED: [&str; 14] =
    ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>", "&&", "||", "??"];

pub fn quote(node: Node) -> String {
    quote_at(node, 0)
}

fn quote_at(node: Node, depth: usize) -> String {
    let node = node.unwrapped();
    let inner = |part| quote_at(part, depth + 1);
    let part = |role| node.field(role).map_or_else(String::new, inner);
    let parts = || node.parts().map(inner).collect::<Vec<_>>();
    let optional = if node.field("optional_chain").is_some() { "?." } else { "" };
    let dot = if optional.is_empty() { "." } else { optional };
    if let Some(text) = literal(node) {
        return format!("\"{text}\"");
    }
    match node.kind() {
        _ if depth > MAX_DEPTH => UNQUOTED.to_owned(),
        "super" => UNQUOTED.to_owned(),
        kind if kind == "regex" || node.is_leaf() => node.text().to_owned(),
        "member_expression" => format!("{}{dot}{}", part("object"), part("property")),
        "subscript_expression" => match node.field("index").and_then(literal) {
            Some(key) => format!("{}{dot}{key}", part("object")),
            None => format!("{}{optional}[{}]", part("object"), part("index")),
        },
        "call_expression" => format!("{}(...)", part("function")),
        "binary_expression" => {
            let (left, operator, right) = (part("left"), node.operator(), part("right"));
            let goes_on = CHAINED.contains(&operator)
                && node.field("left").map(Node::unwrapped).is_some_and(|it| {
                    it.kind() == "binary_expression" && it.operator() == operator
                });
            match (operator.strip_prefix('!'), left.strip_suffix(')')) {
                (Some(equals), _) => format!("(!({left} ={equals} {right}))"),
                (_, Some(chain)) if goes_on => format!("{chain} {operator} {right})"),
                _ => format!("({left} {operator} {right})"),
            }
        }
        "unary_expression" | "update_expression" => {
            let (operator, argument) = (node.operator(), part("argument"));
            match operator {
                "-" if node.parts().all(|it| it.kind() == "number") => format!("-{argument}"),
                "delete" | "typeof" | "void" => format!("({operator} {argument})"),
                _ if node.text().starts_with(operator) => format!("({operator}{argument})"),
                _ => format!("({argument}{operator})"),
            }
        }
        "assignment_expression" | "augmented_assignment_expression" => part("left"),
        "ternary_expression" => CONDITIONAL.to_owned(),
        "sequence_expression" => format!("({})", parts().join(" , ")),
        "spread_element" => format!("(...{})", parts().concat()),
        "template_string" => substitutions(node).map(inner).collect(),
        "array" => format!("[{}]", parts().join(",")),
        "object" => format!("{{{}}}", UNQUOTED.repeat(node.parts().count())),
        _ => UNQUOTED.to_owned(),
    }
}

/// The text of a string, or of a template with nothing to fill in.
fn literal(node: Node<'_>) -> Option<&str> {
    let is_plain_template = node.kind() == "template_string" && substitutions(node).count() == 0;
    (node.kind() == "string" || is_plain_template)
        .then(|| node.text().get(1..node.text().len() - 1))?
}

fn substitutions(template: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    template.parts().filter(|it| it.kind() == "template_substitution").flat_map(Node::parts)
}
