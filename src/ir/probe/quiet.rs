//! Finds the code that only computes.
//!
//! Such code cannot print, schedule or read the clock, so no step is recorded while it runs. Once
//! it is hot it may therefore skip its probes, and just count its statements.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::syntax::Node;
use crate::ir::{Program, names, points};
use crate::trace::PlaceKind;

/// A function is written out twice only if it has at most this many nodes,
const MAX_COPIED_NODES: usize = 2000;
/// and functions nest in it no deeper than this, since each level doubles the text.
const MAX_COPIED_NESTING: usize = 2;

/// Stands, among method names, for whatever iterating may call.
const ITERATOR: &str = "[iterator]";

const QUIET_GLOBALS: &str = "Array BigInt Boolean Error Map Number Object RangeError RegExp Set \
    String Symbol TypeError WeakMap WeakSet isFinite isNaN parseFloat parseInt Float32Array \
    Float64Array Int8Array Int16Array Int32Array Uint8Array Uint16Array Uint32Array";

/// Built-in methods that call their first argument.
const CALLING_METHODS: &str = "every filter find findIndex findLast findLastIndex flatMap forEach \
    map reduce reduceRight some sort toSorted";

const QUIET_METHODS: &str = "add assign at charAt charCodeAt codePointAt concat delete endsWith \
    entries exec fill flat freeze from fromCharCode fromEntries get has hasOwn hasOwnProperty \
    includes indexOf isArray isInteger join keys lastIndexOf match padEnd padStart parse pop push \
    repeat replace replaceAll reverse set shift slice splice split startsWith stringify substring \
    test toFixed toLowerCase toString toUpperCase trim unshift values";

pub struct Quiet {
    /// By node.
    noise: Vec<Noise>,
    /// Some conversion or proxy trap is noisy, and so any expression could be.
    has_traps: bool,
}

/// Whether a node may do more than compute.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Noise {
    None,
    /// Something inside it may.
    Within,
    Own,
}

/// Calls are matched to functions by name alone, whatever the scope or the object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Name<'s> {
    Variable(&'s str),
    Method(&'s str),
    /// A getter or setter.
    Accessor(&'s str),
}

#[derive(Default)]
struct Graph<'s> {
    uses: FxHashMap<Name<'s>, Vec<Node<'s>>>,
    /// By node, the name that a function is called by.
    definitions: FxHashMap<usize, Vec<Name<'s>>>,
    defined: FxHashSet<Name<'s>>,
    /// Names that may hold any function at all.
    unknown: FxHashSet<Name<'s>>,
    noisy: Vec<Node<'s>>,
}

impl Quiet {
    /// Code on `unfolded_lines` has a breakpoint, and must keep its probes.
    pub fn of(program: &Program, unfolded_lines: &[u32]) -> Self {
        use PlaceKind::*;
        let syntax = &program.syntax;
        let mut graph = Graph::default();
        syntax.nodes().for_each(|node| graph.visit(node));
        for point in &program.points {
            let is_silent = matches!(point.kind, Function | Statement | Return);
            if !is_silent || unfolded_lines.contains(&point.span.line) {
                graph.noisy.push(syntax.node(point.node));
            }
        }
        let noise = graph.spread(syntax.root().after());
        let is_trap = |node: Node| match node.kind() {
            "identifier" => node.text() == "Proxy",
            _ if !node.is_function() || noise[node.id] == Noise::None => false,
            _ => names::own_name(node).is_some_and(|name| {
                matches!(name, "valueOf" | "toString" | "toJSON") || name.contains("toPrimitive")
            }),
        };
        Self { has_traps: syntax.nodes().any(is_trap), noise }
    }

    /// Whether a function gets a second body without probes.
    pub fn has_fast_copy(&self, function: Node) -> bool {
        if self.has_traps
            || self.noise[function.id] != Noise::None
            || function.after() - function.id > MAX_COPIED_NODES
        {
            return false;
        }
        // The copy stands in a block, where a function declaration would mean something else.
        function.descendants().skip(1).filter(|inner| inner.is_function()).all(|inner| {
            let owners = std::iter::successors(Some(inner), |node| Some(node.owner()));
            !inner.is_statement()
                && owners.take(MAX_COPIED_NESTING + 1).any(|owner| owner.id == function.id)
        })
    }

    /// Whether every round of a loop could pass without a probe. A noisy branch in it is no bar.
    pub fn can_run_fast(&self, statement: Node) -> bool {
        let Some(body) = statement.field("body") else { return false };
        self.has_quiet_head(statement)
            && match body.kind() {
                "statement_block" => body.parts().all(|it| self.can_skip_probe(it)),
                _ => self.can_skip_probe(body),
            }
    }

    /// Whether a statement in such a loop can go unreported. If it is the loop's whole body it may
    /// call anything, since the frame already stands there.
    pub fn can_skip_probe(&self, statement: Node) -> bool {
        let parent = statement.parent();
        let is_alone = parent.kind() == "statement_block" && parent.parts().nth(1).is_none();
        let body = if is_alone { parent } else { statement };
        let is_whole_body = statement.kind() == "expression_statement" && body.parent().is_loop();
        is_whole_body && self.noise[statement.id] != Noise::Own || self.has_quiet_head(statement)
    }

    /// Whether a statement is quiet, the statements inside it aside.
    fn has_quiet_head(&self, statement: Node) -> bool {
        let inner = points::unlabelled(statement);
        let is_branch = |part: Node| matches!(part.role(), "body" | "consequence" | "alternative");
        !self.has_traps
            && self.noise[statement.id].max(self.noise[inner.id]) != Noise::Own
            && inner.parts().all(|part| is_branch(part) || self.noise[part.id] == Noise::None)
    }
}

impl<'s> Graph<'s> {
    fn visit(&mut self, node: Node<'s>) {
        match node.kind() {
            "call_expression" | "new_expression" => self.call(node),
            "member_expression" => {
                let property = node.field("property").map_or("", Node::text);
                self.used(Name::Accessor(property), node);
            }
            "for_in_statement" | "spread_element" | "array_pattern" => {
                self.used(Name::Accessor(ITERATOR), node);
            }
            "class_heritage" => node.parts().for_each(|parent| self.called(parent, node)),
            "method_definition" => self.method(node),
            "class" | "class_declaration" | "with_statement" | "using_declaration" | "ERROR" => {
                self.noisy.push(node);
            }
            "pair" => self.assignment(node.field("key"), node.field("value")),
            "field_definition" => self.assignment(node.field("property"), node.field("value")),
            "assignment_expression" => {
                let target = node.field("left").map(|left| left.field("property").unwrap_or(left));
                self.assignment(target, node.field("right"));
            }
            "shorthand_property_identifier" => self.define(Name::Method(node.text()), Some(node)),
            _ if node.is_generator() => self.define(Name::Accessor(ITERATOR), Some(node)),
            _ => {
                let Some(declaration) = names::declaration(node) else { return };
                let is_whole = node.role() == "name" && declaration.kind() == "variable_declarator";
                let value = if is_whole { declaration.field("value") } else { Some(declaration) };
                self.define(Name::Variable(node.text()), value.filter(|_| node.role() == "name"));
            }
        }
    }

    fn call(&mut self, call: Node<'s>) {
        let Some(callee) = call.callee().map(Node::unwrapped) else { return };
        let arguments = call.field("arguments");
        // A second copy of a tagged template would have a second strings array.
        if arguments.is_some_and(|list| list.kind() == "template_string") {
            return self.noisy.push(call);
        }
        let Some(method) = callee.field("property").map(Node::text) else {
            return self.called(callee, call);
        };
        let is_math = callee.field("object").is_some_and(|object| object.text() == "Math");
        if !is_math {
            self.used(Name::Method(method), call);
        }
        let first = arguments.and_then(|list| list.parts().next());
        if let Some(callback) = first.filter(|_| listed(CALLING_METHODS, method)) {
            self.called(callback, call);
        }
    }

    fn called(&mut self, function: Node<'s>, call: Node<'s>) {
        match function.kind() {
            "identifier" => self.used(Name::Variable(function.text()), call),
            "super" if function.parent().kind() != "class_heritage" => {
                match heritage(call.owner().parent().parent()).and_then(|it| it.parts().next()) {
                    Some(parent) => self.called(parent, call),
                    None => self.noisy.push(call),
                }
            }
            _ if function.is_function() => {}
            _ => self.noisy.push(call),
        }
    }

    fn method(&mut self, method: Node<'s>) {
        let Some(key) = method.field("name") else { return };
        let name = match key.kind() {
            _ if method.is_generator() || key.kind() == "computed_property_name" => {
                Name::Accessor(ITERATOR)
            }
            _ if method.has_token("get") || method.has_token("set") => Name::Accessor(key.text()),
            _ => Name::Method(key.unquoted()),
        };
        self.define(name, Some(method));
    }

    fn assignment(&mut self, target: Option<Node<'s>>, value: Option<Node<'s>>) {
        let Some(target) = target else { return };
        let name = if target.kind() == "identifier" { Name::Variable } else { Name::Method };
        self.define(name(target.unquoted()), value);
    }

    fn define(&mut self, name: Name<'s>, value: Option<Node<'s>>) {
        let mut runs = Vec::new();
        match value.map(Node::unwrapped) {
            Some(function) if function.is_function() => runs.push(function),
            Some(class) if matches!(class.kind(), "class" | "class_declaration") => {
                runs.extend(heritage(class));
                let members = class.field("body").into_iter().flat_map(Node::parts);
                runs.extend(members.filter(|member| {
                    member.field("name").is_none_or(|name| name.text() == "constructor")
                }));
            }
            Some(data)
                if matches!(data.kind(), "number" | "string" | "array" | "object" | "null") =>
            {
                return;
            }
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

    /// Carries noise outwards to enclosing code, and from each function to whatever names it.
    fn spread(mut self, node_count: usize) -> Vec<Noise> {
        let is_known = |name: &Name| match *name {
            _ if self.unknown.contains(name) => false,
            _ if self.defined.contains(name) => true,
            Name::Variable(global) => listed(QUIET_GLOBALS, global),
            Name::Method(method) => {
                listed(QUIET_METHODS, method) || listed(CALLING_METHODS, method)
            }
            Name::Accessor(_) => true,
        };
        self.noisy
            .extend(self.uses.extract_if(|name, _| !is_known(name)).flat_map(|(_, uses)| uses));
        let mut noise = vec![Noise::None; node_count];
        while let Some(source) = self.noisy.pop() {
            for node in source.ancestors() {
                if noise[node.id] != Noise::None {
                    break;
                }
                noise[node.id] = Noise::Within;
                for name in self.definitions.remove(&node.id).unwrap_or_default() {
                    self.noisy.extend(self.uses.remove(&name).unwrap_or_default());
                }
            }
            noise[source.id] = Noise::Own;
        }
        noise
    }
}

fn heritage(class: Node) -> Option<Node> {
    class.parts().find(|part| part.kind() == "class_heritage")
}

fn listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|item| item == word)
}
