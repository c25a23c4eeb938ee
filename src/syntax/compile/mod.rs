//! From TypeScript and JSX to JavaScript, through oxc.

mod commonjs;
mod namespaces;
pub(super) mod parse;
mod settings;
mod static_fields;
mod survey;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_transformer::Transformer;

pub use settings::Settings;
pub use survey::{Request, Survey};

use super::{Mapping, SourceMap};
use crate::trace::ModuleKind;

const DECORATOR_HELPERS: &str = include_str!("helpers/decorators.js");

pub struct Generated {
    pub code: Arc<str>,
    pub mapping: Arc<Mapping>,
    pub survey: Survey,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CompileError {
    Syntax {
        message: String,
        offset: usize,
    },
    TooDeep {
        offset: usize,
    },
    /// A decorator or an `accessor` field that is meant as the standard has it.
    StandardDecorator {
        offset: usize,
    },
}

impl CompileError {
    pub fn offset(&self) -> usize {
        let (Self::Syntax { offset, .. }
        | Self::TooDeep { offset }
        | Self::StandardDecorator { offset }) = self;
        *offset
    }
}

/// If `format` says CommonJS, imports and exports become that; otherwise they stay as they are.
pub fn compile(
    text: &str,
    settings: &Settings,
    format: impl FnOnce(&Survey) -> ModuleKind + Send,
) -> Result<Generated, CompileError> {
    parse::with(text, |allocator, parsed| {
        let mut program = parsed.program;
        if settings.has_legacy_decorators && settings.assigns_fields {
            static_fields::keep_decorators(allocator, &mut program);
        }
        let scoping =
            SemanticBuilder::new().with_enum_eval(true).build(&program).semantic.into_scoping();
        let survey = Survey::of(&program, &scoping);
        let decorator = survey.decorator.filter(|_| !settings.has_legacy_decorators);
        if let Some(offset) = decorator.or(survey.accessor) {
            return Err(CompileError::StandardDecorator { offset });
        }
        let members = namespaces::Members::of(&program, &scoping);
        transform(allocator, &mut program, scoping, settings, &survey)?;
        members.qualify(allocator, &mut program);

        let mut prelude = Prelude::default();
        let is_lowered = survey.is_module && format(&survey) == ModuleKind::Cjs;
        // Under tsx, a module that has become CommonJS is strict only if one of these says so.
        if settings.is_strict || program.has_use_strict_directive() {
            prelude.line("'use strict';", None);
        }
        if survey.decorator.is_some() {
            prelude.line(DECORATOR_HELPERS, None);
        }
        let renamed = is_lowered.then(|| commonjs::lower(allocator, &mut program, &mut prelude));
        let (code, mut mapping) = print(&program, renamed, prelude, text);
        // An enum is one step, though it becomes a function with a statement for each member.
        mapping.forget_inside(&survey.enums);
        Ok(Generated { code: code.into(), mapping: Arc::new(mapping), survey })
    })?
}

/// The code as far as it can be compiled without knowing its project, for reading and not to run.
pub fn compile_alone(text: &str) -> Result<Generated, CompileError> {
    let settings = Settings { has_legacy_decorators: true, ..Settings::default() };
    compile(text, &settings, |survey| survey.own_format())
}

/// A cheap look. A false alarm only costs time.
pub fn may_have_jsx(text: &str) -> bool {
    text.contains("</") || text.contains("/>")
}

/// Lines to put before the compiled code.
#[derive(Default)]
struct Prelude {
    text: String,
    /// Offsets in `text`, and those in the source that they stand for.
    origins: Vec<(usize, usize)>,
}

impl Prelude {
    fn line(&mut self, code: &str, origin: Option<u32>) {
        self.origins.extend(origin.map(|origin| (self.text.len(), origin as usize)));
        self.text += code;
        self.text.push('\n');
    }
}

fn transform<'a>(
    allocator: &'a Allocator,
    program: &mut Program<'a>,
    scoping: Scoping,
    settings: &Settings,
    survey: &Survey,
) -> Result<(), CompileError> {
    program.hashbang = None;
    let kind = program.source_type;
    program.source_type =
        if survey.is_module { kind.with_module(true) } else { kind.with_script(true) };
    let options = settings.for_oxc(survey);
    let transformer = Transformer::new(allocator, Path::new("source"), &options);
    let diagnostics = transformer.build_with_scoping(scoping, program).diagnostics;
    diagnostics.errors().next().map(parse::syntax_error).map_or(Ok(()), Err)
}

fn print(
    program: &Program,
    renamed: Option<Scoping>,
    prelude: Prelude,
    text: &str,
) -> (String, Mapping) {
    let options = CodegenOptions {
        comments: CommentOptions::disabled(),
        source_map_path: Some(PathBuf::from("source")),
        ..CodegenOptions::default()
    };
    let printed = Codegen::new().with_options(options).with_scoping(renamed).build(program);
    let mut map = SourceMap::of(&printed.map.unwrap_or_default());
    map.sources.iter_mut().for_each(|source| source.text = Some(text.into()));
    let start = prelude.text.len();
    let code = prelude.text + &printed.code;
    let mapping = Mapping::after_prelude(&code, start, &prelude.origins, &map);
    (code, mapping)
}
