//! Where a source is more than the engine, or the HTML parser, can take.

use rustc_hash::FxHashMap;

use super::tree::Node;
use super::{Program, html, points};

/// The engine numbers the scopes of a function in 16 bits. Past that, it mixes up variables.
const MAX_SCOPES: usize = 65_000;

/// Elements that need no end tag. The grammar nests some of these where a browser does not.
const END_BY_THEMSELVES: [&str; 9] = ["a", "dd", "dt", "li", "option", "p", "td", "th", "tr"];

impl Program {
    /// The line on which brackets first nest deeper than `limit`.
    pub fn line_nested_past(&self, limit: u32) -> Option<u32> {
        let mut depth = 0u32;
        let too_deep = self.syntax.nodes().find(|node| {
            match node.token() {
                "(" | "[" | "{" | "${" => depth += 1,
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth > limit
        });
        too_deep.map(|bracket| bracket.span().line)
    }

    /// The line on which one function, or the top level, may run out of scopes once it has probes.
    pub fn line_past_last_scope(&self) -> Option<u32> {
        let (mut scopes, mut loops_end) = (FxHashMap::<usize, usize>::default(), 0);
        let can_open_scope =
            |node: &Node| node.is_statement() || matches!(node.kind(), "catch_clause" | "class");
        let too_many = self.syntax.nodes().filter(can_open_scope).find(|&node| {
            let count = scopes.entry(node.owner().id).or_default();
            *count += own_scopes(node) + probes_scopes(node, node.id < loops_end);
            if node.is_loop() {
                loops_end = loops_end.max(node.after());
            }
            *count > MAX_SCOPES
        });
        too_many.map(|node| node.span().line)
    }
}

/// The line on which a page's elements first nest deeper than `limit`.
pub fn line_of_page_nested_past(text: &str, limit: u32) -> Option<u32> {
    let (page, mut open) = (html::parse(text), Vec::<Node>::new());
    let nests = |tag: &Node| {
        let name = tag.parts().next().map_or("", Node::text);
        !END_BY_THEMSELVES.iter().any(|it| it.eq_ignore_ascii_case(name))
    };
    let too_deep =
        page.nodes().filter(|node| node.kind() == "start_tag").filter(nests).find(|&tag| {
            while open.pop_if(|outer| !outer.parent().contains(tag)).is_some() {}
            open.push(tag);
            open.len() > limit as usize
        });
    too_deep.map(|tag| tag.span().line)
}

fn own_scopes(node: Node) -> usize {
    match node.kind() {
        "statement_block" => usize::from(node.parts().next().is_some()),
        "if_statement" | "switch_statement" | "with_statement" => 1,
        "for_statement" | "for_in_statement" => 1,
        "catch_clause" | "class" | "class_declaration" => 2,
        _ => 0,
    }
}

/// At most: braces around a lone statement, an `if` and its block in a loop, and a block around a loop.
fn probes_scopes(node: Node, is_in_loop: bool) -> usize {
    if node.kind() == "statement_block" || !node.is_statement() {
        return 0;
    }
    usize::from(!points::holds_statements(node.parent()))
        + 2 * usize::from(is_in_loop)
        + usize::from(node.is_loop())
}
