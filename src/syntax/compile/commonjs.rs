//! Turns imports and exports into `require` and `exports`, as tsx does. oxc has no such pass.

use oxc_allocator::{Allocator, TakeIn};
use oxc_ast::ast::{
    BindingIdentifier, BindingPattern, Declaration, ExportDefaultDeclaration,
    ExportDefaultDeclarationKind, Expression, ImportDeclaration, ImportDeclarationSpecifier,
    Program, Statement, StringLiteral, VariableDeclarationKind, VariableDeclarator,
};
use oxc_ast::builder::AstBuilder;
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::SPAN;
use rustc_hash::FxHashSet;

use super::Prelude;
use super::survey::COMMONJS_NAMES;
use crate::syntax::evidence::is_node_module;
use crate::syntax::quoted;

const HELPERS: &str = include_str!("helpers/commonjs.js");
const DEFAULT_EXPORT: &str = "default_export";
const META: &str = "import_meta";

/// Takes the module syntax out of `program`, and puts what replaces it in `prelude`. In the
/// scoping that it returns, each imported name is a member of its module, and so stays live.
pub fn lower<'a>(
    allocator: &'a Allocator,
    program: &mut Program<'a>,
    prelude: &mut Prelude,
) -> Scoping {
    let scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
    let mut lowering = Lowering {
        builder: AstBuilder::new(allocator),
        taken: scoping.symbol_names().map(str::to_owned).collect(),
        scoping,
        loads: Vec::new(),
        exports: Vec::new(),
        uses_meta: false,
    };
    // These would clash with the parameters of the file's wrapper.
    for name in COMMONJS_NAMES {
        let unused = lowering.unused_name(&format!("own_{name}"));
        lowering.rename(name, &unused);
    }
    lowering.visit_program(program);
    for statement in program.body.take_in(&lowering.builder) {
        program.body.extend(lowering.statement(statement));
    }
    lowering.exports.sort();
    lowering.write(prelude);
    lowering.scoping
}

struct Lowering<'a> {
    builder: AstBuilder<'a>,
    scoping: Scoping,
    taken: FxHashSet<String>,
    /// The statements that load other modules, with the offsets of those that they replace.
    loads: Vec<(String, Option<u32>)>,
    /// Each exported name, with a variable's name or an expression.
    exports: Vec<(String, String)>,
    uses_meta: bool,
}

impl<'a> VisitMut<'a> for Lowering<'a> {
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        if let Expression::ImportMeta(meta) = expression {
            *expression = Expression::new_identifier(meta.span, META, &self.builder);
            self.uses_meta = true;
        }
        walk_mut::walk_expression(self, expression);
    }
}

impl<'a> Lowering<'a> {
    /// What remains of a statement at the top level.
    fn statement(&mut self, statement: Statement<'a>) -> Option<Statement<'a>> {
        match statement {
            Statement::ImportDeclaration(import) => self.import(&import),
            Statement::ExportDeclaration(export) => {
                let declaration = export.unbox().declaration;
                self.exports.extend(
                    declared_names(&declaration).into_iter().map(|name| (name.clone(), name)),
                );
                return Some(declaration.into());
            }
            Statement::ExportDefaultDeclaration(export) => {
                return self.default_export(export.unbox());
            }
            Statement::ExportNamedDeclaration(export) => {
                let pairs =
                    export.specifiers.iter().map(|it| (it.exported.name(), it.local.name()));
                self.exports
                    .extend(pairs.map(|(name, local)| (name.to_string(), local.to_string())));
            }
            Statement::ExportFromDeclaration(export) => {
                let module = self.load(&export.source, export.span.start);
                for specifier in &export.specifiers {
                    let value = member(&module, &specifier.local.name());
                    self.exports.push((specifier.exported.name().to_string(), value));
                }
            }
            Statement::ExportAllDeclaration(export) => match &export.exported {
                Some(name) => {
                    let module = self.load(&export.source, export.span.start);
                    self.exports
                        .push((name.name().to_string(), format!("$ls_namespace({module})")));
                }
                None => {
                    let load =
                        format!("$ls__exportStar(require({}));", quoted(&export.source.value));
                    self.loads.push((load, Some(export.span.start)));
                }
            },
            other => return Some(other),
        }
        None
    }

    fn import(&mut self, import: &ImportDeclaration<'a>) {
        use ImportDeclarationSpecifier::*;
        let module = self.load(&import.source, import.span.start);
        for specifier in import.specifiers.iter().flatten() {
            let value = match specifier {
                ImportSpecifier(it) if it.imported.name() != "default" => {
                    member(&module, &it.imported.name())
                }
                // Without a helper between, the calls of `fs` are still known for what they are.
                _ if is_node_module(&import.source.value) => module.clone(),
                ImportNamespaceSpecifier(it) => {
                    let local = self.name_of(&it.local.name);
                    self.loads.push((format!("const {local} = $ls_namespace({module});"), None));
                    continue;
                }
                _ => member(&module, "default"),
            };
            self.rename(&specifier.local().name, &value);
        }
    }

    fn default_export(&mut self, export: ExportDefaultDeclaration<'a>) -> Option<Statement<'a>> {
        use ExportDefaultDeclarationKind::*;
        let builder = &self.builder;
        let unnamed = || BindingIdentifier::new(SPAN, DEFAULT_EXPORT, builder);
        let (local, statement) = match export.declaration {
            FunctionDeclaration(mut function) => (
                function.id.get_or_insert_with(unnamed).name,
                Statement::FunctionDeclaration(function),
            ),
            ClassDeclaration(mut class) => {
                (class.id.get_or_insert_with(unnamed).name, Statement::ClassDeclaration(class))
            }
            TSInterfaceDeclaration(_) => return None,
            value => {
                let name = BindingPattern::new_binding_identifier(SPAN, DEFAULT_EXPORT, builder);
                let value = Some(value.into_expression());
                let variable = VariableDeclarator::new(SPAN, name, None, value, false, builder);
                let kind = VariableDeclarationKind::Var;
                let declaration = Declaration::new_variable_declaration(
                    export.span,
                    kind,
                    [variable],
                    false,
                    builder,
                );
                (DEFAULT_EXPORT.into(), declaration.into())
            }
        };
        self.exports.push(("default".to_owned(), local.to_string()));
        Some(statement)
    }

    /// Gives the variable that holds the module.
    fn load(&mut self, source: &StringLiteral, offset: u32) -> String {
        let stem = source.value.rsplit(['/', ':']).next().unwrap_or_default();
        let stem = stem.split('.').next().unwrap_or_default();
        let stem = stem.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
        let variable = self.unused_name(&format!("import_{stem}"));
        let load = format!("const {variable} = require({});", quoted(&source.value));
        // The import that JSX brings with it stands nowhere.
        self.loads.push((load, (!source.span.is_empty()).then_some(offset)));
        variable
    }

    /// The exports come first, so that a module in a cycle with this one finds them.
    fn write(&self, prelude: &mut Prelude) {
        prelude.line(HELPERS, None);
        for (name, value) in &self.exports {
            let (name, value) = (quoted(name), self.name_of(value));
            let getter = format!("{{ enumerable: true, configurable: true, get: () => {value} }}");
            prelude.line(&format!("Object.defineProperty(exports, {name}, {getter});"), None);
        }
        if self.uses_meta {
            prelude.line(&format!("const {META} = $ls_meta();"), None);
        }
        self.loads.iter().for_each(|(load, origin)| prelude.line(load, *origin));
    }

    /// What a name at the top level is printed as.
    fn name_of(&self, name: &str) -> String {
        let symbol = self.scoping.get_root_binding(name.into());
        symbol.map_or(name, |symbol| self.scoping.symbol_name(symbol)).to_owned()
    }

    fn rename(&mut self, name: &str, printed: &str) {
        if let Some(symbol) = self.scoping.get_root_binding(name.into()) {
            self.scoping.set_symbol_name(symbol, printed.into());
        }
    }

    fn unused_name(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}

pub(super) fn declared_names(declaration: &Declaration) -> Vec<String> {
    let bindings: Vec<_> = match declaration {
        Declaration::VariableDeclaration(it) => {
            it.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()).collect()
        }
        other => other.id().into_iter().collect(),
    };
    bindings.iter().map(|it| it.name.to_string()).collect()
}

/// In brackets where it is a call, since `new` may stand before it.
fn member(module: &str, name: &str) -> String {
    match name {
        "default" => format!("($ls_default({module}))"),
        _ if name.chars().all(|it| it.is_alphanumeric() || "_$".contains(it)) => {
            format!("{module}.{name}")
        }
        _ => format!("{module}[{}]", quoted(name)),
    }
}
