//! What can be read from the source without running it: scheduling calls, the places that steps
//! point at, and colours.
//!
//! Nothing here decides whether a program is valid, or in which order it runs.

mod abridged;
mod calls;
mod capacity;
mod captures;
mod compile;
mod defines;
pub(crate) mod evidence;
mod exports;
mod highlight;
mod html;
mod mapping;
pub(crate) mod names;
mod outline;
pub(crate) mod points;
mod recent;
mod repair;
pub(crate) mod scopes;
mod site;
mod source_map;
mod suspension;
mod test_file;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
mod typed_colours;

use std::ops::Range;
use std::sync::Arc;

pub use capacity::line_of_page_nested_past;
pub use captures::Capture;
pub use compile::{
    CompileError, Generated, Request, Settings, Survey, compile, compile_alone, may_have_jsx,
};
pub use defines::for_development;
pub use evidence::{ApiUse, Evidence, is_node_module};
pub use exports::{Exports, is_module, names_taken};
pub use highlight::{Token, highlight};
pub use html::{HtmlScript, html_scripts};
pub use mapping::Mapping;
pub use points::Point;
pub use site::{Site, SiteKind};
pub use source_map::{MapLink, MappedSource, Position, SourceMap};
pub use suspension::may_suspend;

use crate::trace::PlaceKind;
use recent::Extent;
use tree::{JAVASCRIPT, Node, Syntax};

/// How deep brackets may nest. Node itself gives up sooner on most kinds.
pub const MAX_NESTING: u32 = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    JavaScript,
    /// TypeScript, JSX or both, which are compiled.
    TypeScript,
    Html,
}

/// One script or module.
pub struct Program {
    /// In source order. The first is the top level itself.
    pub points: Vec<Point>,
    pub sites: Vec<Site>,
    /// It has `import`, `export`, `import.meta` or a top-level `await`.
    pub has_module_syntax: bool,
    pub(crate) syntax: Arc<Syntax>,
}

impl Program {
    /// Parses `range` of `code`, which is JavaScript. Spans and lines are those of all of `code`.
    pub fn parse(code: &str, range: Range<usize>) -> Self {
        let parse = || repair::parse(code, range.clone(), &[]);
        Self::of(recent::or_parse(&JAVASCRIPT, code, (range.clone(), Extent::Whole), parse))
    }

    /// Of a whole file, parses only what can suspend and the code around that.
    pub fn outline(code: &str) -> Self {
        let range = 0..code.len();
        let idle = || outline::idle_stretches(code).unwrap_or_default();
        let parse = || repair::parse(code, range.clone(), &idle());
        Self::of(recent::or_parse(&JAVASCRIPT, code, (range.clone(), Extent::Outline), parse))
    }

    /// Whether parts have been left out, which is done only to valid code.
    pub fn is_outline(&self) -> bool {
        self.syntax.is_abridged
    }

    fn of(syntax: Arc<Syntax>) -> Self {
        let (points, sites) = points::collect(&syntax);
        let has_module_syntax = evidence::has_module_syntax(&syntax);
        Self { points, sites, has_module_syntax, syntax }
    }

    /// The first API used that only Node has, and the first that only the browser has.
    pub fn evidence(&self) -> Evidence {
        evidence::gather(&self.syntax)
    }

    /// The runner that a test file is written for, unless that is `node:test`.
    pub fn test_style(&self) -> Option<(crate::trace::TestStyle, ApiUse)> {
        test_file::style_of(&self.syntax)
    }

    /// Whether the grammar stumbled. The program may still be valid.
    pub fn is_doubtful(&self) -> bool {
        self.syntax.has_errors
    }

    pub fn line_of(&self, offset: usize) -> u32 {
        self.syntax.span(offset..offset).line
    }

    /// The index in [`points`](Self::points) of the innermost statement around an offset.
    pub fn statement_at(&self, offset: usize) -> Option<u32> {
        self.syntax
            .node_at(offset)
            .ancestors()
            .find_map(|node| self.point_on(node, points::is_step))
    }

    pub(crate) fn point_on(&self, node: Node, wanted: fn(PlaceKind) -> bool) -> Option<u32> {
        let first = self.points.partition_point(|point| point.node < node.id);
        let mut own = self.points[first..].iter().take_while(|point| point.node == node.id);
        own.position(|point| wanted(point.kind)).map(|index| (first + index) as u32)
    }
}

/// The scheduling calls of a whole file, in source order.
pub fn sites(text: &str, language: Language) -> Vec<Site> {
    programs(text, language).into_iter().flat_map(|program| program.sites).collect()
}

/// The scripts of a whole file: itself, or those of a page. Points and sites have spans in `text`,
/// though the tree of a compiled file is that of the generated code.
pub fn programs(text: &str, language: Language) -> Vec<Program> {
    let whole = |code: &str| vec![Program::parse(code, 0..code.len())];
    match language {
        Language::JavaScript => whole(text),
        Language::TypeScript => {
            let Ok(Generated { code, mapping, .. }) = compile_alone(text) else {
                return Vec::new();
            };
            let mut programs = whole(&code);
            mapping.restore(&mut programs[0], text);
            programs
        }
        Language::Html => html_scripts(text)
            .into_iter()
            .filter(HtmlScript::is_javascript)
            .map(|script| Program::parse(text, script.body))
            .collect(),
    }
}

/// A text as a JavaScript string.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
