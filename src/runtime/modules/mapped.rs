//! Generated code, shown as the files that it was made from.

use std::path::Path;
use std::sync::Arc;

use super::{decode, is_in_package, name_of, path_of};
use crate::engine::SyntaxError;
use crate::runtime::host::Host;
use crate::runtime::outside::{self, Outside};
use crate::syntax::{MapLink, Mapping, Point, Program, SourceMap};
use crate::trace::{FileId, PlaceKind, SourceFile, Span};

pub struct Mapped {
    pub mapping: Arc<Mapping>,
    /// The name of each source.
    pub names: Vec<String>,
    /// And its file, if it is the user's own.
    files: Vec<Option<FileId>>,
    /// Whether the generated text is itself a file that the user has.
    is_bundle: bool,
}

impl Mapped {
    pub fn compiled(mapping: Arc<Mapping>, name: &str, file: Option<FileId>) -> Self {
        Self { mapping, names: vec![name.to_owned()], files: vec![file], is_bundle: false }
    }

    /// By the source map that the file of this name links to. Its sources join the trace.
    pub fn bundle(host: &Host, name: &str, code: &str) -> Option<Self> {
        let map = linked_map(&host.outside, name, code)?;
        let mut tracer = host.tracer();
        let files = map.sources.iter().map(|source| {
            let (name, text) = (source.name.clone(), source.text.clone()?);
            let known =
                tracer.so_far().files.iter().position(|it| it.name == name && it.text == text);
            Some(known.map_or_else(|| tracer.add_file(SourceFile { name, text }), FileId::new))
        });
        let files = files.collect();
        let mapping = Arc::new(Mapping::new(code, &map));
        let names = map.sources.into_iter().map(|source| source.name).collect();
        Some(Self { mapping, names, files, is_bundle: true })
    }

    /// Drops the points that are not the user's, and says where to show each of the others.
    pub fn show(&self, program: &mut Program, file: FileId, length: usize) -> Vec<(FileId, Span)> {
        let whole = (file, Span { start: 0, end: length as u32, line: 1 });
        let own_place = |point: &Point| {
            if point.kind == PlaceKind::TopLevel {
                return Some(whole);
            }
            let (source, span) = self.mapping.span(point.span)?;
            Some((self.files[source]?, span))
        };
        let own: Vec<_> = program.points.iter().map(own_place).collect();
        let is_needed = program.needed_points(own.iter().map(Option::is_some).collect());
        let (mut kept, mut shown) = (Vec::new(), Vec::new());
        for ((point, own), is_needed) in program.points.drain(..).zip(own).zip(is_needed) {
            if is_needed {
                // A bundled package has only the bundle to show.
                shown.push(own.unwrap_or(if self.is_bundle { (file, point.span) } else { whole }));
                kept.push(point);
            }
        }
        program.points = kept;
        shown
    }

    /// Moves an error of the engine's to the user's line. A broken bundle is shown as it is.
    pub fn relocate(&self, code: &str, error: SyntaxError) -> SyntaxError {
        match self.is_bundle {
            true => error,
            false => relocate(&self.mapping, code, error),
        }
    }
}

pub fn relocate(mapping: &Mapping, code: &str, error: SyntaxError) -> SyntaxError {
    let offset = offset_of(code, error.line, error.column);
    let (_, line, before) = mapping.position(offset).unwrap_or((0, 1, ""));
    SyntaxError { line, column: before.len() as u32 + 1, ..error }
}

/// Both count from 1, and the column counts bytes.
pub fn offset_of(code: &str, line: u32, column: u32) -> usize {
    let lines_before = code.split_inclusive('\n').take(line.saturating_sub(1) as usize);
    lines_before.map(str::len).sum::<usize>() + column.saturating_sub(1) as usize
}

/// Its sources are named as any file is, and only the user's own have their text. The map and the
/// sources that it does not hold are read as imports are, so it can reach nothing more.
pub fn linked_map(outside: &Outside, name: &str, code: &str) -> Option<SourceMap> {
    let link = MapLink::of(code)?;
    // A paste has no folder, but its map may hold everything.
    let snippet = outside.snippet_path().unwrap_or_else(|| "/snippet".into());
    let read = |path: &Path| outside.read_module(path).ok().map(|bytes| decode(&bytes));
    let mut home = path_of(&snippet, name);
    let mut map = SourceMap::parse(&match link {
        MapLink::Inline(json) => json,
        MapLink::File(address) => {
            home = outside::normalize(&home.with_file_name(address));
            read(&home)?
        }
    })?;
    for source in &mut map.sources {
        let named = outside::paths::in_run(without_origin(&source.name).as_ref());
        let path = outside::normalize(&home.with_file_name(named));
        source.name = name_of(&snippet, &path);
        let text = source.text.take().or_else(|| read(&path).map(Arc::from));
        let is_bundlers_own = source.name.split('/').any(|part| part == "webpack");
        source.text = text.filter(|_| !is_in_package(&source.name) && !is_bundlers_own);
    }
    map.sources.iter().any(|source| source.text.is_some()).then_some(map)
}

/// `file:///a/b.ts` is `/a/b.ts`, and `webpack://app/./b.ts` is `./b.ts`.
fn without_origin(source: &str) -> &str {
    match source.split_once("://") {
        Some(("file", path)) => path,
        Some((_, rest)) => rest.split_once('/').map_or(rest, |(_, path)| path),
        None => source,
    }
}
