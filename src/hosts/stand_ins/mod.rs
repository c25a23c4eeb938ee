//! What a pasted snippet lacks. By default it fails as it would for real, and gets a hint. With
//! `--stand-ins` the thing is invented, and listed. The inventions are in `hosts/stand_ins/index.js`.

use std::collections::BTreeSet;

use rquickjs::{Ctx, Function, JsLifetime, Object, Result, Value};

use crate::runtime::{host, library};
use crate::snippet::Snippet;
use crate::syntax::{self, Program};
use crate::trace::{Event, Fact, NoteKind, PlaceId, Trace};

/// Starts the name of a module that has been invented.
pub const STAND_IN: &str = "stand-in:";

/// Globals that only some runtimes have. Their absence is the truth, and not a gap in the snippet.
const NEWER_GLOBALS: [&str; 7] = [
    "queueMicrotask",
    "globalThis",
    "AbortController",
    "MessageChannel",
    "performance",
    "fetch",
    "structuredClone",
];

const NOT_DEFINED: &str = " is not defined";

/// The last selector that matched nothing, and where it was used.
#[derive(Default, JsLifetime)]
struct Absent(Option<(String, Option<PlaceId>)>);

/// Defines the names that the snippet uses and nothing declares. A global that the runtime defines
/// later takes the place of its stand-in.
pub fn install(ctx: &Ctx) -> Result<()> {
    let host = host::get(ctx);
    if !host.options.model.stand_ins {
        return Ok(());
    }
    let names = Vec::from_iter(inventable_names(&host.snippet));
    inventor(ctx, "defineNames")?.call((names, host.options.model.net_time().as_ms_f64()))
}

/// The content of a file that is opened for reading and does not exist.
pub fn file(ctx: &Ctx, path: &str) -> Option<Vec<u8>> {
    let content =
        if path.ends_with(".json") { "{}\n".to_owned() } else { format!("stand-in for {path}\n") };
    is_invented(ctx, path).then(|| content.into_bytes())
}

/// The exports of a module that `require` cannot find.
pub fn package<'js>(ctx: &Ctx<'js>, specifier: &str) -> Result<Option<Value<'js>>> {
    let invent = || inventor(ctx, "inventPackage")?.call((specifier,));
    is_invented(ctx, specifier).then(invent).transpose()
}

/// The text of a module that `import` cannot find. It exports whatever the snippet might ask for.
pub fn package_source(ctx: &Ctx, specifier: &str) -> Option<String> {
    is_invented(ctx, specifier).then(|| {
        let snippet = &host::get(ctx).snippet;
        let names: BTreeSet<_> =
            programs(snippet).iter().flat_map(Program::imported_names).collect();
        let specifier = serde_json::Value::from(specifier);
        let mut source =
            format!("const standIn = globalThis[Symbol.for('loopscope.standIn')]({specifier});\n");
        for (index, name) in names.iter().filter(|name| *name != "default").enumerate() {
            source +=
                &format!("const e{index} = standIn.{name}; export {{ e{index} as {name} }};\n");
        }
        source + "export default standIn;\n"
    })
}

/// HTML for an element that a selector does not find.
pub fn element(ctx: &Ctx, selector: &str) -> Option<String> {
    let host = host::get(ctx);
    if !host.options.model.stand_ins {
        // Finding nothing is often what the program expects, so the hint waits for a failure.
        let at = host.tracer().last_position();
        host::state::<Absent>(ctx).borrow_mut().0 = Some((selector.to_owned(), at));
        return None;
    }
    let html = inventor(ctx, "inventElement")
        .and_then(|invent| invent.call::<_, Option<String>>((selector,)));
    html.ok().flatten().filter(|_| is_invented(ctx, selector))
}

/// Once the run is over, notes the errors that a stand-in would have prevented.
pub fn hint(ctx: &Ctx) {
    let host = host::get(ctx);
    let errors = errors_in(host.tracer().so_far());
    let mut inventable = None;
    for (message, at) in errors {
        let missing = match undefined_name(&message) {
            Some(name) => {
                let inventable = inventable.get_or_insert_with(|| inventable_names(&host.snippet));
                inventable.contains(name).then(|| (name.to_owned(), at))
            }
            None if is_about_nothing(&message) => host::state::<Absent>(ctx).borrow_mut().0.take(),
            None => None,
        };
        if let Some((what, at)) = missing {
            host.tracer().note_at(NoteKind::Missing { what }, at);
        }
    }
}

/// Notes that `what` is missing, or that it has been invented, and says which.
fn is_invented(ctx: &Ctx, what: &str) -> bool {
    let (host, what) = (host::get(ctx), what.to_owned());
    let invents = host.options.model.stand_ins;
    host.tracer().note(if invents {
        NoteKind::StandIn { what }
    } else {
        NoteKind::Missing { what }
    });
    invents
}

fn inventor<'js>(ctx: &Ctx<'js>, name: &str) -> Result<Function<'js>> {
    Object::from_value(library::require(ctx, "hosts/stand_ins/index.js")?)?.get(name)
}

fn inventable_names(snippet: &Snippet) -> BTreeSet<String> {
    let mut names = Program::undeclared_names(&programs(snippet));
    names.retain(|name| !NEWER_GLOBALS.contains(&name.as_str()));
    names
}

fn programs(snippet: &Snippet) -> Vec<Program> {
    syntax::programs(&snippet.text, snippet.language)
}

/// The first few errors that nothing caught, and the printed ones about a name, with their places.
fn errors_in(trace: &Trace) -> Vec<(String, Option<PlaceId>)> {
    const MOST: usize = 20;
    let uncaught = |fact: &Fact| match fact {
        Fact::Uncaught { message, .. } | Fact::Unhandled { reason: message, .. } => {
            Some(message.clone())
        }
        _ => None,
    };
    let mut errors = Vec::new();
    if trace.facts.iter().any(|fact| uncaught(fact).is_some()) {
        let facts = trace.steps.iter().filter_map(|step| match step.event {
            Event::Fact(fact) => Some((uncaught(&trace[fact])?, step.at)),
            _ => None,
        });
        errors.extend(facts.take(MOST));
    }
    let printed = trace.output.iter().take(MOST * 10).map(|write| &trace[write.text]);
    errors.extend(
        printed.filter(|text| text.contains(NOT_DEFINED)).map(|text| (text.to_owned(), None)),
    );
    errors
}

fn undefined_name(message: &str) -> Option<&str> {
    message.split_once(NOT_DEFINED)?.0.rsplit(' ').next()
}

fn is_about_nothing(message: &str) -> bool {
    ["of null", "of undefined", "is not of type"].iter().any(|words| message.contains(words))
}

/// What was invented first in this run, if anything.
pub fn first_invention(ctx: Ctx) -> Option<String> {
    let host = host::get(&ctx);
    let tracer = host.options.model.stand_ins.then(|| host.tracer())?;
    tracer.so_far().notes.iter().find_map(|note| match &note.kind {
        NoteKind::StandIn { what } => Some(what.clone()),
        _ => None,
    })
}
