//! The built-ins whose work neither allocation nor polling shows, each wrapped to charge for it.

use std::cell::{Cell, RefCell};
use std::ffi::CStr;

use rquickjs::qjs::{self, JSContext, JSValue};
use rquickjs::{Ctx, Object, Result};

use super::operations::cost_of_keys;
use super::{POLL, cache, charge, total, unmetered};
use crate::engine::internals;
use crate::engine::raw::{self, Call, Native};
use Items::*;

/// What the cost of a call grows with.
#[derive(Clone, Copy, PartialEq)]
enum Items {
    Nothing,
    OfThis,
    OfArgument,
    OfResult,
    /// Those of `this` that a search has passed.
    Searched,
    /// The comparisons that sorting `this` takes.
    Compared,
    /// Nothing, though the meters see work: the engine copies what V8 only links, or runs our library.
    Linked,
    /// Its polls, if the text is short: V8 compiles a pattern at once only for a long one.
    Backtracked,
    /// Those of the result, which V8 copies in one block, so its allocations do not count either.
    Copied,
    /// Those of `this`, if it is so long that V8 has to move them and not just the array's start.
    Moved,
    /// These two have a price of their own.
    KeysOfResult,
    KeyReached,
}

/// With no comparator, V8 turns two fractions into text for each comparison, which is this much slower.
const FRACTIONS_AS_TEXT: f64 = 5.0;
const LONG_TEXT: f64 = 1000.0;
const LONG_ARRAY: f64 = 16_384.0;

/// Where the functions are, their names, and the cost of a call and of each item.
struct Row(&'static str, &'static [&'static str], f64, Items, f64);

const SORT: Row = Row("Array.prototype", &["sort", "toSorted"], 100.0, Compared, 12.0);

/// These are wrapped in every run. [`sorting`] needs its row to be the first.
const COMMON: &[Row] = &[
    SORT,
    Row("JSON", &["parse"], 150.0, OfArgument, 5.0),
    Row("JSON", &["stringify"], 150.0, OfResult, 4.0),
    Row("Math", &["sin", "cos", "tan", "atan", "atan2", "exp", "log", "pow"], 15.0, Nothing, 0.0),
    Row("Object", &["keys", "values"], 20.0, OfResult, 10.0),
    Row("Object", &["entries"], 50.0, OfResult, 40.0),
    Row("Array", &["from"], 50.0, OfResult, 20.0),
    Row("Array.prototype", &["indexOf", "includes"], 10.0, Searched, 0.4),
    Row("Array.prototype", &["fill", "reverse"], 20.0, OfThis, 1.0),
    Row("Array.prototype", &["unshift"], 20.0, OfThis, 0.1),
    Row("Array.prototype", &["flat", "flatMap"], 50.0, OfResult, 30.0),
    Row("Array.prototype", &["join"], 60.0, OfResult, 4.0),
    Row("TypedArray.prototype", &["sort", "toSorted"], 100.0, Compared, 5.0),
    Row("TypedArray.prototype", &["indexOf", "includes"], 10.0, Searched, 0.5),
    Row("TypedArray.prototype", &["fill", "reverse"], 20.0, OfThis, 0.3),
    Row("String.prototype", &["concat"], 20.0, Linked, 0.0),
    Row("String.prototype", &["split"], 60.0, OfResult, 15.0),
    Row("String.prototype", &["replace", "replaceAll"], 50.0, OfThis, 0.5),
    Row("String.prototype", &["toLowerCase", "toUpperCase"], 20.0, OfThis, 0.5),
    Row("String.prototype", &["indexOf", "includes"], 10.0, Searched, 0.2),
    Row("String.prototype", &["match", "search", "padStart", "padEnd"], 40.0, Nothing, 0.0),
    Row("RegExp.prototype", &["exec"], 40.0, Backtracked, 8.0),
    Row("RegExp.prototype", &["test"], 10.0, Nothing, 0.0),
    Row("BigInt.prototype", &["toString"], 60.0, OfResult, 100.0),
    Row("Date.prototype", &["toISOString", "toString"], 500.0, Nothing, 0.0),
    Row("Number.prototype", &["toString", "toFixed"], 60.0, Nothing, 0.0),
];

/// These only once a file names them, to spare other runs.
const RARE: &[Row] = &[
    Row("Array.prototype", &["concat"], 30.0, Copied, 1.0),
    Row("Array.prototype", &["shift"], 5.0, Moved, 0.1),
    Row("Array.prototype", &["splice"], 30.0, Moved, 0.04),
    Row("Date", &["parse"], 130.0, Nothing, 0.0),
    Row(
        "Date.prototype",
        &["getFullYear", "getMonth", "getDate", "getDay", "getHours"],
        50.0,
        Nothing,
        0.0,
    ),
    Row("String.prototype", &["localeCompare"], 30.0, Linked, 0.0),
    Row("Map.prototype", &["get", "has", "set"], 20.0, KeyReached, 1.0),
    Row("WeakMap.prototype", &["set"], 200.0, Nothing, 0.0),
    Row("Set.prototype", &["add", "has"], 20.0, KeyReached, 1.0),
    Row("String.prototype", &["slice", "substring", "trim"], 10.0, Linked, 0.0),
    Row("Object", &["defineProperty", "setPrototypeOf"], 250.0, Nothing, 0.0),
    Row("Reflect", &["get", "set", "has"], 40.0, Nothing, 0.0),
    Row("String.prototype", &["matchAll"], 100.0, OfThis, 3.0),
    Row("Object", &["freeze"], 25.0, Nothing, 0.0),
    Row("Object", &["assign", "fromEntries"], 20.0, KeysOfResult, 1.0),
    Row("globalThis", &["encodeURI", "encodeURIComponent"], 60.0, OfResult, 3.0),
    Row("globalThis", &["decodeURI", "decodeURIComponent"], 60.0, OfArgument, 4.0),
];

fn row(number: usize) -> &'static Row {
    COMMON.get(number).unwrap_or_else(|| &RARE[number - COMMON.len()])
}

/// A wrapper's magic number is its row times this, plus the position of its name.
const NAMES_PER_ROW: usize = 16;

thread_local! {
    /// By magic number, what each function that has been called has cost, with all that it called.
    static SPENT: RefCell<Vec<(usize, f64)>> = const { RefCell::new(Vec::new()) };
    /// A bit for each row that has been wrapped on mention.
    static WRAPPED: Cell<u64> = const { Cell::new(0) };
}

/// The function that has cost the most since this was last asked, and how much.
pub fn take_costliest_call() -> Option<(String, f64)> {
    let (magic, cost) = SPENT.take().into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let Row(holder, names, ..) = *row(magic / NAMES_PER_ROW);
    let name = names[magic % NAMES_PER_ROW];
    let is_bare = holder.ends_with(".prototype") || holder == "globalThis";
    Some((if is_bare { format!("{name}()") } else { format!("{holder}.{name}()") }, cost))
}

#[inline]
pub fn forget_calls() {
    SPENT.with_borrow_mut(Vec::clear);
}

pub fn install(ctx: &Ctx) -> Result<()> {
    WRAPPED.set(0);
    (0..COMMON.len()).try_for_each(|number| wrap(ctx, number))
}

/// Wraps the rarer built-ins that `code` may call.
pub fn prepare_for(ctx: &Ctx, code: &str) {
    for (number, Row(holder, names, _, items, _)) in (COMMON.len()..).zip(RARE) {
        let class = holder.trim_end_matches(".prototype");
        let is_new = WRAPPED.get() & (1 << number) == 0;
        let needs_no_class = matches!(class, "Array" | "String" | "globalThis");
        // `new Set(items)` calls `add` without naming it.
        let needs_no_name = *items == KeyReached;
        if is_new
            && (needs_no_class || code.contains(class))
            && (needs_no_name || names.iter().any(|it| code.contains(it)))
        {
            WRAPPED.set(WRAPPED.get() | 1 << number);
            // The program may have removed or frozen it.
            if wrap(ctx, number).is_err() {
                ctx.catch();
            }
        }
    }
}

/// Charges for a sort that is done in the built-in's place.
pub fn sorting<T>(items: usize, sort: impl FnOnce() -> T) -> T {
    let (Row(_, _, per_call, _, per_item), before) = (SORT, total());
    let sorted = sort();
    charge(per_call + per_item * comparisons(items as f64));
    add_spent(0, total() - before);
    sorted
}

fn comparisons(items: f64) -> f64 {
    items * items.max(1.0).log2()
}

fn wrap(ctx: &Ctx, number: usize) -> Result<()> {
    let Row(path, names, ..) = *row(number);
    let holder = find(ctx, path)?;
    for (position, &name) in names.iter().enumerate() {
        raw::wrap::<Charged>(&holder, name, number * NAMES_PER_ROW + position)?;
    }
    Ok(())
}

fn find<'js>(ctx: &Ctx<'js>, path: &str) -> Result<Object<'js>> {
    if path == "TypedArray.prototype" {
        return find(ctx, "Int8Array.prototype")?.get("__proto__");
    }
    path.split('.').try_fold(ctx.globals(), |holder, name| holder.get(name))
}

struct Charged;

impl Native for Charged {
    const NAME: &'static CStr = c"";
    const ARITY: usize = 0;

    unsafe fn call(call: Call) -> Option<JSValue> {
        let magic = call.magic as usize;
        let Row(_, _, per_call, items, per_item) = *row(magic / NAMES_PER_ROW);
        let before = total();
        // SAFETY: the original is the one bound value, and the result is of the same context.
        unsafe {
            let forward = || call.forward(call.bound(0));
            let result =
                if matches!(items, Linked | Copied) { unmetered(forward) } else { forward() };
            if !qjs::JS_IsException(result) {
                charge(per_call + per_item * count(items, &call, result, total() - before));
                add_spent(magic, total() - before);
            }
            Some(result)
        }
    }
}

fn add_spent(magic: usize, cost: f64) {
    SPENT.with_borrow_mut(|spent| match spent.iter_mut().find(|entry| entry.0 == magic) {
        Some(entry) => entry.1 += cost,
        None => spent.push((magic, cost)),
    });
}

/// `metered` is what the meters have seen of the call.
unsafe fn count(items: Items, call: &Call, result: JSValue, metered: f64) -> f64 {
    let length = |value| unsafe { length(call.context, value) };
    let index = |value| unsafe {
        (qjs::JS_VALUE_GET_TAG(value) == qjs::JS_TAG_INT).then(|| qjs::JS_VALUE_GET_INT(value))
    };
    match items {
        Backtracked if length(call.argument(0)) < LONG_TEXT => metered.max(0.0) / POLL,
        Nothing | Linked | Backtracked => 0.0,
        // `fill` has been given a range.
        OfThis if index(call.argument(1)).is_some() => 0.0,
        OfThis => length(call.this),
        OfArgument => length(call.argument(0)),
        OfResult | Copied => length(result),
        Moved => Some(length(call.this)).filter(|&it| it > LONG_ARRAY).unwrap_or(0.0),
        KeysOfResult => unsafe { cost_of_keys(call.context, result) },
        KeyReached => unsafe { cache::cost_of_reaching(call.context, call.argument(0)) },
        Compared if unsafe { sorts_fractions_as_text(call) } => {
            comparisons(length(call.this)) * FRACTIONS_AS_TEXT
        }
        Compared => comparisons(length(call.this)),
        Searched => {
            let end = match index(result) {
                Some(found @ 0..) => f64::from(found),
                // `includes` has found it, we do not know where.
                None if unsafe { qjs::JS_ToBool(call.context, result) } == 1 => {
                    length(call.this) / 2.0
                }
                _ => length(call.this),
            };
            let start = index(call.argument(1)).unwrap_or(0);
            if start < 0 { 0.0 } else { (end - f64::from(start)).max(0.0) }
        }
    }
}

unsafe fn sorts_fractions_as_text(call: &Call) -> bool {
    // SAFETY: no JavaScript runs while the items are held.
    unsafe {
        qjs::JS_IsUndefined(call.argument(0))
            && qjs::JS_IsArray(call.this)
            && internals::raw_items(call.this)
                .last()
                .is_some_and(|&last| qjs::JS_VALUE_GET_NORM_TAG(last) == qjs::JS_TAG_FLOAT64)
    }
}

/// Zero for anything whose length only the program's own code could tell.
pub(super) unsafe fn length(context: *mut JSContext, value: JSValue) -> f64 {
    let mut length = 0;
    unsafe {
        if (raw::is_string(value)
            || qjs::JS_IsArray(value)
            || qjs::JS_GetTypedArrayType(value) >= 0)
            && qjs::JS_GetLength(context, value, &mut length) < 0
        {
            qjs::JS_FreeValue(context, qjs::JS_GetException(context));
        }
    }
    length as f64
}
