//! Compiles our own JavaScript to bytecode, and writes the table that `runtime/library.rs` includes.

use std::ffi::CString;
use std::path::Path;
use std::{fs, io, slice};

use rquickjs::{CaughtError, Context, Ctx, Runtime, qjs};

use crate::suspension::may_suspend;

const SOURCES: &str = "src";

/// The folders whose JavaScript runs in the engine. A file's id is its path under [`SOURCES`].
const FOLDERS: [&str; 3] = ["engine/", "hosts/", "instrument/"];

/// Starts the name of each file in stack traces.
const PREFIX: &str = "loopscope:";

/// Node 10 has no `globalThis`, and a program may put a `Promise` of its own in the engine's place.
const PRELUDE: &str = "'use strict'; const globalThis = this; \
    const { Map, Promise, Set } = require('host:originals'); ";

/// These await on behalf of the probes, and must have none of their own.
const NEVER_PROBED: [&str; 2] = ["instrument/helpers/close.js", "instrument/helpers/from-sync.js"];

pub fn compile(out: &Path) -> io::Result<()> {
    println!("cargo::rustc-env=LIBRARY_PREFIX={PREFIX}");
    let context = Runtime::new().and_then(|it| Context::full(&it)).map_err(io::Error::other)?;
    let mut ids = Vec::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={SOURCES}/{folder}");
        ids.extend(ids_under(folder)?);
    }
    ids.sort();
    let mut table = String::new();
    for id in ids {
        let file = fs::read_to_string(Path::new(SOURCES).join(&id))?;
        let text = [PRELUDE, &file].concat();
        let code = if needs_probes(&id, &file) {
            format!("Code::Text({text:?})")
        } else {
            let bytes = context.with(|ctx| bytecode(&ctx, &id, &text))?;
            format!("Code::Bytecode(Bytecode(b\"{}\"))", bytes.escape_ascii())
        };
        table += &format!("({id:?}, {code}),\n");
    }
    fs::write(out.join("library.rs"), format!("&[\n{table}]"))
}

/// The JavaScript files under a folder, which is named with its final slash.
fn ids_under(folder: &str) -> io::Result<Vec<String>> {
    let mut ids = Vec::new();
    for entry in fs::read_dir(Path::new(SOURCES).join(folder))? {
        let entry = entry?;
        let id = format!("{folder}{}", entry.file_name().display());
        if entry.path().is_dir() {
            ids.extend(ids_under(&format!("{id}/"))?);
        } else if id.ends_with(".js") {
            ids.push(id);
        }
    }
    Ok(ids)
}

fn needs_probes(id: &str, text: &str) -> bool {
    let is_comment = |line: &str| line.trim_start().starts_with(['*', '/']);
    // The library writes `import(` only in types.
    let mut code = text.lines().filter(|line| !is_comment(line));
    !NEVER_PROBED.contains(&id) && code.any(|line| may_suspend(&line.replace("import(", "")))
}

#[allow(unsafe_code)]
fn bytecode(ctx: &Ctx, id: &str, text: &str) -> io::Result<Vec<u8>> {
    let source = CString::new(format!("(function (exports, require, module) {{ {text}\n}})"))?;
    let name = CString::new(format!("{PREFIX}{id}"))?;
    let (context, length) = (ctx.as_raw().as_ptr(), source.count_bytes() as _);
    let without_running = (qjs::JS_EVAL_TYPE_GLOBAL | qjs::JS_EVAL_FLAG_COMPILE_ONLY) as _;
    let without_source = (qjs::JS_WRITE_OBJ_BYTECODE | qjs::JS_WRITE_OBJ_STRIP_SOURCE) as _;
    // SAFETY: both strings outlive the call, and the engine's buffer is copied before it is freed.
    unsafe {
        let code = qjs::JS_Eval(context, source.as_ptr(), length, name.as_ptr(), without_running);
        if qjs::JS_IsException(code) {
            let error = CaughtError::from_error(ctx, rquickjs::Error::Exception);
            return Err(io::Error::other(error.to_string()));
        }
        let mut size = 0;
        let buffer = qjs::JS_WriteObject(context, &mut size, code, without_source);
        assert!(!buffer.is_null(), "{id} cannot be written as bytecode");
        let bytes = slice::from_raw_parts(buffer, size as _).to_vec();
        qjs::js_free(context, buffer.cast());
        qjs::JS_FreeValue(context, code);
        Ok(bytes)
    }
}
