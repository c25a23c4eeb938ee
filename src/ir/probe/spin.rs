//! Lets a loop that only counts, such as `for (let i = 0; i < 2e9; i++) {}`, jump to its end.

use super::SPIN;
use crate::ir::syntax::Node;

/// A shorter loop just runs.
const MIN_ROUNDS: &str = "1e5";
/// Up to here a double counts exactly.
const MAX_COUNT: &str = "1e15";
const MAX_BOUND_NODES: usize = 16;

/// A variable that goes up or down by one each round.
#[derive(Clone, Copy)]
struct Counter<'s> {
    name: &'s str,
    sign: char,
}

/// Where the loop's condition starts, and the expression to put before it.
///
/// That expression moves every counter to two rounds before the end. The loop runs those itself,
/// so the final values are right whichever way the condition is written.
pub fn skip(place: u32, statement: Node) -> Option<(usize, String)> {
    if !matches!(statement.kind(), "for_statement" | "while_statement" | "do_statement") {
        return None;
    }
    let condition = statement.field("condition")?.unwrapped();
    let (tested, sign, bound) = comparison(condition)?;
    let mut counters = body_counters(statement.field("body")?)?;
    for update in
        statement.field("increment").into_iter().chain(Some(tested).filter(|n| !n.is_leaf()))
    {
        counters.push(counter(update)?);
    }
    let name = if tested.is_leaf() { tested.text() } else { counter(tested)?.name };
    let mut variables = bound.map_or(Some(Vec::new()), variables_of)?;
    for counter in &counters {
        if variables.contains(&counter.name) {
            return None;
        }
        variables.push(counter.name);
    }
    counters.iter().find(|counter| counter.name == name && counter.sign == sign)?;
    // The rounds left depend on the tested counter, so it moves last.
    counters.sort_by_key(|counter| counter.name == name);

    let bound = bound.map_or("0", Node::text);
    let left =
        if sign == '+' { format!("(({bound})-{name})") } else { format!("({name}-({bound}))") };
    let mut code: String =
        variables.iter().map(|name| format!("typeof {name}=='number'&&")).collect();
    code += &format!("{left}>{MIN_ROUNDS}&&{left}<{MAX_COUNT}&&");
    for Counter { name, .. } in &counters {
        code += &format!("{name}%1==0&&{name}<{MAX_COUNT}&&{name}>-{MAX_COUNT}&&");
    }
    code += &format!("({SPIN}({place},{left})");
    for Counter { name, sign } in &counters {
        code += &format!(",{name}{sign}={left}-{left}%1-2");
    }
    Some((condition.start(), code + "),"))
}

/// What is tested, the way in which it must move, and its bound unless that is zero.
fn comparison(condition: Node) -> Option<(Node, char, Option<Node>)> {
    if condition.kind() == "update_expression" {
        return Some((condition, '-', None));
    }
    let sign = match condition.field("operator")?.token() {
        "<" | "<=" => '+',
        ">" | ">=" => '-',
        _ => return None,
    };
    Some((condition.field("left")?, sign, Some(condition.field("right")?)))
}

/// The counters of a body that does nothing else.
fn body_counters(body: Node) -> Option<Vec<Counter>> {
    let statements: Vec<_> =
        if body.kind() == "statement_block" { body.parts().collect() } else { vec![body] };
    statements
        .into_iter()
        .filter(|statement| statement.kind() != "empty_statement")
        .map(|statement| {
            counter(
                statement.parts().next().filter(|_| statement.kind() == "expression_statement")?,
            )
        })
        .collect()
}

fn counter(update: Node) -> Option<Counter> {
    let operator = update.field("operator")?.token();
    let variable = match operator {
        "++" | "--" => update.field("argument")?,
        "+=" | "-=" if update.field("right")?.text() == "1" => update.field("left")?,
        _ => return None,
    };
    let sign = operator.chars().next()?;
    (variable.kind() == "identifier").then(|| Counter { name: variable.text(), sign })
}

/// The variables in a bound, if it is plain arithmetic on one line.
fn variables_of<'s>(bound: Node<'s>) -> Option<Vec<&'s str>> {
    if bound.after() - bound.id > MAX_BOUND_NODES || bound.text().contains(['\n', '\r']) {
        return None;
    }
    let is_arithmetic = bound.descendants().all(|node| match node.kind() {
        "number" => !node.text().ends_with('n'),
        "identifier" | "binary_expression" | "parenthesized_expression" => true,
        _ => matches!(node.token(), "(" | ")" | "+" | "-" | "*" | "/" | "**"),
    });
    let variables = bound.descendants().filter(|node| node.kind() == "identifier");
    is_arithmetic.then(|| variables.map(Node::text).collect())
}
