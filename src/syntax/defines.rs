//! The constant that every bundler writes into a page's code.

use std::ops::Range;

use oxc_ast::ast::Expression;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

use super::compile::parse;

pub const NODE_ENV: &str = "process.env.NODE_ENV";

/// As long as what it replaces, so that no offset moves.
const DEVELOPMENT: &str = "\"development\"       ";

/// The code with `process.env.NODE_ENV` filled in, if it reads that.
pub fn for_development(code: &str) -> Option<String> {
    if !code.contains(NODE_ENV) {
        return None;
    }
    let mut reads = Reads { code, found: Vec::new() };
    parse::with(code, |_, parsed| reads.visit_program(&parsed.program)).ok()?;
    let mut filled = code.to_owned();
    reads.found.into_iter().for_each(|range| filled.replace_range(range, DEVELOPMENT));
    Some(filled)
}

struct Reads<'c> {
    code: &'c str,
    found: Vec<Range<usize>>,
}

impl<'a> Visit<'a> for Reads<'_> {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let span = expression.span();
        if span.source_text(self.code) == NODE_ENV {
            self.found.push(span.start as usize..span.end as usize);
        }
        walk::walk_expression(self, expression);
    }
}
