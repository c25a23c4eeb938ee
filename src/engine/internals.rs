//! What QuickJS keeps to itself: its running calls, its queue of jobs, an array's items, a
//! promise's spare room, a `BigInt`'s size and a module's state.
//!
//! The structs repeat those of `quickjs.c`, which is why `Cargo.toml` names one exact version.

use std::ffi::{c_int, c_void};
use std::ptr;

use rquickjs::qjs::{self, JSValue};
use rquickjs::{Array, Ctx, Result, Value};

use super::SCRIPT_STACK;

/// `JSRuntime`, from its limits on the stack onwards.
#[repr(C)]
struct RuntimeTail {
    stack_size: usize,
    stack_top: usize,
    stack_limit: usize,
    current_exception: JSValue,
    flags: [bool; 3],
    current_stack_frame: *const StackFrame,
    hooks: [*const c_void; 9],
    jobs: Link,
}

/// A member of a ring, or its head.
#[repr(C)]
pub(super) struct Link {
    previous: *const Link,
    pub next: *const Link,
}

/// `JSObject`, for an array.
#[repr(C)]
struct ArrayObject {
    link: Link,
    flags: [u8; 2],
    class: u16,
    shape_properties_and_weak_references: [*const c_void; 3],
    capacity: usize,
    items: *mut JSValue,
    count: u32,
}

/// The start of `JSStackFrame`.
#[repr(C)]
struct StackFrame {
    previous: *const StackFrame,
    function: JSValue,
    arguments: *const JSValue,
    variables_and_position: [*const c_void; 3],
    reference_count: u16,
    argument_count: u16,
}

/// `JSModuleDef`, from its link in the list of modules to the flag that we need.
#[repr(C)]
struct Module {
    previous: *mut Module,
    next: *mut Module,
    entry_lists: [List; 4],
    attributes_namespace_and_function: [JSValue; 3],
    init_function: *const c_void,
    flags: [bool; 3],
    /// A bit field, which on Windows has a word of its own.
    #[cfg(windows)]
    status: u32,
    #[cfg(not(windows))]
    status: u8,
    search_indices: [c_int; 2],
    stack_previous: *const c_void,
    async_parents: List,
    pending_async_dependencies: c_int,
    async_evaluation: bool,
}

#[repr(C)]
struct List {
    items: *const c_void,
    count_and_size: [c_int; 2],
}

/// One function of each kind whose frame points to its arguments. A closure of C's does not.
const KINDS_WITH_ARGUMENTS: &str =
    "[(() => {}).call, () => {}, async () => {}, function* () {}, async function* () {}]";

/// The function that is running.
pub(super) fn function<'js>(ctx: &Ctx<'js>) -> Option<Value<'js>> {
    // SAFETY: a frame holds its function.
    unsafe {
        let function = (*runtime_tail(ctx)).current_stack_frame.as_ref()?.function;
        Some(Value::from_raw(ctx.clone(), qjs::JS_DupValue(ctx.as_raw().as_ptr(), function)))
    }
}

/// What the call was given that is `depth` frames below the running one.
pub(super) fn arguments<'js>(ctx: &Ctx<'js>, depth: usize) -> Option<Vec<Value<'js>>> {
    let kinds: Vec<Value> = ctx.eval(KINDS_WITH_ARGUMENTS).ok()?;
    // SAFETY: the frames are those of calls that are waiting for us, and each owns its arguments.
    unsafe {
        let mut frame = (*runtime_tail(ctx)).current_stack_frame.as_ref()?;
        for _ in 0..depth {
            frame = frame.previous.as_ref()?;
        }
        let class = qjs::JS_GetClassID(frame.function);
        if !kinds.iter().any(|kind| qjs::JS_GetClassID(kind.as_raw()) == class) {
            return None;
        }
        let copy = |index| qjs::JS_DupValue(ctx.as_raw().as_ptr(), *frame.arguments.add(index));
        let indices = 0..usize::from(frame.argument_count);
        Some(indices.map(|index| Value::from_raw(ctx.clone(), copy(index))).collect())
    }
}

/// The head of the queue of microtasks, which lives as long as the runtime.
pub(super) fn jobs(ctx: &Ctx) -> *const Link {
    // SAFETY: this only takes an address.
    unsafe { &raw const (*runtime_tail(ctx)).jobs }
}

/// The items of an array, unless it is empty or has holes. No JavaScript may run while they are held.
pub(super) unsafe fn items<'a>(array: &Array) -> Option<&'a mut [JSValue]> {
    // SAFETY: it is an array.
    Some(unsafe { raw_items(array.as_raw()) })
        .filter(|items| !items.is_empty() && items.len() == array.len())
}

/// Those at the start of a live array, which are none if it has a hole before its last item.
pub(super) unsafe fn raw_items<'a>(array: JSValue) -> &'a mut [JSValue] {
    const IS_DENSE: u8 = 1 << 4;
    // SAFETY: a dense array owns `count` items.
    unsafe {
        let object = &*qjs::JS_VALUE_GET_PTR(array).cast::<ArrayObject>();
        if object.flags[0] & IS_DENSE == 0 || object.count == 0 {
            return &mut [];
        }
        std::slice::from_raw_parts_mut(object.items, object.count as usize)
    }
}

/// The word that in an array counts the items. A live promise has it too, unset and unused.
pub(super) unsafe fn spare_word(promise: JSValue) -> *mut u32 {
    // SAFETY: all objects are of one size.
    unsafe { &raw mut (*qjs::JS_VALUE_GET_PTR(promise).cast::<ArrayObject>()).count }
}

/// How many words of 64 bits a `BigInt` has, if this live value is one.
pub(super) unsafe fn words(value: JSValue) -> Option<f64> {
    // SAFETY: a long one starts with the number of its limbs, of 32 bits each.
    unsafe {
        match qjs::JS_VALUE_GET_TAG(value) {
            qjs::JS_TAG_SHORT_BIG_INT => Some(1.0),
            qjs::JS_TAG_BIG_INT => {
                Some(f64::from(*qjs::JS_VALUE_GET_PTR(value).cast::<u32>()) / 2.0)
            }
            _ => None,
        }
    }
}

/// What stands before it depends on how the engine was built, so it is found by the size we gave.
fn runtime_tail(ctx: &Ctx) -> *const RuntimeTail {
    // SAFETY: every engine of ours has that size, so the search ends inside the struct.
    unsafe {
        let mut word = qjs::JS_GetRuntime(ctx.as_raw().as_ptr()).cast::<usize>();
        while *word != SCRIPT_STACK || *word.add(1) != (*word.add(2)).wrapping_add(SCRIPT_STACK) {
            word = word.add(1);
        }
        word.cast()
    }
}

/// Call this before running a module. One that has waited for another's top-level `await` stays
/// marked as waiting when it has finished, and the engine would hold up its importers for ever.
pub fn release_finished_modules(ctx: &Ctx) -> Result<()> {
    const EVALUATED: u8 = 5;
    let newest = super::compile(ctx, "", "", crate::instrument::Goal::Module, 1)?;
    // SAFETY: the context owns its modules, in a ring whose head follows the newest. A module's
    // link comes after its name.
    unsafe {
        let start = qjs::JS_VALUE_GET_PTR(newest.as_raw()).cast::<usize>();
        let mut module = start.add(1).cast::<Module>();
        let head = (*module).next;
        while !ptr::eq(module, head) {
            if (*module).status.to_le_bytes()[0] == EVALUATED {
                (*module).async_evaluation = false;
            }
            module = (*module).previous;
        }
    }
    Ok(())
}
