//! Gives an async generator a way out of a `yield*` that takes no tick, for `instrument/helpers/close.js`.

use super::*;

/// The value of a `yield*`, on its way to the variable that is declared with it.
const RESULT: &str = "$ls_result";

impl Prober<'_> {
    /// Notes the statements of an async generator that [`Self::leave_if_closing`] is to wrap.
    pub(super) fn find_delegations(&mut self, function: Node) {
        if self.plan.slow_await {
            return;
        }
        let own = || function.descendants().skip(1).filter(|it| it.owner().id == function.id);
        let disposes = own().any(|it| it.kind() == "using_declaration");
        let diverting: FxHashSet<usize> = own().flat_map(tries_diverted_by).collect();
        for statement in own().filter_map(delegating_statement) {
            let around = || statement.ancestors().skip(1).take_while(|it| !it.is_function());
            let is_diverted =
                |it: Node| it.kind() != "finally_clause" && diverting.contains(&it.parent().id);
            let can_answer = !disposes && !around().any(is_diverted);
            self.delegating.insert(statement.id, can_answer);
            if can_answer {
                self.around_delegating.extend(around().map(|it| it.id));
            }
        }
    }

    /// What `iterate.js` is told about a `yield*`.
    pub(super) fn way_out(&self, delegation: Node) -> String {
        let can_answer =
            delegating_statement(delegation).and_then(|it| self.delegating.get(&it.id));
        can_answer.map_or("null".into(), |can_answer| format!("{{canAnswer:{can_answer}}}"))
    }

    /// Hands the value over once every `finally` has run, unless one of them has thrown.
    pub(super) fn answer_if_closing(&mut self, node: Node) {
        if self.around_delegating.contains(&node.id) && is_outermost(node) {
            let cancel = format!("catch({PREFIX}){{{FRAME}.answer=void 0;throw {PREFIX}}}");
            let answer = format!("}}{cancel}finally{{{FRAME}.answer?.()}}");
            self.edits.wrap(node.range(), "try{", answer);
        }
    }

    pub(super) fn leave_if_closing(&mut self, node: Node) {
        if node.kind() == "catch_clause"
            && self.around_delegating.contains(&node.parent().id)
            && let Some(body) = node.field("body")
        {
            self.edits.open(body.start() + 1, format!("{FRAME}.answer=void 0;"));
        }
        if !self.delegating.contains_key(&node.id) {
            return;
        }
        let answer =
            if is_outermost(node) { format!("{FRAME}.answer?.();") } else { String::new() };
        let leave =
            format!("}}finally{{if({FRAME}.isClosing){{{FRAME}.isClosing=false;{answer}return}}}}");
        let Some((keyword, name, value)) = sole_binding(node) else {
            return self.edits.wrap(node.range(), "try{", leave);
        };
        self.edits.replace(node.start()..value.start(), format!("try{{var {RESULT}="));
        self.edits.close(node.end(), format!("{leave}{keyword} {name}={RESULT};"));
    }
}

/// The statement around a `yield*`, if it can stand in a `try` block.
fn delegating_statement(node: Node) -> Option<Node> {
    if node.kind() != "yield_expression" || !node.has_token("*") {
        return None;
    }
    let statement = node.ancestors().find(|it| it.is_statement())?;
    let is_in_head = statement.parent().is_loop() && statement.role() != "body";
    let can_wrap = matches!(
        statement.kind(),
        "expression_statement" | "return_statement" | "variable_declaration"
    ) || sole_binding(statement).is_some_and(|(_, _, value)| value.id == node.id);
    (can_wrap && !is_in_head).then_some(statement)
}

/// The keyword, name and value of a `let` or `const` with one plain name.
fn sole_binding<'s>(statement: Node<'s>) -> Option<(&'s str, &'s str, Node<'s>)> {
    if statement.kind() != "lexical_declaration" || statement.parts().count() != 1 {
        return None;
    }
    let declarator = statement.parts().next()?;
    let name = declarator.field("name").filter(|name| name.is_leaf())?;
    Some((statement.children().next()?.text(), name.text(), declarator.field("value")?))
}

/// The `try` statements in whose `finally` this could keep a `return` from ending the function.
fn tries_diverted_by(node: Node) -> impl Iterator<Item = usize> {
    let jumps = matches!(
        node.kind(),
        "return_statement" | "break_statement" | "continue_statement" | "yield_expression"
    );
    let around = node.ancestors().take_while(move |it| jumps && !it.is_function());
    around.filter(|it| it.kind() == "finally_clause").map(|it| it.parent().id)
}

fn is_outermost(statement: Node) -> bool {
    statement.parent().kind() == "statement_block" && statement.parent().parent().is_function()
}
