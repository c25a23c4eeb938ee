//! The results of pure recursive functions, each with the statements that working it out took.
//! [`crate::instrument`] decides which functions those are, and has their hot copies ask here.

use std::cell::RefCell;
use std::ffi::CStr;

use rquickjs::object::Property;
use rquickjs::qjs::{self, JSValue};
use rquickjs::{Ctx, Result};
use rustc_hash::FxHashMap;

use super::raw::{self, Call, Native};
use crate::instrument::pure::{COST, KEEP, MAX_PARAMETERS, RECALL, SLOT};

const MAX_SLOTS: usize = 1 << 18;
/// Longer work is done afresh, so what Node would take years over still reaches the time limit.
const MAX_STATEMENTS: f64 = 1e9;

#[derive(Default)]
struct Memo {
    /// By function, and by the bits of each argument.
    slots: FxHashMap<(u32, [Option<u64>; MAX_PARAMETERS]), u32>,
    /// Only values that need no freeing. One that took no statements is not known yet.
    results: Vec<(JSValue, f64)>,
}

thread_local! {
    static MEMO: RefCell<Memo> = RefCell::default();
}

pub(super) fn install(ctx: &Ctx) -> Result<()> {
    MEMO.take();
    let probes = [
        (SLOT, raw::function::<Slot>(ctx)),
        (COST, raw::function::<Cost>(ctx)),
        (RECALL, raw::function::<Recall>(ctx)),
        (KEEP, raw::function::<Keep>(ctx)),
    ];
    probes.into_iter().try_for_each(|(name, it)| ctx.globals().prop(name, Property::from(it)))
}

fn number(value: JSValue) -> Option<f64> {
    // SAFETY: reads only the value's own bits.
    unsafe {
        match qjs::JS_VALUE_GET_NORM_TAG(value) {
            qjs::JS_TAG_INT => Some(qjs::JS_VALUE_GET_INT(value).into()),
            qjs::JS_TAG_FLOAT64 => Some(qjs::JS_VALUE_GET_FLOAT64(value)),
            _ => None,
        }
    }
}

fn result_in(call: &Call) -> (JSValue, f64) {
    let result = MEMO.with_borrow(|memo| memo.results.get(call.integer(0) as usize).copied());
    result.unwrap_or((qjs::JS_UNDEFINED, 0.0))
}

fn slot_for(call: &Call, memo: &mut Memo) -> Option<u32> {
    let mut key = (call.integer(0), [None; MAX_PARAMETERS]);
    for (index, bits) in key.1.iter_mut().enumerate().take(call.count.max(1) as usize - 1) {
        *bits = Some(number(call.argument(index + 1))?.to_bits());
    }
    if memo.results.len() == MAX_SLOTS {
        return memo.slots.get(&key).copied();
    }
    Some(*memo.slots.entry(key).or_insert_with(|| {
        memo.results.push((qjs::JS_UNDEFINED, 0.0));
        memo.results.len() as u32 - 1
    }))
}

super::probes::probes! {
    Slot(call) {
        let slot = MEMO.with_borrow_mut(|memo| slot_for(&call, memo));
        Some(raw::integer(slot.unwrap_or(u32::MAX)))
    }

    Cost(call) {
        Some(raw::integer(result_in(&call).1 as u32))
    }

    Recall(call) {
        Some(result_in(&call).0)
    }

    Keep(call) {
        let (result, statements) = (call.argument(1), number(call.argument(2)).unwrap_or(0.0));
        let is_plain = number(result).is_some() || unsafe { qjs::JS_IsBool(result) };
        if is_plain && (1.0..MAX_STATEMENTS).contains(&statements) {
            MEMO.with_borrow_mut(|memo| {
                if let Some(slot) = memo.results.get_mut(call.integer(0) as usize) {
                    *slot = (result, statements);
                }
            });
        }
        Some(call.owned_argument(1))
    }
}
