//! Makes QuickJS answer as V8 does where a program can tell them apart, and hides the probes.

mod attempt;
mod evaluated;
mod frames;
pub mod generator_queue;
mod json;
mod mends;
mod messages;
mod origin;
mod sort;
mod spot;
mod stack;
mod syntax;
mod timsort;
mod values;
mod weak;
mod wording;

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::function::{Rest, This};
use rquickjs::object::Property;
use rquickjs::{Ctx, Function, JsLifetime, Object, Result, Value};
use rustc_hash::FxHashMap;

pub use mends::mend;
pub use messages::finish_reason;
pub use origin::Origin;
pub use syntax::reword as reword_syntax_error;
pub use values::shown;

use crate::instrument::OPERANDS;
use crate::trace::Runtime;

/// The built-ins that are replaced: where each is, its name, and its stand-in.
const REPLACED: [(Holder, &str, StandIn); 9] = [
    (Holder::Global("Error"), "captureStackTrace", stack::capture),
    (Holder::Global("JSON"), "parse", json::remember_input),
    (Holder::Global("JSON"), "stringify", json::remember_input),
    (Holder::Global("Promise"), "try", attempt::attempt),
    (Holder::Prototype("Function"), "toString", origin::function_text),
    (Holder::Prototype("Array"), "sort", sort::in_place),
    (Holder::Prototype("Array"), "toSorted", sort::copied),
    (Holder::Global("globalThis"), "WeakRef", weak::construct_reference),
    (Holder::Prototype("FinalizationRegistry"), "register", weak::register),
];

enum Holder {
    Global(&'static str),
    Prototype(&'static str),
}

type StandIn = for<'js> fn(Replaced<'js>) -> Result<Value<'js>>;

/// One call of a built-in that has been replaced.
struct Replaced<'js> {
    ctx: Ctx<'js>,
    state: Rc<State<'js>>,
    original: Function<'js>,
    this: Value<'js>,
    arguments: Vec<Value<'js>>,
}

struct State<'js> {
    runtime: Runtime,
    error_class: Object<'js>,
    originals: Vec<Function<'js>>,
    /// By the name that the engine knows each by.
    origins: RefCell<FxHashMap<String, Rc<Origin>>>,
    /// While `Error.captureStackTrace` runs, the frames that it has found.
    captured: RefCell<Option<Vec<frames::Site>>>,
    /// What the running `JSON.parse` or `JSON.stringify` was given.
    json_input: RefCell<Option<Value<'js>>>,
    /// What `eval` or `Function` is about to compile.
    evaluated: RefCell<Option<evaluated::Code<'js>>>,
    /// The targets of weak references.
    kept_alive: RefCell<Vec<Value<'js>>>,
}

struct Installed<'js>(Rc<State<'js>>);

// SAFETY: `Changed` differs from `Self` only in the lifetime.
unsafe impl<'js> JsLifetime<'js> for Installed<'js> {
    type Changed<'to> = Installed<'to>;
}

pub fn install<'js>(ctx: &Ctx<'js>, runtime: Runtime) -> Result<()> {
    let globals = ctx.globals();
    let mut originals = Vec::new();
    for (index, (holder, name, stand_in)) in REPLACED.into_iter().enumerate() {
        let holder: Object = match holder {
            Holder::Global(global) => globals.get(global)?,
            Holder::Prototype(class) => globals.get::<_, Object>(class)?.get("prototype")?,
        };
        let original: Function = holder.get(name)?;
        let call = move |ctx: Ctx<'js>, This(this), Rest(arguments)| {
            let state = state(&ctx);
            let original = state.originals[index].clone();
            stand_in(Replaced { ctx, state, original, this, arguments })
        };
        let function = Function::new(ctx.clone(), call)?.with_name(name)?;
        let function = function.with_length(original.get("length")?)?;
        if let Some(prototype) = original.get::<_, Option<Object>>("prototype")? {
            prototype.set("constructor", function.clone())?;
            function.set_constructor(true);
            function.prop("prototype", Property::from(prototype))?;
        }
        holder.prop(name, Property::from(function).writable().configurable())?;
        originals.push(original);
    }
    let error_class: Object = globals.get("Error")?;
    let state = State {
        runtime,
        error_class: error_class.clone(),
        originals,
        origins: RefCell::default(),
        captured: RefCell::default(),
        json_input: RefCell::default(),
        evaluated: RefCell::default(),
        kept_alive: RefCell::default(),
    };
    // Storing fails only while other data is borrowed, and none is.
    let _ = ctx.store_userdata(Installed(Rc::new(state)));
    globals.prop(OPERANDS, Property::from(Object::new_proto(ctx.clone(), None)?))?;
    evaluated::install(ctx)?;
    stack::install(&error_class)
}

/// The library file that must be loaded before this code runs, if any.
pub fn library_for(code: &str) -> Option<&'static str> {
    let reads_last_match = ["RegExp.$", "RegExp.lastMatch"].iter().any(|name| code.contains(name));
    reads_last_match.then_some("engine/v8/last-match.js")
}

/// Says where the code that is compiled as `name` came from. Frames in any other code are hidden.
pub fn register(ctx: &Ctx, name: &str, origin: Origin) {
    state(ctx).origins.borrow_mut().insert(name.to_owned(), Rc::new(origin));
}

fn state<'js>(ctx: &Ctx<'js>) -> Rc<State<'js>> {
    let installed = ctx.userdata::<Installed>();
    Rc::clone(&installed.expect("this is installed before any code runs").0)
}

impl State<'_> {
    fn origin(&self, name: &str) -> Option<Rc<Origin>> {
        self.origins.borrow().get(name).cloned()
    }
}

impl<'js> Replaced<'js> {
    fn forward(&self) -> Result<Value<'js>> {
        self.original.call((This(self.this.clone()), Rest(self.arguments.clone())))
    }
}
