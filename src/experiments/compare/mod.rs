//! One snippet on every runtime that can run it: where the outputs part, and why.

mod guess;
mod table;

pub use guess::Verdict;

use std::sync::Arc;

use super::Experiments;
use crate::control::Control;
use crate::explain::{Line, Narrator, excerpt, quote, runtime_name, stdout_lines, why};
use crate::lang::Lang;
use crate::model::simulate_with;
use crate::options::Options;
use crate::runtime::SimulateError;
use crate::snippet::Snippet;
use crate::syntax::Language;
use crate::tr;
use crate::trace::{EndReason, Fact, ModuleKind, Runtime, Stream, Trace};

/// What an error says when a runtime lacks something that the snippet uses.
const SIGNS_OF_A_LACK: [&str; 5] = [
    "is not defined",
    "is not a function",
    "is not a constructor",
    "Cannot find module",
    "Failed to resolve module",
];

/// An endless program shows its differences long before this.
const STEPS_OF_AN_ENDLESS_RUN: u32 = 20_000;

pub struct Comparison {
    /// The first holds the runtime that the snippet runs on when left to itself.
    pub columns: Vec<Column>,
    /// Those that cannot run it, each with the reason.
    pub unable: Vec<(Variant, String)>,
    lang: Lang,
}

/// The runtimes that give one output and exit code, with the run of the first of them.
pub struct Column {
    pub variants: Vec<Variant>,
    pub stdout: String,
    pub trace: Arc<Trace>,
    pub options: Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub runtime: Runtime,
    pub module: ModuleKind,
}

pub(super) fn compare(experiments: &Experiments, lang: Lang) -> Comparison {
    let &Experiments { snippet, options, trace, control, .. } = experiments;
    let own = Variant { runtime: trace.platform.runtime, module: trace.platform.module };
    let own_lack = lack(trace);
    let first = Column::new(own, Arc::clone(trace), options.clone());
    let mut comparison = Comparison { columns: vec![first], unable: Vec::new(), lang };
    for variant in own.rivals(snippet) {
        let column = comparison.columns[0].run_as(variant, snippet, control);
        let column = column.map_err(|error| last_line(&error.render(lang))).and_then(|column| {
            let is_shared = |lack: &String| {
                own_lack.as_ref().is_some_and(|own| own.ends_with(lack) || lack.ends_with(own))
            };
            lack(&column.trace).filter(|lack| !is_shared(lack)).map_or(Ok(column), Err)
        });
        match column {
            Ok(column) => comparison.add(column),
            Err(reason) => comparison.unable.push((variant, excerpt(&reason, 100))),
        }
    }
    comparison
}

impl Comparison {
    /// For each column after the first, where it first parts from the first, and why.
    pub fn differences(&self) -> Vec<Vec<String>> {
        self.columns[1..].iter().map(|other| self.difference(&self.columns[0], other)).collect()
    }

    fn add(&mut self, column: Column) {
        match self.columns.iter_mut().find(|known| known.agrees_with(&column)) {
            Some(known) => known.variants.extend(column.variants),
            None => self.columns.push(column),
        }
    }

    fn difference(&self, one: &Column, other: &Column) -> Vec<String> {
        let (lang, sides) = (self.lang, [one, other]);
        let printed = sides.map(Column::lines);
        let shared =
            printed[0].iter().zip(&printed[1]).take_while(|(a, b)| a.text == b.text).count();
        let [this, that] = sides.map(|column| column.variants[0].name(lang));
        let narrators = sides.map(|column| Narrator::new(&column.trace, lang));
        let says = |side: usize| match printed[side]
            .get(shared)
            .map(|line| quote(&narrators[side], &line.text))
        {
            Some(text) => tr!(lang, "prints {text}", "输出{text}"),
            None => tr!(lang, "prints no more", "不再有输出"),
        };
        let (number, first, second) = (shared + 1, says(0), says(1));
        let mut sentences = vec![if one.stdout == other.stdout {
            tr!(
                lang,
                "{this} and {that} print the same, but end differently.",
                "{this} 与 {that} 的输出相同，但结束方式不同。"
            )
        } else {
            tr!(
                lang,
                "At line {number} of the output, {this} {first}, and {that} {second}.",
                "在输出的第 {number} 行，{this} {first}，而 {that} {second}。"
            )
        }];
        for (side, name) in [this, that].into_iter().enumerate() {
            let rival = printed[1 - side].get(shared);
            let later = rival.and_then(|rival| {
                printed[side].iter().skip(shared).find(|line| line.text == rival.text)
            });
            let reason = match (printed[side].get(shared), later) {
                (Some(line), Some(later)) => why(&narrators[side], line, later).reason,
                (Some(line), None) => {
                    let rival_died = matches!(
                        sides[1 - side].trace.ending.reason,
                        EndReason::UnhandledRejection { .. } | EndReason::Uncaught { .. }
                    );
                    let survives = match rival {
                        None if rival_died && errors(&sides[side].trace).next().is_some() => tr!(
                            lang,
                            "The error does not end the program here.",
                            "在这里，该错误不会让程序退出。"
                        ),
                        _ => String::new(),
                    };
                    narrators[side].join([survives, narrators[side].step(line.step)])
                }
                (None, _) => narrators[side].ending(),
            };
            sentences.push(tr!(lang, "{name}: {reason}", "{name}：{reason}"));
        }
        sentences
    }
}

impl Column {
    fn new(variant: Variant, trace: Arc<Trace>, options: Options) -> Self {
        Self { variants: vec![variant], stdout: trace.printed(Stream::Stdout), trace, options }
    }

    pub fn name(&self, lang: Lang) -> String {
        names(self.variants.iter().copied(), lang)
    }

    fn lines(&self) -> Vec<Line<'_>> {
        stdout_lines(&self.trace)
    }

    fn is_at_limit(&self) -> bool {
        matches!(self.trace.ending.reason, EndReason::Limit(_))
    }

    fn agrees_with(&self, other: &Self) -> bool {
        if self.is_at_limit() && other.is_at_limit() {
            return self.stdout.starts_with(&other.stdout)
                || other.stdout.starts_with(&self.stdout);
        }
        self.stdout == other.stdout && self.trace.ending.exit_code == other.trace.ending.exit_code
    }

    fn run_as(
        &self,
        variant: Variant,
        snippet: &Snippet,
        control: &Control,
    ) -> Result<Self, SimulateError> {
        let mut options = self.options.clone();
        let model = &mut options.model;
        (model.runtime, model.module, model.schedule) =
            (Some(variant.runtime), Some(variant.module), None);
        if self.is_at_limit() {
            options.limits.max_steps = options.limits.max_steps.min(STEPS_OF_AN_ENDLESS_RUN);
            options.limits.shorten_to(1.0);
        }
        // The real date moves on between runs, and that is no difference.
        options.epoch_ms = self.trace.epoch_ms();
        Ok(Self::new(variant, simulate_with(snippet, &options, control)?.into(), options))
    }
}

impl Variant {
    pub fn name(self, lang: Lang) -> String {
        let runtime = runtime_name(self.runtime, lang);
        match self.module {
            ModuleKind::Cjs => runtime.to_owned(),
            ModuleKind::Esm => format!("{runtime} ESM"),
        }
    }

    fn rivals(self, snippet: &Snippet) -> impl Iterator<Item = Self> {
        let all = [
            (Runtime::Node, ModuleKind::Cjs),
            (Runtime::Node, ModuleKind::Esm),
            (Runtime::Node26, self.module),
            (Runtime::Node10, ModuleKind::Cjs),
            (Runtime::Browser, self.module),
        ];
        let is_page = snippet.language == Language::Html;
        all.into_iter()
            .map(|(runtime, module)| Self { runtime, module })
            .filter(move |&other| other != self && !is_page)
    }
}

fn names(variants: impl Iterator<Item = Variant>, lang: Lang) -> String {
    variants.map(|variant| variant.name(lang)).collect::<Vec<_>>().join(lang.pick(", ", "、"))
}

/// The error, if any, which shows that a runtime has not got all that the snippet needs.
fn lack(trace: &Trace) -> Option<String> {
    if let EndReason::Unsupported { api } = &trace.ending.reason {
        return Some(api.clone());
    }
    let is_lack = |error: &&str| SIGNS_OF_A_LACK.iter().any(|sign| error.contains(sign));
    errors(trace).find(is_lack).map(str::to_owned)
}

/// The first line of each error and rejection that reached the runtime.
fn errors(trace: &Trace) -> impl Iterator<Item = &str> {
    trace.facts.iter().filter_map(|fact| match fact {
        Fact::Uncaught { message, .. } | Fact::Unhandled { reason: message, .. } => {
            message.lines().next()
        }
        _ => None,
    })
}

/// A syntax error is shown under the line that it is on.
fn last_line(report: &str) -> String {
    report.trim_end().lines().next_back().unwrap_or_default().to_owned()
}
