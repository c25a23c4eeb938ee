//! The variables at one step, read in a replay that stops there.
//!
//! That replay has extra probes where each frame will stand. They leave behind closures, through
//! which the variables can still be read once the stop has unwound the stack.

use rquickjs::object::Property;
use rquickjs::{Ctx, Function, JsLifetime, Object, Result, Value};

use super::host;
use crate::engine::Table;
use crate::engine::inspect::{attempt, trees};
use crate::instrument;
use crate::trace::{Event, Frame, PlaceId, Scope, StepId, Trace};

/// Frames further down than this have no variables.
const MAX_FRAMES: usize = 64;

/// What a replay is to look at.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// Innermost first.
    frames: Vec<Frame>,
    places: Vec<PlaceId>,
}

/// By depth in the call stack and by function, the closures that were last left there.
#[derive(Default, JsLifetime)]
struct Seen<'js>(Table<(u32, u32), Object<'js>>);

#[derive(Default, JsLifetime)]
struct Watched(Vec<u32>);

/// Gives the closures for what the library shows among the variables.
#[derive(Default, JsLifetime)]
struct Offered<'js>(Option<Function<'js>>);

impl Watch {
    pub fn at(trace: &Trace, step: StepId) -> Self {
        let step = trace[step];
        let stack = std::iter::successors(step.frame, |&frame| trace[frame].parent);
        let frames: Vec<_> = stack.map(|frame| trace[frame]).collect();
        let top = match step.event {
            Event::Return(left) | Event::Suspend(left) => trace[left].called_from,
            _ => step.at,
        };
        let below = frames
            .iter()
            .take(MAX_FRAMES)
            .flat_map(|frame| [Some(frame.function), frame.called_from]);
        Self { places: below.chain([top]).flatten().collect(), frames }
    }

    pub fn install<'js>(&self, ctx: &Ctx<'js>) -> Result<()> {
        host::state::<Watched>(ctx).borrow_mut().0 =
            self.places.iter().map(|it| it.index() as u32).collect();
        ctx.globals().prop(instrument::SEE, Property::from(Function::new(ctx.clone(), see)?))
    }

    /// One scope for each frame. The run must have been stopped.
    pub fn read(&self, ctx: &Ctx) -> Vec<Scope> {
        let seen = host::state::<Seen>(ctx);
        let scope = |(index, frame): (usize, &Frame)| {
            let getters =
                seen.borrow().0.get(&(frame.depth, frame.function.index() as u32)).cloned();
            getters.filter(|_| index < MAX_FRAMES).map(|it| read_scope(&it)).unwrap_or_default()
        };
        let mut scopes: Vec<_> = self.frames.iter().enumerate().map(scope).collect();
        let offered = host::state::<Offered>(ctx).borrow().0.clone();
        let getters = offered.and_then(|offer| attempt(&offer, || offer.call::<_, Object>(())));
        if let (Some(innermost), Some(getters)) = (scopes.first_mut(), getters) {
            innermost.variables.splice(..0, read_scope(&getters).variables);
        }
        scopes
    }
}

/// `host:variables`.
pub fn binding<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    let offer =
        |ctx: Ctx<'js>, getters| host::state::<Offered>(&ctx).borrow_mut().0 = Some(getters);
    binding.set("offer", Function::new(ctx.clone(), offer)?)?;
    Ok(binding)
}

/// The numbers of the places that need the extra probes; none, unless this is a replay.
pub fn watched(ctx: &Ctx) -> Vec<u32> {
    host::state::<Watched>(ctx).borrow().0.clone()
}

fn see<'js>(
    ctx: Ctx<'js>,
    value: Value<'js>,
    function: u32,
    is_entering: bool,
    getters: Object<'js>,
) -> Result<Value<'js>> {
    let host = host::get(&ctx);
    host.check(&ctx)?;
    let depth = host.depth() as u32 + u32::from(is_entering);
    host::state::<Seen>(&ctx).borrow_mut().0.insert((depth, function), getters);
    Ok(value)
}

fn read_scope<'js>(getters: &Object<'js>) -> Scope {
    let read = |(name, getter): (String, Function<'js>)| {
        (name, attempt(&getter, || getter.call::<_, Value>(())))
    };
    let mut variables: Vec<_> = getters.props().flatten().map(read).collect();
    // Functions seldom change, and would crowd out what does.
    variables.sort_by_key(|(_, value)| value.as_ref().is_some_and(Value::is_function));
    Scope { variables: trees(variables) }
}
