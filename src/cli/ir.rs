//! `loopscope ir`: the scheduling calls that the source has, without running it.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::{Target, tell};
use crate::explain::{excerpt, padded, printable, queue_name};
use crate::lang::Lang;
use crate::model;
use crate::snippet::Snippet;
use crate::syntax::{self, Language, Site};
use crate::tr;
use crate::trace::{Queue, Runtime, Span};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    target: Target,
    /// Print an array of objects
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, lang: Lang) -> Result<ExitCode> {
        let (snippet, options) = self.target.load(lang)?;
        let runtime = model::check(&snippet, &options)?.runtime;
        let sites = model::sites(&snippet, &options);
        let unlisted = unlisted_scripts(&snippet, lang);
        let text = if self.json {
            let rows: Vec<_> = sites
                .iter()
                .map(|(file, site)| to_json(file.as_ref().unwrap_or(&snippet.name), site, runtime))
                .collect();
            super::json_text(&rows.into()).trim_end().to_owned()
        } else if sites.is_empty() && unlisted.is_some() {
            lang.pick(
                "No call that schedules anything was found in the page itself.",
                "没有在页面本身找到会产生异步任务的调用。",
            )
            .to_owned()
        } else if sites.is_empty() {
            lang.pick(
                "No call that schedules anything was found.",
                "没有找到会产生异步任务的调用。",
            )
            .to_owned()
        } else {
            table(&sites, runtime, lang)
        };
        writeln!(io::stdout(), "{text}")?;
        unlisted.iter().for_each(|note| tell(note));
        Ok(ExitCode::SUCCESS)
    }
}

/// Names the files that a page loads, since their calls are missing from the list.
fn unlisted_scripts(snippet: &Snippet, lang: Lang) -> Option<String> {
    let scripts =
        (snippet.language == Language::Html).then(|| syntax::html_scripts(&snippet.text))?;
    let sources =
        scripts.iter().filter(|it| it.is_javascript()).filter_map(|it| it.attribute("src"));
    let names: Vec<_> = sources.map(|source| excerpt(source, 80)).collect();
    let names = (!names.is_empty()).then(|| names.join(lang.pick(", ", "、")))?;
    Some(tr!(
        lang,
        "external scripts are not listed: {names}. Run `loopscope ir` on each file.",
        "外部脚本没有列出：{names}。请对每个文件单独运行 `loopscope ir`。"
    ))
}

fn to_json(file: &str, site: &Site, runtime: Runtime) -> serde_json::Value {
    let span = |Span { start, end, line }| json!({ "start": start, "end": end, "line": line });
    json!({
        "file": file,
        "line": site.span.line,
        "kind": site.api,
        "callback": site.callback_name,
        "queue": site.kind.queue(runtime).key(),
        "delay_ms": site.delay_ms,
        "function": site.function_name,
        "span": span(site.span),
        "callback_span": site.callback.map(span),
    })
}

fn table(sites: &[(Option<String>, Site)], runtime: Runtime, lang: Lang) -> String {
    let heading = lang.pick(["line", "kind", "callback", "queue"], ["行", "调用", "回调", "队列"]);
    let mut rows = vec![heading.map(String::from)];
    rows.extend(sites.iter().map(|(file, site)| row(file.as_deref(), site, runtime, lang)));
    let widths =
        [0, 1, 2].map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; 4]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| padded(cell, width + 2));
        cells.collect::<String>() + &row[3]
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn row(file: Option<&str>, site: &Site, runtime: Runtime, lang: Lang) -> [String; 4] {
    let kind = match site.delay_ms {
        Some(delay) => format!("{} {delay} ms", site.api),
        None => site.api.clone(),
    };
    let callback = match (&site.callback_name, site.callback) {
        (Some(name), _) => name,
        (None, Some(_)) => lang.pick("(anonymous)", "（匿名）"),
        (None, None) => "-",
    };
    let queue = match site.kind.queue(runtime) {
        Queue::Direct => lang.pick("none: called by the event", "无：由事件直接调用").to_owned(),
        queue => queue_name(queue, lang).to_string(),
    };
    [
        file.map_or(String::new(), |file| format!("{}:", printable(file)))
            + &site.span.line.to_string(),
        printable(&kind).to_string(),
        printable(callback).to_string(),
        queue,
    ]
}
