//! tree-sitter's tree, copied into one flat list.
//!
//! A chain of 100,000 calls is a tree as deep. In a list, a walk is a loop and a parent is one
//! look-up, where tree-sitter searches for it from the root.

use std::iter::successors;
use std::ops::Range;
use std::sync::LazyLock;

use tree_sitter::{Language, Parser, TreeCursor};

use super::abridged::Abridged;
use crate::trace::Span;

pub static JAVASCRIPT: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::new(tree_sitter_javascript::LANGUAGE.into()));
pub static HTML: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::new(tree_sitter_html::LANGUAGE.into()));

pub struct Grammar {
    language: Language,
    kinds: Vec<String>,
    fields: Vec<String>,
}

/// The nodes of one parse, each before its children. Comments are kept apart, and no node but
/// the root ends in one.
pub struct Syntax {
    rows: Vec<Row>,
    pub comments: Vec<Range<usize>>,
    pub has_errors: bool,
    pub is_abridged: bool,
    grammar: &'static Grammar,
    text: String,
    /// Where `text` starts in its file.
    base: usize,
    first_line: usize,
    line_ends: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Node<'s> {
    syntax: &'s Syntax,
    pub id: usize,
}

struct Row {
    kind: &'static str,
    field: u16,
    named: bool,
    is_optional_chain: bool,
    start: u32,
    end: u32,
    parent: u32,
    owner: u32,
    /// The whole of the chain, such as `a.b().c` or `a + b + c`, that it starts; or else itself.
    chain: u32,
    /// The first row that is not inside this one.
    after: u32,
}

impl Grammar {
    fn new(language: Language) -> Self {
        let name = |name: Option<&str>| name.unwrap_or_default().to_owned();
        let kinds = 0..language.node_kind_count() as u16;
        let fields = 0..=language.field_count() as u16;
        Self {
            kinds: kinds.map(|id| name(language.node_kind_for_id(id))).collect(),
            fields: fields.map(|id| name(language.field_name_for_id(id))).collect(),
            language,
        }
    }
}

impl Syntax {
    pub fn parse(grammar: &'static Grammar, code: &str, range: Range<usize>) -> Self {
        Self::parse_masked(grammar, code, range.clone(), Abridged::of(code[range].as_bytes(), &[]))
    }

    /// Parses `masked`, which stands in for `range` of `code`.
    pub fn parse_masked(
        grammar: &'static Grammar,
        code: &str,
        range: Range<usize>,
        masked: Abridged,
    ) -> Self {
        let mut parser = Parser::new();
        parser.set_language(&grammar.language).expect("the grammar suits this tree-sitter");
        let tree = parser.parse(&masked.bytes, None).expect("nothing cancels the parse");
        let text = &code[range.clone()];
        let mut syntax = Self {
            rows: Vec::with_capacity(tree.root_node().descendant_count()),
            comments: Vec::new(),
            has_errors: tree.root_node().has_error(),
            is_abridged: !masked.is_whole(),
            grammar,
            text: text.to_owned(),
            base: range.start,
            first_line: 1 + code[..range.start].matches('\n').count(),
            line_ends: text.match_indices('\n').map(|(at, _)| at as u32).collect(),
        };
        syntax.copy(tree.walk(), &masked);
        (syntax.rows[0].start, syntax.rows[0].end) = (range.start as u32, range.end as u32);
        syntax
    }

    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    pub fn node(&self, id: usize) -> Node<'_> {
        Node { syntax: self, id }
    }

    /// Every node, in source order.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().descendants()
    }

    /// The smallest node that holds this offset.
    pub fn node_at(&self, offset: usize) -> Node<'_> {
        let last = self.rows.partition_point(|row| row.start as usize <= offset).saturating_sub(1);
        self.node(last).ancestors().find(|node| offset < node.end()).unwrap_or(self.root())
    }

    pub fn range(&self) -> Range<usize> {
        self.base..self.base + self.text.len()
    }

    pub fn slice(&self, range: Range<usize>) -> &str {
        self.text.get(range.start - self.base..range.end - self.base).unwrap_or_default()
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let breaks =
            self.line_ends.partition_point(|&end| (end as usize) < range.start - self.base);
        let line = (self.first_line + breaks) as u32;
        Span { start: range.start as u32, end: range.end as u32, line }
    }

    fn copy(&mut self, mut cursor: TreeCursor, parsed: &Abridged) {
        let mut open = Vec::new();
        let mut last_end = self.base as u32;
        loop {
            if let Some(row) = self.row_for(&cursor, parsed, open.last().copied()) {
                let end = row.end;
                self.rows.push(row);
                if cursor.goto_first_child() {
                    open.push(self.rows.len() - 1);
                    continue;
                }
                last_end = end;
            }
            while !cursor.goto_next_sibling() {
                let Some(id) = open.pop() else { return };
                cursor.goto_parent();
                self.rows[id].after = self.rows.len() as u32;
                self.rows[id].end = last_end.max(self.rows[id].start);
            }
        }
    }

    fn row_for(
        &mut self,
        cursor: &TreeCursor,
        parsed: &Abridged,
        parent: Option<usize>,
    ) -> Option<Row> {
        let node = cursor.node();
        let grammar = self.grammar;
        let (start, end) = (parsed.original(node.start_byte()), parsed.original(node.end_byte()));
        let range = self.base + start..self.base + end;
        let kind = grammar.kinds.get(node.kind_id() as usize).filter(|_| !node.is_missing());
        let kind = match kind.map_or("ERROR", String::as_str) {
            "comment" | "html_comment" | "hash_bang_line" => {
                self.comments.push(range);
                return None;
            }
            // These two undo what a mask put there.
            ";" if self.slice(range.clone()) != ";" => return None,
            "unary_expression" if self.text.as_bytes()[start] == b'a' => "await_expression",
            kind => kind,
        };
        let field = cursor.field_id().map_or(0, |id| id.get());
        let role = &*grammar.fields[field as usize];
        let owner = parent.map_or(0, |parent| {
            let outer = self.node(parent);
            let is_key = matches!(role, "name" | "property");
            let runs_apart = outer.is_function()
                || matches!(outer.kind(), "class_static_block" | "field_definition");
            if runs_apart && !is_key { parent } else { outer.owner().id }
        });
        let starts = |parent: &usize| {
            is_link(role) || role == "left" && self.rows[*parent].kind == "binary_expression"
        };
        let chain = parent.filter(starts).map_or(self.rows.len() as u32, |it| self.rows[it].chain);
        if let Some(parent) = parent.filter(|_| role == "optional_chain") {
            self.mark_as_optional(parent);
        }
        Some(Row {
            kind,
            field,
            named: node.is_named() || node.is_missing(),
            is_optional_chain: false,
            start: range.start as u32,
            end: range.end as u32,
            parent: parent.unwrap_or(0) as u32,
            owner: owner as u32,
            chain,
            after: self.rows.len() as u32 + 1,
        })
    }

    /// A `?.` counts for its own link and for all that follow it.
    fn mark_as_optional(&mut self, mut id: usize) {
        while !std::mem::replace(&mut self.rows[id].is_optional_chain, true)
            && is_link(self.node(id).role())
        {
            id = self.node(id).parent().id;
        }
    }
}

fn is_link(role: &str) -> bool {
    matches!(role, "object" | "function")
}

impl<'s> Node<'s> {
    /// The grammar's name for it, or nothing for a keyword or punctuation.
    pub fn kind(self) -> &'static str {
        if self.row().named { self.row().kind } else { "" }
    }

    /// The keyword or punctuation that it is, or nothing.
    pub fn token(self) -> &'static str {
        if self.row().named { "" } else { self.row().kind }
    }

    /// What it is to its parent, such as `body`, or nothing.
    pub fn role(self) -> &'static str {
        &self.syntax.grammar.fields[self.row().field as usize]
    }

    pub fn start(self) -> usize {
        self.row().start as usize
    }

    pub fn end(self) -> usize {
        self.row().end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn span(self) -> Span {
        self.syntax.span(self.range())
    }

    pub fn text(self) -> &'s str {
        self.syntax.slice(self.range())
    }

    pub fn is_root(self) -> bool {
        self.id == 0
    }

    pub fn is_leaf(self) -> bool {
        self.after() == self.id + 1
    }

    /// The id of the first node that is not inside this one.
    pub fn after(self) -> usize {
        self.row().after as usize
    }

    /// The root is its own parent.
    pub fn parent(self) -> Self {
        self.syntax.node(self.row().parent as usize)
    }

    /// The function, static block, class field or top level whose code this is.
    pub fn owner(self) -> Self {
        self.syntax.node(self.row().owner as usize)
    }

    /// This node, then its parent, and so on to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |node| (!node.is_root()).then(|| node.parent()))
    }

    /// Those of [`Self::ancestors`] that can be more than a link of a chain, which may be very long.
    pub fn surroundings(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |node| match node.row().chain as usize {
            whole if whole != node.id => Some(node.syntax.node(whole)),
            _ => (!node.is_root()).then(|| node.parent()),
        })
    }

    /// The word or sign that it starts with.
    pub fn first_leaf(self) -> Self {
        self.syntax.node_at(self.start())
    }

    /// This node and all that is inside it, in source order.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.id..self.after()).map(move |id| self.syntax.node(id))
    }

    pub fn next_sibling(self) -> Option<Self> {
        (self.after() < self.parent().after()).then(|| self.syntax.node(self.after()))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let first = (!self.is_leaf()).then(|| self.syntax.node(self.id + 1));
        successors(first, |child| child.next_sibling())
    }

    /// The children that are not keywords or punctuation.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.row().named)
    }

    pub fn field(self, role: &str) -> Option<Self> {
        self.children().find(|child| child.role() == role)
    }

    /// The operator of an expression, or nothing. It looks at two children, since an array may have thousands.
    pub fn operator(self) -> &'static str {
        self.children().take(2).find(|it| it.role() == "operator").map_or("", Self::token)
    }

    pub fn has_token(self, token: &str) -> bool {
        self.children().any(|child| child.token() == token)
    }

    /// The expression inside any parentheses.
    pub fn unwrapped(self) -> Self {
        let inner =
            |node: &Self| node.parts().next().filter(|_| node.kind() == "parenthesized_expression");
        successors(Some(self), inner).last().unwrap_or(self)
    }

    /// This expression with all the parentheses around it.
    pub fn with_parentheses(self) -> Self {
        self.ancestors().find(|it| it.parent().kind() != "parenthesized_expression").unwrap_or(self)
    }

    /// `a.b()`, then `a.b`, then `a`.
    pub fn links(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |it| it.field("object").or_else(|| it.field("function")))
    }

    /// Whether one of its links has a `?.`. Brackets around it would end what that skips.
    pub fn is_optional_chain(self) -> bool {
        self.row().is_optional_chain
    }

    /// A string literal's text, without its quotes.
    pub fn unquoted(self) -> &'s str {
        self.text().trim_matches(['"', '\''])
    }

    pub fn is_function(self) -> bool {
        matches!(
            self.kind(),
            "function_declaration"
                | "function_expression"
                | "generator_function"
                | "generator_function_declaration"
                | "arrow_function"
                | "method_definition"
        )
    }

    pub fn is_async(self) -> bool {
        self.is_function() && self.has_token("async")
    }

    pub fn is_generator(self) -> bool {
        self.is_function() && self.has_token("*")
    }

    pub fn is_call(self) -> bool {
        matches!(self.kind(), "call_expression" | "new_expression")
    }

    /// What a call or `new` calls.
    pub fn callee(self) -> Option<Self> {
        self.field("function").or_else(|| self.field("constructor"))
    }

    pub fn is_loop(self) -> bool {
        matches!(
            self.kind(),
            "for_statement" | "for_in_statement" | "while_statement" | "do_statement"
        )
    }

    pub fn contains(self, other: Self) -> bool {
        (self.id..self.after()).contains(&other.id)
    }

    pub fn is_for_await(self) -> bool {
        self.kind() == "for_in_statement"
            && self.children().nth(1).is_some_and(|word| word.token() == "await")
    }

    /// `for (await using x of xs)`.
    pub fn is_for_await_using(self) -> bool {
        self.kind() == "for_in_statement" && self.has_token("await") && !self.is_for_await()
    }

    pub fn is_statement(self) -> bool {
        let kind = self.kind();
        kind.ends_with("_statement") || kind.ends_with("_declaration") || kind == "statement_block"
    }

    fn row(self) -> &'s Row {
        &self.syntax.rows[self.id]
    }
}
