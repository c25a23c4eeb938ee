//! The values that a failure is about, as the run really had them. The engine does not pass them on.
//!
//! A call's arguments are still on its frame. An operand is there if a probe has kept it
//! (`instrument/rewrite/operands.rs`). A value that is neither is never quoted.

use rquickjs::{Ctx, Object, Value};

use crate::engine::inspect::{
    self, class_name, is_module_namespace, own_value, prototype, proxy_parts, to_string,
};
use crate::engine::internals;
use crate::instrument;
use crate::syntax::tree::Node;

#[derive(Clone, Copy)]
pub struct Values<'a, 'js> {
    pub ctx: &'a Ctx<'js>,
    /// That of the code in which the failure is, if it has probes.
    pub first_place: Option<u32>,
}

impl<'js> Values<'_, 'js> {
    /// What the function that failed was given.
    pub fn argument(self, index: usize) -> Option<Value<'js>> {
        self.argument_below(0, index)
    }

    pub fn argument_below(self, depth: usize, index: usize) -> Option<Value<'js>> {
        let given = internals::arguments(self.ctx, depth)?.into_iter().nth(index);
        Some(given.unwrap_or_else(|| Value::new_undefined(self.ctx.clone())))
    }

    /// The text of the function that failed.
    pub fn function_text(self) -> Option<String> {
        shown(&internals::function(self.ctx)?)
    }

    /// What this expression last gave.
    pub fn operand(self, node: Node) -> Option<Value<'js>> {
        self.kept(&instrument::operand_key(self.first_place?, node))
    }

    /// What an iterator's method of this name last returned, if that was no object.
    pub fn bad_result_of(self, method: &str) -> Option<Value<'js>> {
        let result = self.kept(method).filter(|result| !result.is_object());
        self.store()?.remove(method).ok()?;
        result
    }

    fn kept(self, key: &str) -> Option<Value<'js>> {
        own_value(&self.store()?, key).ok()?
    }

    fn store(self) -> Option<Object<'js>> {
        self.ctx.globals().get(instrument::OPERANDS).ok()
    }
}

/// `value[key]`, unless that would run a getter or a trap. `key` may be a symbol.
pub fn property<'js>(value: &Value<'js>, key: &Value<'js>) -> Option<Value<'js>> {
    let mut holder = value.as_object()?.clone();
    while !holder.is_proxy() {
        if let Some(found) = inspect::own(&holder, key).ok()? {
            let inspect::Slot::Value(value) = found.slot else { return None };
            return Some(value);
        }
        let Some(next) = prototype(&holder).ok()? else {
            return Some(Value::new_undefined(value.ctx().clone()));
        };
        holder = next;
    }
    None
}

pub fn named<'js>(value: &Value<'js>, name: &str) -> Option<Value<'js>> {
    property(value, &inspect::key(value.as_object()?, name).ok()?)
}

pub fn is_nullish(value: &Value) -> bool {
    value.is_null() || value.is_undefined()
}

/// What `typeof` gives.
pub fn type_of(value: &Value) -> &'static str {
    match value {
        _ if value.is_undefined() => "undefined",
        _ if value.is_bool() => "boolean",
        _ if value.is_number() => "number",
        _ if value.is_string() => "string",
        _ if value.is_symbol() => "symbol",
        _ if value.is_big_int() => "bigint",
        _ if value.is_function() => "function",
        _ => "object",
    }
}

/// A value after its type: `number 5`.
pub fn typed(value: &Value) -> Option<String> {
    Some(match type_of(value) {
        "string" => format!("string \"{}\"", shown(value)?),
        kind @ ("boolean" | "number") => format!("{kind} {}", shown(value)?),
        _ if value.is_null() => "object null".to_owned(),
        kind => kind.to_owned(),
    })
}

/// As V8 puts a value in a message, without calling any of its methods.
pub fn shown(value: &Value) -> Option<String> {
    let text = |value: Value| value.as_string()?.to_string().ok();
    let Some(object) = value.as_object().filter(|_| !value.is_function()) else {
        return to_string(value).ok();
    };
    if object.is_proxy() {
        return shown(&proxy_parts(object)?.0.into_value());
    }
    if object.is_error() {
        return Some(inspect::headline(
            &text(named(value, "name")?)?,
            &text(named(value, "message")?)?,
        ));
    }
    if is_module_namespace(object).ok()? {
        return Some("[object Module]".to_owned());
    }
    let plain = Object::new(value.ctx().clone()).ok()?.into_value();
    let class = || text(named(&named(value, "constructor")?, "name")?).filter(|it| !it.is_empty());
    Some(match class().filter(|_| named(value, "toString") == named(&plain, "toString")) {
        Some(class) => format!("#<{class}>"),
        None => format!("[object {}]", class_name(object).ok()?),
    })
}

/// Those of an array, up to the first that has a getter.
pub fn items<'js>(list: &Value<'js>) -> impl Iterator<Item = Value<'js>> + use<'js> {
    let length = list.as_array().filter(|_| !list.is_proxy()).map_or(0, |array| array.len());
    let list = list.clone();
    (0..length).map_while(move |index| named(&list, &index.to_string()))
}
