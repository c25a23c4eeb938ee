//! Sentences for a plain statement, and for the promises that a step settles.

use super::Narrator;
use crate::explain::causes::is_executor;
use crate::explain::excerpt;
use crate::explain::text::capitalized;
use crate::tr;
use crate::trace::{Event, PlaceId, PlaceKind, PromiseId, StepId};

const CODE_WIDTH: usize = 48;

impl Narrator<'_> {
    /// What a statement changes, as far as the trace or its first word tells.
    pub(super) fn statement(&self, step: StepId) -> String {
        let (trace, lang) = (self.trace, self.lang);
        let Some(at) = trace[step].at else {
            return tr!(lang, "A statement runs.", "执行一条语句。");
        };
        let (line, code) = (capitalized(&self.line_phrase(at)), self.first_line(at));
        if let Some(promise) = self.settled_by(step) {
            let (which, with) = (self.promise_phrase(Some(promise)), self.with_value(promise));
            return match trace[promise].rejected {
                _ if !trace.knows_outcome(promise) => {
                    tr!(lang, "{line} settles {which}.", "{line}改变了{which}的状态。")
                }
                true => tr!(
                    lang,
                    "{line} rejects {which}{with}.",
                    "{line}把{which}置为 rejected{with}。"
                ),
                false => tr!(
                    lang,
                    "{line} fulfils {which}{with}.",
                    "{line}把{which}置为 fulfilled{with}。"
                ),
            };
        }
        let keyword = code
            .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$')
            .next()
            .unwrap_or_default();
        match (keyword, self.called_next(step)) {
            (_, Some(function)) if is_executor(self.trace, function) => {
                tr!(
                    lang,
                    "{line} makes a promise, which starts out pending.",
                    "{line}创建一个 Promise，初始状态为 pending。"
                )
            }
            (_, Some(function)) => {
                let function = self.function_phrase(function);
                tr!(
                    lang,
                    "{line} needs {function} to run first: {code}",
                    "{line}要先执行{function}：{code}"
                )
            }
            ("if" | "switch", _) => {
                tr!(lang, "{line} chooses which way to go: {code}", "{line}判断走哪个分支：{code}")
            }
            ("for" | "while" | "do", _) => {
                tr!(lang, "{line} starts a loop: {code}", "{line}开始循环：{code}")
            }
            ("try", _) => tr!(
                lang,
                "{line} enters a try block, which sees what is thrown until it ends.",
                "{line}进入 try 块：块结束之前抛出的错误都会先经过它。"
            ),
            ("throw", _) => tr!(
                lang,
                "{line} throws, and what follows it is skipped: {code}",
                "{line}抛出错误，后面的代码被跳过：{code}"
            ),
            _ if trace[at].kind == PlaceKind::Return => {
                tr!(
                    lang,
                    "{line} works out what the function returns: {code}",
                    "{line}算出函数的返回值：{code}"
                )
            }
            _ => match assigned(trace.source_at(at)).map(|name| excerpt(name, CODE_WIDTH / 2)) {
                Some(name) => {
                    tr!(lang, "{line} sets {name}: {code}", "{line}给 {name} 赋值：{code}")
                }
                None => tr!(lang, "{line} runs: {code}", "执行{line}：{code}"),
            },
        }
    }

    /// A sentence on the promise that settles as a function returns, if the user could care.
    pub(super) fn settled_on_return(&self, step: StepId, function: PlaceId) -> String {
        let is_its_own = |&promise: &PromiseId| self.trace[promise].at == Some(function);
        let Some(promise) = self.trace.settled_at(step).take(8).find(is_its_own) else {
            return String::new();
        };
        let (state, with) = (self.settled_state(promise), self.with_value(promise));
        let function = self.function_phrase(function);
        tr!(
            self.lang,
            "The promise of {function} is now {state}{with}.",
            "{function}返回的 Promise 就此变为 {state}{with}。"
        )
    }

    fn settled_state(&self, promise: PromiseId) -> &'static str {
        match self.trace[promise].rejected {
            _ if !self.trace.knows_outcome(promise) => "settled",
            true => "rejected",
            false => "fulfilled",
        }
    }

    /// What a promise settled with, in a few characters.
    pub fn promise_value(&self, promise: PromiseId) -> Option<String> {
        self.trace[promise].value.map(|value| excerpt(&self.trace[value], CODE_WIDTH))
    }

    /// The end of a sentence: ` with 42`. Nothing for a promise that only signals.
    pub(super) fn with_value(&self, promise: PromiseId) -> String {
        match self.promise_value(promise).filter(|value| value != "undefined") {
            Some(reason) if self.trace[promise].rejected => {
                tr!(self.lang, " with {reason}", "（原因是 {reason}）")
            }
            Some(value) => tr!(self.lang, " with {value}", "（值为 {value}）"),
            None => String::new(),
        }
    }

    /// One that was pending before the step: `Promise.resolve()` settles nothing worth telling.
    fn settled_by(&self, step: StepId) -> Option<PromiseId> {
        self.trace.settled_at(step).take(8).find(|&promise| self.trace[promise].created < step)
    }

    /// The function that this statement is about to call.
    fn called_next(&self, step: StepId) -> Option<PlaceId> {
        let next =
            self.trace.steps.get(step.index() + 1).filter(|next| next.event == Event::Call)?;
        let frame = &self.trace[next.frame?];
        (frame.parent == self.trace[step].frame).then_some(frame.function)
    }

    fn first_line(&self, place: PlaceId) -> String {
        let mut source = self.trace.source_at(place).lines();
        let mut code = excerpt(source.next().unwrap_or_default(), CODE_WIDTH);
        if source.next().is_some() && !code.ends_with('…') {
            code.push_str(" …");
        }
        code
    }
}

/// The variable or property that a statement starts by declaring or assigning to.
fn assigned(code: &str) -> Option<&str> {
    let declared = ["const ", "let ", "var "].iter().find_map(|keyword| code.strip_prefix(keyword));
    let code = declared.unwrap_or(code);
    let (target, rest) =
        code.split_at(code.find(|c: char| !c.is_alphanumeric() && !"_$.#".contains(c))?);
    let rest = rest.trim_start();
    let assigns = ["++", "--", "+=", "-=", "*="].iter().any(|operator| rest.starts_with(operator))
        || rest.starts_with('=') && !rest.starts_with("==") && !rest.starts_with("=>");
    (assigns && !target.is_empty()).then_some(target)
}
