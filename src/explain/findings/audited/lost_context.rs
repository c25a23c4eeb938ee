//! A callback that is run with another `AsyncLocalStorage` store than it was registered with.

use rustc_hash::FxHashMap;

use super::{Beat, FindingKind, Review};
use crate::explain::flow::{CallId, Flow};
use crate::tr;
use crate::trace::EntryId;
use crate::trace::audit::{Datum, Mark, Operation, Species, Usage};

/// The calls that choose the store for a callback on purpose.
const SWITCHES: [&str; 4] = ["run", "exit", "runInAsyncScope", "bind"];

struct Contexts<'a> {
    flow: &'a Flow<'a>,
    /// What made each context but the first.
    entered: Vec<&'a Mark>,
    /// By name, where a function was given as an argument.
    handed: FxHashMap<&'a str, Vec<EntryId>>,
}

impl Review<'_> {
    pub(super) fn lost_contexts(&mut self) {
        let (flow, lang) = (self.flow, self.lang);
        let reads = flow
            .entries()
            .filter(|&it| flow.builtin(it) == Some("getStore") && !flow[it].is_beginning);
        let mut contexts = None;
        for read in reads {
            let contexts = contexts.get_or_insert_with(|| Contexts::of(flow));
            let Some(storage) = flow.receiver(read).map(|it| flow.value(it)) else { continue };
            let Some((callback, registered)) = contexts.stray_callback(read, storage) else {
                continue;
            };
            let Some((start, own)) = flow[callback].start.zip(contexts.store(storage, registered))
            else {
                continue;
            };
            let shown = |store: &Datum| {
                let mut holders = flow.entries().filter(|&it| flow.value(it) == store);
                holders
                    .find(|&it| flow[it].preview.is_some())
                    .map_or(Flow::datum_text(store), |it| flow.shown(it))
            };
            let seen_at = flow
                .forks(read)
                .find(|fork| fork.parent == callback)
                .and_then(|fork| fork.at)
                .unwrap_or(read);
            if self.has(FindingKind::LostContext, flow.site(seen_at).at) {
                continue;
            }
            let (own, seen) = (shown(own), shown(flow.value(read)));
            // A copy of its own store serves as well.
            if own == seen && !own.contains(['…', '[']) {
                continue;
            }
            let message = match contexts.store(storage, read) {
                None => tr!(
                    lang,
                    "This callback was registered with the store {own}, but is called from code that has none.",
                    "这个回调注册时的 store 是 {own}，调用它的代码却没有 store。"
                ),
                Some(_) => tr!(
                    lang,
                    "This callback was registered with the store {own}, but is called from code that has another, and sees {seen}.",
                    "这个回调注册时的 store 是 {own}，调用它的代码却有另一个 store，所以它看到的是 {seen}。"
                ),
            };
            let made = tr!(
                lang,
                "the callback is registered, with the store {own}",
                "注册回调，此时的 store 是 {own}"
            );
            let mut story =
                vec![Beat { step: flow[registered].when.step, ..flow.beat(start, made) }];
            let called = flow
                .fork_after(start.index().checked_sub(1).map(EntryId::new))
                .at
                .filter(|_| flow[start].when.depth > 1);
            story.extend(called.map(|it| {
                flow.beat(
                    it,
                    tr!(
                        lang,
                        "this calls it, with its own context",
                        "这里调用它，用的是这里的上下文"
                    ),
                )
            }));
            story.push(flow.beat(read, tr!(lang, "this gives {seen}", "这里得到 {seen}")));
            self.add(FindingKind::LostContext, Some(flow.site(seen_at).at), message, story);
        }
    }
}

impl<'a> Contexts<'a> {
    fn of(flow: &'a Flow<'a>) -> Self {
        let mut handed: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for entry in flow
            .entries()
            .filter(|&it| matches!(flow.value(it), Datum::Object(_, Species::Function)))
        {
            let site = flow.site(entry);
            let is_bound = matches!(&site.usage, Usage::Opened(method) if &**method == "bind");
            if (is_bound || matches!(site.usage, Usage::Passed | Usage::Other))
                && matches!(site.operation, Operation::Read(_))
            {
                handed
                    .entry(site.text.rsplit('.').next().unwrap_or_default())
                    .or_default()
                    .push(entry);
            }
        }
        Self { flow, entered: flow.marks("store entered").collect(), handed }
    }

    fn store(&self, storage: &Datum, at: EntryId) -> Option<&'a Datum> {
        let entered = |context: u32| self.entered.get((context as usize).checked_sub(1)?).copied();
        let mut chain = std::iter::successors(entered(self.flow[at].when.context), |it| {
            entered(it.when.context)
        });
        chain
            .find(|it| it.subject == *storage)
            .map(|it| &it.detail)
            .filter(|it| **it != Datum::Undefined)
    }

    /// The callback around a read that has come to run with a foreign store, and where it was registered.
    fn stray_callback(&self, read: EntryId, storage: &Datum) -> Option<(CallId, EntryId)> {
        let (flow, seen) = (self.flow, self.store(storage, read));
        let has_same_store =
            |call: &CallId| flow[*call].start.is_some_and(|it| self.store(storage, it) == seen);
        flow.callers(flow.call_of(read)).take_while(has_same_store).find_map(|call| {
            let registrations = self.registrations(call)?;
            let is_foreign =
                |&it: &EntryId| self.store(storage, it).is_some_and(|own| Some(own) != seen);
            let registered = *registrations.last()?;
            // Code that calls its own function inside `run` means it to see that store.
            let is_own_doing = flow.callers(call).any(|it| it == flow.call_of(registered));
            let is_stray =
                registrations.iter().all(is_foreign) && !is_own_doing && !self.is_switched(call);
            (is_stray && !self.is_shared(call, storage, registered)).then_some((call, registered))
        })
    }

    /// Where the function of a call was handed over to be called later.
    fn registrations(&self, call: CallId) -> Option<Vec<EntryId>> {
        let (flow, start) = (self.flow, self.flow[call].start?);
        if let Operation::Enter { given_to: Some(_) } = flow.site(start).operation {
            return Some(vec![
                flow[call].fork.after.filter(|&it| flow.call_of(it) == flow[call].maker)?,
            ]);
        }
        // A function that is not given back as a result has been left somewhere to be called.
        let maker = &flow[flow[call].maker];
        if let Some(made) = maker.start.filter(|&it| self.flow[it].when.context != 0) {
            let returns = maker.result.is_some_and(|it| {
                matches!(flow.value(it), Datum::Object(_, Species::Plain | Species::Function))
            });
            return (!returns).then(|| vec![made]);
        }
        let name =
            flow.trace[flow.function(call)?].name.and_then(|it| flow.trace[it].rsplit('.').next());
        let handed =
            name.and_then(|name| self.handed.get(name)).filter(|_| !flow[call].is_direct)?;
        let is_this_one =
            |&it: &EntryId| it < start && flow.is_within(flow.call_of(it), flow[call].maker);
        Some(handed.iter().copied().filter(is_this_one).collect())
    }

    fn is_switched(&self, call: CallId) -> bool {
        let flow = self.flow;
        let before = flow[call]
            .start
            .filter(|&it| flow[it].when.depth > 1)
            .and_then(|it| it.index().checked_sub(1));
        let called = flow.fork_after(before.map(EntryId::new)).at;
        called.and_then(|it| flow.builtin(it)).is_some_and(|name| SWITCHES.contains(&name))
    }

    /// The only listener of its kind, set up by whoever came first, serves everyone who emits.
    fn is_shared(&self, call: CallId, storage: &Datum, registered: EntryId) -> bool {
        let flow = self.flow;
        let alike = || flow.calls().filter(|&it| flow.function(it) == flow.function(call));
        let is_at_home = |it: CallId| {
            flow[it]
                .start
                .is_some_and(|it| self.store(storage, it) == self.store(storage, registered))
        };
        alike().all(|it| flow[it].maker == flow[call].maker) && alike().any(is_at_home)
    }
}
