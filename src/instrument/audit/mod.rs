//! The further probes of an audited run, through which expressions report their values.
//!
//! | source | becomes |
//! |---|---|
//! | `function f(p) { … }` | `function f(p) { const $ls_a1 = OPEN(n, 0); LOG(n, $ls_a1, p, $ls_a1); … }` |
//! | `x`, `o.k`, `await p`, `x = y` | `LOG(n, call, (x), scope)` |
//! | `f(x)`, `x += y` | `LOG(n, BEGIN(n, call), (f(x)))` |

mod operations;
mod scopes;
mod usage;

use rustc_hash::FxHashMap;

use super::edits::Edits;
use super::quiet::Quiet;
use super::{Depth, Plan};
use crate::syntax::tree::Node;
use crate::syntax::{Program, names, points};
use crate::trace::audit::{Operation, Origin, Site, Usage};
use crate::trace::{PlaceId, PlaceKind, SiteId};
use scopes::Tokens;
use usage::Clauses;

/// `OPEN(n, call)` starts a call, or a round of a loop, and returns a token for it.
pub const OPEN: &str = "$ls_open";
/// `LOG(n, call, value, scope?)` reports a value, and returns it.
pub const LOG: &str = "$ls_log";
/// `BEGIN(n, call, value?)` reports that an expression begins, and returns `call`.
pub const BEGIN: &str = "$ls_begin";

/// How much of an expression's text a site keeps.
const TEXT_KEPT: usize = 80;

#[derive(Clone, Copy, Debug)]
pub struct AuditPlan {
    /// The number that probes give the program's first site.
    pub first_site: usize,
    /// Loops that only compute get no probes, since they would take too long.
    pub skips_hot_loops: bool,
}

/// The sites of one program, and the probes that go with each node.
#[derive(Default)]
pub struct Auditor {
    pub sites: Vec<Site>,
    around: FxHashMap<usize, (String, String)>,
    /// By function or block, the statements that it starts with.
    opening: FxHashMap<usize, String>,
    /// By declaration, the statements that follow it.
    following: FxHashMap<usize, String>,
}

struct Finder<'p> {
    program: &'p Program,
    first_place: u32,
    first_site: usize,
    tokens: Tokens<'p>,
    /// By node, the sites of expressions and declarators.
    numbers: FxHashMap<usize, SiteId>,
    /// The reporting expressions around the latest one, and that one, outermost first.
    under_way: Vec<(Node<'p>, SiteId)>,
    clauses: Clauses,
    found: Auditor,
}

impl Auditor {
    pub fn of(program: &Program, plan: &Plan, quiet: Option<&Quiet>) -> Self {
        let Some(audit) = plan.audit.filter(|_| plan.depth == Depth::Full) else {
            return Self::default();
        };
        let nodes = audited_nodes(program, quiet.filter(|_| audit.skips_hot_loops));
        let reporting: Vec<_> = nodes.iter().copied().filter(|&it| usage::reports(it)).collect();
        let number =
            |(index, node): (usize, &Node)| (node.id, SiteId::new(audit.first_site + index));
        let mut finder = Finder {
            program,
            first_place: plan.first_place,
            first_site: audit.first_site,
            tokens: Tokens::of(program, plan, &nodes),
            numbers: reporting.iter().enumerate().map(number).collect(),
            under_way: Vec::new(),
            clauses: Clauses::default(),
            found: Self::default(),
        };
        reporting.into_iter().for_each(|node| finder.expression(node));
        nodes.into_iter().for_each(|node| finder.bindings(node));
        finder.found
    }

    /// Call before any other edit of the node, but for the `return` of an arrow function.
    pub fn wrap(&self, node: Node, edits: &mut Edits) {
        if let Some((open, close)) = self.around.get(&node.id) {
            let wrapped = node.field("value").filter(|_| node.kind() == "variable_declarator");
            edits.wrap(wrapped.unwrap_or(node).range(), open, close);
        }
        if let Some(statements) = self.following.get(&node.id) {
            edits.close(node.end(), statements);
        }
        if !node.is_function() && self.opening.contains_key(&node.id) {
            edits.open(node.start() + 1, self.opening(node));
        }
    }

    pub fn opening(&self, function: Node) -> &str {
        self.opening.get(&function.id).map_or("", String::as_str)
    }
}

impl<'p> Finder<'p> {
    fn expression(&mut self, node: Node<'p>) {
        let (operation, subject) = self.operation(node);
        let (call, scope) = (self.tokens.call(node), self.tokens.scope(subject));
        let beginning = self.beginning(node, &operation);
        let site = self.add(node, subject, operation, usage::of(node));
        let number = site.index();
        let call =
            beginning.map_or(call.clone(), |value| format!("{BEGIN}({number},{call}{value})"));
        let key = match node.kind() {
            "shorthand_property_identifier" => format!("{}:", node.text()),
            _ => String::new(),
        };
        let probe = (format!(" {key}{LOG}({number},{call},("), format!("),{scope})"));
        self.found.around.insert(node.id, probe);

        while self.under_way.pop_if(|(outer, _)| !outer.contains(node)).is_some() {}
        let around = self.under_way.last().filter(|(outer, _)| outer.owner().id == node.owner().id);
        if let Some((_, outer)) = around {
            self.found.sites[outer.index() - self.first_site].operands.push(site);
        }
        self.under_way.push((node, site));
    }

    /// Reports the variables that get their values with no expression of their own.
    fn bindings(&mut self, node: Node<'p>) {
        let parent = node.parent();
        if node.is_function() {
            let mut around = node
                .surroundings()
                .skip(1)
                .take_while(|it| !it.is_statement() && !it.is_function());
            let call = around.find(|it| it.kind() == "arguments").map(Node::parent);
            let given_to = call.and_then(|call| self.site_of(call));
            let mut text = self.open(node, Operation::Enter { given_to });
            let list = node.field("parameters").or_else(|| node.field("parameter"));
            for name in list.into_iter().flat_map(declared_names) {
                text += &self.bind(name, name, Origin::Parameter);
            }
            self.found.opening.insert(node.id, text);
        } else if node.kind() == "statement_block" && parent.is_loop() {
            let has_token = self.tokens.has_token(node);
            let mut text =
                if has_token { self.open(node, Operation::Round) } else { String::new() };
            if let (Some(pattern), Some(items)) = (parent.field("left"), parent.field("right")) {
                for name in declared_names(pattern) {
                    let origin = Origin::Part { whole: self.site_of(items), key: None };
                    text += &self.bind(name, node, origin);
                }
            }
            self.found.opening.insert(node.id, text);
        } else if node.kind() == "variable_declarator"
            && points::holds_statements(parent.parent())
            && let (Some(pattern), Some(value)) = (node.field("name"), node.field("value"))
            && !pattern.is_leaf()
        {
            let mut text = String::from(";");
            for name in declared_names(pattern) {
                let key = key_in(pattern, name).map(Into::into);
                text += &self.bind(name, name, Origin::Part { whole: self.site_of(value), key });
            }
            *self.found.following.entry(parent.id).or_default() += &text;
        }
    }

    fn open(&mut self, node: Node<'p>, operation: Operation) -> String {
        let number = self.add(node, node, operation, Usage::Other).index();
        format!("const {}={OPEN}({number},{});", Tokens::name(node), self.tokens.call(node))
    }

    /// A statement that reports the variable `name`, as it is seen from the node `seen_from`.
    fn bind(&mut self, name: Node<'p>, seen_from: Node<'p>, origin: Origin) -> String {
        let (binding, scope) = self.tokens.resolve(name.text(), seen_from);
        let number = self.add(name, name, Operation::Bind(binding, origin), Usage::Other).index();
        format!("{LOG}({number},{},{},{scope});", self.tokens.call(name), name.text())
    }

    fn add(&mut self, node: Node, subject: Node, operation: Operation, usage: Usage) -> SiteId {
        use PlaceKind::*;
        let is_code = |kind| !matches!(kind, Call | Await | ForAwait | Yield);
        let own = self.program.point_on(node, is_function);
        let point =
            own.or_else(|| node.surroundings().find_map(|it| self.program.point_on(it, is_code)));
        let text = subject.text();
        self.found.sites.push(Site {
            operation,
            usage,
            clause: self.clauses.of(node),
            operands: Vec::new(),
            at: PlaceId::new((self.first_place + point.unwrap_or(0)) as usize),
            range: node.range(),
            text: text[..text.floor_char_boundary(TEXT_KEPT)].to_owned(),
        });
        SiteId::new(self.first_site + self.found.sites.len() - 1)
    }

    fn site_of(&self, node: Node) -> Option<SiteId> {
        self.numbers.get(&node.unwrapped().id).copied()
    }
}

/// The nodes that may take these probes, in source order.
fn audited_nodes<'p>(program: &'p Program, quiet: Option<&Quiet>) -> Vec<Node<'p>> {
    let mut nodes = Vec::new();
    let mut skipped_to = 0;
    // Each of these is left out, but for the functions in it.
    let mut left_out: Vec<Node> = Vec::new();
    for node in points::probeable(&program.syntax) {
        if node.id < skipped_to || node.kind().is_empty() {
            continue;
        }
        // Parameters cannot see the token of their own call, and `with { type: 'json' }` only looks
        // like an object. A function without a point is a compiler's own, and nothing opens it.
        if matches!(node.kind(), "formal_parameters" | "import_attribute")
            || node.is_function() && program.point_on(node, is_function).is_none()
        {
            skipped_to = node.after();
            continue;
        }
        while left_out.pop_if(|around| !around.contains(node)).is_some() {}
        let is_hot = node.is_loop() && quiet.is_some_and(|quiet| quiet.can_run_fast(node));
        if is_hot || node.role() == "constructor" {
            left_out.push(node);
        }
        let owner = node.owner();
        let is_left_out = left_out.last().is_some_and(|around| around.owner().id == owner.id);
        if node.is_function() || !is_left_out && (owner.is_root() || owner.is_function()) {
            nodes.push(node);
        }
    }
    nodes
}

fn is_function(kind: PlaceKind) -> bool {
    use PlaceKind::*;
    matches!(kind, Function | AsyncFunction | Generator | AsyncGenerator)
}

fn declared_names(pattern: Node) -> impl Iterator<Item = Node> {
    let is_own = move |name: &Node| {
        name.owner().id == pattern.owner().id && !name.parent().is_statement()
            || name.id == pattern.id
    };
    pattern.descendants().filter(is_own).filter(|&name| names::is_binding(name))
}

/// The property that a name takes, in `{ name }` or `{ key: name }`.
fn key_in<'s>(pattern: Node<'s>, name: Node<'s>) -> Option<&'s str> {
    let part = name.ancestors().find(|it| it.parent().id == pattern.id)?;
    match (part.kind(), name.kind()) {
        ("pair_pattern", _) if name.parent().id == part.id => Some(part.field("key")?.unquoted()),
        ("pair_pattern", _) => None,
        (_, "shorthand_property_identifier_pattern") if pattern.kind() == "object_pattern" => {
            Some(name.text())
        }
        _ => None,
    }
}
