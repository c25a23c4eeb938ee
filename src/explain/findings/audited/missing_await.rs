//! A promise that is taken for its value, or that leaves the `try` around it.

use super::{Beat, FindingKind, Review};
use crate::explain::flow::{AccessId, Cell, Flow, Key};
use crate::tr;
use crate::trace::audit::{Clause, Datum, Operation, Origin, Usage};
use crate::trace::{EntryId, PlaceKind, PromiseId, Time};

/// The methods that take what their callback returns as yes or no, or as an order.
const JUDGES: [&str; 7] = ["filter", "some", "every", "find", "findIndex", "findLast", "sort"];
/// The functions that make text or a number of what they are given.
const CONVERTERS: [&str; 11] = [
    "stringify",
    "String",
    "Number",
    "parse",
    "parseInt",
    "parseFloat",
    "join",
    "end",
    "write",
    "json",
    "setItem",
];
const PROMISE_MEMBERS: [&str; 4] = ["then", "catch", "finally", "constructor"];

impl Review<'_> {
    pub(super) fn missing_awaits(&mut self) {
        let flow = self.flow;
        for entry in flow.entries().filter(|&it| !flow[it].is_beginning) {
            if let Some(promise) = flow.value(entry).as_promise() {
                self.taken_for_value(entry, promise);
                self.escaped_try(entry, promise);
            }
            match flow.builtin(entry) {
                Some(name) if JUDGES.contains(&name) => _ = self.judged_by_promise(entry, name),
                Some(name) if CONVERTERS.contains(&name) || name == "log" => {
                    _ = self.converted(entry, name)
                }
                _ => {}
            }
        }
    }

    fn taken_for_value(&mut self, entry: EntryId, promise: PromiseId) -> Option<()> {
        let (flow, lang) = (self.flow, self.lang);
        // Whoever writes `Promise` or `then` knows that it is one, and has some other slip or aim.
        let made_by = origin(flow, entry).and_then(|it| flow.builtin(it));
        let is_knowing =
            matches!(made_by, Some("Promise" | "resolve" | "reject" | "catch" | "finally"));
        let is_ignored = !self.awaited.contains(&promise) && !is_knowing;
        let effect = match &flow.site(entry).usage {
            Usage::Converted => tr!(
                lang,
                "this uses the promise itself, not its result",
                "这里用的是 Promise 本身，不是它的结果"
            ),
            Usage::Tested(_)
                if is_ignored
                    && made_by != Some("then")
                    && is_always_promise(flow, origin(flow, entry)?) =>
            {
                tr!(
                    lang,
                    "a promise counts as true, whatever its result",
                    "不管结果是什么，Promise 都是真值"
                )
            }
            Usage::Compared
                if is_ignored
                    && is_always_promise(flow, origin(flow, entry)?)
                    && !is_beside_promise(flow, entry) =>
            {
                tr!(
                    lang,
                    "this compares the promise itself, not its result",
                    "这里比较的是 Promise 本身，不是它的结果"
                )
            }
            Usage::Opened(key)
                if (is_ignored || is_own_async_call(flow, entry))
                    && !PROMISE_MEMBERS.contains(&&**key)
                    && !has_own(flow, entry, key) =>
            {
                match &**key {
                    "" => tr!(
                        lang,
                        "this looks inside the promise, not its result",
                        "这里访问的是 Promise，不是它的结果"
                    ),
                    key => tr!(lang, "a promise has no `{key}`", "Promise 上没有 `{key}`"),
                }
            }
            Usage::Unpacked if is_ignored => tr!(
                lang,
                "this takes the promise apart, not its result",
                "这里解构的是 Promise，不是它的结果"
            ),
            Usage::Passed if is_ignored && is_put_on_page(flow, entry) => {
                tr!(lang, "the page shows [object Promise]", "页面上显示的是 [object Promise]")
            }
            _ => return None,
        };
        self.report_promise(entry, entry, effect)
    }

    fn converted(&mut self, call: EntryId, name: &str) -> Option<()> {
        let (flow, lang) = (self.flow, self.lang);
        let is_part = |it: EntryId| match flow.site(it).operation {
            Operation::Compute | Operation::Build(_) | Operation::Bind(_, Origin::Initializer) => {
                !matches!(flow.site(it).usage, Usage::Tested(_))
            }
            Operation::Read(_) => flow
                .read_at(it)
                .is_some_and(|read| matches!(flow[flow[read].cell], Cell::Variable(..))),
            _ => false,
        };
        let trail = flow.trail(call, |it| {
            is_part(it) && flow.value(it).is_object() && flow.value(it).as_promise().is_none()
        });
        let held = |it: EntryId| match flow.builtin(it) {
            Some("map") => flow.promise_of(flow.callees(it).next()?),
            _ => flow
                .value(it)
                .as_promise()
                .filter(|_| !matches!(flow.site(it).usage, Usage::Tested(_) | Usage::Opened(_))),
        };
        let holder = trail
            .entries()
            .skip(1)
            .find(|&it| held(it).is_some_and(|it| !self.awaited.contains(&it)))?;
        // People do print promises, to look at them. They do not then throw a result away.
        if name == "log"
            && flow.builtin(holder).is_none_or(|it| it != "map")
            && !has_unused_result(flow, origin(flow, holder)?)
        {
            return None;
        }
        let code = flow.code(call);
        self.report_promise(
            holder,
            call,
            tr!(
                lang,
                "{code} gets the promise, not its result",
                "{code} 拿到的是 Promise，不是它的结果"
            ),
        )
    }

    fn report_promise(&mut self, holder: EntryId, used: EntryId, effect: String) -> Option<()> {
        let (flow, lang) = (self.flow, self.lang);
        let made = origin(flow, holder).unwrap_or(holder);
        let code = flow.code(made);
        let message = tr!(
            lang,
            "{code} gives a promise, which is used without await: {effect}.",
            "{code} 得到的是 Promise，没有 await 就直接用了：{effect}。"
        );
        let mut story = vec![flow.beat(used, effect)];
        if made != used {
            story.insert(0, flow.beat(made, tr!(lang, "this gives a promise", "这里得到 Promise")));
        }
        self.add(FindingKind::MissingAwait, Some(flow.site(made).at), message, story);
        Some(())
    }

    fn judged_by_promise(&mut self, call: EntryId, method: &str) -> Option<()> {
        let (flow, lang) = (self.flow, self.lang);
        let is_new = |it: &PromiseId| {
            flow.partner(call).is_some_and(|start| it.index() >= flow[start].when.promises as usize)
        };
        let callback = flow.callees(call).find(|&it| {
            flow.promise_of(it).filter(is_new).is_some_and(|it| !self.awaited.contains(&it))
        })?;
        let message = tr!(
            lang,
            "`{method}` does not wait for the promise that its callback returns: it takes the promise itself for the answer.",
            "`{method}` 不会等待回调返回的 Promise，而是把 Promise 本身当作结果。"
        );
        let result = flow.shown(call);
        let story = vec![
            flow.beat(
                flow[callback].start?,
                tr!(lang, "this returns a promise", "这里返回 Promise"),
            ),
            Beat {
                focus: method.to_owned(),
                ..flow.beat(call, tr!(lang, "{method} gives {result}", "{method} 得到 {result}"))
            },
        ];
        self.add(FindingKind::MissingAwait, Some(flow.site(call).at), message, story);
        Some(())
    }

    fn escaped_try(&mut self, entry: EntryId, id: PromiseId) -> Option<()> {
        let (flow, lang) = (self.flow, self.lang);
        let (site, promise) = (flow.site(entry), flow.trace[id]);
        let Clause::Try { recovers, has_finally } = site.clause else { return None };
        let is_returned = site.usage == Usage::Returned;
        let is_kept = flow.entries_from(entry.index() + 1).next().is_some_and(|it| {
            matches!(flow.site(it).operation, Operation::Bind(_, Origin::Initializer))
        });
        let is_dropped = flow.invocation(entry).is_some()
            && (site.usage == Usage::Dropped || is_kept)
            && !self.awaited.contains(&id);
        // A generator's driver waits for what it is given.
        let function = flow.function(flow.call_of(entry)).map(|it| flow.trace[it].kind);
        if matches!(function, Some(PlaceKind::Generator | PlaceKind::AsyncGenerator)) {
            return None;
        }
        let settled = promise.settled.filter(|_| is_returned || is_dropped)?;
        let code = flow.code(entry);
        let (message, then) = if recovers && promise.rejected {
            (
                tr!(
                    lang,
                    "The try block is left without waiting for {code}, so its catch never sees the rejection.",
                    "try 块没有等待 {code} 就结束了，所以 catch 捕获不到它的错误。"
                ),
                tr!(
                    lang,
                    "the promise is rejected, and the catch does not run",
                    "Promise 被拒绝，catch 没有执行"
                ),
            )
        } else if has_finally
            && is_returned
            && flow.is_async(flow.call_of(entry))
            && flow.trace[settled].job != flow.job(entry)
            && is_fresh(flow, entry, id)
        {
            (
                tr!(
                    lang,
                    "The try block is left without waiting for {code}, so its finally runs before that work is done.",
                    "try 块没有等待 {code} 就结束了，所以 finally 在它完成之前就执行了。"
                ),
                tr!(lang, "only now does the promise settle", "Promise 到这时才有结果"),
            )
        } else {
            return None;
        };
        let step = settled.max(flow[entry].when.step);
        let story = vec![
            flow.beat(
                entry,
                tr!(
                    lang,
                    "this gives a promise, which is not awaited",
                    "这里得到 Promise，但没有 await"
                ),
            ),
            Beat { step, at: None, focus: String::new(), text: then },
        ];
        self.add(FindingKind::MissingAwait, Some(site.at), message, story);
        Some(())
    }
}

/// The call whose result a promise is, if only variables that never change lie between.
fn origin(flow: &Flow, entry: EntryId) -> Option<EntryId> {
    let is_constant = |it: EntryId| match flow.site(it).operation {
        Operation::Bind(..) => true,
        _ => flow.read_at(it).is_some_and(|read| {
            matches!(flow[flow[read].cell], Cell::Variable(..))
                && flow.writes(flow[read].cell).len() == 1
        }),
    };
    if !is_constant(entry) {
        return flow.invocation(entry).map(|_| entry);
    }
    let trail = flow.trail(entry, is_constant);
    trail.entries().find(|&it| flow.invocation(it).is_some() && flow.value(it) == flow.value(entry))
}

fn is_fresh(flow: &Flow, call: EntryId, promise: PromiseId) -> bool {
    let beginning = origin(flow, call).and_then(|it| flow.partner(it));
    beginning.is_some_and(|it| promise.index() >= flow[it].when.promises as usize)
}

/// A function that can also return something else may well be tested for which it did.
fn is_always_promise(flow: &Flow, call: EntryId) -> bool {
    let is_new = flow.value(call).as_promise().is_some_and(|it| is_fresh(flow, call, it));
    let Some(callee) = flow.callees(call).find(|&it| flow[it].is_direct) else { return is_new };
    let mut own =
        flow.entries_from(flow[callee].start.map_or(0, EntryId::index)).take_while(|&it| it < call);
    flow.is_async(callee)
        || is_new
            && !own.any(|it| {
                flow.call_of(it) == callee && matches!(flow.site(it).usage, Usage::Tested(_))
            })
}

/// Whether the function that uses a promise has got it from an async function that it names.
/// Code that takes any function's result may well look to see what that is.
fn is_own_async_call(flow: &Flow, entry: EntryId) -> bool {
    let call = origin(flow, entry).filter(|&it| flow.call_of(it) == flow.call_of(entry));
    call.is_some_and(|call| flow.callees(call).any(|it| flow[it].is_direct && flow.is_async(it)))
}

/// Whether the same statement has another promise, to compare this one with.
fn is_beside_promise(flow: &Flow, entry: EntryId) -> bool {
    const NEAR: usize = 200;
    let mut near = flow.entries_from(entry.index().saturating_sub(NEAR)).take(2 * NEAR);
    near.any(|it| {
        let is_operand =
            flow.site(it).at == flow.site(entry).at && flow.site(it).usage == Usage::Compared;
        it != entry && is_operand && flow.value(it).as_promise().is_some()
    })
}

/// Whether the program has given the promise a property of that name.
fn has_own(flow: &Flow, promise: EntryId, key: &str) -> bool {
    let cell =
        flow.cell_id(&Cell::Member(flow.value(promise).clone(), Key::Property(Datum::text(key))));
    let is_found = |&it: &AccessId| flow[it].value != Some(Datum::Undefined);
    let is_called = flow.fork_after(Some(promise)).at.is_some_and(|it| {
        flow.invocation(it).is_some_and(|call| &*call.name == key) && flow.partner(it).is_some()
    });
    is_called
        || cell.is_some_and(|it| !flow.writes(it).is_empty() || flow.reads(it).iter().any(is_found))
}

fn is_put_on_page(flow: &Flow, entry: EntryId) -> bool {
    let write = flow.entries_from(entry.index() + 1).next().and_then(|it| flow.write_at(it));
    write.is_some_and(|it| flow.is_on_page(flow[it].cell) && matches!(&flow[flow[it].cell], Cell::Member(_, Key::Property(key)) if matches!(key.as_text(), Some("textContent" | "value"))))
}

/// Whether a call is of an async function that waits, and then returns something.
fn has_unused_result(flow: &Flow, call: EntryId) -> bool {
    let callee = flow.callees(call).find(|&it| flow[it].is_direct && flow.is_async(it));
    let result = callee.and_then(|it| flow[it].result);
    result.is_some_and(|it| {
        *flow.value(it) != Datum::Undefined
            && flow[it].when.time > flow[call].when.time + Time::ms(1)
    })
}
