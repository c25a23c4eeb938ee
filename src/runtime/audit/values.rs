//! The engine's values as plain data, and back. None of the program's code is run for that.

use std::hash::BuildHasher;

use rquickjs::{Ctx, IntoJs, JsLifetime, Object, Result, Value};
use rustc_hash::FxBuildHasher;

use crate::engine::inspect::{self, Compact, Options};
use crate::engine::{PromiseKey, Table};
use crate::runtime::host::Host;
use crate::trace::audit::{Datum, Pretence, Species};

const PREVIEW_ITEMS: usize = 5;
const PREVIEW_CHARS: usize = 80;

/// Every object that has been seen, by a digest of its address. Keeping it keeps the address taken.
#[derive(Default, JsLifetime)]
pub struct Objects<'js>(Table<u64, Known<'js>>);

#[derive(JsLifetime)]
struct Known<'js> {
    _kept: Value<'js>,
    datum: Datum,
}

impl<'js> Objects<'js> {
    pub fn datum(&mut self, host: &Host, value: &Value<'js>) -> Result<Datum> {
        if let Some(primitive) = primitive(value)? {
            return Ok(primitive);
        }
        let key = FxBuildHasher.hash_one(value);
        if let Some(known) = self.0.get(&key) {
            return Ok(known.datum.clone());
        }
        let datum = Datum::Object(self.0.len() as u32, species(host, value));
        self.0.insert(key, Known { _kept: value.clone(), datum: datum.clone() });
        Ok(datum)
    }
}

fn primitive(value: &Value) -> Result<Option<Datum>> {
    Ok(match (value.as_bool(), value.as_number()) {
        (Some(truth), _) => Some(Datum::Bool(truth)),
        (_, Some(number)) => Some(Datum::number(number)),
        _ if value.is_undefined() => Some(Datum::Undefined),
        _ if value.is_null() => Some(Datum::Null),
        _ if value.is_string() => Some(Datum::text(&inspect::to_string(value)?)),
        _ => None,
    })
}

fn species(host: &Host, value: &Value) -> Species {
    let is_node = |object: &Object| {
        let plain = |it: &Object| !it.is_proxy();
        let mut chain = std::iter::successors(Some(object.clone()).filter(plain), |it| {
            it.get_prototype().filter(plain)
        });
        chain.any(|it| inspect::has_own(&it, "isConnected").unwrap_or(false))
    };
    if value.is_promise() {
        Species::Promise(host.tracer.borrow_mut().promise_id(PromiseKey::of(value)))
    } else if value.is_function() {
        Species::Function
    } else if host.platform.runtime.is_browser() && value.as_object().is_some_and(is_node) {
        Species::Node
    } else {
        Species::Plain
    }
}

pub fn preview(value: &Value) -> Option<Box<str>> {
    // Showing an error would settle its stack, and a proxy has traps.
    if value.is_error() || value.is_proxy() || value.is_function() || value.is_promise() {
        return None;
    }
    let options = Options {
        depth: 0.0,
        max_array_length: PREVIEW_ITEMS,
        max_string_length: PREVIEW_CHARS,
        break_length: usize::MAX,
        compact: Compact::Always,
        custom_inspect: false,
        ..Options::default()
    };
    let text = inspect::attempt(value, || inspect::inspect(value.ctx(), value, &options))?;
    Some(text[..text.floor_char_boundary(PREVIEW_CHARS)].into())
}

pub fn pretended<'js>(ctx: &Ctx<'js>, pretence: &Pretence) -> Result<Value<'js>> {
    let value = value_of(ctx, &pretence.value)?;
    for (object, (key, field)) in value.as_object().into_iter().cycle().zip(&pretence.fields) {
        object.set(&**key, value_of(ctx, field)?)?;
    }
    Ok(value)
}

/// An object comes back as an empty one.
fn value_of<'js>(ctx: &Ctx<'js>, datum: &Datum) -> Result<Value<'js>> {
    match datum {
        Datum::Undefined => rquickjs::Undefined.into_js(ctx),
        Datum::Null => rquickjs::Null.into_js(ctx),
        Datum::Bool(truth) => truth.into_js(ctx),
        Datum::Number(bits) => f64::from_bits(*bits).into_js(ctx),
        Datum::Text(text, _) => (&**text).into_js(ctx),
        Datum::Object(..) => Object::new(ctx.clone()).into_js(ctx),
    }
}
