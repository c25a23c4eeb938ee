//! `util.format`: the arguments of `console.log` as one text.

use rquickjs::{Ctx, Function, Object, Result, Symbol, Value};

use super::{Compact, Dialect, Inspector, MAX_LEVELS, Options, inspect, reflect, to_string};
use crate::engine::function_name;

/// The classes whose own way of becoming a string `%s` passes over.
const PLAINLY_WORDED: [&str; 10] = [
    "Array", "BigInt", "Boolean", "Date", "Error", "Number", "Object", "RegExp", "String", "Symbol",
];

pub fn format<'js>(ctx: &Ctx<'js>, args: &[Value<'js>], options: &Options) -> Result<String> {
    let Some((first, rest)) = args.split_first() else {
        return Ok(String::new());
    };
    // Node 10 goes by the first value. After a string it inspects objects only, so a function shows
    // as its source; after anything else it inspects all, so a string shows in quotes.
    let show = |value: &Value<'js>| {
        let is_coerced = match options.dialect {
            Dialect::Node10 => first.is_string() && (value.is_function() || !value.is_object()),
            _ => value.is_string(),
        };
        if is_coerced { to_string(value) } else { inspect(ctx, value, options) }
    };
    let mut text = show(first)?;
    let mut rest = rest.iter();
    if first.is_string() && args.len() > 1 && text.contains('%') {
        text = substitute(ctx, &text, &mut rest, options)?;
    }
    for value in rest {
        text.push(' ');
        text += &show(value)?;
    }
    Ok(text)
}

fn substitute<'js>(
    ctx: &Ctx<'js>,
    template: &str,
    args: &mut std::slice::Iter<Value<'js>>,
    options: &Options,
) -> Result<String> {
    let letters = if options.dialect == Dialect::Node10 { "sdifjoO" } else { "sdifjoOc" };
    let mut text = String::with_capacity(template.len());
    let mut chars = template.chars().peekable();
    while let Some(c) = chars.next() {
        if c == '%'
            && chars.next_if_eq(&'%').is_none()
            && let Some(&letter) = chars.peek().filter(|letter| letters.contains(**letter))
            && let Some(value) = args.next()
        {
            chars.next();
            text += &specifier(ctx, letter, value, options)?;
        } else {
            text.push(c);
        }
    }
    Ok(text)
}

fn specifier<'js>(
    ctx: &Ctx<'js>,
    letter: char,
    value: &Value<'js>,
    options: &Options,
) -> Result<String> {
    let plain = Options { colors: false, ..*options };
    let through = |conversion: &str| {
        if value.is_symbol() {
            return Ok("NaN".to_owned());
        }
        let convert: Function = ctx.globals().get(conversion)?;
        Inspector::new(ctx, plain).number(&convert.call((value.clone(),))?)
    };
    match letter {
        's' if options.dialect == Dialect::Node10 => to_string(value),
        's' | 'd' | 'i' if value.is_big_int() => inspect(ctx, value, &plain),
        's' if value.is_number() => inspect(ctx, value, &plain),
        's' => match value.as_object() {
            Some(object) if !value.is_function() && !has_own_wording(object)? => {
                inspect(ctx, value, &Options { depth: 0.0, compact: Compact::Levels(3), ..plain })
            }
            _ => to_string(value),
        },
        'd' => through("Number"),
        'i' => through("parseInt"),
        'f' => through("parseFloat"),
        'j' => json(ctx, value),
        'o' => inspect(
            ctx,
            value,
            &Options { show_hidden: true, show_proxy: true, depth: 4.0, ..*options },
        ),
        'O' => inspect(ctx, value, options),
        _ => Ok(String::new()),
    }
}

/// Whether the program or the host, and not the language, says how the object becomes a string.
fn has_own_wording(object: &Object) -> Result<bool> {
    let keys = [
        reflect::key(object, "toString")?,
        Symbol::to_primitive(object.ctx().clone()).into_value(),
    ];
    let mut holder = reflect::past_proxies(object);
    for _ in 0..MAX_LEVELS {
        let Some(current) = holder.take().filter(|current| !current.is_proxy()) else { break };
        for key in &keys {
            if let Some(reflect::Slot::Value(method)) =
                reflect::own(&current, key)?.map(|property| property.slot)
            {
                let class = reflect::own_constructor(&current)?.map(|it| function_name(&it));
                let is_plain = class.is_some_and(|name| PLAINLY_WORDED.contains(&name.as_str()));
                return Ok(method.is_function() && !is_plain);
            }
        }
        holder = reflect::prototype(&current)?;
    }
    Ok(false)
}

fn json<'js>(ctx: &Ctx<'js>, value: &Value<'js>) -> Result<String> {
    if let Ok(text) = ctx.json_stringify(value.clone()) {
        return text.map_or(Ok("undefined".to_owned()), |text| text.to_string_lossy());
    }
    let thrown = ctx.catch();
    if thrown.is_error()
        && !thrown.is_uncatchable_error()
        && to_string(&thrown)? == "TypeError: circular reference"
    {
        return Ok("[Circular]".to_owned());
    }
    Err(ctx.throw(thrown))
}
