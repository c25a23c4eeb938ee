//! What a file uses, as far as that decides how it is compiled and whether plain Node takes it.

use std::ops::Range;

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Argument, Expression, ImportDeclaration, ImportDeclarationSpecifier, ModuleDeclaration,
    Program, Statement, StringLiteral, TSNamespaceDeclaration, TSNamespaceDeclarationBody,
};
use oxc_ast_visit::Visit;
use oxc_semantic::{IsGlobalReference, Scoping};
use oxc_span::{GetSpan, Span};

use crate::trace::ModuleKind;

pub const COMMONJS_NAMES: [&str; 5] = ["require", "module", "exports", "__dirname", "__filename"];

#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// It has an `import`, an `export`, `import.meta`, or JSX, which needs an import.
    pub is_module: bool,
    /// Its first `import` or `export` that is more than a type's.
    pub module_syntax: Option<Range<usize>>,
    pub awaits_at_top: bool,
    pub has_jsx: bool,
    /// Where it first uses `require` or its kin, `import x = require()` or `export =`.
    pub commonjs: Option<Range<usize>>,
    /// The first thing that is more than a type to erase.
    pub needs_compiling: Option<Range<usize>>,
    pub requests: Vec<Request>,
    /// The names that it exports as types alone.
    pub exported_types: Vec<String>,
    pub(super) enums: Vec<Range<usize>>,
    pub(super) decorator: Option<usize>,
    pub(super) accessor: Option<usize>,
    /// It declares `React`, or has a `@jsx` comment.
    pub(super) has_jsx_factory: bool,
}

/// A module that the file asks for by a literal name.
#[derive(Clone, Debug)]
pub struct Request {
    pub specifier: String,
    pub range: Range<usize>,
    pub by: ModuleKind,
    pub has_attributes: bool,
    /// What it imports between braces, without `type`.
    pub names: Vec<(String, Range<usize>)>,
}

impl Survey {
    pub(super) fn of(program: &Program, scoping: &Scoping) -> Self {
        let mut surveyor = Surveyor { scoping, found: Self::default(), functions: 0, declared: 0 };
        surveyor.visit_program(program);
        let has_pragma =
            |it: &oxc_ast::Comment| it.span.source_text(program.source_text).contains("@jsx ");
        let has_jsx_factory = scoping.get_root_binding("React".into()).is_some()
            || program.comments.iter().any(has_pragma);
        let mut found = surveyor.found;
        let declarations = program.body.iter().filter_map(Statement::as_module_declaration);
        found.is_module |= found.awaits_at_top || found.has_jsx || declarations.clone().count() > 0;
        let mut of_values = declarations.filter(|it| !it.is_typescript_syntax() || matches!(it, ModuleDeclaration::ImportDeclaration(it) if it.import_kind.is_value()));
        found.module_syntax = of_values.next().map(|it| range(it.span()));
        found.exported_types.retain(|name| {
            let symbol = scoping.get_root_binding(name.as_str().into());
            symbol.is_some_and(|symbol| !scoping.symbol_flags(symbol).is_value())
        });
        Self { has_jsx_factory, ..found }
    }

    /// The module system that the file's own text calls for.
    pub fn own_format(&self) -> ModuleKind {
        let is_esm = self.awaits_at_top || self.is_module && self.commonjs.is_none();
        if is_esm { ModuleKind::Esm } else { ModuleKind::Cjs }
    }
}

struct Surveyor<'s> {
    scoping: &'s Scoping,
    found: Survey,
    /// How many functions, and how many `declare` blocks, are around the current node.
    functions: u32,
    declared: u32,
}

impl<'a> Visit<'a> for Surveyor<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.functions += u32::from(node.is_function_like());
        self.declared += u32::from(is_declared(node));
        if self.declared > 0 {
            return;
        }
        self.note_modules(node);
        let (found, range) = (&mut self.found, range(node.span()));
        if needs_compiling(node) {
            found.needs_compiling.get_or_insert(range.clone());
        }
        match node {
            AstKind::TSEnumDeclaration(_) => found.enums.push(range),
            AstKind::Decorator(_) => drop(found.decorator.get_or_insert(range.start)),
            AstKind::AccessorProperty(_) => drop(found.accessor.get_or_insert(range.start)),
            AstKind::JSXElement(_) | AstKind::JSXFragment(_) => found.has_jsx = true,
            _ => found.awaits_at_top |= self.functions == 0 && awaits(node),
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.functions -= u32::from(node.is_function_like());
        self.declared -= u32::from(is_declared(node));
    }
}

impl Surveyor<'_> {
    fn note_modules(&mut self, node: AstKind) {
        use ModuleKind::{Cjs, Esm};
        match node {
            AstKind::ImportDeclaration(it) if it.import_kind.is_value() => {
                self.request(&it.source, Esm, it.with_clause.is_some(), imported_names(it));
            }
            AstKind::ExportFromDeclaration(it) if it.export_kind.is_value() => {
                let values = it.specifiers.iter().filter(|it| it.export_kind.is_value());
                let names = values.map(|it| (it.local.name().to_string(), range(it.span)));
                self.request(&it.source, Esm, it.with_clause.is_some(), names.collect());
            }
            AstKind::ExportAllDeclaration(it) if it.export_kind.is_value() => {
                self.request(&it.source, Esm, it.with_clause.is_some(), Vec::new());
            }
            AstKind::ImportExpression(it) => {
                if let Expression::StringLiteral(source) = &it.source {
                    self.request(source, Esm, it.options.is_some(), Vec::new());
                }
            }
            AstKind::CallExpression(it) if it.is_require_call() => {
                if let Some(Argument::StringLiteral(source)) = it.arguments.first() {
                    self.request(source, Cjs, true, Vec::new());
                }
            }
            AstKind::ExportDeclaration(it) if it.declaration.is_type() => {
                self.found.exported_types.extend(it.declaration.id().map(|id| id.name.to_string()));
            }
            _ => {}
        }
        let is_commonjs = match node {
            AstKind::TSExternalModuleReference(_) | AstKind::TSExportAssignment(_) => true,
            AstKind::IdentifierReference(it) => {
                COMMONJS_NAMES.contains(&it.name.as_str()) && it.is_global_reference(self.scoping)
            }
            _ => false,
        };
        if is_commonjs {
            self.found.commonjs.get_or_insert(range(node.span()));
        }
        self.found.is_module |= matches!(node, AstKind::ImportMeta(_));
    }

    fn request(
        &mut self,
        source: &StringLiteral,
        by: ModuleKind,
        has_attributes: bool,
        names: Vec<(String, Range<usize>)>,
    ) {
        let (specifier, range) = (source.value.to_string(), range(source.span));
        self.found.requests.push(Request { specifier, range, by, has_attributes, names });
    }
}

fn imported_names(import: &ImportDeclaration) -> Vec<(String, Range<usize>)> {
    let named = |specifier: &ImportDeclarationSpecifier| match specifier {
        ImportDeclarationSpecifier::ImportSpecifier(it) if it.import_kind.is_value() => {
            Some((it.imported.name().to_string(), range(it.span)))
        }
        _ => None,
    };
    import.specifiers.iter().flatten().filter_map(named).collect()
}

fn needs_compiling(node: AstKind) -> bool {
    match node {
        AstKind::TSEnumDeclaration(_) | AstKind::TSTypeAssertion(_) => true,
        AstKind::TSImportEqualsDeclaration(it) => it.import_kind.is_value(),
        AstKind::TSExportAssignment(_) | AstKind::Decorator(_) => true,
        AstKind::JSXElement(_) | AstKind::JSXFragment(_) => true,
        AstKind::TSNamespaceDeclaration(it) => holds_values(it),
        AstKind::FormalParameter(it) => it.has_modifier(),
        _ => false,
    }
}

/// A namespace within it answers for itself.
fn holds_values(namespace: &TSNamespaceDeclaration) -> bool {
    let block = match &namespace.body {
        TSNamespaceDeclarationBody::TSModuleBlock(block) => block,
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => return holds_values(inner),
    };
    block.body.iter().any(|statement| match statement {
        Statement::ExportDeclaration(it) => !it.declaration.is_typescript_syntax(),
        other => !other.is_typescript_syntax(),
    })
}

fn is_declared(node: AstKind) -> bool {
    match node {
        AstKind::TSEnumDeclaration(it) => it.declare,
        AstKind::TSNamespaceDeclaration(it) => it.declare,
        AstKind::Class(it) => it.declare,
        AstKind::TSExternalModuleDeclaration(_) | AstKind::TSGlobalDeclaration(_) => true,
        _ => false,
    }
}

fn awaits(node: AstKind) -> bool {
    match node {
        AstKind::AwaitExpression(_) => true,
        AstKind::ForOfStatement(it) => it.r#await,
        AstKind::VariableDeclaration(it) => it.kind.is_await(),
        _ => false,
    }
}

fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
