//! Lets a loop that only counts, such as `for (let i = 0; i < 2e9; i++) {}`, jump to its end.

use super::SPIN;
use crate::syntax::tree::Node;

/// A shorter loop just runs. An empty one has no steps to show, and may be inside another.
const MIN_ROUNDS: f64 = 1e5;
const MIN_EMPTY_ROUNDS: f64 = 1e3;
/// Up to here a double counts exactly.
const MAX_COUNT: f64 = 1e15;
const MAX_BOUND_NODES: usize = 16;

/// A variable that changes by the same whole number each round.
#[derive(Clone, Copy)]
pub struct Counter<'s> {
    pub name: &'s str,
    pub stride: i32,
}

impl Counter<'_> {
    /// Code for how many rounds it takes to reach `bound`.
    pub fn rounds_to(&self, bound: &str) -> String {
        format!("((({bound})-{})/{})", self.name, self.stride)
    }

    /// A condition, ending in `&&`, under which many strides at once give the same as one by one.
    pub fn is_exact(&self) -> String {
        let name = self.name;
        format!("{name}%1==0&&{name}<{MAX_COUNT:e}&&{name}>-{MAX_COUNT:e}&&")
    }
}

/// A condition, ending in `&&`.
pub fn is_number(name: &str) -> String {
    format!("typeof {name}=='number'&&")
}

/// A loop's condition.
pub struct Test<'s> {
    pub tested: Node<'s>,
    /// The signs of the strides that lead to the bound.
    ways: &'static [i32],
    /// Unless it is zero.
    pub bound: Option<Node<'s>>,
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
    let counters = body_counters(statement.field("body")?)?;
    let fewest = if counters.is_empty() { MIN_EMPTY_ROUNDS } else { MIN_ROUNDS };
    let jump = tests(condition).find_map(|test| jump(place, statement, test, &counters, fewest))?;
    Some((condition.start(), jump))
}

fn jump(
    place: u32,
    statement: Node,
    test: Test,
    in_body: &[Counter],
    fewest: f64,
) -> Option<String> {
    let (Test { tested, ways, bound }, mut counters) = (test, in_body.to_vec());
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
    let tested = *counters.iter().find(|counter| counter.name == name)?;
    if !ways.contains(&tested.stride.signum()) {
        return None;
    }
    // The rounds left depend on the tested counter, so it moves last.
    counters.sort_by_key(|counter| counter.name == name);

    let left = tested.rounds_to(bound.map_or("0", Node::text));
    let most = MAX_COUNT / f64::from(counters.iter().map(|it| it.stride.abs()).max()?);
    let mut code: String = variables.iter().map(|name| is_number(name)).collect();
    code += &format!("{left}>{fewest:e}&&{left}<{most:e}&&");
    code.extend(counters.iter().map(Counter::is_exact));
    code += &format!("({SPIN}({place},{left})");
    for Counter { name, stride } in &counters {
        code += &format!(",{name}+=({left}-{left}%1-2)*{stride}");
    }
    Some(code + "),")
}

/// The ways to read a condition: either side of a comparison may be the counter.
pub fn tests(condition: Node) -> impl Iterator<Item = Test> {
    let counts_down = condition.kind() == "update_expression";
    let to_zero = counts_down.then_some(Test { tested: condition, ways: &[-1], bound: None });
    let side = move |(tested, bound, is_flipped)| {
        let ways: &[i32] = match (condition.operator(), is_flipped) {
            ("<" | "<=", false) | (">" | ">=", true) => &[1],
            (">" | ">=", false) | ("<" | "<=", true) => &[-1],
            ("!=" | "!==", _) => &[1, -1],
            _ => return None,
        };
        Some(Test { tested: condition.field(tested)?, ways, bound: Some(condition.field(bound)?) })
    };
    to_zero
        .into_iter()
        .chain([("left", "right", false), ("right", "left", true)].into_iter().filter_map(side))
}

/// The statements of a loop's body, with braces or without.
pub fn statements(body: Node) -> impl Iterator<Item = Node> {
    let is_block = body.kind() == "statement_block";
    body.parts().filter(move |_| is_block).chain((!is_block).then_some(body))
}

/// The counters of a body that does nothing else.
fn body_counters(body: Node) -> Option<Vec<Counter>> {
    statements(body)
        .filter(|statement| statement.kind() != "empty_statement")
        .map(|statement| {
            counter(
                statement.parts().next().filter(|_| statement.kind() == "expression_statement")?,
            )
        })
        .collect()
}

/// `i++`, `i -= 2` or `i = i + 1`.
pub fn counter(update: Node) -> Option<Counter> {
    let (variable, change) = match update.kind() {
        "update_expression" => (update.field("argument")?, update),
        "augmented_assignment_expression" => (update.field("left")?, update),
        "assignment_expression" => {
            let (variable, sum) = (update.field("left")?, update.field("right")?);
            let is_sum =
                sum.kind() == "binary_expression" && sum.field("left")?.text() == variable.text();
            is_sum.then_some((variable, sum))?
        }
        _ => return None,
    };
    let amount = change.field("right").map_or("1", Node::text);
    // A leading zero would make it octal.
    let amount = i32::from(amount.parse::<u16>().ok().filter(|_| !amount.starts_with('0'))?);
    let stride = match change.operator() {
        "++" | "+=" | "+" => amount,
        "--" | "-=" | "-" => -amount,
        _ => return None,
    };
    (variable.kind() == "identifier").then(|| Counter { name: variable.text(), stride })
}

/// The variables in a bound, if it is plain arithmetic on one line.
pub fn variables_of<'s>(bound: Node<'s>) -> Option<Vec<&'s str>> {
    if bound.after() - bound.id > MAX_BOUND_NODES || bound.text().contains(['\n', '\r']) {
        return None;
    }
    let is_power = |node: Node| node.text() == "Math.pow";
    let is_arithmetic = bound.descendants().all(|node| match node.kind() {
        "number" => !node.text().ends_with('n'),
        "identifier" | "binary_expression" | "parenthesized_expression" => true,
        "call_expression" => node.callee().is_some_and(is_power),
        "member_expression" => is_power(node),
        "arguments" | "property_identifier" => true,
        _ => matches!(node.token(), "(" | ")" | "," | "." | "+" | "-" | "*" | "/" | "**"),
    });
    let variables =
        bound.descendants().filter(|node| node.kind() == "identifier" && !is_power(node.parent()));
    is_arithmetic.then(|| variables.map(Node::text).collect())
}
