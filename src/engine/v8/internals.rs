//! A module's state, which QuickJS keeps to itself. See [`crate::engine::internals`].

use std::ffi::{c_int, c_void};
use std::ptr;

use rquickjs::qjs::{self, JSValue};
use rquickjs::{Ctx, Result};

pub(super) use crate::engine::internals::{arguments, function};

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

/// Call this before running a module. One that has waited for another's top-level `await` stays
/// marked as waiting when it has finished, and the engine would hold up its importers for ever.
pub fn release_finished_modules(ctx: &Ctx) -> Result<()> {
    const EVALUATED: u8 = 5;
    let newest = crate::engine::compile(ctx, "", "", crate::instrument::Goal::Module, 1)?;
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
