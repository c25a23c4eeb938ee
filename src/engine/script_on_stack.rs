//! Which files' code is running, for telling the user's doings from a library's.

use std::ffi::CStr;
use std::ptr::null_mut;

use rquickjs::qjs;

use super::observer::with_current;

/// Native functions, such as `then` under `Promise.all`, are never stacked higher than this.
const FRAMES_SEARCHED: i32 = 8;

/// A compiled file, for as long as one of its functions lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Script(qjs::JSAtom);

impl Script {
    /// Those of the innermost JavaScript functions, innermost first.
    pub fn on_stack() -> impl Iterator<Item = Self> {
        (0..FRAMES_SEARCHED).filter_map(|level| {
            // SAFETY: the function on the stack keeps the name alive.
            let name = with_current(|run| unsafe {
                let name = qjs::JS_GetScriptOrModuleName(run.context, level);
                qjs::JS_FreeAtom(run.context, name);
                name
            });
            name.filter(|&name| name != qjs::JS_ATOM_NULL).map(Self)
        })
    }

    pub fn name(self) -> String {
        // SAFETY: the text is copied before it is freed.
        let name = with_current(|run| unsafe {
            let text = qjs::JS_AtomToCStringLen(run.context, null_mut(), self.0);
            let name =
                (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned());
            qjs::JS_FreeCString(run.context, text);
            name
        });
        name.flatten().unwrap_or_default()
    }
}
