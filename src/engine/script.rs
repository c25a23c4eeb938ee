//! Compiling source text. The engine alone decides what is valid.

use std::ffi::CString;

use rquickjs::object::Property;
use rquickjs::{Context, Ctx, Exception, Module, Runtime, Value, qjs};

use super::v8;
use crate::instrument::Goal;

/// Makes a function of a CommonJS file, on its first line. Were it in brackets, a file that has lost
/// its beginning could close them with `}, 10);` and seem valid.
const COMMONJS_HEAD: &str = "1? function (exports, require, module, __filename, __dirname) { ";
const COMMONJS_TAIL: &str = "\n}:0";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("SyntaxError: {message}")]
pub struct SyntaxError {
    pub message: String,
    /// From 1.
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
}

impl SyntaxError {
    /// Whether the parser finds one in `code`. Nothing is compiled, and no import is loaded.
    pub fn is_in(ctx: &Ctx, code: &str, goal: Goal) -> bool {
        // The parser stops at the last line, unless the code has stopped it sooner.
        let (comment, code) = without_shebang(code);
        let source = [head(goal), comment, code, "\n;)\0"].concat();
        let last_line = source.matches('\n').count() as u32 + 1;
        let _ = compile_as_it_is(ctx, "snippet", &source, goal, 1);
        let stack = ctx.catch().as_exception().and_then(Exception::stack).unwrap_or_default();
        position(&stack).is_some_and(|(_, line, _)| line < last_line)
    }

    /// Takes the exception that compiling `code` has just thrown.
    pub fn catch(ctx: &Ctx, code: &str, goal: Goal) -> Self {
        let exception = ctx.catch().into_object().and_then(Exception::from_object);
        let message = exception.as_ref().and_then(Exception::message).unwrap_or_default();
        let stack = exception.as_ref().and_then(Exception::stack).unwrap_or_default();
        let (line, column) = position(&stack).map_or((1, 1), |(_, line, column)| (line, column));

        let lines = code.lines().count().max(1) as u32;
        if line > lines {
            let column = code.lines().last().map_or(0, str::len) as u32 + 1;
            return Self { message, line: lines, column };
        }
        let head = if line == 1 { head(goal).len() } else { 0 };
        Self { message, line, column: column.saturating_sub(head as u32).max(1) }
    }
}

/// What the build script had this same engine write. The engine trusts it, so it must never come
/// from anywhere else.
pub struct Bytecode(pub &'static [u8]);

impl Bytecode {
    /// Gives what [`compile`] would have made of its source.
    pub fn read<'js>(&self, ctx: &Ctx<'js>) -> rquickjs::Result<Value<'js>> {
        let (context, flags) = (ctx.as_raw().as_ptr(), qjs::JS_READ_OBJ_BYTECODE as _);
        // SAFETY: the bytes are the engine's own, and it copies what it keeps.
        unsafe {
            owned(ctx, qjs::JS_ReadObject(context, self.0.as_ptr(), self.0.len() as _, flags))
        }
    }
}

/// Says whether `code` is valid, in an engine of its own.
pub fn check_syntax(code: &str, goal: Goal) -> Result<(), SyntaxError> {
    let context = Runtime::new().and_then(|runtime| Context::full(&runtime));
    let failure =
        |error: rquickjs::Error| SyntaxError { message: error.to_string(), line: 1, column: 1 };
    context.map_err(failure)?.with(|ctx| {
        if compile(&ctx, "snippet", code, goal, 1).is_ok() {
            return Ok(());
        }
        let error = SyntaxError::catch(&ctx, code, goal);
        // Compiling a module goes on to load its imports, which this engine cannot.
        if error.message.starts_with("could not load module") { Ok(()) } else { Err(error) }
    })
}

/// Whether `code` is valid as CommonJS or as an ES module.
pub fn is_valid_program(code: &str) -> bool {
    [Goal::CommonJs, Goal::Module].into_iter().any(|goal| check_syntax(code, goal).is_ok())
}

/// Compiles `code`, which starts on `first_line` of the file `name`, without running it.
pub fn compile<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    code: &str,
    goal: Goal,
    first_line: u32,
) -> rquickjs::Result<Value<'js>> {
    let (comment, code) = without_shebang(code);
    let tail = if goal == Goal::CommonJs { COMMONJS_TAIL } else { "" };
    let source = [head(goal), comment, code, tail, "\0"].concat();
    let length = source.len() - 1;
    // The wrapper's own closing bracket is no token of the user's.
    let error = match compile_as_it_is(ctx, name, &source, goal, first_line) {
        Err(_) => reword(ctx, name, &source[..length - tail.len()], first_line),
        compiled => return compiled,
    };
    if goal != Goal::CommonJs {
        return Err(error);
    }
    // One `}` too many closes the wrapper, and is reported at the end of the file, if at all.
    let thrown = ctx.catch();
    let unwrapped = [&" ".repeat(COMMONJS_HEAD.len()), comment, code].concat();
    let bare = compile(ctx, name, &unwrapped, Goal::Script, first_line).err().map(|_| ctx.catch());
    let is_stray_brace = |bare: &Value| {
        bare.as_exception().and_then(Exception::message).as_deref() == Some("Unexpected token '}'")
    };
    Err(ctx.throw(bare.filter(is_stray_brace).unwrap_or(thrown)))
}

/// `source` ends in a NUL.
fn compile_as_it_is<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    source: &str,
    goal: Goal,
    first_line: u32,
) -> rquickjs::Result<Value<'js>> {
    let kind =
        if goal == Goal::Module { qjs::JS_EVAL_TYPE_MODULE } else { qjs::JS_EVAL_TYPE_GLOBAL };
    let c_name = CString::new(name)?;
    let mut options = qjs::JSEvalOptions {
        version: qjs::JS_EVAL_OPTIONS_VERSION as _,
        eval_flags: (kind | qjs::JS_EVAL_FLAG_COMPILE_ONLY) as _,
        filename: c_name.as_ptr(),
        line_num: first_line as _,
    };
    let (context, length) = (ctx.as_raw().as_ptr(), source.len() - 1);
    // SAFETY: the source ends in a NUL, and it and the name outlive the call.
    unsafe { owned(ctx, qjs::JS_Eval2(context, source.as_ptr().cast(), length as _, &mut options)) }
}

/// A shebang is only valid at the very start, and the wrapper would stand before it.
fn without_shebang(code: &str) -> (&str, &str) {
    code.strip_prefix("#!").map_or(("", code), |rest| ("//", rest))
}

/// Declares an ES module, which loads what it imports.
pub fn declare<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    code: &str,
    first_line: u32,
) -> rquickjs::Result<Module<'js>> {
    let padded = "\n".repeat(first_line as usize - 1) + code;
    Module::declare(ctx.clone(), name, padded).map_err(|error| match error {
        rquickjs::Error::Exception => reword(ctx, name, code, first_line),
        other => other,
    })
}

/// Runs what [`compile`] made. A CommonJS file gives its wrapper function, ready to be called.
pub fn evaluate<'js>(compiled: &Value<'js>) -> rquickjs::Result<Value<'js>> {
    let (ctx, context) = (compiled.ctx(), compiled.ctx().as_raw().as_ptr());
    // SAFETY: the engine checks the value's kind, and consumes the reference made for it.
    unsafe {
        owned(ctx, qjs::JS_EvalFunction(context, qjs::JS_DupValue(context, compiled.as_raw())))
    }
}

/// What stands before the code on its first line.
pub(super) fn head(goal: Goal) -> &'static str {
    if goal == Goal::CommonJs { COMMONJS_HEAD } else { "" }
}

/// The file, line and column in the first frame of a stack trace.
fn position(stack: &str) -> Option<(&str, u32, u32)> {
    let frame = stack.lines().find_map(|line| line.strip_prefix("    at "))?;
    let (rest, column) = frame.rsplit_once(':')?;
    let (file, line) = rest.rsplit_once(':')?;
    Some((file, line.parse().ok()?, column.parse().ok()?))
}

/// Throws again, in V8's words, the error that compiling `source` as `name` has just thrown.
fn reword(ctx: &Ctx, name: &str, source: &str, first_line: u32) -> rquickjs::Error {
    let thrown = ctx.catch();
    if let Some(error) = thrown.as_exception()
        && let (Some(message), Some(stack)) = (error.message(), error.stack())
        && let Some((_, line, column)) = position(&stack).filter(|&(file, ..)| file == name)
    {
        let own_line = line.saturating_sub(first_line) as usize + 1;
        let message = v8::reword_syntax_error(&message, source, own_line, column as usize);
        let stack = format!("SyntaxError: {message}\n    at {name}:{line}:{column}");
        for (key, text) in [("message", message), ("stack", stack)] {
            if let Err(failure) = error.prop(key, Property::from(text).writable().configurable()) {
                return failure;
            }
        }
    }
    ctx.throw(thrown)
}

unsafe fn owned<'js>(ctx: &Ctx<'js>, value: qjs::JSValue) -> rquickjs::Result<Value<'js>> {
    if unsafe { qjs::JS_IsException(value) } {
        return Err(rquickjs::Error::Exception);
    }
    Ok(unsafe { Value::from_raw(ctx.clone(), value) })
}
