//! Which statements of a package need no probe, and so no tree.
//!
//! Only the code that can suspend gets probes there, and oxc finds that many times sooner than
//! tree-sitter would parse the rest.

use std::ops::Range;

use oxc_ast::AstKind;
use oxc_ast::ast::Statement;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::compile::parse;

/// The runs of statements that can be left out, in order. `None` if the code is not valid.
pub fn idle_stretches(code: &str) -> Option<Vec<Range<usize>>> {
    let stretches = parse::with(code, |_, parsed| {
        let mut finder = Finder::default();
        finder.visit_program(&parsed.program);
        finder.idle
    });
    stretches.ok()
}

#[derive(Default)]
struct Finder {
    idle: Vec<Range<usize>>,
    /// How many places that need a probe have been passed.
    probes: usize,
    /// The functions around the current node, and whether each is async.
    functions: Vec<bool>,
}

impl<'a> Visit<'a> for Finder {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let needs_probe = match node {
            AstKind::AwaitExpression(_) | AstKind::ImportExpression(_) => true,
            AstKind::ForOfStatement(it) => it.r#await,
            AstKind::VariableDeclaration(it) => it.kind.is_await(),
            AstKind::Function(it) => {
                self.functions.push(it.r#async);
                it.r#async && it.generator
            }
            AstKind::ArrowFunctionExpression(it) => {
                self.functions.push(it.r#async);
                false
            }
            _ => false,
        };
        self.probes += usize::from(needs_probe);
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        if matches!(node, AstKind::Function(_) | AstKind::ArrowFunctionExpression(_)) {
            self.functions.pop();
        }
    }

    fn visit_statements(&mut self, statements: &oxc_allocator::Vec<'a, Statement<'a>>) {
        // Any `catch`, `return` or `yield` of an async function may get a probe.
        let may_leave_out = self.functions.last() != Some(&true);
        let mut follows_idle = false;
        for statement in statements {
            let (probes, stretches) = (self.probes, self.idle.len());
            self.visit_statement(statement);
            let is_idle = may_leave_out && self.probes == probes;
            if is_idle {
                self.idle.truncate(stretches);
                self.leave_out(statement, follows_idle);
            }
            follows_idle = is_idle;
        }
    }
}

impl Finder {
    fn leave_out(&mut self, statement: &Statement, follows_idle: bool) {
        let span = statement.span();
        match self.idle.last_mut().filter(|_| follows_idle) {
            Some(stretch) => stretch.end = span.end as usize,
            None => self.idle.push(span.start as usize..span.end as usize),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn idle(code: &str) -> Option<Vec<&str>> {
        Some(idle_stretches(code)?.into_iter().map(|stretch| &code[stretch]).collect())
    }

    #[test]
    fn only_the_way_to_an_await_is_kept() {
        let code = "a(); b(); function f() { c(); return async () => { d(); await e(() => { g(); }); }; } h();";
        assert_eq!(idle(code).unwrap(), ["a(); b();", "c();", "g();", "h();"]);
    }

    #[test]
    fn the_word_alone_keeps_nothing() {
        assert_eq!(idle("// await\nsay('await'); async function f() {}").unwrap().len(), 1);
    }

    #[test]
    fn invalid_code_has_no_outline() {
        assert_eq!(idle("async function f() { await a ** 2 }"), None);
    }
}
