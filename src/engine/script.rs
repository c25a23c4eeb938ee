//! Compiling source text. The engine alone decides what is valid.

use std::ffi::CString;

use rquickjs::{Context, Ctx, Exception, Runtime, Value, qjs};

use crate::ir::Goal;

/// What Node puts before a CommonJS file, on its first line.
const COMMONJS_HEAD: &str = "(function (exports, require, module, __filename, __dirname) { ";
const COMMONJS_TAIL: &str = "\n})";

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
    /// Takes the exception that compiling `code` has just thrown.
    pub fn catch(ctx: &Ctx, code: &str, goal: Goal) -> Self {
        let exception = ctx.catch().into_object().and_then(Exception::from_object);
        let message = exception.as_ref().and_then(Exception::message).unwrap_or_default();
        let stack = exception.as_ref().and_then(Exception::stack).unwrap_or_default();
        let mut position = stack.lines().next().unwrap_or_default().rsplit(':');
        let mut number = || position.next().and_then(|number| number.parse::<u32>().ok());
        let (column, line) = (number().unwrap_or(1), number().unwrap_or(1));

        let lines = code.lines().count().max(1) as u32;
        if line > lines {
            let column = code.lines().last().map_or(0, str::len) as u32 + 1;
            return Self { message: "Unexpected end of input".into(), line: lines, column };
        }
        let head = if goal == Goal::CommonJs && line == 1 { COMMONJS_HEAD.len() } else { 0 };
        Self { message, line, column: column.saturating_sub(head as u32).max(1) }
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

/// Compiles `code`, which starts on `first_line` of the file `name`, without running it.
pub fn compile<'js>(
    ctx: &Ctx<'js>,
    name: &str,
    code: &str,
    goal: Goal,
    first_line: u32,
) -> rquickjs::Result<Value<'js>> {
    // A shebang is only valid at the very start, and the wrapper would stand before it.
    let (comment, code) = code.strip_prefix("#!").map_or(("", code), |rest| ("//", rest));
    let (head, tail) =
        if goal == Goal::CommonJs { (COMMONJS_HEAD, COMMONJS_TAIL) } else { ("", "") };
    let source = [head, comment, code, tail, "\0"].concat();
    let kind =
        if goal == Goal::Module { qjs::JS_EVAL_TYPE_MODULE } else { qjs::JS_EVAL_TYPE_GLOBAL };
    let name = CString::new(name)?;
    let mut options = qjs::JSEvalOptions {
        version: qjs::JS_EVAL_OPTIONS_VERSION as _,
        eval_flags: (kind | qjs::JS_EVAL_FLAG_COMPILE_ONLY) as _,
        filename: name.as_ptr(),
        line_num: first_line as _,
    };
    let (context, length) = (ctx.as_raw().as_ptr(), source.len() - 1);
    // SAFETY: the source ends in a NUL, and it and the name outlive the call.
    unsafe { owned(ctx, qjs::JS_Eval2(context, source.as_ptr().cast(), length as _, &mut options)) }
}

/// Runs what [`compile`] made. A CommonJS file gives its wrapper function, ready to be called.
pub fn evaluate<'js>(compiled: &Value<'js>) -> rquickjs::Result<Value<'js>> {
    let (ctx, context) = (compiled.ctx(), compiled.ctx().as_raw().as_ptr());
    // SAFETY: the engine checks the value's kind, and consumes the reference made for it.
    unsafe {
        owned(ctx, qjs::JS_EvalFunction(context, qjs::JS_DupValue(context, compiled.as_raw())))
    }
}

unsafe fn owned<'js>(ctx: &Ctx<'js>, value: qjs::JSValue) -> rquickjs::Result<Value<'js>> {
    if unsafe { qjs::JS_IsException(value) } {
        return Err(rquickjs::Error::Exception);
    }
    Ok(unsafe { Value::from_raw(ctx.clone(), value) })
}
