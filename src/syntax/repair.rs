//! Works round what tree-sitter misreads, by parsing a copy in which those bytes are masked.
//!
//! The copy has the length of the source, so every position in the tree is true.

use std::ops::Range;

use super::abridged::Abridged;
use super::names;
use super::tree::{JAVASCRIPT, Node, Syntax};

/// One misreading can hide another, though seldom more.
const MAX_PARSES: usize = 5;

/// Each stretch that is `left_out` is read as an empty statement.
pub fn parse(code: &str, range: Range<usize>, left_out: &[Range<usize>]) -> Syntax {
    let mut copy = Copy { bytes: code[range.clone()].into(), base: range.start, changed: false };
    let parse = |copy: &Copy| {
        Syntax::parse_masked(&JAVASCRIPT, code, range.clone(), Abridged::of(&copy.bytes, left_out))
    };
    let mut syntax = parse(&copy);
    for _ in 1..MAX_PARSES {
        copy.end_comments(&syntax);
        copy.mask_awaits(&syntax);
        copy.mask_object_bodies(&syntax);
        copy.end_statements(&syntax);
        if syntax.has_errors {
            copy.mask_rejected(&syntax);
        } else {
            copy.mask_names_read_as_keywords(&syntax);
        }
        if !std::mem::take(&mut copy.changed) {
            break;
        }
        syntax = parse(&copy);
    }
    syntax
}

struct Copy {
    bytes: Vec<u8>,
    base: usize,
    changed: bool,
}

impl Copy {
    /// A `//` comment is read on past a paragraph separator.
    fn end_comments(&mut self, syntax: &Syntax) {
        for comment in &syntax.comments {
            let text = syntax.slice(comment.clone());
            if let Some(at) = text.find(['\u{2028}', '\u{2029}']).filter(|_| text.starts_with("//"))
            {
                let start = comment.start + at;
                self.overwrite(start..start + '\u{2029}'.len_utf8(), "\n", b' ');
            }
        }
    }

    /// `await (x)`, `await [x]` and `await` at the end of a line are read as a variable.
    fn mask_awaits(&mut self, syntax: &Syntax) {
        let suspects: Vec<_> = syntax
            .nodes()
            .filter(|node| node.kind() == "identifier" && node.text() == "await")
            .collect();
        let is_variable = suspects.iter().any(|&node| names::is_binding(node));
        for node in suspects {
            if !is_variable || node.owner().is_async() {
                self.overwrite(node.range(), "void", b' ');
            }
        }
    }

    /// In a plain function, `await + 1` and `yield * 2` compute with a variable.
    fn mask_names_read_as_keywords(&mut self, syntax: &Syntax) {
        let is_misread = |node: &Node| match node.kind() {
            "await_expression" => !node.owner().is_async() && !node.owner().is_root(),
            "yield_expression" => !node.owner().is_generator(),
            _ => false,
        };
        for expression in syntax.nodes().filter(is_misread) {
            let start = expression.start();
            // With any other operand it is a mistake, which is best reported as it was meant.
            let after = syntax.slice(start + "await".len()..syntax.range().end).trim_start();
            if !after.starts_with(|c: char| c.is_alphanumeric() || "_$'\"{!~".contains(c)) {
                self.overwrite(start..start + "await".len(), "", b'_');
            }
        }
    }

    /// The body of `() => { a }` or `() => { a: 1 }` is read as an object.
    fn mask_object_bodies(&mut self, syntax: &Syntax) {
        let bodies = syntax.nodes().filter(|node| node.role() == "body" && node.kind() == "object");
        for first in bodies.filter_map(|object| object.parts().next()) {
            match (first.field("value"), first.field("parameters").zip(first.field("body"))) {
                (Some(value), _) => self.overwrite(first.start()..value.start(), "", b' '),
                (_, Some((call, block))) => self.overwrite(call.end()..block.start(), ";", b' '),
                _ => self.overwrite(first.range(), "", b'0'),
            }
        }
    }

    /// Puts a semicolon where JavaScript assumes one and tree-sitter reads on.
    fn end_statements(&mut self, syntax: &Syntax) {
        let tokens = || syntax.nodes().filter(|node| node.is_leaf() && node.start() < node.end());
        for (last, next) in tokens().zip(tokens().skip(1)) {
            let gap = last.end()..next.start();
            if syntax.slice(gap.clone()).contains('\n') && is_joined_wrongly(syntax, last, next) {
                self.overwrite(gap, ";", b' ');
            }
        }
    }

    /// Hides the valid code that the grammar is known to reject.
    fn mask_rejected(&mut self, syntax: &Syntax) {
        for comment in &syntax.comments {
            let is_intact = self.bytes[comment.start - self.base] == b'/';
            if is_intact && syntax.slice(comment.clone()).contains('\n') {
                self.overwrite(comment.clone(), "\n", b' ');
            }
        }
        for node in syntax.nodes() {
            let next_text = || syntax.slice(node.end()..syntax.range().end).trim_start();
            let is_name = matches!(node.token(), "using" | "yield")
                && next_text().starts_with(['=', ',', '.', ';', ')'])
                && !node.owner().is_generator();
            if is_name {
                self.overwrite(node.range(), "", b'_');
            }
        }
        for at in 0..self.bytes.len() {
            let mask = match self.bytes[at..] {
                [b'\\', b'u' | b'x', ..] => (2, b'_'),
                [b'\r', next, ..] if next != b'\n' => (1, b'\n'),
                _ => continue,
            };
            if at == 0 || self.bytes[at - 1] != b'\\' {
                self.overwrite(self.base + at..self.base + at + mask.0, "", mask.1);
            }
        }
    }

    fn overwrite(&mut self, range: Range<usize>, text: &str, padding: u8) {
        let mask = text.bytes().chain(std::iter::repeat(padding));
        for (byte, new) in
            self.bytes[range.start - self.base..range.end - self.base].iter_mut().zip(mask)
        {
            self.changed |= *byte != new;
            *byte = new;
        }
    }
}

/// Whether a statement must end between two tokens that have a line break between them, and the
/// tree may not say so.
fn is_joined_wrongly(syntax: &Syntax, last: Node, next: Node) -> bool {
    let parent = last.parent();
    let opens = next.text().starts_with(['(', '[', '`', '/', '+', '-']);
    match last.token() {
        "return" | "break" | "continue" => parent.end() > last.end() && next.token() != ";",
        "yield" => parent.end() > last.end() && last.owner().is_generator(),
        "++" | "--" => parent.start() < last.start() && matches!(next.token(), "(" | "[" | "`"),
        "}" => opens && parent.role() == "body" && parent.parent().kind() == "arrow_function",
        _ if !syntax.has_errors => false,
        _ => {
            let before = syntax.slice(syntax.range().start..last.start()).trim_end();
            let is_declared = last.kind() == "identifier"
                && (parent.kind() == "variable_declarator" && last.role() == "name"
                    || before.ends_with("let")
                    || before.ends_with("var"));
            let is_field = last.role() == "property" && parent.kind() == "field_definition";
            is_declared && opens || is_field && matches!(next.token(), "*" | "[")
        }
    }
}
