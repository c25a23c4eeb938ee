//! Exceptions that nobody caught, and Node's own complaints about arguments.

mod rejections;

use rquickjs::function::{Opt, Rest};
use rquickjs::{Ctx, Function, IntoJs, Object, Result, Value};

use super::Node;
use crate::engine::inspect;
use crate::hosts::web::console;
use crate::runtime::error::with_caret;
use crate::runtime::library::Lazy;
use crate::runtime::{host, lacking};
use crate::trace::{
    EndReason, Ending, Event, Fact, FileId, NoteKind, Place, PlaceId, PlaceKind, PromiseId,
    Runtime, SourceFile, Step, Stream, Trace,
};

const EXIT_UNCAUGHT: i32 = 1;
const EXIT_HANDLER_THREW: i32 = 7;

#[derive(Clone, Copy)]
pub enum Origin {
    Exception,
    Rejection(Option<PromiseId>),
}

pub fn expect_callback<'js>(
    ctx: &Ctx<'js>,
    api: &str,
    value: Option<Value<'js>>,
) -> Result<Function<'js>> {
    let value = value.unwrap_or_else(|| Value::new_undefined(ctx.clone()));
    if let Some(function) = value.as_function() {
        return Ok(function.clone());
    }
    host::get(ctx).tracer().note(NoteKind::NotACallback { api: api.to_owned() });
    helper(ctx, "checkCallback")?.call((value,))
}

pub fn expect_string<'js>(ctx: &Ctx<'js>, name: &str, value: Opt<Value<'js>>) -> Result<String> {
    let value = value.0.unwrap_or_else(|| Value::new_undefined(ctx.clone()));
    match value.as_string() {
        Some(text) => text.to_string(),
        None => helper(ctx, "checkType")?.call((value, name, "string")),
    }
}

/// One of Node's own errors, whose heading has its code.
pub fn throw_coded(ctx: &Ctx, class: &str, code: &str, message: &str) -> rquickjs::Error {
    let make =
        || helper(ctx, "coded")?.call((ctx.globals().get::<_, Function>(class)?, code, message));
    make().map_or_else(|error| error, |error| ctx.throw(error))
}

/// One that has its code only as a property.
pub fn throw_plain(ctx: &Ctx, code: &str, message: &str) -> rquickjs::Error {
    plain(ctx, code, message).map_or_else(|error| error, |error| ctx.throw(error.into_value()))
}

pub fn plain<'js>(ctx: &Ctx<'js>, code: &str, message: &str) -> Result<Object<'js>> {
    let error: Object = ctx.globals().get::<_, Function>("Error")?.call((message,))?;
    error.set("code", code)?;
    Ok(error)
}

fn helper<'js>(ctx: &Ctx<'js>, name: &'static str) -> Result<Function<'js>> {
    Lazy::named(name, "hosts/node/errors/index.js").load(ctx)?.get()
}

impl<'js> Node<'js> {
    /// Goes by the stack for an error of the main module, which surfaces only later, and for one
    /// that no statement threw, such as that of an `import` which cannot be linked.
    fn blame(&self, error: &Value<'js>, is_of_module: bool) {
        if !is_of_module && self.host.tracer().last_position().is_some() {
            return;
        }
        let (stack, mut tracer) = (self.describe(error), self.host.tracer());
        let (trace, line) = (tracer.so_far(), own_lines(tracer.so_far(), &stack).next());
        let statement =
            top_of_stack(trace, &stack).or_else(|| is_of_module.then(|| last_at_top(trace))?);
        if let Some(place) = statement.or_else(|| tracer.add_line(line?)) {
            tracer.blame(place);
        }
    }

    /// Returns only if a listener, a capture callback or a domain takes the error.
    pub(super) fn uncaught(&self, error: Value<'js>, origin: Origin) -> Result<()> {
        lacking::end_if_ours(&self.ctx, &error)?;
        let (ctx, message) = (&self.ctx, self.summary(&error));
        let captor = self.captor()?;
        let fatal = captor.is_none() && !self.has_listeners("uncaughtException")?;
        if !matches!(origin, Origin::Rejection(Some(_))) {
            self.blame(&error, matches!(origin, Origin::Rejection(None)));
        }
        let at = match origin {
            Origin::Rejection(Some(promise)) => self.host.tracer().so_far()[promise].at,
            _ => self.host.tracer().last_position(),
        };
        if !matches!(origin, Origin::Rejection(Some(_))) {
            self.host.tracer().fact(Fact::Uncaught { message: message.clone(), fatal });
        }
        let (origin, reason) = match origin {
            Origin::Exception => ("uncaughtException", EndReason::Uncaught { message }),
            Origin::Rejection(None) => ("unhandledRejection", EndReason::Uncaught { message }),
            Origin::Rejection(promise) => {
                ("unhandledRejection", EndReason::UnhandledRejection { promise, message })
            }
        };
        let arguments =
            || Ok::<_, rquickjs::Error>(Rest(vec![error.clone(), origin.into_js(ctx)?]));
        let heard =
            self.emit("uncaughtExceptionMonitor", arguments()?).and_then(|()| match captor {
                Some(captor) => captor.call::<_, Value>((error.clone(),)).map(drop),
                None => self.emit("uncaughtException", arguments()?),
            });
        let (error, exit_code) = match self.host.thrown(ctx, heard)? {
            Some(second) => (second, EXIT_HANDLER_THREW),
            None if fatal => (error, self.emit_exit_after_error(EXIT_UNCAUGHT)?),
            None => {
                self.immediates.borrow_mut().force_a_turn();
                return Ok(());
            }
        };
        host::print(ctx, Stream::Stderr, &self.obituary(&error, at));
        self.host.end_with(Ending { reason, exit_code, at });
        self.host.check(ctx)
    }

    /// What Node prints as it dies: the line with a caret, the error, and its own version.
    fn obituary(&self, error: &Value<'js>, at: Option<PlaceId>) -> String {
        let mut text =
            at.map(|at| source_line(self.host.tracer().so_far(), at)).unwrap_or_default();
        match error.as_string().map(rquickjs::String::to_string) {
            Some(Ok(thrown)) => text += &thrown,
            _ if text.is_empty() => text = self.describe(error),
            _ => text += &format!("\n{}", self.describe(error)),
        }
        match self.host.platform.runtime {
            Runtime::Node10 => text + "\n",
            _ => format!("{text}\n\nNode.js v{}\n", self.version.number),
        }
    }

    /// One line that says what was thrown.
    fn summary(&self, error: &Value<'js>) -> String {
        let description = self.describe(error);
        let text = |name| {
            let value =
                error.as_object()?.get::<_, Value>(name).inspect_err(|_| drop(self.ctx.catch()));
            value.ok()?.as_string()?.to_string().ok()
        };
        let Some((name, message)) = text("name").zip(text("message")) else {
            return description.split_whitespace().collect::<Vec<_>>().join(" ");
        };
        let message = message.lines().next().unwrap_or_default();
        // The stack's own heading has the error's code too, but may stand after a location.
        let is_heading = |line: &&str| line.starts_with(&name) && line.ends_with(message);
        match description.lines().find(is_heading) {
            Some(heading) => heading.to_owned(),
            None if message.is_empty() => name,
            None => format!("{name}: {message}"),
        }
    }

    fn describe(&self, error: &Value<'js>) -> String {
        inspect::inspect(&self.ctx, error, &console::options(&self.ctx)).unwrap_or_else(|_| {
            self.ctx.catch();
            "an error that cannot be shown".to_owned()
        })
    }
}

/// The statement in the first line of a stack trace that lies in one of the user's files.
pub(super) fn top_of_stack(trace: &Trace, stack: &str) -> Option<PlaceId> {
    own_lines(trace, stack).find_map(|line| {
        let is_there = |place: &Place| {
            (place.file, place.span.line) == line && place.kind != PlaceKind::TopLevel
        };
        trace.places.iter().position(is_there).map(PlaceId::new)
    })
}

/// The lines of the user's files that a stack trace names.
fn own_lines(trace: &Trace, stack: &str) -> impl Iterator<Item = (FileId, u32)> {
    stack.lines().filter(|line| line.starts_with("    at ")).filter_map(|frame| {
        let mut parts = frame.rsplitn(3, ':').skip(1);
        // A link error has no column.
        let (path, line) = match (parts.next()?, parts.next()) {
            (line, Some(path)) if line.parse::<u32>().is_ok() => (path, line),
            _ => frame.rsplit_once(':')?,
        };
        let named = trace.files.iter().enumerate().filter(|(_, file)| path.ends_with(&file.name));
        let (file, _) = named.max_by_key(|(_, file)| file.name.len())?;
        Some((FileId::new(file), line.parse().ok()?))
    })
}

/// The last statement that ran at the top level of a module.
fn last_at_top(trace: &Trace) -> Option<PlaceId> {
    let is_at_top = |step: &&Step| {
        let function = step.frame.map(|frame| trace[frame].function);
        step.event == Event::Statement
            && function.is_some_and(|it| trace[it].kind == PlaceKind::TopLevel)
    };
    trace.steps.iter().rfind(is_at_top)?.at
}

fn source_line(trace: &Trace, at: PlaceId) -> String {
    let Place { file, span, .. } = trace[at];
    let SourceFile { name, text } = &trace[file];
    excerpt(name, text, span.start as usize)
}

/// A file's name and line number, the line, and a caret under `offset`.
pub fn excerpt(name: &str, text: &str, offset: usize) -> String {
    let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let (number, line) = (text[..start].lines().count() + 1, text[start..].lines().next());
    let marked = with_caret(line.unwrap_or_default(), (offset - start) as u32 + 1);
    format!("{name}:{number}\n{marked}\n")
}
