//! Everything that a run depends on besides the snippet. The flags and the data are one struct.

pub mod events;
mod stdin;

use std::env::VarError;
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

pub use stdin::Stdin;

use crate::trace::{Charge, FileId, Inputs, ModuleKind, Runtime, Schedule, Time, parse_amount};
use events::Events;

#[derive(Clone, Debug, Default, Args)]
pub struct Options {
    #[command(flatten)]
    pub model: Model,
    #[command(flatten)]
    pub access: Access,
    #[command(flatten)]
    pub limits: Limits,
    /// The runtime for a snippet that does not call for another, if not Node 24.
    #[arg(skip)]
    pub usual_runtime: Option<Runtime>,
    /// Lines that keep their steps inside a folded loop: the breakpoints.
    #[arg(skip)]
    pub unfolded_lines: Vec<(FileId, u32)>,
    /// The date at which the clock starts, if not the real one, in milliseconds since 1970.
    #[arg(skip)]
    pub epoch_ms: Option<u64>,
    /// Only the output and the ending are wanted, so the steps inside callbacks are not kept.
    #[arg(skip)]
    pub output_only: bool,
    /// On the command line, what is piped in.
    #[arg(skip = Stdin::piped())]
    pub stdin: Stdin,
    /// What an earlier run learned from outside. If given, nothing else is read.
    #[arg(skip)]
    pub inputs: Option<Arc<Inputs>>,
    /// The metered work of an earlier run with the same steps. If given, the meters are ignored.
    #[arg(skip)]
    pub charges: Option<Arc<[Charge]>>,
}

// What is simulated. A snippet may set these itself, in a `// loopscope: ...` comment.
#[derive(Clone, Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Model")]
pub struct Model {
    /// The runtime to model [default: what the snippet calls for, else node]
    #[arg(long)]
    pub runtime: Option<Runtime>,
    /// The module system [default: as Node chooses]
    #[arg(long)]
    pub module: Option<ModuleKind>,
    /// How long a whole file call takes [default: a fraction of a millisecond]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    pub io_ms: Option<f64>,
    /// How long a simulated request takes [default: 50]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    pub net_ms: Option<f64>,
    /// The seed of Math.random and of random bytes [default: 0]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Replay one outcome that `loopscope races` listed
    #[arg(long)]
    pub schedule: Option<Schedule>,
    /// Invent the helpers, files, elements and packages that the snippet lacks
    #[arg(long)]
    pub stand_ins: bool,
    #[command(flatten)]
    pub events: Events,
}

impl Model {
    const DEFAULT_NET_MS: f64 = 50.0;

    pub fn net_time(&self) -> Time {
        Time::from_ms_f64(self.net_ms.unwrap_or(Self::DEFAULT_NET_MS))
    }

    /// These options, with `fallback` filling in what they leave open.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            runtime: self.runtime.or(fallback.runtime),
            module: self.module.or(fallback.module),
            io_ms: self.io_ms.or(fallback.io_ms),
            net_ms: self.net_ms.or(fallback.net_ms),
            events: self.events.or(fallback.events),
            seed: self.seed.or(fallback.seed),
            schedule: self.schedule.or(fallback.schedule),
            stand_ins: self.stand_ins || fallback.stand_ins,
        }
    }
}

impl ValueEnum for Runtime {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let value = PossibleValue::new(self.key());
        Some(match self {
            Self::Node => value.alias("node24").help("Node 24, the nearest model to Node 11 to 25"),
            Self::Node26 => value.help("Node 26"),
            Self::Node10 => value.help("Node 10, as older articles describe it"),
            Self::Browser => value.help("Chromium"),
        })
    }
}

impl ValueEnum for ModuleKind {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.key()).help(match self {
            Self::Cjs => "CommonJS; in the browser, a classic script",
            Self::Esm => "An ES module",
        }))
    }
}

// What the snippet may see. Only the user can widen this.
#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Access")]
pub struct Access {
    /// Let the snippet read this file or folder besides its own (repeatable)
    #[arg(long, value_name = "PATH", value_parser = |path: &str| std::fs::canonicalize(path))]
    pub allow_read: Vec<PathBuf>,
    /// An entry of process.env, which is otherwise empty; KEY alone passes on the shell's (repeatable)
    #[arg(long, value_name = "KEY[=VALUE]", value_parser = key_and_value)]
    pub env: Vec<(String, String)>,
    /// Arguments for the snippet, as process.argv has them
    #[arg(last = true, value_name = "ARGS")]
    pub argv: Vec<String>,
}

#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop after this much CPU time [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub max_seconds: Option<f64>,
    /// Stop after this many steps
    #[arg(long, value_name = "STEPS", default_value_t = Self::DEFAULT.max_steps, value_parser = clap::value_parser!(u32).range(1..=1_000_000_000))]
    pub max_steps: u32,
    /// Stop when the program, its output, its writes and its trace take this much memory
    #[arg(long, value_name = "MB", default_value_t = Self::DEFAULT.max_memory, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_memory: u32,
}

impl Limits {
    pub const DEFAULT: Self = Self { max_seconds: None, max_steps: 4_000_000, max_memory: 800 };
    const DEFAULT_SECONDS: f64 = 20.0;

    pub fn seconds(&self) -> f64 {
        self.max_seconds.unwrap_or(Self::DEFAULT_SECONDS)
    }

    pub fn shorten_to(&mut self, seconds: f64) {
        self.max_seconds = Some(self.seconds().min(seconds));
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

pub fn milliseconds(text: &str) -> Result<f64, String> {
    amount(text, "milliseconds")
}

fn seconds(text: &str) -> Result<f64, String> {
    amount(text, "seconds")
}

fn amount(text: &str, unit: &str) -> Result<f64, String> {
    parse_amount(text).ok_or_else(|| format!("expected a number of {unit}, from 0 to 1000000000"))
}

fn key_and_value(text: &str) -> Result<(String, String), String> {
    if let Some((key, value)) = text.split_once('=') {
        return Ok((key.to_owned(), value.to_owned()));
    }
    match std::env::var(text) {
        Ok(value) => Ok((text.to_owned(), value)),
        Err(VarError::NotPresent) => Err(format!("the shell has not set {text}; give KEY=VALUE")),
        Err(VarError::NotUnicode(_)) => Err(format!("the shell's {text} is not UTF-8")),
    }
}
