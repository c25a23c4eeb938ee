//! `loopscope verify`: our predictions against the user's own `node`. Nothing else in loopscope
//! runs a snippet for real.

mod node;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{bail, ensure};

use super::{Target, text_width};
use crate::control::Control;
use crate::experiments::{Bounds, Run, verdict_on};
use crate::explain::{DEFAULT_JITTER, Narrator, paragraphs, runtime_name};
use crate::lang::Lang;
use crate::model::simulate;
use crate::options::{Options, milliseconds};
use crate::snippet::Snippet;
use crate::syntax::Language;
use crate::tr;
use crate::trace::{EndReason, ModuleKind, NoteKind, Time, Trace};
use node::Node;

/// The model's stdout holds what the tests print, without the runner's report.
const QUIET_TESTS: [&str; 2] = ["--test-reporter=dot", "--test-reporter-destination=stderr"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How many times to run it
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The node to run it on
    #[arg(long, value_name = "PATH", default_value = "node")]
    node: PathBuf,
    /// How much delay the prediction allows for, as in `races`; raise it on a busy machine
    #[arg(long, value_name = "MS", value_parser = milliseconds, default_value_t = DEFAULT_JITTER.as_ms_f64())]
    jitter: f64,
    #[command(flatten)]
    target: Target,
}

impl Args {
    pub fn run(self, lang: Lang) -> anyhow::Result<ExitCode> {
        let (snippet, mut options) = self.target.load(lang)?;
        let platform = simulate(&snippet, &options)?.platform;
        ensure!(
            options.model.events.0.is_empty() || platform.runtime.is_browser(),
            tr!(
                lang,
                "verify cannot make outside events happen to a real node",
                "verify 无法向真实的 node 注入外部事件"
            )
        );
        ensure!(
            platform.tests.is_none(),
            tr!(
                lang,
                "this is a test file for jest or vitest, which node alone cannot run",
                "这是 jest 或 vitest 的测试文件，只用 node 无法运行"
            )
        );
        ensure!(
            !platform.runtime.is_browser(),
            tr!(
                lang,
                "this snippet is for the browser, and verify can only ask node",
                "这段代码要在浏览器里运行，而 verify 只能用 node 验证"
            )
        );
        let node = Node::find(&self.node, lang)?;
        let (version, runtime) = (&node.version, node.version.runtime());
        options.model.runtime = Some(runtime);
        // Node may read anything, so the model must too.
        options.access.allow_read.push(std::path::MAIN_SEPARATOR_STR.into());
        let control = Control::default();
        let run = Run::simulate(snippet, options, &control)?;
        let Run { snippet, options, trace, .. } = &run;
        if let EndReason::Limit(_) | EndReason::Unsupported { .. } | EndReason::WaitingForever =
            trace.ending.reason
        {
            let ending = Narrator::new(trace, lang).ending();
            bail!(tr!(
                lang,
                "there is no whole prediction to verify. {ending}",
                "模拟没有跑完，无法验证。{ending}"
            ));
        }
        let mut notes = trace.notes.iter();
        if let Some(note) = notes.find(|it| matches!(it.kind, NoteKind::BeyondNode { .. })) {
            let note = Narrator::new(trace, lang).note(note);
            bail!(tr!(
                lang,
                "verify can only ask plain Node. {note}",
                "verify 只能用 Node 本身验证。{note}"
            ));
        }
        let bounds = Bounds { jitter: Time::from_ms_f64(self.jitter), ..Bounds::default() };
        let races = run.experiments(&control)?.races(&bounds, |_| ())?;

        let scratch = tempfile::tempdir()?;
        let file = runnable_file(snippet, options, trace, scratch.path())?;
        let patience = Duration::from_secs_f64(options.limits.seconds())
            + Duration::from_nanos(trace[trace.last_step()].time.0);
        let flags = if snippet.text.contains("node:test") { &QUIET_TESTS[..] } else { &[] };
        let runs = (0..self.runs).map(|_| node.run(flags, &file, options, patience));
        let runs: Vec<_> = runs.collect::<io::Result<_>>()?;

        let model = runtime_name(runtime, lang);
        let heading = tr!(
            lang,
            "node {version}, against the model of {model}:",
            "node {version}，对照 {model} 的模型："
        );
        let (agrees, sentences) = verdict_on(&runs, &races, lang);
        let report = [heading].into_iter().chain(sentences).chain(version.differences(lang));
        io::stdout().write_all(paragraphs(report, text_width()).as_bytes())?;
        Ok(ExitCode::from(u8::from(!agrees)))
    }
}

/// The user's own file if Node would take it as we did; else a copy of the text that we ran.
fn runnable_file(
    snippet: &Snippet,
    options: &Options,
    trace: &Trace,
    scratch: &Path,
) -> io::Result<PathBuf> {
    let is_as_saved = |path: &&Path| {
        fs::read_to_string(path).is_ok_and(|text| {
            text.trim_start_matches('\u{feff}').replace("\r\n", "\n") == *snippet.text
        })
    };
    if let Some(path) =
        snippet.path.as_deref().filter(is_as_saved).filter(|_| options.model.module.is_none())
    {
        return Ok(path.to_owned());
    }
    let module = if trace.platform.module == ModuleKind::Esm { 'm' } else { 'c' };
    let language = if snippet.language == Language::TypeScript { "ts" } else { "js" };
    let copy = scratch.join(format!("snippet.{module}{language}"));
    fs::write(&copy, snippet.text.as_bytes())?;
    Ok(copy)
}
