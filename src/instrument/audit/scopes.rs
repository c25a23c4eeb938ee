//! Which variable a name means, and the tokens that tell its instances apart at run time.

use rustc_hash::FxHashSet;

use crate::instrument::{Goal, PREFIX, Plan};
use crate::syntax::Program;
use crate::syntax::scopes::Scopes;
use crate::syntax::tree::Node;
use crate::trace::PlaceId;
use crate::trace::audit::Binding;

/// The token of the top level, which runs only once.
const TOP_LEVEL: &str = "0";

pub struct Tokens<'p> {
    /// Each name, with the node of its scope.
    declared: FxHashSet<(&'p str, usize)>,
    /// Functions, and the bodies of loops whose variables a function may keep.
    holders: FxHashSet<usize>,
    top_level: PlaceId,
    /// The scripts of a page share their outermost scope.
    is_global: bool,
}

impl<'p> Tokens<'p> {
    pub fn of(program: &'p Program, plan: &Plan, audited: &[Node]) -> Self {
        let holds = |node: &&Node| {
            let is_round = node.kind() == "statement_block" && node.parent().is_loop();
            node.is_function() || is_round && node.descendants().any(Node::is_function)
        };
        let scopes = Scopes::of(&program.syntax);
        Self {
            declared: scopes.all().map(|(name, scope)| (name, scope.id)).collect(),
            holders: audited.iter().filter(holds).map(|node| node.id).collect(),
            top_level: PlaceId::new(plan.first_place as usize),
            is_global: plan.goal == Goal::Script,
        }
    }

    pub fn name(holder: Node) -> String {
        format!("{PREFIX}a{}", holder.id)
    }

    pub fn has_token(&self, node: Node) -> bool {
        self.holders.contains(&node.id)
    }

    /// The token of the call in which a node is evaluated.
    pub fn call(&self, node: Node) -> String {
        let mut owners = std::iter::successors(Some(node.owner()), |it| Some(it.owner()));
        let owner = owners.find(|it| it.is_root() || it.is_function());
        owner.filter(|it| !it.is_root()).map_or(TOP_LEVEL.into(), Self::name)
    }

    /// The token of the scope of a variable; that of the top level for anything else.
    pub fn scope(&self, node: Node<'p>) -> String {
        if node.is_leaf() { self.resolve(node.text(), node).1 } else { TOP_LEVEL.into() }
    }

    /// The variable that `name` means at `node`, and the token of its scope.
    pub fn resolve(&self, name: &'p str, node: Node) -> (Binding, String) {
        let scope = node.surroundings().find(|it| self.declared.contains(&(name, it.id)));
        let scope = scope.filter(|it| !(it.is_root() && self.is_global));
        // A method's computed name is inside its node, but outside its call.
        let is_seen =
            |it: &Node| self.has_token(*it) && (!it.is_function() || it.id <= node.owner().id);
        let holder = scope.and_then(|scope| scope.ancestors().find(is_seen));
        let binding = Binding { name: name.into(), scope: scope.map(|it| (self.top_level, it.id)) };
        (binding, holder.map_or(TOP_LEVEL.into(), Self::name))
    }

    /// Whether a function uses a variable from outside itself under this name.
    pub fn is_free_in(&self, function: Node, name: Node<'p>) -> bool {
        let scope = name.surroundings().find(|it| self.declared.contains(&(name.text(), it.id)));
        scope.is_some_and(|scope| !function.contains(scope))
    }
}
