//! Where fields are assigned, oxc makes a block of a static one and loses its decorators.

use oxc_allocator::{Allocator, CloneIn};
use oxc_ast::ast::{ClassBody, ClassElement, Program};
use oxc_ast_visit::{VisitMut, walk_mut};

/// Moves them to a copy of the field that has no value, which oxc decorates and then drops.
pub fn keep_decorators<'a>(allocator: &'a Allocator, program: &mut Program<'a>) {
    Splitter(allocator).visit_program(program);
}

struct Splitter<'a>(&'a Allocator);

impl<'a> VisitMut<'a> for Splitter<'a> {
    fn visit_class_body(&mut self, class: &mut ClassBody<'a>) {
        walk_mut::walk_class_body(self, class);
        let mut copies = Vec::new();
        for element in &mut class.body {
            if let ClassElement::PropertyDefinition(field) = element
                && field.r#static
                && !field.decorators.is_empty()
            {
                let mut copy = field.clone_in(self.0);
                copy.value = None;
                field.decorators.clear();
                copies.push(ClassElement::PropertyDefinition(copy));
            }
        }
        class.body.extend(copies);
    }
}
