//! Colours for TypeScript and JSX: oxc's tokens, with the tree to say what each name is.

use std::ops::Range;

use oxc_ast::AstKind;
use oxc_ast::ast::Expression;
use oxc_ast_visit::Visit;
use oxc_parser::Kind;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::Token;
use super::compile::parse;

/// `None` if the text does not parse.
pub fn of(text: &str) -> Option<Vec<(Range<usize>, Token)>> {
    let coloured = parse::with(text, |_, parsed| {
        let mut names = Names::default();
        names.visit_program(&parsed.program);
        let tokens = parsed.tokens.iter().filter_map(|token| {
            let colour =
                names.0.get(&token.start()).copied().unwrap_or_else(|| colour_of(token.kind()));
            Some((token.span(), colour?))
        });
        let comments = parsed.program.comments.iter().map(|comment| (comment.span, Token::Comment));
        let all = tokens.chain(comments);
        all.map(|(span, colour)| (span.start as usize..span.end as usize, colour)).collect()
    });
    coloured.ok()
}

/// The colour of each name, by where it starts. An outer node knows best, and comes first.
#[derive(Default)]
struct Names(FxHashMap<u32, Option<Token>>);

impl<'a> Visit<'a> for Names {
    fn enter_node(&mut self, node: AstKind<'a>) {
        use AstKind::*;
        let (name, colour) = match node {
            CallExpression(it) => (last_name(&it.callee), Token::Function),
            Function(it) => (it.id.as_ref().map(|id| id.span), Token::Function),
            MethodDefinition(it) if !it.computed => (Some(it.key.span()), Token::Function),
            NewExpression(it) => (last_name(&it.callee), Token::Type),
            Class(it) => (it.id.as_ref().map(|id| id.span), Token::Type),
            TSInterfaceDeclaration(it) => (Some(it.id.span), Token::Type),
            TSTypeAliasDeclaration(it) => (Some(it.id.span), Token::Type),
            TSEnumDeclaration(it) => (Some(it.id.span), Token::Type),
            TSTypeParameter(it) => (Some(it.name.span), Token::Type),
            TSTypeReference(_) | TSAnyKeyword(_) | TSUnknownKeyword(_) | TSNeverKeyword(_)
            | TSVoidKeyword(_) | TSStringKeyword(_) | TSNumberKeyword(_) | TSBooleanKeyword(_)
            | TSObjectKeyword(_) => (Some(node.span()), Token::Type),
            JSXOpeningElement(it) => (Some(it.name.span()), Token::Tag),
            JSXClosingElement(it) => (Some(it.name.span()), Token::Tag),
            JSXAttribute(it) => (Some(it.name.span()), Token::Attribute),
            IdentifierName(_) | PrivateIdentifier(_) => (Some(node.span()), Token::Property),
            IdentifierReference(it) if it.name == "undefined" => (Some(it.span), Token::Constant),
            // A variable may be called `type` or `from`.
            IdentifierReference(_) | BindingIdentifier(_) => {
                self.0.entry(node.span().start).or_insert(None);
                return;
            }
            _ => return,
        };
        if let Some(name) = name {
            self.0.entry(name.start).or_insert(Some(colour));
        }
    }
}

fn last_name(callee: &Expression) -> Option<Span> {
    match callee {
        Expression::Identifier(name) => Some(name.span),
        Expression::StaticMemberExpression(member) => Some(member.property.span),
        _ => None,
    }
}

fn colour_of(kind: Kind) -> Option<Token> {
    use Kind::*;
    Some(match kind {
        Ident | JSXText => return None,
        True | False | Null | This | Super => Token::Constant,
        Str | RegExp | NoSubstitutionTemplate | TemplateHead | TemplateMiddle | TemplateTail => {
            Token::String
        }
        LParen | RParen | LBrack | RBrack | LCurly | RCurly => Token::Punctuation,
        Comma | Semicolon | Dot | Dot3 | QuestionDot => Token::Punctuation,
        _ if kind.is_number() => Token::Number,
        _ if kind.is_any_keyword() => Token::Keyword,
        _ => Token::Operator,
    })
}
