//! What oxc leaves undone in a namespace: a name that is really a member of it.
//!
//! That is an exported `let` or `var`, and whatever another block of the same namespace exports.

use oxc_allocator::Allocator;
use oxc_ast::ast::{
    Declaration, Function, IdentifierReference, Program, Statement, TSNamespaceDeclaration,
    TSNamespaceDeclarationBody,
};
use oxc_ast_visit::{Visit, VisitMut, walk, walk_mut};
use oxc_semantic::{ReferenceId, ScopeFlags, ScopeId, Scoping};
use rustc_hash::{FxHashMap, FxHashSet};

use super::commonjs::declared_names;

/// The uses of such names, each with the block of the namespace that it belongs to.
pub struct Members(FxHashMap<ReferenceId, ScopeId>);

impl Members {
    pub fn of(program: &Program, scoping: &Scoping) -> Self {
        let mut finder = Finder {
            scoping,
            open: Vec::new(),
            exported: FxHashSet::default(),
            uses: FxHashMap::default(),
        };
        // A block may use what a later one exports, so the first pass only learns the exports.
        finder.visit_program(program);
        if !finder.exported.is_empty() {
            finder.visit_program(program);
        }
        Self(finder.uses)
    }

    /// By now each block is a function in the same scope, whose parameter is the namespace.
    pub fn qualify<'a>(self, allocator: &'a Allocator, program: &mut Program<'a>) {
        if !self.0.is_empty() {
            let parameters = FxHashMap::default();
            Qualifier { allocator, uses: self.0, parameters }.visit_program(program);
        }
    }
}

struct Block {
    /// Such as `Orders.Flow`. The blocks of one namespace have it in common.
    path: String,
    scope: ScopeId,
    variables: Vec<String>,
}

struct Finder<'s> {
    scoping: &'s Scoping,
    /// The blocks around the current node, innermost last.
    open: Vec<Block>,
    /// By their whole paths.
    exported: FxHashSet<String>,
    uses: FxHashMap<ReferenceId, ScopeId>,
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_ts_namespace_declaration(&mut self, namespace: &TSNamespaceDeclaration<'a>) {
        let outer = self.open.last().map_or("", |block| &block.path);
        let path = format!("{outer}.{}", namespace.id.name);
        let mut variables = Vec::new();
        match &namespace.body {
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                self.exported.insert(format!("{path}.{}", inner.id.name));
            }
            TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                for declaration in block.body.iter().filter_map(exported_value) {
                    let names = declared_names(declaration);
                    self.exported.extend(names.iter().map(|name| format!("{path}.{name}")));
                    if matches!(declaration, Declaration::VariableDeclaration(it) if !it.kind.is_const())
                    {
                        variables.extend(names);
                    }
                }
            }
        }
        self.open.push(Block { path, scope: namespace.scope_id(), variables });
        walk::walk_ts_namespace_declaration(self, namespace);
        self.open.pop();
    }

    fn visit_identifier_reference(&mut self, identifier: &IdentifierReference<'a>) {
        let (reference, name) = (identifier.reference_id(), identifier.name.as_str());
        let symbol = self.scoping.get_reference(reference).symbol_id();
        let home = symbol.map(|symbol| self.scoping.symbol_scope_id(symbol));
        let is_inside = |block: &Block| {
            home.is_some_and(|home| self.scoping.scope_ancestors(home).any(|it| it == block.scope))
        };
        let is_exported = |block: &Block| self.exported.contains(&format!("{}.{name}", block.path));
        let mut outwards = self.open.iter().rev();
        let Some(block) = outwards.find(|it| is_inside(it) || is_exported(it)) else { return };
        let is_variable = home == Some(block.scope) && block.variables.iter().any(|it| it == name);
        if is_variable || !is_inside(block) {
            self.uses.insert(reference, block.scope);
        }
    }
}

fn exported_value<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Declaration<'a>> {
    let Statement::ExportDeclaration(export) = statement else { return None };
    Some(&export.declaration).filter(|declaration| !declaration.is_type())
}

struct Qualifier<'a> {
    allocator: &'a Allocator,
    uses: FxHashMap<ReferenceId, ScopeId>,
    parameters: FxHashMap<ScopeId, String>,
}

impl<'a> VisitMut<'a> for Qualifier<'a> {
    fn visit_function(&mut self, function: &mut Function<'a>, flags: ScopeFlags) {
        let first = function.params.items.first().and_then(|it| it.pattern.get_identifier_name());
        self.parameters.extend(function.scope_id.get().zip(first.map(|it| it.to_string())));
        walk_mut::walk_function(self, function, flags);
    }

    fn visit_identifier_reference(&mut self, identifier: &mut IdentifierReference<'a>) {
        let block = identifier.reference_id.get().and_then(|it| self.uses.get(&it));
        if let Some(namespace) = block.and_then(|block| self.parameters.get(block)) {
            let member = format!("{namespace}.{}", identifier.name);
            identifier.name = self.allocator.alloc_str(&member).into();
        }
    }
}
