//! Decides which probes hot code may skip.
//!
//! No step is recorded while code runs that only computes. Once it is hot it may therefore go
//! unreported, and just count its statements.

use super::Plan;
use super::noise::{self, Noise};
use super::spin::{self, statements};
use crate::syntax::tree::Node;
use crate::syntax::{Program, points};
use crate::trace::PlaceKind;

/// A function is written out twice only if it has at most this many nodes,
const MAX_COPIED_NODES: usize = 2000;
/// and functions nest in it no deeper than this, since each level doubles the text.
const MAX_COPIED_NESTING: usize = 2;

/// The noise of each node.
pub struct Quiet(Vec<Noise>);

impl Quiet {
    /// `None` if no code is quiet.
    pub fn of(program: &Program, plan: &Plan) -> Option<Self> {
        let syntax = &program.syntax;
        let mut noisy = Vec::new();
        for point in &program.points {
            let node = syntax.node(point.node);
            let keeps_probe = match point.kind {
                PlaceKind::Function => !can_be_copied(node),
                PlaceKind::Statement => spin::skip(0, points::unlabelled(node)).is_some(),
                PlaceKind::Return => false,
                PlaceKind::Yield => !is_lone_yield(node),
                _ => true,
            };
            if keeps_probe || plan.unfolded_lines.contains(&point.span.line) {
                noisy.push(node);
            }
        }
        noise::find(syntax, noisy, plan.is_whole_program(syntax)).map(Self)
    }

    /// Whether a function gets a second body without probes.
    pub fn has_fast_copy(&self, function: Node) -> bool {
        self.0[function.id] == Noise::None
    }

    /// Whether a generator can run from one `yield` to the next while its frame is off the stack.
    pub fn can_resume_unseen(&self, function: Node) -> bool {
        function.is_generator()
            && !function.is_async()
            && function.field("body").is_some_and(|body| self.0[body.id] == Noise::None)
    }

    /// Whether every round of a loop could pass without a probe. A noisy branch in it is no bar.
    pub fn can_run_fast(&self, statement: Node) -> bool {
        let Some(body) = statement.field("body") else { return false };
        let iterates = statement.kind() == "for_in_statement" && !statement.is_for_await();
        (iterates || self.has_quiet_head(statement))
            && (self.calling_body(statement).is_some()
                || statements(body).all(|it| self.has_quiet_head(it)))
    }

    /// Whether a statement in such a loop can go unreported. One that leaves the function cannot,
    /// since the step of that return points at it.
    pub fn can_skip_probe(&self, statement: Node) -> bool {
        !matches!(statement.kind(), "return_statement" | "throw_statement")
            && self.has_quiet_head(statement)
    }

    /// A loop's whole body, if that is one noisy expression. It can go unreported too, once the
    /// frame stands there.
    pub fn calling_body<'s>(&self, statement: Node<'s>) -> Option<Node<'s>> {
        let mut body = statements(statement.field("body")?);
        let only = body.next().filter(|_| body.next().is_none())?;
        (only.kind() == "expression_statement" && self.0[only.id] == Noise::Within).then_some(only)
    }

    /// Whether a statement is quiet, the statements inside it aside.
    fn has_quiet_head(&self, statement: Node) -> bool {
        let inner = points::unlabelled(statement);
        let is_branch = |part: Node| matches!(part.role(), "body" | "consequence" | "alternative");
        self.0[statement.id].max(self.0[inner.id]) != Noise::Own
            && inner.parts().all(|part| is_branch(part) || self.0[part.id] == Noise::None)
    }
}

fn can_be_copied(function: Node) -> bool {
    // The copy stands in a block, where a function declaration would mean something else.
    function.after() - function.id <= MAX_COPIED_NODES
        && function.descendants().skip(1).filter(|inner| inner.is_function()).all(|inner| {
            let owners = std::iter::successors(Some(inner), |node| Some(node.owner()));
            !inner.is_statement()
                && owners.take(MAX_COPIED_NESTING + 1).any(|owner| owner.id == function.id)
        })
}

/// Whether this is a statement `yield x`, and the one place at which its generator can resume.
fn is_lone_yield(node: Node) -> bool {
    let generator = node.owner();
    let resumes = |it: &Node| matches!(it.kind(), "yield_expression" | "try_statement");
    node.parent().kind() == "expression_statement"
        && !generator.is_async()
        && !node.has_token("*")
        && node.parts().next().is_some()
        && generator.after() - generator.id <= MAX_COPIED_NODES
        && generator.descendants().filter(resumes).count() == 1
}
