//! A module's file: its name, its format, and its text made ready for the engine.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rquickjs::{Ctx, JsLifetime, Result};

use super::beyond;
use super::resolve::unreadable;
use crate::hosts::node::fs::disk::Disk;
use crate::instrument::Goal;
use crate::runtime::host;
use crate::runtime::modules::{self, compiling};
use crate::runtime::sources::Source;
use crate::syntax::{self, Survey};
use crate::trace::{FileId, ModuleKind, Runtime, SourceFile};

#[derive(Default, JsLifetime)]
struct Files {
    main: PathBuf,
    /// A program that tsx makes CommonJS of is that throughout.
    is_lowered: bool,
    /// By the name that the engine knows each under.
    paths: BTreeMap<String, PathBuf>,
    /// The user's own files, once each however often they are loaded.
    shown: BTreeMap<PathBuf, FileId>,
}

pub enum Loaded {
    Json(String),
    Code(Box<Source>),
}

pub fn set_main(ctx: &Ctx, name: &str, path: &Path, is_lowered: bool) {
    let files = host::state::<Files>(ctx);
    let mut files = files.borrow_mut();
    (files.main, files.is_lowered) = (path.to_owned(), is_lowered);
    files.paths.insert(name.to_owned(), path.to_owned());
    files.shown.insert(path.to_owned(), FileId::FIRST);
}

/// Where the file of this name is. Code that is in no file counts as the main one's.
pub fn path_of(ctx: &Ctx, name: &str) -> PathBuf {
    let files = host::state::<Files>(ctx);
    let files = files.borrow();
    files.paths.get(without_query(name)).or(files.paths.get(name)).unwrap_or(&files.main).clone()
}

/// Relative to the snippet's folder, so that it is short, and the same on every machine.
pub fn name_of(ctx: &Ctx, path: &Path) -> String {
    let files = host::state::<Files>(ctx);
    let mut files = files.borrow_mut();
    if path == files.main {
        return host::get(ctx).snippet.name.clone();
    }
    let name = modules::name_of(&files.main, path);
    files.paths.insert(name.clone(), path.to_owned());
    name
}

pub fn is_in_package(ctx: &Ctx, path: &Path) -> bool {
    modules::is_in_package(&name_of(ctx, path))
}

pub fn without_query(specifier: &str) -> &str {
    specifier.split('?').next().unwrap_or(specifier)
}

/// What the extension says, or else the nearest `package.json`.
pub fn declared_format(ctx: &Ctx, path: &Path) -> Option<ModuleKind> {
    let host = host::get(ctx);
    match modules::extension(&path.to_string_lossy()) {
        "mjs" | "mts" => Some(ModuleKind::Esm),
        "cjs" | "cts" => Some(ModuleKind::Cjs),
        _ if host.platform.runtime == Runtime::Node10 => None,
        _ => host.outside.package_type(path),
    }
}

/// Reads the file and chooses its format as Node does: as declared, or else by its syntax.
pub fn load(ctx: &Ctx, path: &Path) -> Result<Loaded> {
    let (host, name) = (host::get(ctx), name_of(ctx, path));
    compiling::refuse_foreign(&name).map_err(|failure| host.fail(ctx, failure))?;
    if modules::extension(&name) == "node" {
        return Err(host::unsupported(ctx, &format!("the native addon {name}")));
    }
    let bytes = Disk::of(ctx).read_module(path).map_err(|code| unreadable(ctx, path, &code))?;
    let text = modules::decode(&bytes);
    if modules::extension(&name) == "json" {
        return Ok(Loaded::Json(text));
    }
    let (text, declared) = (Arc::<str>::from(text), declared_format(ctx, path));
    let file = (!is_in_package(ctx, path)).then(|| {
        let add = || host.tracer().add_file(SourceFile { name: name.clone(), text: text.clone() });
        *host::state::<Files>(ctx).borrow_mut().shown.entry(path.to_owned()).or_insert_with(add)
    });
    let is_lowered = host::state::<Files>(ctx).borrow().is_lowered;
    // A test runner compiles all of the user's modules alike, whatever they declare.
    let follows_test = is_lowered && host.platform.tests.is_some() && file.is_some();
    if !compiling::is_compiled(&name) {
        let is_module =
            declared.map_or_else(|| syntax::is_module(&text), |it| it == ModuleKind::Esm);
        if !(is_module && follows_test) {
            let goal = if is_module { Goal::Module } else { Goal::CommonJs };
            return Ok(Loaded::Code(Box::new(Source::new(&name, text, file, goal))));
        }
    }
    let format = |survey: &Survey| match declared.filter(|_| !follows_test) {
        Some(declared) => declared,
        None if is_lowered && !survey.awaits_at_top => ModuleKind::Cjs,
        None => survey.own_format(),
    };
    let compiled = compiling::compile(ctx, &name, &text, file, format);
    let (source, survey) = compiled.map_err(|failure| compiling::throw(ctx, failure))?;
    beyond::note(ctx, path, &text, &survey);
    Ok(Loaded::Code(Box::new(source)))
}
