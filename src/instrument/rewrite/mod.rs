//! What each kind of point is rewritten to.

mod close;
mod operands;
mod suspend;

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

pub use operands::operand_key;

use super::audit::Auditor;
use super::constants::Constants;
use super::quiet::Quiet;
use super::waiting::{self, Waiting};
use super::watch::Watch;
use super::work::Values;
use super::*;
use crate::syntax::{Point, Program, points};
use crate::trace::PlaceKind;

/// The function that ends a module's [`COUNT`] and returns it.
const TAKE: &str = "$ls_take";
/// Whether the frame has come to stand at the body of the loop that declares this.
const ARRIVED: &str = "$ls_arrived";
/// Whether the frame of a generator that can resume unseen is on the stack.
const ON_STACK: &str = "$ls_on";
/// What such a generator is about to yield.
const YIELDED: &str = "$ls_yielded";

pub fn insert(program: &Program, code: &str, plan: &Plan) -> Probed {
    let mut probeable = vec![false; program.syntax.root().after()];
    points::probeable(&program.syntax).for_each(|node| probeable[node.id] = true);
    let quiet = (plan.depth == Depth::Full).then(|| Quiet::of(program, plan)).flatten();
    let (watch, constants) = (Watch::of(program, plan), OnceCell::new());
    let risks = operands::Risks::of(&program.syntax);
    let auditor = Auditor::of(program, plan, quiet.as_ref());
    let values = (plan.depth == Depth::Full).then(|| Values::of(&program.syntax));
    let job =
        Job { risks, values, program, code, plan, probeable, quiet, watch, constants, auditor };
    let mut probed = job.rewrite(program.syntax.root(), None);
    probed.sites = job.auditor.sites.clone();
    probed
}

/// The program's own text, line for line, with only what the engine needs to parse it in good time.
pub fn without_probes(program: &Program, code: &str, plan: &Plan) -> String {
    let (syntax, mut edits) = (&program.syntax, Edits::default());
    for node in points::probeable(syntax) {
        plan.mend.inspect(|mend| mend(syntax, node, plan.goal, &mut edits));
        if node.is_root() || node.is_function() {
            many_declarations::turn_into_var(node, plan.goal, &mut edits);
        }
    }
    edits.apply(code, syntax.root().range()).text
}

struct Job<'p> {
    program: &'p Program,
    code: &'p str,
    plan: &'p Plan,
    probeable: Vec<bool>,
    quiet: Option<Quiet>,
    watch: Watch<'p>,
    risks: operands::Risks,
    /// Code that is stepped over has no prices.
    values: Option<Values<'p>>,
    constants: OnceCell<Constants<'p>>,
    auditor: Auditor,
}

struct Prober<'p> {
    job: &'p Job<'p>,
    plan: &'p Plan,
    /// The function whose fast copy is being written.
    fast: Option<usize>,
    /// That function is a pure recursion.
    keeps_results: bool,
    /// The loops around the current node, and whether each can run without probes.
    loops: Vec<(Node<'p>, bool)>,
    /// The nodes that have been written out somewhere else.
    moved: Range<usize>,
    /// The statements with a `yield*` that can be closed at once, and whether also with a value.
    delegating: FxHashMap<usize, bool>,
    /// The nodes between the latter and their functions.
    around_delegating: FxHashSet<usize>,
    edits: Edits,
}

impl<'p> Job<'p> {
    fn constants(&self) -> &Constants<'p> {
        let syntax = &self.program.syntax;
        let is_alone = self.plan.goal != Goal::Script || self.plan.is_whole_program(syntax);
        self.constants.get_or_init(|| Constants::of(syntax, is_alone))
    }

    fn remembers_results(&self, function: Node<'p>) -> bool {
        pure::branches(function) && pure::is_pure_recursion(function, self.constants())
    }

    fn rewrite(&'p self, top: Node<'p>, fast: Option<usize>) -> Probed {
        let mut prober = Prober {
            job: self,
            plan: self.plan,
            fast,
            keeps_results: fast.is_some() && self.remembers_results(top.parent()),
            loops: Vec::new(),
            moved: 0..0,
            delegating: FxHashMap::default(),
            around_delegating: FxHashSet::default(),
            edits: Edits::default(),
        };
        let all = &self.program.points;
        let first = all.partition_point(|point| point.node < top.id);
        let mut points = (self.plan.first_place + first as u32..).zip(&all[first..]).peekable();
        for node in top.descendants().filter(|node| self.probeable[node.id]) {
            if prober.moved.contains(&node.id) {
                continue;
            }
            while points.next_if(|(_, point)| point.node < node.id).is_some() {}
            prober.before(node);
            let is_body = |point: &Point| point.node == node.id && point.kind == PlaceKind::Return;
            if let Some((place, point)) = points.next_if(|(_, point)| is_body(point)) {
                prober.point(place, point.kind, node);
            }
            if fast.is_none() {
                self.auditor.wrap(node, &mut prober.edits);
            }
            while let Some((place, point)) = points.next_if(|(_, point)| point.node == node.id) {
                prober.point(place, point.kind, node);
            }
            prober.after(node);
        }
        // Last, since it replaces keywords that probes stand before.
        let owners = top.descendants().filter(|node| node.is_root() || node.is_function());
        for owner in
            owners.filter(|owner| prober.plan.depth == Depth::Full && self.probeable[owner.id])
        {
            many_declarations::turn_into_var(owner, self.plan.goal, &mut prober.edits);
        }
        prober.edits.apply(self.code, top.range())
    }
}

impl<'p> Prober<'p> {
    fn point(&mut self, place: u32, kind: PlaceKind, node: Node<'p>) {
        use PlaceKind::*;
        match kind {
            TopLevel => self.top_level(place, node),
            Function if self.is_full() => self.function(place, node, ENTER),
            AsyncFunction | Generator | AsyncGenerator if self.suspends(node) => {
                self.function(place, node, START);
            }
            Return if !node.is_statement() => self.arrow_body(place, node),
            Statement | Return | Debugger if self.is_full() => self.statement(place, node),
            Call => self.call(place, node),
            Await if node.kind() == "using_declaration" && self.suspends(node.owner()) => {
                self.await_using(place, node);
            }
            Await if node.is_loop() && self.suspends(node.owner()) => {
                self.for_await_using(place, node);
            }
            Await | Yield if self.suspends(node.owner()) => self.suspension(place, node),
            ForAwait if self.suspends(node.owner()) => self.for_await(place, node),
            _ => {}
        }
    }

    /// The edits that belong outside those of a node's own points.
    fn before(&mut self, node: Node) {
        while self.loops.pop_if(|(around, _)| !around.contains(node)).is_some() {}
        self.answer_if_closing(node);
        if let Some(work) = self.job.values.as_ref().and_then(|it| it.as_operand(node)) {
            work.wrap(node, &mut self.edits);
        }
        if self.is_full() {
            self.keep_operand(node);
        }
        // Once `await a++` ends in a bracket, the next line could continue it, if no step is there.
        let can_end_in_await = matches!(
            node.kind(),
            "expression_statement"
                | "lexical_declaration"
                | "variable_declaration"
                | "return_statement"
                | "throw_statement"
        );
        if can_end_in_await
            && !self.is_full()
            && !node.has_token(";")
            && self.suspends(node.owner())
        {
            self.edits.close(node.end(), ";");
        }
    }

    fn after(&mut self, node: Node<'p>) {
        if let Some(mend) = self.plan.mend {
            mend(&self.job.program.syntax, node, self.plan.goal, &mut self.edits);
        }
        self.leave_if_closing(node);
        if let Some(work) = self.job.values.as_ref().and_then(|it| it.as_result(node)) {
            work.wrap(node, &mut self.edits);
        }
        match node.kind() {
            // A rejection, or a generator's `throw`, resumes the function without passing `IN`.
            "catch_clause" | "finally_clause" if self.suspends(node.owner()) => {
                let Some(body) = node.field("body") else { return };
                self.edits.open(body.start() + 1, self.resume(body));
            }
            _ if node.is_call() && self.is_full() => {
                self.pinpoint(node);
                self.note_code(node);
            }
            "statement_block"
                if awaits_at_end(node)
                    && !node.parent().is_function()
                    && self.suspends(node.owner()) =>
            {
                self.resume_after(node);
            }
            _ if node.is_loop() => {
                let is_fast = self.is(Quiet::can_run_fast, node);
                if is_fast && self.calling_body(node).is_some() {
                    self.edits.wrap(with_labels(node).range(), format!("{{let {ARRIVED};"), "}");
                }
                self.loops.push((node, is_fast));
            }
            _ => {}
        }
    }

    fn is_full(&self) -> bool {
        self.plan.depth == Depth::Full
    }

    fn is(&self, quality: fn(&Quiet, Node) -> bool, node: Node) -> bool {
        self.job.quiet.as_ref().is_some_and(|quiet| quality(quiet, node))
    }

    fn calling_body(&self, statement: Node<'p>) -> Option<Node<'p>> {
        self.job.quiet.as_ref()?.calling_body(statement)
    }

    /// Whether the code of this function or top level can leave the stack, and has a frame.
    fn suspends(&self, owner: Node) -> bool {
        if owner.is_root() {
            return self.plan.goal == Goal::Module;
        }
        owner.is_async() || owner.is_generator() && self.is_full()
    }

    fn top_level(&mut self, place: u32, root: Node) {
        let count =
            format!("var {COUNT};function {TAKE}(){{var n={COUNT};{COUNT}=void 0;return n}}");
        let count = if self.is_full() { count.as_str() } else { "" };
        let entry = match self.plan.goal {
            Goal::Module => count.to_owned() + &self.entry(place, root, START),
            Goal::CommonJs if self.is_full() => count.to_owned() + &self.entry(place, root, ENTER),
            _ => self.job.watch.inside(root),
        };
        let at = self.after_directives(root, root.start());
        self.edits.open(at, entry);
        if root.text().starts_with("#!") {
            self.edits.replace(root.start()..root.start() + 2, "//");
        }
    }

    fn function(&mut self, place: u32, function: Node<'p>, probe: &str) {
        let Some(body) = function.field("body") else { return };
        let at = if body.kind() == "statement_block" {
            self.after_directives(body, body.start() + 1)
        } else {
            self.edits.wrap(body.range(), "{", "}");
            body.start()
        };
        if self.is(Quiet::has_fast_copy, function) {
            let hot = self.counting(HOT, place);
            self.edits.open(at, format!("if({COUNT}||({hot})){{"));
            if self.job.remembers_results(function) {
                self.edits.open(at, pure::recall(place, function));
            }
            self.edits.splice(at..at, self.job.rewrite(body, Some(function.id)));
            // In a block of its own, the `using` costs the copy nothing.
            self.edits.wrap(at..body.end(), ";return}{", "}");
        }
        self.edits.open(at, self.entry(place, function, probe));
        if self.fast.is_none() {
            self.edits.open(at, self.job.auditor.opening(function));
        }
        if self.is(Quiet::can_resume_unseen, function) {
            self.edits.open(at, format!("let {ON_STACK}=1,{YIELDED};"));
        }
        if function.is_async() && function.is_generator() {
            self.find_delegations(function);
        }
        // In Node 10 an async generator awaits the `undefined` that it ends with.
        if self.plan.slow_await && function.is_async() && function.is_generator() {
            self.edits.open(body.end() - 1, format!(";return {OUT}({place},{FRAME})"));
        }
        if awaits_at_end(body) {
            self.edits.wrap(at..body.end(), "{", "}");
        }
    }

    /// `using` sees the function out. A `try` block would change the scope of its declarations.
    fn entry(&self, place: u32, function: Node, probe: &str) -> String {
        format!("{}using {FRAME}={probe}({place});", self.job.watch.entering(function))
    }

    /// Where code can be added to a body without turning off its `'use strict'`.
    fn after_directives(&mut self, body: Node, start: usize) -> usize {
        let Some(last) = points::directives(body).last() else { return start };
        self.edits.open(last.end(), ";");
        last.end()
    }

    fn arrow_body(&mut self, place: u32, body: Node) {
        let step = match self.plan.depth {
            Depth::Full => self.step(place, body),
            Depth::AwaitsOnly if body.owner().is_async() => String::new(),
            Depth::AwaitsOnly => return,
        };
        self.edits.wrap(body.range(), format!("{step}return("), ")");
        self.remember(body);
        if self.is_full() {
            self.keep_result(body);
        }
    }

    fn statement(&mut self, place: u32, statement: Node<'p>) {
        let (mut step, inner) = (self.step(place, statement), points::unlabelled(statement));
        let waiting = self.waiting(inner);
        if waiting.is_some() {
            step += &format!("{WAIT}();");
        }
        if points::holds_statements(statement.parent()) {
            self.edits.open(statement.start(), step);
        } else {
            self.edits.wrap(statement.range(), format!("{{{step}"), "}");
        }
        if let Some(probe) = self.job.watch.after(statement) {
            self.edits.close(statement.end(), probe);
        }
        if let Some((condition, skip)) = spin::skip(place, inner) {
            self.edits.open(condition, skip);
        }
        if let Some(value) = inner.parts().next().filter(|_| inner.kind() == "return_statement") {
            self.remember(value);
        }
        if let Some((waiting, body)) = waiting.zip(inner.field("body")) {
            self.edits.wrap(body.range(), format!("{{{}", waiting.probe(place)), "}");
            for test in waiting.branches {
                self.edits.wrap(test.range(), "(", format!(")&&{WAIT}()"));
            }
        }
    }

    fn remember(&mut self, result: Node) {
        if self.keeps_results {
            let (before, after) = pure::keep();
            self.edits.wrap(result.range(), before, after);
        }
    }

    fn waiting(&self, statement: Node<'p>) -> Option<Waiting<'p>> {
        waiting::may_wait(statement).then(|| Waiting::of(statement, self.job.constants()))?
    }

    fn step(&self, place: u32, node: Node) -> String {
        let owner = node.owner().id;
        if self.fast == Some(owner) {
            return format!("++{COUNT};");
        }
        let see = self.job.watch.inside(node);
        let round = || self.counting(ROUND, place);
        let fast_loop =
            self.loops.last().filter(|(it, is_fast)| *is_fast && it.owner().id == owner);
        if fast_loop.and_then(|it| self.calling_body(it.0)).is_some_and(|it| it.id == node.id) {
            return format!("{see}if({COUNT}&&{ARRIVED})++{COUNT};else {ARRIVED}=1,{};", round());
        }
        if fast_loop.is_some() && self.is(Quiet::can_skip_probe, node) {
            return format!("if({COUNT})++{COUNT};else{{{see}{}}}", round());
        }
        if self.is(Quiet::can_resume_unseen, node.owner()) {
            return format!("if({COUNT}&&!{ON_STACK})++{COUNT};else{{{see}{STEP}({place})}}");
        }
        format!("{see}{STEP}({place});")
    }

    /// A call to a probe that may start the count.
    fn counting(&self, probe: &str, place: u32) -> String {
        if self.plan.goal == Goal::Script {
            return format!("{COUNT}={probe}({place})");
        }
        format!("{COUNT}={probe}({place},{TAKE})")
    }

    fn resume(&self, at: Node) -> String {
        format!("{}{IN}({FRAME});", self.job.watch.entering(at))
    }

    fn call(&mut self, place: u32, call: Node) {
        let Some(arguments) = call.field("arguments") else { return };
        if let Some(keyword) = call.callee().filter(|callee| callee.kind() == "import") {
            self.edits.replace(keyword.range(), IMPORT);
            return self.edits.open(arguments.start() + 1, format!("{place},"));
        }
        match last_argument(arguments) {
            _ if !self.is_full() => {}
            Some(last) => self.edits.wrap(last.range(), format!("{AT}({place},"), ")"),
            None => self.edits.open(arguments.start() + 1, format!("...{AT}({place},[])")),
        }
    }

    fn note_code(&mut self, call: Node) {
        let Some(callee) = call.callee().map(|it| it.text().trim_end_matches(')')) else { return };
        let name = callee.rsplit(['.', ',', ' ', '(']).next().unwrap_or(callee);
        let is_body = matches!(name, "Function" | "AsyncFunction");
        if (is_body || name == "eval")
            && let Some(arguments) = call.field("arguments").filter(|it| it.kind() == "arguments")
            && let Some(last) = last_argument(arguments)
        {
            self.edits.wrap(last.range(), format!("{CODE}({is_body},"), ")");
        }
    }

    /// The engine places a call at the last name or line break that it read. With one of those
    /// after the arguments, an error can tell this call from any other. Neither costs anything
    /// at run time.
    fn pinpoint(&mut self, call: Node) {
        let Some(arguments) = call.field("arguments").filter(|it| it.kind() == "arguments") else {
            return;
        };
        self.edits.open(arguments.start() + 1, "\n");
        let is_plain = |argument: Node| {
            argument.is_leaf() || argument.is_function() || argument.kind() == "string"
        };
        if let Some(last) = last_argument(arguments).filter(|_| !arguments.parts().all(is_plain)) {
            self.edits.wrap(last.range(), "1? ", format!(":{PREFIX}"));
        }
    }
}

fn with_labels(statement: Node) -> Node {
    let labels = statement.ancestors().skip(1).take_while(|up| up.kind() == "labeled_statement");
    labels.last().unwrap_or(statement)
}

/// Whether a block has an `await using`. The engine would then await any `using` of ours in it too.
fn awaits_at_end(block: Node) -> bool {
    block
        .parts()
        .any(|statement| statement.kind() == "using_declaration" && statement.has_token("await"))
}

/// The expression that is evaluated last before a call.
fn last_argument(arguments: Node) -> Option<Node> {
    let last = arguments.parts().last()?;
    if last.kind() == "spread_element" { last.parts().next() } else { Some(last) }
}
