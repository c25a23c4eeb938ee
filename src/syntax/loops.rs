//! Tells the loops that may be waiting for the clock from those that end by themselves.

use super::tree::Node;

/// The loops around a place, within its function. The greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Looping {
    #[default]
    No,
    /// They go through a collection or up to a number, and nothing leaves them early.
    Counted,
    Open,
}

/// The loops around each node of a walk in source order.
#[derive(Default)]
pub(super) struct Loops<'s>(Vec<(Node<'s>, Looping)>);

impl<'s> Loops<'s> {
    pub fn visit(&mut self, node: Node<'s>) -> Looping {
        while self.0.pop_if(|(around, _)| !around.contains(node)).is_some() {}
        let innermost = self.0.last().filter(|(around, _)| around.owner().id == node.owner().id);
        let around = innermost.map_or(Looping::No, |&(_, looping)| looping);
        // The outermost label stands for the loop.
        if node.parent().kind() == "labeled_statement" && node.kind() == "labeled_statement" {
            return around;
        }
        let statement = super::points::unlabelled(node);
        if !statement.is_loop() {
            return around;
        }
        let is_counted = around != Looping::Open && is_counted(statement);
        let looping = if is_counted { Looping::Counted } else { Looping::Open };
        self.0.push((node, looping));
        looping
    }
}

fn is_counted(statement: Node) -> bool {
    let counts = || {
        let counter = statement.field("increment")?.parts().next()?;
        let condition = statement.field("condition")?;
        let is_plain =
            !condition.descendants().chain(counter.parent().descendants()).any(Node::is_call);
        Some(is_plain && condition.field("left")?.text() == counter.text())
    };
    let leaves = |node: Node| {
        matches!(
            node.kind(),
            "break_statement" | "return_statement" | "throw_statement" | "yield_expression"
        ) && node.owner().id == statement.owner().id
    };
    (statement.kind() == "for_in_statement" || counts() == Some(true))
        && !statement.descendants().any(leaves)
}
