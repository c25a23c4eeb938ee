//! Finds the code that may do more than compute: print, schedule, or call something that does.
//!
//! Calls are matched to functions by name alone, whatever the scope or the object. A name stands
//! for everything that the file ever gives it, and where that cannot be told, the call is noisy.

use rustc_hash::{FxHashMap, FxHashSet};

use super::reach::{Bindings, QUIET_GLOBALS, Reach, listed};
use crate::syntax::names;
use crate::syntax::tree::{Node, Syntax};

/// Built-in methods that call their first argument,
const CALLING_FIRST: &str = "every filter find findIndex findLast findLastIndex flatMap forEach \
    map reduce reduceRight some sort toSorted";
/// and those that call their second.
const CALLING_SECOND: &str = "from parse replace replaceAll stringify";

const QUIET_METHODS: &str = "add assign at charAt charCodeAt codePointAt concat delete endsWith \
    entries exec fill flat freeze fromCharCode fromEntries get has hasOwn hasOwnProperty includes \
    indexOf isArray isInteger join keys lastIndexOf match padEnd padStart pop push repeat reverse \
    set shift slice splice split startsWith substring test toFixed toLowerCase toString \
    toUpperCase trim unshift values";

/// Built-in methods that are noisy, even if the file has quiet ones of the same name.
const NOISY_METHODS: &str = "apply call catch close construct finally groupBy next ref refresh \
    return then throw unref";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Noise {
    None,
    /// Something inside the node is noisy.
    Within,
    Own,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Name<'s> {
    Variable(&'s str),
    Property(&'s str),
    /// A function under a computed key, which any method call may reach.
    Computed,
    /// What iterating calls.
    Iterator,
    /// A function that is passed around, which a call of any parameter may reach.
    Value,
    /// A getter, setter, conversion or proxy trap, which any expression may reach.
    Implicit,
}

struct Graph<'s> {
    bindings: Bindings<'s>,
    reach: Reach,
    /// The file may turn functions called `get` and `set` into accessors.
    defines_properties: bool,
    /// The variables that are read for another purpose than to be called or scheduled.
    passed: FxHashSet<&'s str>,
    uses: FxHashMap<Name<'s>, Vec<Node<'s>>>,
    /// By node, the names that a function is called by.
    definitions: FxHashMap<usize, Vec<Name<'s>>>,
    defined: FxHashSet<Name<'s>>,
    /// Names that may hold any function at all.
    unknown: FxHashSet<Name<'s>>,
    /// Whether a name only ever holds data that the file makes itself.
    is_own: FxHashMap<Name<'s>, bool>,
    /// Code that is quiet only if the expression beside it is such data.
    receivers: Vec<(Node<'s>, Node<'s>)>,
    noisy: Vec<Node<'s>>,
}

/// The noise of each node, given those that are known to be `noisy`. `None` if any expression may
/// be. A file that is not `alone` shares its globals with others.
pub fn find<'s>(syntax: &'s Syntax, noisy: Vec<Node<'s>>, alone: bool) -> Option<Vec<Noise>> {
    let bindings = Bindings::of(syntax);
    let reach = syntax.nodes().map(|node| bindings.reach(node)).max().filter(|_| alone);
    let mut graph = Graph {
        bindings,
        reach: reach.unwrap_or(Reach::Anything),
        defines_properties: syntax.nodes().any(|node| {
            node.kind() == "property_identifier"
                && matches!(node.text(), "defineProperty" | "defineProperties" | "create")
        }),
        passed: FxHashSet::default(),
        uses: FxHashMap::default(),
        definitions: FxHashMap::default(),
        defined: FxHashSet::default(),
        unknown: FxHashSet::default(),
        is_own: FxHashMap::default(),
        receivers: Vec::new(),
        noisy,
    };
    syntax.nodes().for_each(|node| graph.visit(node));
    syntax.nodes().filter(|node| node.is_function()).for_each(|node| graph.function(node));
    graph.doubt();
    graph.spread(syntax.root().after())
}

impl<'s> Graph<'s> {
    fn visit(&mut self, node: Node<'s>) {
        match node.kind() {
            "call_expression" | "new_expression" => self.call(node),
            "member_expression" | "subscript_expression" => self.access(node, node.field("object")),
            "for_in_statement" | "spread_element" | "array_pattern" => {
                self.used(Name::Iterator, node);
                let spread = node.parts().next().filter(|_| node.kind() == "spread_element");
                self.access(node, node.field("right").or(spread));
            }
            "object_pattern" => self.access(node, None),
            "class_heritage" => node.parts().for_each(|parent| self.called(parent, node)),
            "class" | "class_declaration" | "with_statement" | "using_declaration" | "ERROR" => {
                self.noisy.push(node);
            }
            "method_definition" if node.has_token("get") || node.has_token("set") => {
                self.define(Name::Implicit, Some(node));
                self.property(node.field("name"), None);
            }
            "method_definition" => self.property(node.field("name"), Some(node)),
            "pair" => self.property(node.field("key"), node.field("value")),
            "field_definition" => self.property(node.field("property"), node.field("value")),
            "assignment_expression" => self.assignment(node),
            "augmented_assignment_expression"
                if ["||=", "&&=", "??="].iter().any(|it| node.has_token(it)) =>
            {
                self.assignment(node);
            }
            "shorthand_property_identifier" => {
                self.property(Some(node), Some(node));
                self.passed.insert(node.text());
            }
            "identifier" | "shorthand_property_identifier_pattern" => self.variable(node),
            // Each gives the program a function that it did not write.
            "property_identifier" if matches!(node.text(), "bind" | "withResolvers") => {
                self.unknown.insert(Name::Value);
            }
            "property_identifier" if node.text().starts_with("__define") => {
                self.unknown.insert(Name::Implicit);
            }
            _ => {}
        }
    }

    fn variable(&mut self, node: Node<'s>) {
        let name = Name::Variable(node.text());
        if let Some(declaration) = names::declaration(node) {
            let is_declarator = declaration.kind() == "variable_declarator";
            let value = if is_declarator { declaration.field("value") } else { Some(declaration) };
            return self.define(name, value.filter(|_| node.role() == "name"));
        }
        let parent = node.parent();
        match node.text() {
            "Proxy" => drop(self.unknown.insert(Name::Implicit)),
            "Promise" if node.role() != "object" => drop(self.unknown.insert(Name::Value)),
            _ => {}
        }
        if parent.kind().ends_with("pattern") || parent.is_loop() && node.role() == "left" {
            self.define(name, None);
        }
        if !self.is_only_run(node) {
            self.passed.insert(node.text());
        }
    }

    fn function(&mut self, function: Node<'s>) {
        if function.is_generator() {
            self.define(Name::Iterator, Some(function));
        }
        let is_declared = function.is_statement()
            || function.field("name").is_none()
                && function.parent().kind() == "variable_declarator";
        let is_passed = match names::own_name(function) {
            Some(name) if is_declared => self.passed.contains(name),
            Some(name) if self.passed.contains(name) => true,
            _ => !self.is_only_run(function),
        };
        if is_passed {
            self.define(Name::Value, Some(function));
        }
    }

    /// Whether a value is called on the spot, or given to something that will only call it.
    fn is_only_run(&self, value: Node<'s>) -> bool {
        let value = value.with_parentheses();
        if value.parent().kind() != "arguments" {
            return value.role() == "function";
        }
        let Some(callee) = value.parent().parent().callee() else { return false };
        let method = callee.field("property").map_or("", Node::text);
        matches!(method, "then" | "catch" | "finally")
            || self.bindings.is_host(callee.field("object").unwrap_or(callee))
    }

    fn access(&mut self, node: Node<'s>, receiver: Option<Node<'s>>) {
        if self.reach == Reach::Anything {
            self.receivers.push((node, receiver.unwrap_or(node)));
        }
    }

    fn call(&mut self, call: Node<'s>) {
        let Some(callee) = call.callee().map(Node::unwrapped) else { return };
        let arguments = call.field("arguments");
        // A second copy of a tagged template would have a second strings array.
        if arguments.is_some_and(|list| list.kind() == "template_string") {
            return self.noisy.push(call);
        }
        let (Some(object), Some(method)) = (callee.field("object"), callee.field("property"))
        else {
            return self.called(callee, call);
        };
        let is_global = self.bindings.is_global(object);
        if is_global && object.text() == "Math" {
            return;
        }
        if is_global && object.text() != "JSON" && !listed(QUIET_GLOBALS, object.text()) {
            return self.noisy.push(call);
        }
        if self.reach > Reach::Language {
            self.receivers.push((call, object));
        }
        self.used(Name::Property(method.text()), call);
        self.used(Name::Computed, call);
        let index = [CALLING_FIRST, CALLING_SECOND].iter().position(|it| listed(it, method.text()));
        if let Some(callback) = index.and_then(|index| arguments?.parts().nth(index)) {
            self.called(callback, call);
        }
    }

    fn called(&mut self, function: Node<'s>, call: Node<'s>) {
        match function.kind() {
            "identifier" if self.bindings.is_host(function) => self.noisy.push(call),
            "identifier" => self.used(Name::Variable(function.text()), call),
            "super" if function.parent().kind() != "class_heritage" => {
                match heritage(call.owner().parent().parent()).and_then(|it| it.parts().next()) {
                    Some(parent) => self.called(parent, call),
                    None => self.noisy.push(call),
                }
            }
            _ if function.is_function() || is_literal(function) => {}
            _ => self.noisy.push(call),
        }
    }

    fn assignment(&mut self, assignment: Node<'s>) {
        let Some(target) = assignment.field("left").map(Node::unwrapped) else { return };
        let value = assignment.field("right");
        if target.kind() == "identifier" {
            return self.define(Name::Variable(target.text()), value);
        }
        self.property(target.field("property").or_else(|| target.field("index")), value);
    }

    fn property(&mut self, key: Option<Node<'s>>, value: Option<Node<'s>>) {
        let Some(key) = key else { return };
        let function = value.map(Node::unwrapped).filter(|value| value.is_function());
        let is_computed = key.kind() == "computed_property_name" || key.role() == "index";
        if is_computed && key.kind() != "string" {
            let has_any = |symbols: [&str; 2]| symbols.iter().any(|it| key.text().contains(it));
            if has_any(["Symbol.iterator", "Symbol.asyncIterator"]) {
                self.define(Name::Iterator, value);
            } else if has_any(["Symbol.toPrimitive", "Symbol.hasInstance"]) {
                self.define(Name::Implicit, value);
            } else if function.is_some() {
                self.define(Name::Computed, function);
            }
            return;
        }
        self.define(Name::Property(key.unquoted()), value);
        match key.unquoted() {
            "valueOf" | "toString" | "toJSON" => self.define(Name::Implicit, value),
            "get" | "set" if self.defines_properties => self.define(Name::Implicit, value),
            "next" | "return" if function.is_some() => self.define(Name::Iterator, function),
            // It will be given the functions that settle a promise.
            "then" => self.define(Name::Value, None),
            _ => {}
        }
    }

    /// `value` is `None` where it could be anything.
    fn define(&mut self, name: Name<'s>, value: Option<Node<'s>>) {
        let value = value.map(Node::unwrapped);
        let is_built_in = |class: Node| listed(QUIET_GLOBALS, class.text());
        *self.is_own.entry(name).or_insert(true) &= value.is_some_and(|value| {
            is_literal(value) || value.field("constructor").is_some_and(is_built_in)
        });
        let mut runs = Vec::new();
        match value {
            Some(function) if function.is_function() => runs.push(function),
            Some(class) if matches!(class.kind(), "class" | "class_declaration") => {
                runs.extend(heritage(class));
                let members = class.field("body").into_iter().flat_map(Node::parts);
                runs.extend(members.filter(|member| {
                    member.field("name").is_none_or(|name| name.text() == "constructor")
                }));
            }
            Some(data) if is_literal(data) => return,
            _ => drop(self.unknown.insert(name)),
        }
        self.defined.insert(name);
        for code in runs {
            self.definitions.entry(code.id).or_default().push(name);
        }
    }

    fn used(&mut self, name: Name<'s>, by: Node<'s>) {
        self.uses.entry(name).or_default().push(by);
    }

    /// Marks as noisy whatever may reach code that is not in this file.
    fn doubt(&mut self) {
        if self.reach > Reach::Language {
            self.unknown.insert(Name::Value);
        }
        let mut uses = std::mem::take(&mut self.uses);
        // A variable of unknown value can only hold a function that is passed around.
        let mut indirect = Vec::new();
        for (name, calls) in &uses {
            if matches!(name, Name::Variable(_)) && self.unknown.contains(name) {
                indirect.extend(calls.iter().filter(|call| call.kind() == "call_expression"));
                self.noisy.extend(calls.iter().filter(|call| call.kind() != "call_expression"));
            }
        }
        uses.insert(Name::Value, indirect);
        let unknown = uses.extract_if(|&name, _| !self.is_known(name)).flat_map(|(_, uses)| uses);
        let foreign = self.receivers.iter().filter(|&&(_, receiver)| !self.is_own_data(receiver));
        let doubtful: Vec<_> = unknown.chain(foreign.map(|&(code, _)| code)).collect();
        self.noisy.extend(doubtful);
        self.uses = uses;
    }

    fn is_known(&self, name: Name) -> bool {
        match name {
            Name::Variable(text) => self.defined.contains(&name) || listed(QUIET_GLOBALS, text),
            _ if self.unknown.contains(&name) => false,
            Name::Property(text) if listed(NOISY_METHODS, text) => false,
            Name::Property(text) => {
                self.defined.contains(&name)
                    || [QUIET_METHODS, CALLING_FIRST, CALLING_SECOND]
                        .iter()
                        .any(|it| listed(it, text))
            }
            _ => true,
        }
    }

    fn is_own_data(&self, value: Node<'s>) -> bool {
        let Some(path) = names::path(value) else { return is_literal(value) };
        let is_own = |name| self.is_own.get(&name) == Some(&true);
        let is_root_own = match path[0] {
            "this" => {
                let method = value.owner();
                method.parent().kind() == "class_body"
                    && heritage(method.parent().parent()).is_none()
            }
            "Math" => true,
            // The other built-ins look into what they are given.
            _ if self.bindings.is_global(value) => self.reach < Reach::Anything,
            variable => is_own(Name::Variable(variable)),
        };
        is_root_own && path[1..].iter().all(|&property| is_own(Name::Property(property)))
    }

    /// Carries noise outwards to enclosing code, and from each function to whatever names it.
    fn spread(mut self, node_count: usize) -> Option<Vec<Noise>> {
        let mut noise = vec![Noise::None; node_count];
        while let Some(source) = self.noisy.pop() {
            for node in source.ancestors() {
                if noise[node.id] != Noise::None {
                    break;
                }
                noise[node.id] = Noise::Within;
                for name in self.definitions.remove(&node.id).unwrap_or_default() {
                    self.unknown.insert(name);
                    self.noisy.extend(self.uses.remove(&name).unwrap_or_default());
                }
            }
            noise[source.id] = Noise::Own;
        }
        (!self.unknown.contains(&Name::Implicit)).then_some(noise)
    }
}

fn is_literal(node: Node) -> bool {
    matches!(
        node.kind(),
        "number" | "string" | "template_string" | "regex" | "array" | "object" | "null"
    )
}

fn heritage(class: Node) -> Option<Node> {
    class.parts().find(|part| part.kind() == "class_heritage")
}
