//! Inserts the calls through which a running program reports what it does.
//!
//! A probe adds no line and no tick, and changes no name, scope or value.

use super::edits::Edits;
use super::points::{self, Point};
use super::syntax::Node;
use super::{Program, spin};
use crate::trace::PlaceKind;

/// `ENTER(n)` pushes a plain function's frame, and returns what pops it when disposed of.
pub const ENTER: &str = "$ls_enter";
/// `START(n)` is `ENTER` for code that can be suspended. It returns that code's frame.
pub const START: &str = "$ls_start";
/// `STEP(n, frame?)` comes before a statement.
pub const STEP: &str = "$ls_step";
/// `AT(n, value)` wraps a call's last argument, and so runs just before the call.
pub const AT: &str = "$ls_at";
/// `OUT(n, frame, value)` takes a frame off the stack, before an `await` or `yield`.
pub const OUT: &str = "$ls_out";
/// `IN(frame, value)` puts it back, if it is off.
pub const IN: &str = "$ls_in";
/// `SPIN(n, rounds)` charges for the rounds of a counting loop that were skipped.
pub const SPIN: &str = "$ls_spin";
/// `ITER(n, frame, iterable, isAsync)` wraps the operand of `for await` or `yield*`.
pub const ITER: &str = "$ls_iter";
/// `IMPORT(n, specifier, options?)` stands for `import()`.
pub const IMPORT: &str = "$ls_import";

/// The variable that holds a function's frame.
const FRAME: &str = "$ls_f";
/// Holds, in an array, what the body of a `for await` threw.
const THROWN: &str = "$ls_e";

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub goal: Goal,
    pub depth: Depth,
    /// The number that probes give the program's first point.
    pub first_place: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// A classic script in the browser. The host pushes its frame.
    #[default]
    Script,
    /// The body of a CommonJS module.
    CommonJs,
    Module,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    #[default]
    Full,
    /// For code that is stepped over: only what carries a job's context across `await`.
    AwaitsOnly,
}

pub(super) fn insert(program: &Program, plan: &Plan) -> Edits {
    let mut prober = Prober { plan, edits: Edits::default() };
    let mut points = (plan.first_place..).zip(&program.points).peekable();
    for node in points::probeable(&program.syntax) {
        prober.terminate(node);
        while let Some((place, point)) = points.next_if(|(_, point)| point.node <= node.id) {
            prober.point(place, point, program.syntax.node(point.node));
        }
        prober.around(node);
    }
    prober.edits
}

struct Prober<'p> {
    plan: &'p Plan,
    edits: Edits,
}

impl Prober<'_> {
    fn point(&mut self, place: u32, point: &Point, node: Node) {
        use PlaceKind::*;
        let is_full = self.plan.depth == Depth::Full;
        match point.kind {
            TopLevel => self.top_level(place, node),
            Function if is_full => self.function(place, node, ENTER),
            AsyncFunction | Generator | AsyncGenerator if self.suspends(node) => {
                self.function(place, node, START);
            }
            Return if !node.is_statement() => self.arrow_body(place, node),
            Statement | Return | Debugger if is_full => self.statement(place, node),
            Call => self.call(place, node),
            Await | Yield if self.suspends(node.owner()) => self.suspension(place, node),
            ForAwait if self.suspends(node.owner()) => self.for_await(place, node),
            _ => {}
        }
    }

    /// Once `await a++` ends in a bracket, the next line could continue it, unless a step is there.
    fn terminate(&mut self, node: Node) {
        let can_end_in_await = matches!(
            node.kind(),
            "expression_statement"
                | "lexical_declaration"
                | "variable_declaration"
                | "return_statement"
                | "throw_statement"
        );
        let has_steps = self.plan.depth == Depth::Full;
        if can_end_in_await && !has_steps && !node.has_token(";") && self.suspends(node.owner()) {
            self.edits.close(node.end(), ";");
        }
    }

    /// The edits that need no place of their own.
    fn around(&mut self, node: Node) {
        match node.kind() {
            // A rejection, or a generator's `throw`, resumes the function without passing `IN`.
            "catch_clause" | "finally_clause" if self.suspends(node.owner()) => {
                if let Some(body) = node.field("body") {
                    self.edits.open(body.start() + 1, format!("{IN}({FRAME});"));
                }
            }
            "continue_statement" => self.continue_innermost_label(node),
            _ => {}
        }
    }

    /// Whether the code of this function or top level can leave the stack, and has a frame.
    fn suspends(&self, owner: Node) -> bool {
        if owner.is_root() {
            return self.plan.goal == Goal::Module;
        }
        owner.is_async() || owner.is_generator() && self.plan.depth == Depth::Full
    }

    fn top_level(&mut self, place: u32, root: Node) {
        match self.plan.goal {
            Goal::Module => self.prologue(place, root, root.start(), START),
            Goal::CommonJs if self.plan.depth == Depth::Full => {
                self.prologue(place, root, root.start(), ENTER);
            }
            _ => {}
        }
        if root.text().starts_with("#!") {
            self.edits.replace(root.start()..root.start() + 2, "//");
        }
    }

    fn function(&mut self, place: u32, function: Node, probe: &str) {
        let Some(body) = function.field("body") else { return };
        if body.kind() == "statement_block" {
            return self.prologue(place, body, body.start() + 1, probe);
        }
        self.edits.wrap(body.range(), format!("{{using {FRAME}={probe}({place});"), "}");
    }

    /// `using` sees the function out. A `try` block would change the scope of its declarations.
    fn prologue(&mut self, place: u32, body: Node, start: usize, probe: &str) {
        let (at, separator) =
            points::directives(body).last().map_or((start, ""), |last| (last.end(), ";"));
        self.edits.open(at, format!("{separator}using {FRAME}={probe}({place});"));
    }

    fn arrow_body(&mut self, place: u32, body: Node) {
        let step = match self.plan.depth {
            Depth::Full => self.step(place, body),
            Depth::AwaitsOnly if body.owner().is_async() => String::new(),
            Depth::AwaitsOnly => return,
        };
        self.edits.wrap(body.range(), format!("{step}return("), ")");
    }

    fn statement(&mut self, place: u32, statement: Node) {
        let step = self.step(place, statement);
        if points::holds_statements(statement.parent()) {
            self.edits.open(statement.start(), step);
        } else {
            self.edits.wrap(statement.range(), format!("{{{step}"), "}");
        }
        if let Some((condition, skip)) = spin::skip(place, points::unlabelled(statement)) {
            self.edits.open(condition, skip);
        }
    }

    fn step(&self, place: u32, node: Node) -> String {
        if self.suspends(node.owner()) {
            return format!("{STEP}({place},{FRAME});");
        }
        format!("{STEP}({place});")
    }

    fn call(&mut self, place: u32, call: Node) {
        let Some(arguments) = call.field("arguments") else { return };
        if let Some(keyword) = call.field("function").filter(|callee| callee.kind() == "import") {
            self.edits.replace(keyword.range(), IMPORT);
            return self.edits.open(arguments.start() + 1, format!("{place},"));
        }
        if self.plan.depth == Depth::AwaitsOnly {
            return;
        }
        let Some(last) = arguments.parts().last() else {
            return self.edits.open(arguments.start() + 1, format!("...{AT}({place},[])"));
        };
        let spread = last.parts().next().filter(|_| last.kind() == "spread_element");
        self.edits.wrap(spread.unwrap_or(last).range(), format!("{AT}({place},"), ")");
    }

    fn suspension(&mut self, place: u32, node: Node) {
        let operand = node.parts().next();
        if node.is_statement() {
            let Some(value) = operand else { return };
            return self.edits.wrap(value.range(), format!(" {OUT}({place},{FRAME},("), "))");
        }
        self.edits.wrap(node.range(), format!("{IN}({FRAME},"), ")");
        match operand {
            None => self.edits.close(node.end(), format!(" {OUT}({place},{FRAME},void 0)")),
            Some(iterable) if node.has_token("*") => {
                self.iterable(place, iterable, node.owner().is_async());
            }
            Some(value) => self.edits.wrap(value.range(), format!(" {OUT}({place},{FRAME},"), ")"),
        }
    }

    /// When its body throws, the engine does not wait for the iterator's `return()`, though it
    /// does on `break`. So the loop breaks, and throws afterwards.
    fn for_await(&mut self, place: u32, node: Node) {
        let (Some(iterable), Some(body)) = (node.field("right"), node.field("body")) else {
            return;
        };
        let labels = node.ancestors().skip(1).take_while(|up| up.kind() == "labeled_statement");
        self.edits.wrap(
            labels.last().unwrap_or(node).range(),
            format!("{{let {THROWN};try{{"),
            format!("}}finally{{{IN}({FRAME});if({THROWN})throw {THROWN}[0]}}}}"),
        );
        self.iterable(place, iterable, true);
        self.edits.wrap(
            body.range(),
            format!("try{{{IN}({FRAME});"),
            format!("}}catch($ls_x){{{THROWN}=[$ls_x];break}}"),
        );
    }

    fn iterable(&mut self, place: u32, iterable: Node, is_async: bool) {
        let open = format!(" {ITER}({place},{FRAME},");
        self.edits.wrap(iterable.range(), open, format!(",{is_async})"));
    }

    /// Of two labels on one loop, the engine lets `continue` name only the inner.
    fn continue_innermost_label(&mut self, statement: Node) {
        let Some(label) = statement.field("label") else { return };
        let is_target = |node: &Node| {
            node.kind() == "labeled_statement"
                && node.field("label").is_some_and(|name| name.text() == label.text())
        };
        let target = statement.ancestors().find(is_target).map(points::unlabelled);
        if let Some(innermost) = target.and_then(|target| target.parent().field("label")) {
            self.edits.replace(label.range(), innermost.text());
        }
    }
}
