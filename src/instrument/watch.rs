//! The probes of a replay that wants variables: closures that read them where they live.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{PREFIX, Plan, SEE};
use crate::syntax::Program;
use crate::syntax::points::is_step;
use crate::syntax::scopes::Scopes;
use crate::syntax::tree::Node;
use crate::trace::PlaceKind;

const MAX_VARIABLES: usize = 200;

#[derive(Default)]
pub struct Watch<'s> {
    scopes: Option<Scopes<'s>>,
    /// The nodes of the statements around the watched places.
    statements: FxHashSet<usize>,
    /// By node, the functions that have watched places, and their numbers.
    functions: FxHashMap<usize, u32>,
}

impl<'s> Watch<'s> {
    pub fn of(program: &'s Program, plan: &Plan) -> Self {
        use PlaceKind::*;
        let Program { points, syntax, .. } = program;
        let is_code =
            |kind| matches!(kind, TopLevel | Function | AsyncFunction | Generator | AsyncGenerator);

        let mut watch = Self::default();
        for place in &plan.watched {
            let Some(point) = points.get(place.wrapping_sub(plan.first_place) as usize) else {
                continue;
            };
            let node = syntax.node(point.node);
            let function = if is_code(point.kind) { node } else { node.owner() };
            if let Some(index) = program.point_on(function, is_code) {
                watch.functions.insert(function.id, plan.first_place + index);
            }
            let statement =
                node.ancestors().find(|&outer| program.point_on(outer, is_step).is_some());
            watch.statements.extend(statement.filter(|_| !is_code(point.kind)).map(|it| it.id));
            watch.scopes.get_or_insert_with(|| Scopes::of(syntax));
        }
        watch
    }

    /// The probe before a statement, or at the start of a script, whose frame is on the stack.
    pub fn inside(&self, node: Node) -> String {
        if !node.is_root() && !self.statements.contains(&node.id) {
            return String::new();
        }
        as_statement(self.arguments(node, node.owner(), false))
    }

    /// The probe after a statement. A replay that is stopped within it must unwind here, before a
    /// loop around it can count on.
    pub fn after(&self, statement: Node) -> Option<String> {
        let is_simple = matches!(
            statement.kind(),
            "expression_statement" | "lexical_declaration" | "variable_declaration"
        );
        let probe = self.inside(statement);
        (is_simple && !probe.is_empty()).then(|| format!(";{probe}"))
    }

    /// The probe before a frame is pushed: at the start of a function, or where it resumes.
    pub fn entering(&self, node: Node) -> String {
        as_statement(self.arguments(
            node,
            if node.is_function() { node } else { node.owner() },
            true,
        ))
    }

    /// What goes on either side of an `await` or `yield`.
    pub fn resuming(&self, node: Node) -> Option<(String, String)> {
        Some((format!("{SEE}("), format!(",{})", self.arguments(node, node.owner(), true)?)))
    }

    fn arguments(&self, at: Node, function: Node, is_entering: bool) -> Option<String> {
        let place = self.functions.get(&function.id)?;
        let uses_this = !function.is_root()
            && function
                .descendants()
                .any(|node| node.kind() == "this" && node.owner().id == function.id);
        // Compiled TypeScript and JSX declare helpers of their own.
        let is_users = |name: &&str| !name.starts_with(PREFIX) && *name != "babelHelpers";
        let names = self.scopes.as_ref()?.visible(at).filter(is_users).take(MAX_VARIABLES);
        let this = uses_this.then(|| "this".to_owned()).into_iter();
        let names = this.chain(private_fields(function)).chain(names.map(String::from));
        let getters: String = names.map(|name| format!("'{name}':()=>{name},")).collect();
        Some(format!("{place},{is_entering},{{{getters}}}"))
    }
}

/// `this.#name`, for each private field that a method's own object has. Only its class can read them.
fn private_fields(method: Node) -> impl Iterator<Item = String> {
    let is_static = method.has_token("static");
    let members = (method.parent().kind() == "class_body").then(|| method.parent().parts());
    let fields =
        members.into_iter().flatten().filter(move |it| it.has_token("static") == is_static);
    let names = fields.filter_map(|field| field.field("property"));
    names.filter(|name| name.text().starts_with('#')).map(|name| format!("this.{}", name.text()))
}

fn as_statement(arguments: Option<String>) -> String {
    arguments.map_or_else(String::new, |arguments| format!("{SEE}(0,{arguments});"))
}
