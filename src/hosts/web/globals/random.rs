//! `Math.random`, from the run's seed.

use rquickjs::{Ctx, JsLifetime};

use crate::runtime::{host, lacking, modules};
use crate::trace::{JobKind, NoteKind};

const RANDOM_NANOS: f64 = 6.0;

#[derive(Default, JsLifetime)]
struct IsRequiringPackage(bool);

/// Says whether the file that `require` is loading is a package's. Gives what was said before.
pub fn set_requiring_package(ctx: &Ctx, is_package: bool) -> bool {
    std::mem::replace(&mut host::state::<IsRequiringPackage>(ctx).borrow_mut().0, is_package)
}

pub fn random(ctx: Ctx) -> f64 {
    let host = host::get(&ctx);
    if !is_for_a_name(&ctx) {
        host.tracer().note(NoteKind::Random);
    }
    crate::engine::meter::charge(RANDOM_NANOS);
    host.random.borrow_mut().f64()
}

/// What a package draws as it loads makes a unique name, as in React, and decides no order.
fn is_for_a_name(ctx: &Ctx) -> bool {
    let host = host::get(ctx);
    let is_at_top = host.tracer().depth() == 0;
    let is_importing = is_at_top && host.tracer().running() == Some(JobKind::Script);
    (is_importing || host::state::<IsRequiringPackage>(ctx).borrow().0)
        && lacking::caller(ctx).is_some_and(|name| modules::is_in_package(&name))
}
