//! One run, from the snippet to its trace.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::Receiver;

use rquickjs::Ctx;

use super::platform;
use crate::control::Control;
use crate::engine::{self, Budget, Engine, Stop, StopReason};
use crate::hosts::web::{self, globals};
use crate::hosts::{self, browser, stand_ins};
use crate::options::Options;
use crate::runtime::host::Host;
use crate::runtime::limits::{Limiter, Pause};
use crate::runtime::outside::Outside;
use crate::runtime::sources::Entry;
use crate::runtime::tracer::Tracer;
use crate::runtime::variables::Watch;
use crate::runtime::{SimulateError, audit, library, microtasks};
use crate::snippet::Snippet;
use crate::trace::audit::Audit;
use crate::trace::{EndReason, Ending, Inspection, SourceFile, Trace};

pub struct Request {
    pub snippet: Snippet,
    pub options: Options,
    /// Where a replay stops, and what it looks at there.
    pub pause: Option<(Pause, (Watch, browser::Filming))>,
    pub audit: Option<audit::Wanted>,
}

pub type Finished = Result<(Trace, Inspection, Audit), SimulateError>;

/// Makes an engine, and then waits for the parsed snippet. `deliver` gets the result before the
/// engine is taken down, which can be slow.
pub fn run(
    request: Request,
    entry: &Receiver<Entry>,
    stop: &Stop,
    control: &Control,
    deliver: impl FnOnce(Finished),
) {
    let budget = Budget::new(request.options.limits.max_memory, stop);
    let engine = Engine::new(stop, &budget);
    let Ok(entry) = entry.recv() else { return };
    match engine {
        Ok(engine) => deliver(run_on(&engine, request, entry, stop, control, budget)),
        Err(error) => deliver(Err(SimulateError::internal(error))),
    }
}

fn run_on(
    engine: &Engine,
    request: Request,
    entry: Entry,
    stop: &Stop,
    control: &Control,
    budget: Rc<Budget>,
) -> Finished {
    let Request { snippet, options, pause, audit: wanted } = request;
    let outside = Outside::new(&snippet, &options);
    let (platform, mixture) = platform::choose(&snippet, &entry, &options, &outside);
    let (pause, watch) = pause.unzip();
    let limiter = Limiter {
        stop: stop.clone(),
        budget: Rc::clone(&budget),
        control: control.clone(),
        max_steps: options.limits.max_steps as usize,
        pause,
        onlooker: None,
    };
    let mut tracer = Tracer::new(&options, limiter);
    tracer.add_file(SourceFile { name: snippet.name.clone(), text: snippet.text.clone() });
    if let Some(mixture) = mixture {
        tracer.note_at(mixture, None);
    }
    let host = Rc::new(Host {
        random: RefCell::new(fastrand::Rng::with_seed(seed_of(&options))),
        tracer: Rc::new(RefCell::new(tracer)),
        embedder: hosts::embedder_of(platform.runtime),
        stop: stop.clone(),
        ending: RefCell::default(),
        failure: RefCell::default(),
        snippet,
        options,
        platform,
        outside,
        budget,
    });

    engine
        .runtime()
        .set_host_promise_rejection_tracker(Some(Box::new(microtasks::track_rejection)));
    host.embedder.set_loader(engine.runtime());
    let (mut inspection, mut audited) = (Inspection::default(), Audit::default());
    let ran = engine.run(host.tracer.clone(), |ctx| {
        host.install(ctx);
        library::keep_originals(ctx, &["Map", "Promise", "Set"])?;
        engine::v8::install(ctx, host.platform.runtime)?;
        if let Some((watch, filming)) = &watch {
            browser::start_film(ctx, *filming);
            watch.install(ctx)?;
        }
        wanted.map(|wanted| audit::install(ctx, wanted)).transpose()?;
        let ending = run_loop(ctx, &host, entry);
        audited = audit::take(ctx);
        if let Some((watch, _)) = &watch {
            let (page, earlier_pages) = browser::end_film(ctx);
            inspection.page = host.platform.runtime.is_browser().then_some(page);
            inspection.earlier_pages = earlier_pages;
            inspection.scopes = watch.read(ctx);
        }
        microtasks::note_leftovers(ctx, &host);
        stand_ins::hint(ctx);
        web::outside::note_unused(ctx, !ending.as_ref().is_ok_and(|it| !it.was_stopped()));
        Ok(ending)
    });
    // A limit can strike while the engine is still being set up.
    let stopped = |error| at_limit(&host).map(Ok).ok_or_else(|| SimulateError::internal(error));
    let ending = ran.or_else(stopped)??;

    let mut trace = host.tracer().finish(ending, host.outside.take_inputs());
    trace.platform = host.platform.clone();
    Ok((trace, inspection, audited))
}

fn run_loop(ctx: &Ctx, host: &Rc<Host>, entry: Entry) -> Result<Ending, SimulateError> {
    // A run that is repeated because it got stuck before its first step ends here.
    host.tracer().stop_at_step_limit();
    let installed =
        host.check(ctx).and_then(|()| globals::install(ctx)).and_then(|()| stand_ins::install(ctx));
    let outcome = installed.and_then(|()| host.embedder.run(ctx, entry));
    let error = outcome.err().map(|error| rquickjs::CaughtError::from_error(ctx, error));
    if let Some(failure) = host.failure.take() {
        return Err(failure);
    }
    match (at_limit(host), error) {
        (Some(ending), _) => Ok(ending),
        (None, Some(error)) if !host.stop.is_set() => Err(SimulateError::internal(error)),
        _ => {
            host.stop.set(StopReason::Ended);
            Ok(host.ending.take().unwrap_or_default())
        }
    }
}

fn at_limit(host: &Host) -> Option<Ending> {
    let Some(StopReason::Limit(limit)) = host.stop.reason() else { return None };
    let at = host.tracer().last_position();
    Some(Ending { reason: EndReason::Limit(limit), exit_code: Ending::EXIT_STOPPED, at })
}

fn seed_of(Options { model, .. }: &Options) -> u64 {
    model.schedule.as_ref().and_then(|schedule| schedule.seed).or(model.seed).unwrap_or(0)
}
