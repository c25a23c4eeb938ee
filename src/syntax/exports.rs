//! What a module system must know of a file before it runs. Node reads that off the text too.

use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{
    AssignmentExpression, CallExpression, Expression, ImportDeclarationSpecifier,
    ObjectPropertyKind, Statement, VariableDeclarator,
};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;
use rustc_hash::FxHashMap;

use super::compile::parse;

/// The names that an ES module can import from a CommonJS file.
#[derive(Debug, Default)]
pub struct Exports {
    pub names: BTreeSet<String>,
    /// The specifiers of modules whose names it passes on.
    pub passed_on: Vec<String>,
}

impl Exports {
    pub fn of(code: &str) -> Self {
        let mut scanner = Scanner { code, found: Self::default(), modules: FxHashMap::default() };
        // The engine will say what is wrong with a file that does not parse.
        let _ = parse::with(code, |_, parsed| scanner.visit_program(&parsed.program));
        scanner.found
    }
}

/// The names that an ES module takes from `specifier`. `None` if it takes them all, with a star.
pub fn names_taken(code: &str, specifier: &str) -> Option<BTreeSet<String>> {
    let taken = parse::with(code, |_, parsed| {
        let mut names = BTreeSet::new();
        for statement in &parsed.program.body {
            match statement {
                Statement::ImportDeclaration(import) if import.source.value == specifier => {
                    for taken in import.specifiers.iter().flatten() {
                        match taken {
                            ImportDeclarationSpecifier::ImportSpecifier(it) => {
                                names.insert(it.imported.name().to_string());
                            }
                            ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => {}
                            ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => return None,
                        }
                    }
                }
                Statement::ExportFromDeclaration(export) if export.source.value == specifier => {
                    names.extend(export.specifiers.iter().map(|it| it.local.name().to_string()));
                }
                Statement::ExportAllDeclaration(it) if it.source.value == specifier => return None,
                _ => {}
            }
        }
        Some(names)
    });
    taken.ok().flatten()
}

/// Whether a file has `import`, `export`, `import.meta` or a top-level `await`.
pub fn is_module(code: &str) -> bool {
    // Most of a CommonJS package need not be parsed.
    let may_be = code.contains("import")
        || code.contains("await")
        || code.matches("export").count() > code.matches("exports").count();
    // The engine words a mistake in a module better if it is given one.
    let opens_like_one = |line: &str| line.starts_with("import ") || line.starts_with("export ");
    let parsed = || parse::with(code, |_, parsed| parsed.program.source_type.is_module());
    may_be && parsed().unwrap_or_else(|_| code.lines().any(opens_like_one))
}

struct Scanner<'c> {
    code: &'c str,
    found: Exports,
    /// The variables that hold a module, with its specifier.
    modules: FxHashMap<&'c str, String>,
}

impl<'a> Visit<'a> for Scanner<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::AssignmentExpression(it) => self.assignment(it),
            AstKind::CallExpression(it) => self.call(it),
            AstKind::VariableDeclarator(it) => self.variable(it),
            _ => None,
        };
    }
}

impl<'c> Scanner<'c> {
    fn assignment(
        &mut self,
        AssignmentExpression { left, right, .. }: &AssignmentExpression,
    ) -> Option<()> {
        if self.text(left) != "module.exports" {
            let member = left.as_member_expression().filter(|it| self.is_exports(it.object()))?;
            return self.add(member.static_property_name()?);
        }
        let Expression::ObjectExpression(object) = right else { return self.pass_on(right) };
        for member in &object.properties {
            match member {
                ObjectPropertyKind::ObjectProperty(it) => {
                    it.key.static_name().and_then(|it| self.add(&it))
                }
                ObjectPropertyKind::SpreadProperty(it) => self.pass_on(&it.argument),
            };
        }
        None
    }

    fn call(&mut self, call: &CallExpression) -> Option<()> {
        let first = call.arguments.first()?.as_expression()?;
        let callee = self.text(&call.callee);
        if callee == "Object.defineProperty" && self.is_exports(first) {
            let Expression::StringLiteral(name) = call.arguments.get(1)?.as_expression()? else {
                return None;
            };
            return self.add(&name.value);
        }
        if callee.ends_with("__exportStar") || callee == "__export" {
            return self.pass_on(first);
        }
        // What Babel and Rollup make of `export *`.
        let copied = callee.strip_prefix("Object.keys(")?.strip_suffix(").forEach")?;
        let specifier =
            self.modules.get(copied).filter(|_| self.text(first).contains("exports"))?;
        self.found.passed_on.push(specifier.clone());
        None
    }

    fn variable(&mut self, variable: &VariableDeclarator) -> Option<()> {
        let specifier = required(variable.init.as_ref()?)?;
        self.modules.insert(self.text(&variable.id), specifier);
        None
    }

    fn add(&mut self, name: &str) -> Option<()> {
        self.found.names.insert(name.to_owned());
        None
    }

    fn pass_on(&mut self, value: &Expression) -> Option<()> {
        self.found.passed_on.push(required(value)?);
        None
    }

    fn is_exports(&self, node: &Expression) -> bool {
        matches!(self.text(node), "exports" | "module.exports")
    }

    fn text(&self, node: &impl GetSpan) -> &'c str {
        node.span().source_text(self.code)
    }
}

fn required(value: &Expression) -> Option<String> {
    let Expression::CallExpression(call) = value else { return None };
    call.common_js_require().map(|specifier| specifier.value.to_string())
}
