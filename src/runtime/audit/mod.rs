//! Writes the [`Audit`] of a run whose expressions report their values, and is `host:audit`.

mod values;

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::function::{Func, Opt};
use rquickjs::object::Property;
use rquickjs::{Ctx, Function, JsLifetime, Object, Result, Value};

use super::host::{self, Host};
use crate::engine::inspect::attempt;
use crate::instrument::audit::{AuditPlan, BEGIN, LOG, OPEN};
use crate::trace::audit::{Audit, Datum, Entry, Mark, Pretence, Site, Usage, When};
use crate::trace::{EndReason, Ending, EntryId, JobId, Limit, SiteId, StepId, Trace};
use values::Objects;

/// An audited run is stopped after so many entries.
const MOST_ENTRIES: usize = 400_000;
/// In one callback, a site reports only so often.
const MOST_VISITS: u32 = 500;
/// Each site keeps a preview of only so many objects.
const MOST_PREVIEWS: u32 = 50;
/// The token of a call that was not logged, and of which nothing is.
const UNLOGGED: i32 = -1;

#[derive(Clone, Debug, Default)]
pub struct Wanted {
    pub skips_hot_loops: bool,
    pub pretence: Option<Pretence>,
}

#[derive(Default, JsLifetime)]
struct Auditor<'js> {
    log: Option<Log>,
    objects: Objects<'js>,
    at_end: Vec<Function<'js>>,
}

#[derive(JsLifetime)]
struct Log {
    wanted: Wanted,
    audit: Audit,
    /// By site.
    visits: Vec<Visits>,
}

#[derive(Clone, Copy, Default)]
struct Visits {
    job: Option<JobId>,
    count: u32,
    previews: u32,
}

/// What every probe needs, and is too slow to look up each time.
#[derive(Clone)]
struct Reporter<'js> {
    host: Rc<Host>,
    auditor: Rc<RefCell<Auditor<'js>>>,
}

pub fn install<'js>(ctx: &Ctx<'js>, wanted: Wanted) -> Result<()> {
    let log = Log { wanted, audit: Audit::default(), visits: Vec::new() };
    host::state::<Auditor>(ctx).borrow_mut().log = Some(log);
    let globals = ctx.globals();
    globals.prop(OPEN, Property::from(Function::new(ctx.clone(), open)?))?;
    globals.prop(BEGIN, Property::from(Function::new(ctx.clone(), begin)?))?;
    globals.prop(LOG, Property::from(Function::new(ctx.clone(), log_value)?))
}

/// `None`, unless this run is audited.
pub fn plan(ctx: &Ctx) -> Option<AuditPlan> {
    let auditor = host::state::<Auditor>(ctx);
    let auditor = auditor.borrow();
    let Log { wanted, audit, .. } = auditor.log.as_ref()?;
    Some(AuditPlan { first_site: audit.sites.len(), skips_hot_loops: wanted.skips_hot_loops })
}

pub fn add_sites(ctx: &Ctx, sites: Vec<Site>) {
    if let Some(Log { audit, visits, .. }) = &mut host::state::<Auditor>(ctx).borrow_mut().log {
        audit.sites.extend(sites);
        visits.resize(audit.sites.len(), Visits::default());
    }
}

pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    if plan(ctx).is_some() {
        let at_end =
            |ctx: Ctx<'js>, look| host::state::<Auditor>(&ctx).borrow_mut().at_end.push(look);
        binding.set("mark", Func::from(mark))?;
        binding.set("atEnd", Func::from(at_end))?;
    }
    Ok(binding)
}

/// Call once the run is over. Its steps are still moments, until [`renumber`].
pub fn take(ctx: &Ctx) -> Audit {
    let auditor = host::state::<Auditor>(ctx);
    let at_end = std::mem::take(&mut auditor.borrow_mut().at_end);
    for look in at_end {
        attempt(&look, || look.call::<_, ()>(()));
    }
    auditor.borrow_mut().log.take().map(|log| log.audit).unwrap_or_default()
}

pub fn renumber(audit: &mut Audit, trace: &Trace) {
    let entries = audit.entries.iter_mut().map(|entry| &mut entry.when);
    for When { step, .. } in entries.chain(audit.marks.iter_mut().map(|mark| &mut mark.when)) {
        let shown = trace.step_at_moment(step.index() as u32);
        *step = shown.unwrap_or(*step).min(trace.last_step());
    }
}

fn open<'js>(ctx: Ctx<'js>, site: usize, call: i32) -> Result<i32> {
    // A function may be worth following although the call that made it was not.
    let entry = Reporter::of(&ctx).report(&ctx, site, [call.max(0), 0], false, None)?;
    Ok(entry.map_or(UNLOGGED, |entry| entry.number() as i32))
}

fn begin<'js>(ctx: Ctx<'js>, site: usize, call: i32, value: Opt<Value<'js>>) -> Result<i32> {
    let entry = Reporter::of(&ctx).report(&ctx, site, [call, 0], true, value.0.as_ref())?;
    Ok(entry.map_or(UNLOGGED, |_| call))
}

fn log_value<'js>(
    ctx: Ctx<'js>,
    site: usize,
    call: i32,
    value: Value<'js>,
    scope: i32,
) -> Result<Value<'js>> {
    let reporter = Reporter::of(&ctx);
    let entry = reporter.report(&ctx, site, [call, scope], false, Some(&value))?;
    let auditor = reporter.auditor.borrow();
    match auditor.log.as_ref().and_then(|log| log.wanted.pretence.as_ref()) {
        Some(pretence) if Some(pretence.lever) == entry => values::pretended(&ctx, pretence),
        _ => Ok(value),
    }
}

fn mark<'js>(
    ctx: Ctx<'js>,
    kind: String,
    subject: Value<'js>,
    detail: Opt<Value<'js>>,
) -> Result<()> {
    let reporter = Reporter::of(&ctx);
    let (subject, detail) = (reporter.datum(Some(&subject))?, reporter.datum(detail.0.as_ref())?);
    let (when, at) = (reporter.when(), reporter.host.tracer.borrow().position());
    if let Some(Log { audit, .. }) = &mut reporter.auditor.borrow_mut().log {
        let after = audit.entries.len().checked_sub(1).map(EntryId::new);
        audit.marks.push(Mark { kind, subject, detail, after, at, when });
    }
    Ok(())
}

impl<'js> Reporter<'js> {
    fn of(ctx: &Ctx<'js>) -> Self {
        Self { host: host::get(ctx), auditor: host::state(ctx) }
    }

    /// `tokens` are those of the call and of the scope.
    fn report(
        &self,
        ctx: &Ctx<'js>,
        site: usize,
        tokens: [i32; 2],
        is_beginning: bool,
        value: Option<&Value<'js>>,
    ) -> Result<Option<EntryId>> {
        let when = self.when();
        let Some(may_preview) = self.admit(site, tokens, when) else { return Ok(None) };
        let datum = self.datum(value)?;
        let preview = value.filter(|_| may_preview && datum.is_object()).and_then(values::preview);

        let mut auditor = self.auditor.borrow_mut();
        let Some(Log { audit, visits, .. }) = &mut auditor.log else { return Ok(None) };
        if audit.entries.len() == MOST_ENTRIES {
            return Err(self.host.end(ctx, EndReason::Limit(Limit::Steps), Ending::EXIT_STOPPED));
        }
        visits[site].previews += u32::from(preview.is_some());
        let [call, scope] =
            tokens.map(|token| (token > 0).then(|| EntryId::new(token as usize - 1)));
        let site = SiteId::new(site);
        let entry = Entry { site, is_beginning, call, scope, value: datum, preview, when };
        Ok(Some(EntryId::push(&mut audit.entries, entry)))
    }

    /// Counts a visit. If it is to be logged, says whether with a preview.
    fn admit(&self, site: usize, tokens: [i32; 2], when: When) -> Option<bool> {
        let mut auditor = self.auditor.borrow_mut();
        let Log { audit, visits, .. } = auditor.log.as_mut()?;
        let is_known = |&token: &i32| (0..=audit.entries.len() as i32).contains(&token);
        if self.host.stop.is_set() || !tokens.iter().all(is_known) {
            return None;
        }
        let visits = visits.get_mut(site)?;
        visits.count = if visits.job == when.job { visits.count.saturating_add(1) } else { 0 };
        visits.job = when.job;
        let is_shown = !matches!(audit.sites[site].usage, Usage::Opened(_));
        (visits.count < MOST_VISITS).then_some(is_shown && visits.previews < MOST_PREVIEWS)
    }

    fn datum(&self, value: Option<&Value<'js>>) -> Result<Datum> {
        let Some(value) = value else { return Ok(Datum::Undefined) };
        self.auditor.borrow_mut().objects.datum(&self.host, value)
    }

    /// Asking leaves hot code running.
    fn when(&self) -> When {
        let tracer = self.host.tracer.borrow();
        let trace = tracer.so_far();
        When {
            step: StepId::new(trace.steps.len().saturating_sub(1)),
            time: tracer.now(),
            job: trace.steps.last().and_then(|step| step.job),
            depth: tracer.depth() as u32,
            jobs: trace.jobs.len() as u32,
            promises: trace.promises.len() as u32,
            context: tracer.context.current,
        }
    }
}
