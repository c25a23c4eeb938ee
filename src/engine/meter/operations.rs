//! The prices of the operations that have a probe of their own.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;

use rquickjs::qjs::{self, JSContext, JSValue};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{BLOCK_OUTSIDE_HEAP, BYTE_COPIED, BYTE_GROWN, PAGE, builtins, cache, charge};
use crate::engine::{internals, raw};
use crate::instrument::Work;

/// An object with more keys than this becomes a hash table.
const FEW: u32 = 128;
const ONE_OF_FEW: f64 = 4.0;
const ONE_OF_MANY: f64 = 180.0;

/// Looking a string up. One that is new must first be flattened, hashed and interned.
const KEY: f64 = 15.0;
const BUILT_KEY: f64 = 100.0;
const TEXT: f64 = 25.0;
const DELETE: f64 = 120.0;
const YIELD: f64 = 15.0;
const DATE_FROM_TEXT: f64 = 130.0;
/// The bytes of all but the smallest typed arrays lie outside the heap.
const TYPED_ARRAY: f64 = 60.0;
const ITEMS_IN_HEAP: f64 = 16.0;
const NEW_FUNCTION: f64 = 6000.0;
const NEW_FORMATTER: f64 = 20_000.0;
/// V8 compiles each pattern once.
const NEW_PATTERN: f64 = 3000.0;

/// An operation on `BigInt`s, and each multiplication of two of their words.
const BIG_OPERATION: f64 = 10.0;
const WORD_BY_WORD: f64 = 1.0;
/// From this many words on, V8 uses Karatsuba's method, which takes `n^1.6` of those and not `n^2`.
const KARATSUBA: f64 = 34.0;

thread_local! {
    /// The hashes of the patterns that have been compiled.
    static PATTERNS: RefCell<FxHashSet<u64>> = RefCell::default();
    /// The words of the right operand of the operation that is under way.
    static OPERAND: Cell<f64> = const { Cell::new(0.0) };
}

/// # Safety
/// `value` must be a live value of `context`.
#[inline]
pub unsafe fn charge_for(work: Work, context: *mut JSContext, value: JSValue) {
    use Work::*;
    // SAFETY: as the caller has promised.
    charge(unsafe {
        match work {
            Keys => cost_of_keys(context, value),
            Key if raw::is_string(value) => KEY + cache::cost_of_reaching(context, value),
            BuiltKey if raw::is_string(value) => {
                BUILT_KEY + cache::cost_of_reaching(context, value)
            }
            Text => TEXT,
            Deleted => DELETE,
            Pattern if raw::is_string(value) => cost_of_pattern(&raw::text(context, value)),
            Spread => refund_of_growth(builtins::length(context, value)),
            Yielded => YIELD,
            Date if raw::is_string(value) => DATE_FROM_TEXT,
            Bytes if builtins::length(context, value) > ITEMS_IN_HEAP => BLOCK_OUTSIDE_HEAP,
            Bytes => TYPED_ARRAY,
            Code => NEW_FUNCTION,
            Formatter => NEW_FORMATTER,
            Operand => {
                OPERAND.set(internals::words(value).unwrap_or(0.0));
                0.0
            }
            Product | Quotient | Remainder | Power => {
                internals::words(value).map_or(0.0, |result| cost_of_arithmetic(work, result))
            }
            Key | BuiltKey | Pattern | Date => 0.0,
        }
    });
}

/// Zero for a proxy, whose keys only the program's own code could tell.
///
/// # Safety
/// `value` must be a live value of `context`.
pub(super) unsafe fn cost_of_keys(context: *mut JSContext, value: JSValue) -> f64 {
    let (mut keys, mut count) = (std::ptr::null_mut(), 0);
    super::unmetered(|| unsafe {
        if !qjs::JS_IsObject(value) || qjs::JS_IsProxy(value) {
            return;
        }
        let strings = qjs::JS_GPN_STRING_MASK as _;
        if qjs::JS_GetOwnPropertyNames(context, &mut keys, &mut count, value, strings) < 0 {
            qjs::JS_FreeValue(context, qjs::JS_GetException(context));
        } else {
            qjs::JS_FreePropertyEnum(context, keys, count);
        }
    });
    f64::from(count) * if count > FEW { ONE_OF_MANY } else { ONE_OF_FEW }
}

fn cost_of_pattern(source: &str) -> f64 {
    let is_new = PATTERNS.with_borrow_mut(|known| known.insert(FxBuildHasher.hash_one(source)));
    if is_new { NEW_PATTERN } else { 0.0 }
}

/// The engine has grown the array item by item, and been charged for that. V8 copies a block.
fn refund_of_growth(items: f64) -> f64 {
    let bytes = items * size_of::<JSValue>() as f64;
    (bytes - PAGE as f64).max(0.0) * (BYTE_COPIED / 2.0 - BYTE_GROWN)
}

fn cost_of_arithmetic(work: Work, result: f64) -> f64 {
    let right = OPERAND.get();
    let (one, other) = match work {
        Work::Product => ((result - right).max(1.0), right),
        Work::Power => (result / 2.0, result / 2.0),
        _ => (result, right),
    };
    let (longer, shorter) = (one.max(other), one.min(other));
    let saving = if shorter > KARATSUBA { (KARATSUBA / shorter).powf(0.4) } else { 1.0 };
    BIG_OPERATION + WORD_BY_WORD * longer * shorter * saving
}
