//! Keeps a scope with thousands of `let` and `const` from taking quadratic time to compile.
//!
//! The engine goes through all of them for each name that it looks up, but keeps `var` in a hash
//! table. So a declaration becomes a `var` where no code can tell the difference.

use rustc_hash::FxHashMap;

use super::edits::Edits;
use super::{Goal, PREFIX};
use crate::syntax::names;
use crate::syntax::tree::Node;

/// This many declarations of a scope stay as they are.
const CROWD: usize = 1000;

/// Names that are declared already, or not allowed, though nothing in the text says so.
const TAKEN: [&str; 7] =
    ["exports", "require", "module", "__filename", "__dirname", "arguments", "let"];

/// Takes a function, or the top level.
pub fn turn_into_var(owner: Node, goal: Goal, edits: &mut Edits) {
    let body = if owner.is_root() { Some(owner) } else { owner.field("body") };
    let Some(body) = body.filter(|body| !body.is_root() || goal == Goal::CommonJs) else { return };
    let declarations = body.parts().filter(|it| it.kind() == "lexical_declaration");
    let mut crowd = declarations.skip(CROWD).peekable();
    if crowd.peek().is_none() {
        return;
    }
    let mentions = mentions(body, owner);
    if mentions.contains_key("eval") {
        return;
    }
    for declaration in crowd {
        let Some((keyword, name)) = keyword_and_only_name(declaration) else { continue };
        let [first, others @ ..] = &mentions[name.text()][..] else { continue };
        let is_safe = |other: &Mention| other.is_safe_after(declaration);
        if first.node.id != name.id || TAKEN.contains(&name.text()) || !others.iter().all(is_safe) {
            continue;
        }
        edits.replace(keyword.range(), "var");
        // A function has room for 65,534 variables. Those that nothing reads can share one.
        if others.is_empty() && !declaration.descendants().any(|it| it.kind() == "class") {
            edits.replace(name.range(), format!("{PREFIX}unread"));
        }
    }
}

struct Mention<'s> {
    node: Node<'s>,
    /// It is in a function that can be called from any line of the scope.
    is_hoisted: bool,
}

impl Mention<'_> {
    /// Whether it only reads the variable, and cannot do so before the declaration has run.
    fn is_safe_after(&self, declaration: Node) -> bool {
        let may_write = names::is_binding(self.node) || names::is_assigned(self.node);
        !may_write && !self.is_hoisted && self.node.start() >= declaration.end()
    }
}

fn mentions<'s>(body: Node<'s>, owner: Node<'s>) -> FxHashMap<&'s str, Vec<Mention<'s>>> {
    let mut mentions = FxHashMap::<_, Vec<_>>::default();
    for part in
        owner.field("parameters").or(owner.field("parameter")).into_iter().chain(body.parts())
    {
        let is_hoisted = part.is_function() || part.kind() == "labeled_statement";
        for node in part.descendants().filter(|&it| names::is_variable(it)) {
            mentions.entry(node.text()).or_default().push(Mention { node, is_hoisted });
        }
    }
    mentions
}

/// Only for a declaration that gives one plain name a value.
fn keyword_and_only_name(declaration: Node) -> Option<(Node, Node)> {
    let mut declarators = declaration.parts();
    let declarator = declarators.next().filter(|_| declarators.next().is_none())?;
    declarator.field("value")?;
    let name = declarator.field("name").filter(|name| name.kind() == "identifier")?;
    Some((declaration.field("kind")?, name))
}
