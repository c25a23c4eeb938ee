//! The names that an ES module can import from a CommonJS file. They must be known before the file
//! runs, so Node reads them off its text, and so do we.

use std::collections::BTreeSet;

use tree_sitter::{Node, Parser};

#[derive(Debug, Default)]
pub struct Exports {
    pub names: BTreeSet<String>,
    /// The specifiers of modules whose names it passes on.
    pub passed_on: Vec<String>,
}

pub fn scan(code: &str) -> Exports {
    let mut scanner = Scanner { code, found: Exports::default() };
    let mut parser = Parser::new();
    let language = parser.set_language(&tree_sitter_javascript::LANGUAGE.into());
    let Some(tree) = language.ok().and_then(|()| parser.parse(code, None)) else {
        return scanner.found;
    };
    let mut cursor = tree.walk();
    loop {
        scanner.visit(cursor.node());
        if cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return scanner.found;
            }
        }
    }
}

struct Scanner<'c> {
    code: &'c str,
    found: Exports,
}

impl<'c> Scanner<'c> {
    fn visit(&mut self, node: Node) -> Option<()> {
        let field = |name| node.child_by_field_name(name);
        match node.kind() {
            "assignment_expression" => self.assignment(field("left")?, field("right")?),
            "call_expression" => {
                let first = field("arguments")?.named_child(0)?;
                match self.text(field("function")?) {
                    "Object.defineProperty" if self.is_exports(first) => {
                        self.add(first.next_named_sibling()?)
                    }
                    callee if callee.ends_with("__exportStar") => self.pass_on(first),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn assignment(&mut self, target: Node, value: Node) -> Option<()> {
        if self.text(target) != "module.exports" {
            target.child_by_field_name("object").filter(|&object| self.is_exports(object))?;
            let index = || target.child_by_field_name("index").filter(|it| it.kind() == "string");
            return self.add(target.child_by_field_name("property").or_else(index)?);
        }
        if value.kind() != "object" {
            return self.pass_on(value);
        }
        for member in value.named_children(&mut value.walk()) {
            match member.kind() {
                "shorthand_property_identifier" => self.add(member),
                "pair" => self.add(member.child_by_field_name("key")?),
                "method_definition" => self.add(member.child_by_field_name("name")?),
                "spread_element" => self.pass_on(member.named_child(0)?),
                _ => None,
            };
        }
        None
    }

    fn add(&mut self, name: Node) -> Option<()> {
        self.found.names.insert(self.unquoted(name));
        None
    }

    fn pass_on(&mut self, call: Node) -> Option<()> {
        call.child_by_field_name("function").filter(|&callee| self.text(callee) == "require")?;
        let specifier = call.child_by_field_name("arguments")?.named_child(0)?;
        self.found.passed_on.push(self.unquoted(specifier));
        None
    }

    fn is_exports(&self, node: Node) -> bool {
        matches!(self.text(node), "exports" | "module.exports")
    }

    fn unquoted(&self, node: Node) -> String {
        self.text(node).trim_matches(['"', '\'']).to_owned()
    }

    fn text(&self, node: Node) -> &'c str {
        &self.code[node.byte_range()]
    }
}
