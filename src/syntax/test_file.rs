//! Whether a file is written for jest or vitest.

use super::tree::{Node, Syntax};
use super::{ApiUse, calls, names};
use crate::trace::TestStyle;

const DECLARERS: [&str; 3] = ["describe", "it", "test"];

/// The runner, and the first thing that calls for it.
pub fn style_of(syntax: &Syntax) -> Option<(TestStyle, ApiUse)> {
    let used = |name: &str, node: Node| ApiUse { name: name.to_owned(), line: node.span().line };
    let is_global = |name: &str| {
        let mut mentions = syntax.nodes().filter(|node| node.is_leaf() && node.text() == name);
        !mentions.any(names::is_binding)
    };
    let mut own = Vec::new();
    for node in syntax.nodes().filter(|node| node.is_call() || node.kind() == "import_statement") {
        match calls::module_named(node) {
            Some(name @ "vitest") => return Some((TestStyle::Vitest, used(name, node))),
            Some(name @ "@jest/globals") => return Some((TestStyle::Jest, used(name, node))),
            _ => {}
        }
        let Some(name) = declarer(node).filter(|name| !own.contains(name)) else { continue };
        if is_global(name) {
            let is_vitest =
                syntax.nodes().any(|node| node.role() == "object" && node.text() == "vi");
            let style = if is_vitest { TestStyle::Vitest } else { TestStyle::Jest };
            return Some((style, used(name, node)));
        }
        own.push(name);
    }
    None
}

/// The `it` of `it('name', () => {})`, `it.only(...)` or `it.each(rows)(...)`.
fn declarer<'s>(call: Node<'s>) -> Option<&'s str> {
    let name = Some(call.callee()?.first_leaf().text()).filter(|name| DECLARERS.contains(name))?;
    call.field("arguments")?.parts().nth(1).map(|_| name)
}
