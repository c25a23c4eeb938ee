//! A table of very many keys is slow because it no longer fits in the processor's cache.
//!
//! The model is one cache for all tables, with a slot for each key. A key that finds another in its
//! slot has to be fetched from memory, which a program with few keys hardly ever meets.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rquickjs::qjs::{self, JSContext, JSValue};
use rustc_hash::FxBuildHasher;

use super::builtins;
use crate::engine::raw;

const SLOTS: usize = 1 << 16;
const MISS: f64 = 200.0;
/// Reading a longer key would take us more time than the lookup does.
const LONGEST_KEY: f64 = 256.0;

thread_local! {
    /// The rest of the hash of each slot's key, or 0.
    static HELD: RefCell<Vec<u16>> = RefCell::new(vec![0; SLOTS]);
}

/// Zero for an object, whose address would differ from run to run.
///
/// # Safety
/// `key` must be a live value of `context`.
pub(super) unsafe fn cost_of_reaching(context: *mut JSContext, key: JSValue) -> f64 {
    // SAFETY: as the caller has promised.
    let hash = unsafe {
        if qjs::JS_VALUE_GET_TAG(key) == qjs::JS_TAG_INT {
            FxBuildHasher.hash_one(qjs::JS_VALUE_GET_INT(key))
        } else if raw::is_string(key) && builtins::length(context, key) <= LONGEST_KEY {
            raw::with_bytes(context, key, |bytes| FxBuildHasher.hash_one(bytes))
        } else {
            return 0.0;
        }
    };
    let (slot, rest) = (hash as usize % SLOTS, (hash >> 16) as u16 | 1);
    let before = HELD.with_borrow_mut(|held| std::mem::replace(&mut held[slot], rest));
    if before == 0 || before == rest { 0.0 } else { MISS }
}
