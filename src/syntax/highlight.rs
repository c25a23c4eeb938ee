//! Syntax colours. They come from node kinds, since compiling a query takes longer than a launch.

use std::ops::Range;

use super::tree::{Node, Syntax};
use super::{Program, Site, html};
use crate::syntax::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    Keyword,
    /// Also templates and regular expressions.
    String,
    Number,
    /// `true`, `false`, `null`, `undefined`, `this` and `super`.
    Constant,
    Comment,
    /// A function's name, where it is declared or called.
    Function,
    Property,
    /// A class or a TypeScript type.
    Type,
    Operator,
    Punctuation,
    Tag,
    Attribute,
}

/// The coloured stretches of a file, in order and not overlapping, and from the same parse its
/// scheduling calls. Plain names are left out.
pub fn highlight(text: &str, language: Language) -> (Vec<(Range<usize>, Token)>, Vec<Site>) {
    let whole = 0..text.len();
    let (mut tokens, mut sites) = (Vec::new(), Vec::new());
    let mut scripts = Vec::new();
    match language {
        Language::JavaScript => scripts.push(whole),
        Language::TypeScript => {
            tokens = super::typed_colours::of(text).unwrap_or_default();
            sites = super::sites(text, language);
        }
        Language::Html => {
            let page = html::parse(text);
            colour(&page, html_token, &mut tokens);
            let found = html::scripts(&page).into_iter().filter(|it| it.is_javascript());
            scripts.extend(found.map(|script| script.body));
        }
    }
    for program in scripts.into_iter().map(|script| Program::parse(text, script)) {
        colour(&program.syntax, script_token, &mut tokens);
        sites.extend(program.sites);
    }
    tokens.retain(|(range, _)| text.get(range.clone()).is_some_and(|text| !text.is_empty()));
    tokens.sort_by_key(|(range, _)| range.start);
    (tokens, sites)
}

fn colour(syntax: &Syntax, token: fn(Node) -> Option<Token>, out: &mut Vec<(Range<usize>, Token)>) {
    out.extend(syntax.comments.iter().map(|range| (range.clone(), Token::Comment)));
    for node in syntax.nodes().filter(|node| node.is_leaf()) {
        let Some(token) = token(node) else { continue };
        // A masked `await` is one byte longer than the keyword that the parser saw.
        let is_masked = node.token() == "void" && node.parent().kind() == "await_expression";
        out.push((node.start()..node.end() + usize::from(is_masked), token));
    }
}

fn script_token(node: Node) -> Option<Token> {
    let parent = node.parent();
    let is_callee = |node: Node| node.role() == "function";
    Some(match node.kind() {
        _ if matches!(parent.kind(), "string" | "template_string" | "regex") => Token::String,
        "number" => Token::Number,
        "true" | "false" | "null" | "undefined" | "this" | "super" => Token::Constant,
        "identifier" | "property_identifier" | "private_property_identifier" => {
            let is_member = node.role() == "property";
            if node.role() == "constructor" || parent.kind().starts_with("class") {
                Token::Type
            } else if is_callee(node)
                || is_member && is_callee(parent)
                || node.role() == "name" && parent.is_function()
            {
                Token::Function
            } else if node.kind() == "identifier" {
                return None;
            } else {
                Token::Property
            }
        }
        "optional_chain" => Token::Punctuation,
        "" if node.token().starts_with(char::is_alphabetic) => Token::Keyword,
        "" if node.token().starts_with(['(', ')', '[', ']', '{', '}', ',', ';', '.', '$']) => {
            Token::Punctuation
        }
        "" => Token::Operator,
        _ => return None,
    })
}

fn html_token(node: Node) -> Option<Token> {
    Some(match node.kind() {
        _ if node.parent().kind() == "quoted_attribute_value" => Token::String,
        "tag_name" => Token::Tag,
        "attribute_name" => Token::Attribute,
        "attribute_value" => Token::String,
        "entity" => Token::Constant,
        "" => Token::Punctuation,
        _ => return None,
    })
}
