//! CSS as a tree of rules and declarations, whose meaning is yet to be looked at.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser, Token,
    parse_important,
};

/// Rules that are nested deeper are left out.
pub const MAX_DEPTH: usize = 100;

type Parsed<T> = Result<T, ParseError<()>>;

pub enum Item {
    Declaration(Declaration),
    Rule {
        prelude: String,
        items: Vec<Item>,
    },
    /// `items` is `None` for a statement, such as `@layer a, b;`.
    AtRule {
        name: String,
        prelude: String,
        items: Option<Vec<Item>>,
    },
}

#[derive(Clone)]
pub struct Declaration {
    pub name: String,
    pub value: String,
    pub is_important: bool,
}

pub fn sheet(text: &str) -> Vec<Item> {
    StyleSheetParser::new(&mut Parser::new(text), &mut Items { depth: 0 }).flatten().collect()
}

/// What stands in a `style` attribute.
pub fn block(text: &str) -> Vec<Item> {
    Items { depth: 0 }.inside(&mut Parser::new(text))
}

impl Item {
    pub fn declaration(&self) -> Option<&Declaration> {
        if let Self::Declaration(declaration) = self { Some(declaration) } else { None }
    }
}

struct Items {
    depth: usize,
}

impl Items {
    fn inside(&self, input: &mut Parser) -> Vec<Item> {
        if self.depth == MAX_DEPTH {
            return Vec::new();
        }
        RuleBodyParser::new(input, &mut Self { depth: self.depth + 1 }).flatten().collect()
    }
}

impl<'i> DeclarationParser<'i> for Items {
    type Declaration = Item;
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _: &ParserState,
    ) -> Parsed<Item> {
        let (mut value, mut is_important) = (String::new(), false);
        while !is_important && let Some((token, text)) = next_piece(input) {
            // `p:hover { … }` is a nested rule, and is tried as one next.
            if token == Token::CurlyBracketBlock && !name.starts_with("--") {
                return Err(ParseError::unexpected_token());
            }
            value += text;
            is_important = input.try_parse(parse_important).is_ok();
        }
        input.expect_exhausted()?;
        let (name, value) = (name.to_string(), value.trim().to_owned());
        Ok(Item::Declaration(Declaration { name, value, is_important }))
    }
}

impl<'i> QualifiedRuleParser<'i> for Items {
    type Prelude = String;
    type QualifiedRule = Item;
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Parsed<String> {
        Ok(rest_of(input))
    }

    fn parse_block(
        &mut self,
        prelude: String,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<Item> {
        Ok(Item::Rule { prelude, items: self.inside(input) })
    }
}

impl<'i> AtRuleParser<'i> for Items {
    type Prelude = (String, String);
    type AtRule = Item;
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Parsed<Self::Prelude> {
        Ok((name.to_ascii_lowercase(), rest_of(input)))
    }

    fn rule_without_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
    ) -> Result<Item, ()> {
        Ok(Item::AtRule { name, prelude, items: None })
    }

    fn parse_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<Item> {
        Ok(Item::AtRule { name, prelude, items: Some(self.inside(input)) })
    }
}

impl RuleBodyItemParser<'_, Item, ()> for Items {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}

/// The text that is left, without its comments.
pub fn rest_of(input: &mut Parser) -> String {
    let text: String = std::iter::from_fn(|| Some(next_piece(input)?.1)).collect();
    text.trim().to_owned()
}

/// The next token and its text, with all that its brackets hold. A comment has no text.
pub fn next_piece<'i>(input: &mut Parser<'i>) -> Option<(Token<'i>, &'i str)> {
    use Token::*;
    let start = input.position();
    let token = input.next_including_whitespace_and_comments().ok()?.clone();
    if matches!(token, Function(_) | ParenthesisBlock | SquareBracketBlock | CurlyBracketBlock) {
        // The parser skips what this leaves unread.
        let _: Parsed<()> = input.parse_nested_block(|_| Ok(()));
    }
    let text = if matches!(token, Comment(_)) { "" } else { input.slice_from(start) };
    Some((token, text))
}
