//! The one note which says that plain Node would refuse a program that runs here.

use std::ops::Range;
use std::path::Path;

use rquickjs::{Ctx, JsLifetime};

use super::{builtins, files, resolve};
use crate::runtime::host;
use crate::runtime::modules::resolver::Rules;
use crate::runtime::modules::{self, compiling};
use crate::syntax::{self, Request, Survey};
use crate::trace::{ModuleKind, NoteKind};

#[derive(Default, JsLifetime)]
struct IsNoted(bool);

pub fn note(ctx: &Ctx, path: &Path, text: &str, survey: &Survey) {
    let (is_noted, file) = (host::state::<IsNoted>(ctx), files::name_of(ctx, path));
    if is_noted.borrow().0
        || host::get(ctx).platform.tests.is_some()
        || modules::is_in_package(&file)
    {
        return;
    }
    let Some(range) = first_refused(ctx, path, survey) else { return };
    is_noted.borrow_mut().0 = true;
    let line = text[..range.start].matches('\n').count() as u32 + 1;
    let code = text[range].lines().next().unwrap_or_default().to_owned();
    host::get(ctx).tracer().note_at(NoteKind::BeyondNode { file, line, code }, None);
}

fn first_refused(ctx: &Ctx, path: &Path, survey: &Survey) -> Option<Range<usize>> {
    // Node goes by the syntax only where nothing declares the module system.
    let wrong_system = match files::declared_format(ctx, path) {
        Some(ModuleKind::Cjs) => survey.module_syntax.clone(),
        Some(ModuleKind::Esm) => None,
        None => survey.commonjs.clone().filter(|_| survey.module_syntax.is_some()),
    };
    let in_requests = || survey.requests.iter().find_map(|request| refused_in(ctx, path, request));
    survey.needs_compiling.clone().or(wrong_system).or_else(in_requests)
}

fn refused_in(ctx: &Ctx, from: &Path, request: &Request) -> Option<Range<usize>> {
    if builtins::find(ctx, &request.specifier).is_some() {
        return None;
    }
    let specifier = files::without_query(&request.specifier);
    let search = |rules| resolve::search(ctx, rules, request.by, specifier, from).ok();
    let Some(path) = search(Rules::Node) else {
        return search(Rules::Tsx).map(|_| request.range.clone());
    };
    let name = files::name_of(ctx, &path);
    let is_unknown_to_node = match modules::extension(&name) {
        "json" => !request.has_attributes,
        extension => matches!(extension, "tsx" | "jsx"),
    };
    if is_unknown_to_node {
        return Some(request.range.clone());
    }
    if request.names.is_empty() || !compiling::is_compiled(&name) {
        return None;
    }
    // Node keeps an import that does not say `type`, and then finds no such export.
    let text = modules::decode(&host::get(ctx).outside.read_module(&path).ok()?);
    let types = syntax::compile_alone(&text).ok()?.survey.exported_types;
    request.names.iter().find(|(name, _)| types.contains(name)).map(|(_, range)| range.clone())
}
