//! Parsing with oxc, which recurses as deep as the code nests.

use std::thread;

use oxc_allocator::Allocator;
use oxc_diagnostics::OxcDiagnostic;
use oxc_parser::config::TokensParserConfig;
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_span::SourceType;

use super::CompileError;
use crate::syntax::MAX_NESTING;

/// Room for brackets up to [`MAX_NESTING`], and for each byte of a chain such as `a + a + a`.
const STACK: usize = 128 << 20;
const STACK_PER_BYTE: usize = 1 << 10;

/// Hands `work` the parse of a text in any mix of JavaScript, TypeScript and JSX.
pub fn with<T: Send>(
    text: &str,
    work: impl for<'a> FnOnce(&'a Allocator, ParserReturn<'a>) -> T + Send,
) -> Result<T, CompileError> {
    refuse_deep_brackets(text)?;
    let parse_and_work = || {
        let allocator = Allocator::default();
        // No text is valid both with `<T>x` as an assertion and with it as a tag.
        let parsed = parse(&allocator, text, SourceType::ts()).or_else(|plain| {
            parse(&allocator, text, SourceType::tsx()).map_err(|with_tags| {
                if super::may_have_jsx(text) && with_tags.offset() > plain.offset() {
                    with_tags
                } else {
                    plain
                }
            })
        });
        parsed.map(|parsed| work(&allocator, parsed))
    };
    thread::scope(|scope| {
        let thread =
            thread::Builder::new().stack_size(STACK + STACK_PER_BYTE * text.len().min(2 << 20));
        let finished =
            thread.spawn_scoped(scope, parse_and_work).ok().and_then(|it| it.join().ok());
        finished.unwrap_or(Err(CompileError::TooDeep { offset: 0 }))
    })
}

fn parse<'a>(
    allocator: &'a Allocator,
    text: &'a str,
    kind: SourceType,
) -> Result<ParserReturn<'a>, CompileError> {
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parser = Parser::new(allocator, text, kind.with_unambiguous(true)).with_options(options);
    let parsed = parser.with_config(TokensParserConfig).parse();
    // What only a type checker objects to does not keep the code from running.
    let is_fatal =
        |error: &&OxcDiagnostic| parsed.panicked || error.code.scope.as_deref() != Some("TS");
    let error = parsed.diagnostics.errors().filter(is_fatal).last().map(syntax_error);
    error.map_or(Ok(parsed), Err)
}

pub fn syntax_error(error: &OxcDiagnostic) -> CompileError {
    let offset = error.labels.iter().map(|label| label.offset() as usize).max().unwrap_or(0);
    CompileError::Syntax { message: error.message.to_string(), offset }
}

/// Brackets in strings count too, but thousands of those are never left open.
fn refuse_deep_brackets(text: &str) -> Result<(), CompileError> {
    let mut depth = 0u32;
    let too_deep = text.bytes().position(|byte| {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_NESTING
    });
    too_deep.map_or(Ok(()), |offset| Err(CompileError::TooDeep { offset }))
}
