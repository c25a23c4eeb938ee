//! Selectors as a style sheet has them: whether they are valid, how specific, and without `&`.
//! Matching them is left to the DOM.

use std::fmt;

use cssparser::{CowRcStr, ParseError, Parser, ToCss};
use precomputed_hash::PrecomputedHash;
use selectors::parser::{self, ParseRelative, SelectorList, SelectorParseErrorKind};

use super::syntax::rest_of;

/// One that is not known spoils its whole rule. The crate itself knows those of the tree's shape.
const PSEUDO_CLASSES: &str = "active any-link autofill checked default defined disabled enabled focus \
    focus-visible focus-within fullscreen hover in-range indeterminate invalid link modal open optional \
    out-of-range placeholder-shown popover-open read-only read-write required target user-invalid \
    user-valid valid visited";

/// Each `&` repeats the selectors around it, so a few levels could make a huge one.
const MAX_LENGTH: usize = 1 << 16;

pub struct Selectors(SelectorList<Names>);

impl Selectors {
    pub fn parse(text: &str, outer: Option<&Self>) -> Option<Self> {
        let relative = if outer.is_some() { ParseRelative::ForNesting } else { ParseRelative::No };
        let list = Parser::new(text)
            .parse_entirely(|input| SelectorList::parse(&Names, input, relative))
            .ok()?;
        let Some(Self(outer)) = outer else { return Some(Self(list)) };
        let list = list.replace_parent_selector(outer);
        (list.to_css_string().len() <= MAX_LENGTH).then_some(Self(list))
    }

    /// The text and the specificity of each that selects an element, and not a part of one.
    pub fn each(&self) -> impl Iterator<Item = (String, u32)> {
        let of_elements = self.0.slice().iter().filter(|selector| !selector.has_pseudo_element());
        of_elements.map(|selector| (selector.to_css_string(), selector.specificity()))
    }
}

/// Has the crate keep every part of a selector as text.
#[derive(Clone, Debug)]
struct Names;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Name(String);

/// An attribute's value.
#[derive(Clone, PartialEq, Eq)]
struct Quoted(String);

/// A pseudo-class or a pseudo-element, with its colons.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Pseudo(String);

impl parser::SelectorImpl for Names {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Quoted;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedLocalName = Name;
    type BorrowedNamespaceUrl = Name;
    type NonTSPseudoClass = Pseudo;
    type PseudoElement = Pseudo;
}

type Parsed = Result<Pseudo, ParseError<SelectorParseErrorKind>>;

impl<'i> parser::Parser<'i> for Names {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: CowRcStr<'i>) -> Parsed {
        let name = name.to_ascii_lowercase();
        if PSEUDO_CLASSES.split(' ').any(|known| known == name) || name.starts_with("-webkit-") {
            return Ok(Pseudo(format!(":{name}")));
        }
        Err(ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement))
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _: bool,
    ) -> Parsed {
        Ok(Pseudo(format!(":{name}({})", rest_of(input))))
    }

    fn parse_pseudo_element(&self, name: CowRcStr<'i>) -> Parsed {
        if name.starts_with("-moz-") || name.starts_with("-ms-") {
            return Err(ParseError::custom(
                SelectorParseErrorKind::UnsupportedPseudoClassOrElement,
            ));
        }
        Ok(Pseudo(format!("::{name}")))
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl From<&str> for Quoted {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, out)
    }
}

impl ToCss for Quoted {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_string(&self.0, out)
    }
}

impl ToCss for Pseudo {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// Only matching would use it.
impl PrecomputedHash for Name {
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

impl parser::NonTSPseudoClass for Pseudo {
    fn is_active_or_hover(&self) -> bool {
        matches!(self.0.as_str(), ":active" | ":hover")
    }

    fn is_user_action_state(&self) -> bool {
        self.is_active_or_hover() || self.0.starts_with(":focus")
    }
}

impl parser::PseudoElement for Pseudo {}
