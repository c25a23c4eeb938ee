//! The probes around the places where a function leaves the stack and comes back.

use super::*;

/// The state of a `for await`: whether its body has the turn, and what that threw.
const LOOP: &str = "$ls_loop";
/// Its current item, before any destructuring.
const ITEM: &str = "$ls_item";

impl<'p> Prober<'p> {
    pub(super) fn suspension(&mut self, place: u32, node: Node) {
        let operand = node.parts().next();
        if node.is_statement() {
            return operand.map_or((), |value| self.awaited(place, value));
        }
        if self.is(Quiet::can_resume_unseen, node.owner()) {
            return operand.map_or((), |value| self.yield_unseen(place, node, value));
        }
        self.edits.wrap(node.range(), format!("{IN}({FRAME},"), ")");
        if let Some((open, close)) = self.job.watch.resuming(node) {
            self.edits.wrap(node.range(), open, close);
        }
        let Some(value) = operand else {
            return self.edits.close(node.end(), format!(" {OUT}({place},{FRAME},void 0)"));
        };
        if node.has_token("*") {
            return self.iterated(place, value, "null");
        }
        self.awaited(place, value);
    }

    /// Wraps what is awaited or yielded.
    fn awaited(&mut self, place: u32, value: Node) {
        let is_slow = self.plan.slow_await && !is_plain_generator(value.owner());
        let adopt = if is_slow { ADOPT } else { "" };
        self.edits.wrap(value.range(), format!(" {OUT}({place},{FRAME},{adopt}(("), ")))");
    }

    /// Wraps the operand of `for await` or `yield*`.
    fn iterated(&mut self, place: u32, iterable: Node, state: &str) {
        let is_async = !is_plain_generator(iterable.owner());
        let is_slow = is_async && self.plan.slow_await;
        let way_out = self.way_out(iterable.parent());
        let how = format!("{{isAsync:{is_async},isSlow:{is_slow},wayOut:{way_out},loop:{state}}}");
        self.edits.wrap(iterable.range(), format!(" {ITER}({place},{FRAME},{how},"), ")");
    }

    /// While the count runs, the frame stays off the stack from one `yield` to the next.
    fn yield_unseen(&mut self, place: u32, node: Node, value: Node) {
        let (open, close) = self.job.watch.resuming(node).unwrap_or_default();
        let leave = format!("{ON_STACK}?({ON_STACK}=0,{OUT}({place},{FRAME},{YIELDED})):{YIELDED}");
        let come_back = format!("{COUNT}||({ON_STACK}=1,{IN}({FRAME},{open}0{close}))");
        self.edits.wrap(node.range(), "", format!("),{come_back};"));
        self.edits.wrap(value.range(), format!(" ({YIELDED}=(0,"), format!("),{leave}"));
    }

    /// The engine closes the iterator wrongly in two ways. It does not wait for `return()` when the
    /// body throws, so the loop breaks and throws afterwards. And it calls `return()` when `next()`
    /// has failed, so the wrapper is told when the body has the turn.
    pub(super) fn for_await(&mut self, place: u32, node: Node<'p>) {
        let (Some(iterable), Some(body)) = (node.field("right"), node.field("body")) else {
            return;
        };
        self.edits.wrap(
            with_labels(node).range(),
            format!("{{const {LOOP}={{}};try{{"),
            format!("}}finally{{{}if({LOOP}.threw)throw {LOOP}.threw[0]}}}}", self.resume(node)),
        );
        self.iterated(place, iterable, LOOP);
        self.edits.wrap(
            body.range(),
            format!("try{{{}{LOOP}.inBody=true;", self.resume(body)),
            format!("}}catch({PREFIX}){{{LOOP}.threw=[{PREFIX}];break}}"),
        );
        // A pattern can throw, so it moves into the body.
        if let Some(kind) = node.field("kind")
            && let Some(pattern) = node.field("left").filter(|left| !left.is_leaf())
        {
            self.edits.replace(pattern.range(), format!(" {ITEM} "));
            self.edits.open(body.start(), kind.token());
            self.edits.splice(body.start()..body.start(), self.job.rewrite(pattern, None));
            self.edits.open(body.start(), format!("={ITEM};"));
            self.moved = pattern.id..pattern.after();
        }
    }

    /// `await using a = x` becomes `const a = x`, and an `await using` of a wrapper around `a`.
    pub(super) fn await_using(&mut self, place: u32, declaration: Node) {
        for part in declaration.children() {
            match (part.token(), part.field("name")) {
                ("await", _) => self.edits.replace(part.range(), ""),
                ("using" | ",", _) => self.edits.replace(part.range(), ";const "),
                (_, Some(name)) => {
                    let wrapper = format!("{DISPOSE}({place},{FRAME},{})", name.text());
                    self.edits
                        .close(part.end(), format!(";await using {PREFIX}{}={wrapper}", part.id));
                }
                _ => {}
            }
        }
    }

    /// The same for each round of `for (await using a of xs)`.
    pub(super) fn for_await_using(&mut self, place: u32, node: Node) {
        let (Some(name), Some(body)) = (node.field("left"), node.field("body")) else { return };
        for word in node.children() {
            match word.token() {
                "await" => self.edits.replace(word.range(), ""),
                "using" => self.edits.replace(word.range(), "const"),
                _ => {}
            }
        }
        self.resume_after(body);
        let wrapper = format!("{DISPOSE}({place},{FRAME},{})", name.text());
        self.edits.wrap(body.range(), format!("{{await using {PREFIX}={wrapper};"), "}");
    }

    /// Puts the frame back on the stack once a block has awaited its resources.
    pub(super) fn resume_after(&mut self, block: Node) {
        let resume = format!("{{using {PREFIX}={{[Symbol.dispose]:()=>{IN}({FRAME})}};");
        self.edits.wrap(block.range(), resume, "}");
    }
}

fn is_plain_generator(function: Node) -> bool {
    function.is_generator() && !function.is_async()
}
