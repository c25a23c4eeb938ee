//! Probes for a real Node, which `real/preload/steps.js` answers.
//!
//! They need no syntax that Node 20 lacks, mend nothing, and leave every line where it was.

use rustc_hash::FxHashSet;

use super::edits::{Edits, Probed};
use crate::syntax::tree::Node;
use crate::syntax::{Program, names, points};
use crate::trace::PlaceKind;

/// `first` is the number that probes give the program's first point.
pub fn insert_portable(program: &Program, code: &str, first: u32) -> Probed {
    let mut prober = Prober { edits: Edits::default(), framed: FxHashSet::default() };
    let clashing = functions_with_clashing_names(program);
    for (point, number) in program.points.iter().zip(u64::from(first)..) {
        let node = program.syntax.node(point.node);
        use PlaceKind::*;
        match point.kind {
            TopLevel => prober.top_level(number, node),
            Function | AsyncFunction | Generator | AsyncGenerator => {
                if !clashing.contains(&node.id) {
                    prober.function(number, node);
                }
            }
            _ if !prober.has_frame(node) => {}
            Statement | Return | Debugger => prober.statement(number, node),
            Await if node.kind() == "await_expression" => prober.suspension(number, node, "awaits"),
            Yield => prober.suspension(number, node, "yields"),
            ForAwait => prober.for_await(number, node),
            Await | Call => {}
        }
    }
    prober.edits.apply(code, 0..code.len())
}

struct Prober {
    edits: Edits,
    /// The functions, and the top level, that have a frame in `$ls_f`.
    framed: FxHashSet<usize>,
}

impl Prober {
    fn has_frame(&self, node: Node) -> bool {
        self.framed.contains(&node.owner().id)
    }

    /// Imports and exports cannot stand in a `try`. After a throw, the next probe puts the stack right.
    fn top_level(&mut self, number: u64, root: Node) {
        let Some((first, last)) = root.parts().next().zip(root.parts().last()) else { return };
        let start = points::directives(root).last().map_or(first.start(), Node::end);
        self.edits.open(start, format!(";var $ls_f=$ls.enter({number});"));
        self.edits.close(last.end(), ";$ls.leave($ls_f);");
        self.framed.insert(root.id);
    }

    fn function(&mut self, number: u64, function: Node) {
        let Some(body) = function.field("body") else { return };
        let enter = format!("const $ls_f=$ls.enter({number});try{{");
        let leave = "}finally{$ls.leave($ls_f)}";
        if body.kind() == "statement_block" {
            let start = points::directives(body).last().map_or(body.start() + 1, Node::end);
            if start == body.end() - 1 {
                self.edits.open(start, format!(";{enter}{leave}"));
            } else {
                self.edits.wrap(start..body.end() - 1, format!(";{enter}"), leave);
            }
        } else {
            self.edits.wrap(body.range(), format!("{{{enter}"), format!("{leave}}}"));
        }
        self.framed.insert(function.id);
    }

    fn statement(&mut self, number: u64, node: Node) {
        let step = format!("$ls.step($ls_f,{number});");
        if !node.is_statement() {
            self.edits.wrap(node.range(), format!("{step}return("), ")");
        } else if points::holds_statements(node.parent()) {
            self.edits.open(node.start(), step);
        } else {
            self.edits.wrap(node.range(), format!("{{{step}"), "}");
        }
    }

    fn suspension(&mut self, number: u64, node: Node, probe: &str) {
        self.edits.wrap(node.range(), "$ls.resume($ls_f,", ")");
        match node.parts().next() {
            Some(value) => self.suspend_after(value, probe, number),
            None => self.edits.close(node.end(), format!(" $ls.{probe}($ls_f,{number})")),
        }
    }

    /// The loop awaits where no probe can stand, so its frame leaves the stack just before.
    fn for_await(&mut self, number: u64, node: Node) {
        let Some((iterable, body)) = node.field("right").zip(node.field("body")) else { return };
        self.suspend_after(iterable, "iterates", number);
        self.edits.wrap(body.range(), "{", format!(";$ls.iterates($ls_f,{number})}}"));
    }

    fn suspend_after(&mut self, value: Node, probe: &str, number: u64) {
        self.edits.wrap(value.range(), format!(" $ls.{probe}($ls_f,{number},("), "))");
    }
}

/// In a function's body, a function may share its name with a `var`, a parameter or another
/// function. Inside a `try` block that would be an error, or another variable.
fn functions_with_clashing_names(program: &Program) -> FxHashSet<usize> {
    let (mut functions, mut others) = (Vec::new(), FxHashSet::default());
    for name in program.syntax.nodes() {
        let Some(declaration) = names::declaration(name) else { continue };
        let key = (name.owner().id, name.text());
        let is_hoisted = declaration.is_function()
            && name.role() == "name"
            && declaration.parent().parent().id == key.0
            && declaration.is_statement();
        if is_hoisted {
            functions.push(key);
        } else if declaration.parent().kind() != "lexical_declaration"
            && name.parent().kind() != "function_expression"
        {
            others.insert(key);
        }
    }
    functions.into_iter().filter(|&key| !others.insert(key)).map(|(owner, _)| owner).collect()
}
