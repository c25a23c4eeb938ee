//! `host:loading`: the page's scripts, and how far it has loaded.

use std::ops::Range;

use rquickjs::function::Func;
use rquickjs::{Ctx, Object, Result};
use url::Url;

use super::Progress;
use crate::hosts::browser::frames::CHANCE;
use crate::hosts::browser::{Browser, modules, network};
use crate::instrument::Goal;
use crate::runtime::host;
use crate::runtime::sources::Source;
use crate::syntax;
use crate::trace::{ChoiceKind, FileId};

pub fn make<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let binding = Object::new(ctx.clone())?;
    binding.set("isParserPaused", Func::from(is_parser_paused))?;
    binding.set("milestone", Func::from(milestone))?;
    binding.set("isLoneScriptRunning", Func::from(is_lone_script_running))?;
    binding.set("reach", Func::from(|ctx: Ctx, it: String| Browser::of(&ctx).reach(&it)))?;
    binding.set("inlineScripts", Func::from(inline_scripts))?;
    binding.set("probeHandler", Func::from(probe_handler))?;
    binding.set("runScript", Func::from(run_script))?;
    binding.set("runModule", Func::from(run_module))?;
    Ok(binding)
}

fn is_parser_paused(ctx: Ctx) -> bool {
    host::get(&ctx).tracer().choose(ChoiceKind::ParserPause, None, CHANCE)
}

fn milestone(ctx: Ctx) -> Option<String> {
    host::state::<Progress>(&ctx).borrow().milestone.clone()
}

fn is_lone_script_running(ctx: Ctx) -> bool {
    host::state::<Progress>(&ctx).borrow().is_in_lone_script
}

fn inline_scripts<'js>(ctx: Ctx<'js>) -> Result<Vec<Object<'js>>> {
    let page = host::get(&ctx).snippet.text.clone();
    let describe = |Range { start, end }| {
        let script = Object::new(ctx.clone())?;
        script.set("text", &page[start..end])?;
        script.set("range", vec![start, end])?;
        Ok(script)
    };
    syntax::html_scripts(&page).into_iter().map(|script| describe(script.body)).collect()
}

/// The code of an attribute such as `onclick` with probes, if it stands in the snippet as it is.
/// Of several that read alike, it is the `nth`.
fn probe_handler(ctx: Ctx, name: String, code: String, nth: usize) -> Option<String> {
    let page = &host::get(&ctx).snippet;
    let is_its_value = |&start: &usize| {
        let before = page.text[..start].trim_end_matches(['"', '\'']);
        before.strip_suffix('=').is_some_and(|it| it.ends_with(&name))
    };
    let starts = page.text.match_indices(&code).map(|(start, _)| start);
    let start = starts.filter(is_its_value).take(nth + 1).last()?;
    let whole = Source::new(&page.name, page.text.clone(), Some(FileId::FIRST), Goal::CommonJs);
    Some(Source { range: start..start + code.len(), ..whole }.probed_as_function(&ctx, &name))
}

fn run_script(ctx: Ctx, script: Object) -> Result<()> {
    Browser::of(&ctx).run_script(source_of(&script, Goal::Script)?)
}

fn run_module(ctx: Ctx, script: Object) -> Result<()> {
    Browser::of(&ctx).run_module(source_of(&script, Goal::Module)?)
}

fn source_of(script: &Object, goal: Goal) -> Result<Source> {
    let (ctx, text) = (script.ctx(), script.get::<_, String>("text")?);
    let page = &host::get(ctx).snippet;
    if let Some(&[start, end]) = script.get::<_, Option<Vec<usize>>>("range")?.as_deref() {
        let whole = Source::new(&page.name, page.text.clone(), Some(FileId::FIRST), goal);
        return Ok(Source { range: start..end, ..whole });
    }
    Ok(match script.get::<_, Option<String>>("address")?.and_then(|it| Url::parse(&it).ok()) {
        Some(url) => modules::source_of(ctx, &network::name_of(&url), text.into(), goal)?,
        None => Source::new(&page.name, text.into(), None, goal),
    })
}
