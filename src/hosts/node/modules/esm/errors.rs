//! The errors of ES modules, in Node's words.

use std::path::Path;

use rquickjs::{Ctx, Result, Value};

use super::{Graph, Import, files};
use crate::hosts::node::errors::{excerpt, throw_coded};
use crate::hosts::node::fs::disk::Disk;
use crate::runtime::outside::Kind;
use crate::runtime::{host, outside};

/// Node says more than the engine about the two commonest mistakes in a module.
pub fn in_nodes_words(error: Value) -> Result<Value> {
    let Some(exception) = error.as_exception() else { return Ok(error) };
    let message = exception.message().unwrap_or_default();
    let missing_export = message.strip_prefix("Could not find export ");
    let mut heading = String::new();
    let better = match (message.strip_suffix(" is not defined"), missing_export) {
        (Some("require"), _) => format!("{message} in ES module scope, you can use import instead"),
        (Some("module" | "exports" | "__filename" | "__dirname"), _) => {
            format!("{message} in ES module scope")
        }
        (_, Some(rest)) => {
            let (name, module) = rest.split_once(" in module ").unwrap_or_default();
            let (export, module) = (name.trim_matches('\''), module.trim_matches('\''));
            let graph = host::state::<Graph>(error.ctx());
            let (module, place) = graph
                .borrow()
                .culprit(module, export)
                .unwrap_or_else(|| (files::without_query(module).to_owned(), String::new()));
            heading = place;
            format!("The requested module '{module}' does not provide an export named {name}")
        }
        _ => return Ok(error),
    };
    let reworded = |stack: String| match heading.lines().next() {
        Some(place) => format!("{heading}SyntaxError: {better}\n    at {place}"),
        None => stack.replacen(&message, &better, 1),
    };
    exception.set("stack", exception.stack().map(reworded))?;
    exception.set("message", better)?;
    Ok(error)
}

impl Graph<'_> {
    /// The specifier and the source line of an import that asks `module` for `export`.
    fn culprit(&self, module: &str, export: &str) -> Option<(String, String)> {
        // The engine cuts a long name short.
        let mut imports = self.imports.iter().filter(|import| import.name.starts_with(module));
        imports.find_map(|Import { importer, specifier, .. }| {
            let text = self.texts.get(importer)?;
            let offset = text.match_indices(specifier.as_str()).find_map(|(end, _)| {
                let start = text[..end].rfind("import").max(text[..end].rfind("export"))?;
                let clause = &text[start..end];
                let is_default = export == "default" && !clause.contains(['{', '*']);
                Some(start + clause.find(export).or(is_default.then_some(0))?)
            })?;
            Some((specifier.clone(), excerpt(importer, text, offset)))
        })
    }
}

pub fn not_found(ctx: &Ctx, specifier: &str, from: &Path) -> rquickjs::Error {
    let path = outside::normalize(&from.with_file_name(specifier));
    let (code, complaint) = if !specifier.starts_with(['.', '/']) {
        ("ERR_MODULE_NOT_FOUND", format!("Cannot find package '{specifier}'"))
    } else if Disk::of(ctx).kind(&path) == Ok(Kind::Folder) {
        let complaint = "is not supported resolving ES modules";
        ("ERR_UNSUPPORTED_DIR_IMPORT", format!("Directory import '{}' {complaint}", path.display()))
    } else {
        ("ERR_MODULE_NOT_FOUND", format!("Cannot find module '{}'", path.display()))
    };
    throw_coded(ctx, "Error", code, &format!("{complaint} imported from {}", from.display()))
}
