//! Turns TypeScript into JavaScript as Node does: by putting spaces where the types were.

use std::ops::Range;
use std::sync::Arc;

use super::recent;
use super::tree::{Node, Syntax, TYPESCRIPT};
use crate::trace::Span;

/// TypeScript that would have to be compiled, not just erased.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("TypeScript {construct} is not supported in strip-only mode")]
pub struct StripError {
    /// In Node's words, such as `enum` or `parameter property`.
    pub construct: &'static str,
    pub span: Span,
}

/// Every byte that remains keeps its offset and its line.
pub fn strip_types(text: &str) -> Result<String, StripError> {
    let syntax = parse(text);
    let mut eraser = Eraser { bytes: text.into(), marks: Vec::new() };
    let mut resume = 0;
    for node in syntax.nodes() {
        if node.id < resume {
            continue;
        }
        if is_type_statement(node) {
            eraser.statement(node);
        } else if is_type_syntax(node) {
            eraser.blank(node.range());
        } else if let Some(construct) = unsupported(node) {
            return Err(StripError { construct, span: node.span() });
        } else {
            eraser.within(node);
            continue;
        }
        resume = node.after();
    }
    for (at, mark) in eraser.marks {
        eraser.bytes[at] = mark;
    }
    Ok(String::from_utf8_lossy(&eraser.bytes).into_owned())
}

pub(super) fn parse(text: &str) -> Arc<Syntax> {
    recent::or_parse(&TYPESCRIPT, text, 0..text.len(), || parse_with_long_names(text))
}

/// The grammar ends the type in `x as A.B.C` too soon, unless the dots are hidden from it.
fn parse_with_long_names(text: &str) -> Syntax {
    let syntax = Syntax::parse(&TYPESCRIPT, text, 0..text.len());
    let mut masked = text.as_bytes().to_vec();
    for keyword in syntax.nodes().filter(|node| matches!(node.token(), "as" | "satisfies")) {
        let name = masked[keyword.end()..].iter_mut().skip_while(|byte| byte.is_ascii_whitespace());
        name.take_while(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(byte))
            .filter(|byte| **byte == b'.')
            .for_each(|dot| *dot = b'_');
    }
    if masked == text.as_bytes() {
        return syntax;
    }
    Syntax::parse_masked(&TYPESCRIPT, text, 0..text.len(), &masked)
}

struct Eraser {
    bytes: Vec<u8>,
    /// Punctuation to write once everything is blanked.
    marks: Vec<(usize, u8)>,
}

impl Eraser {
    /// Leaves a semicolon, so that the lines on either side do not join.
    fn statement(&mut self, node: Node) {
        self.blank(node.range());
        self.marks.push((node.start(), b';'));
    }

    /// Erases the types that are a part of a node which stays.
    fn within(&mut self, node: Node) {
        match node.kind() {
            "as_expression" | "satisfies_expression" => {
                let Some(value) = node.children().next() else { return };
                self.blank(value.end()..node.end());
                let ends_statement = node
                    .ancestors()
                    .take_while(|outer| outer.end() == node.end())
                    .any(Node::is_statement);
                if ends_statement {
                    self.marks.push((node.end() - 1, b';'));
                }
            }
            "arrow_function" => self.keep_arrow_on_its_line(node),
            // Without its modifier, `private [key]` or `public *items()` could continue a field.
            "method_definition" | "public_field_definition"
                if node.children().next().is_some_and(is_type_syntax) =>
            {
                self.marks.push((node.start(), b';'));
            }
            "import_specifier" | "export_specifier" if node.has_token("type") => {
                self.with_comma(node);
            }
            "required_parameter" if node.field("pattern").is_some_and(|it| it.kind() == "this") => {
                self.with_comma(node);
            }
            _ => {}
        }
    }

    /// No line may break before `=>`, nor between `async` or `return` and the parameters. So
    /// where a type spans lines, the bracket moves across it.
    fn keep_arrow_on_its_line(&mut self, arrow: Node) {
        let Some(parameters) = arrow.field("parameters") else { return };
        let multiline = |role| arrow.field(role).filter(|it: &Node| it.text().contains('\n'));
        if let Some(generics) = multiline("type_parameters") {
            self.marks.push((parameters.start(), b' '));
            self.marks.push((generics.start(), b'('));
        }
        if let Some(returned) = multiline("return_type") {
            self.marks.push((parameters.end() - 1, b' '));
            self.marks.push((returned.end() - 1, b')'));
        }
    }

    fn with_comma(&mut self, item: Node) {
        let comma = item.next_sibling().filter(|next| next.token() == ",");
        self.blank(item.start()..comma.unwrap_or(item).end());
    }

    fn blank(&mut self, range: Range<usize>) {
        for byte in &mut self.bytes[range] {
            if !matches!(byte, b'\n' | b'\r') {
                *byte = b' ';
            }
        }
    }
}

/// Whether a statement or class member leaves nothing behind.
fn is_type_statement(node: Node) -> bool {
    match node.kind() {
        "interface_declaration" | "type_alias_declaration" | "ambient_declaration" => true,
        "function_signature" | "method_signature" | "abstract_method_signature" => true,
        "index_signature" => true,
        "public_field_definition" => node.has_token("declare") || node.has_token("abstract"),
        "import_statement" => node.has_token("type"),
        "export_statement" => {
            // The grammar does not know `export type *`, so this goes by the text.
            let is_type = node.children().nth(1).is_some_and(|second| second.text() == "type");
            is_type || node.field("declaration").is_some_and(is_type_statement)
        }
        "internal_module" => node.field("body").is_none_or(holds_only_types),
        _ => false,
    }
}

fn holds_only_types(body: Node) -> bool {
    let mut resume = 0;
    body.descendants().all(|node| {
        let is_wrapper = node.is_leaf() && node.kind().is_empty()
            || node.parent().kind() == "internal_module"
            || matches!(
                node.kind(),
                "internal_module" | "export_statement" | "expression_statement"
            );
        if node.id < resume || is_wrapper {
            return true;
        }
        resume = node.after();
        is_type_statement(node)
    })
}

fn is_type_syntax(node: Node) -> bool {
    let parent = node.parent().kind();
    match node.token() {
        "" => matches!(
            node.kind(),
            "type_annotation"
                | "type_predicate_annotation"
                | "asserts_annotation"
                | "type_arguments"
                | "type_parameters"
                | "implements_clause"
                | "accessibility_modifier"
                | "override_modifier"
        ),
        "readonly" | "abstract" => true,
        "?" => {
            matches!(parent, "optional_parameter" | "public_field_definition" | "method_definition")
        }
        "!" => matches!(
            parent,
            "non_null_expression" | "public_field_definition" | "variable_declarator"
        ),
        _ => false,
    }
}

fn unsupported(node: Node) -> Option<&'static str> {
    let is_modifier = |child: Node| {
        matches!(child.kind(), "accessibility_modifier" | "override_modifier")
            || child.token() == "readonly"
    };
    Some(match node.kind() {
        "enum_declaration" => "enum",
        "internal_module" | "module" => "namespace declaration",
        "import_alias" | "import_require_clause" => "import equals declaration",
        "export_statement" if node.has_token("=") => "export assignment",
        "type_assertion" => "angle-bracket type assertion",
        "required_parameter" | "optional_parameter" if node.children().any(is_modifier) => {
            "parameter property"
        }
        _ => return None,
    })
}
