//! A real Node process as a source of traces: `loopscope trace`.
//!
//! `preload/` runs inside each Node process and worker that the command starts, and writes a
//! [`log`]. When the command is over, [`reader`] turns each log into a trace.

mod folder;
mod launch;
pub mod log;
mod parting;
mod program;
pub mod reader;
mod shake;
mod signals;

use std::io;
use std::sync::Arc;

pub use launch::{Ended, Launch, Streams};
pub use parting::{Side, parting};
pub use program::command;
pub use shake::{Difference, Progress, Shaken, shake};

use crate::experiments::Run;
use crate::lang::Lang;
use crate::tr;
use crate::trace::Time;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.render(Lang::En))]
pub enum TraceError {
    CannotStart {
        program: String,
        cause: io::Error,
    },
    /// The recorder's own files.
    Files(#[from] io::Error),
    NoNode {
        program: String,
    },
    TooOld {
        version: String,
    },
}

impl Ended {
    /// Every loop that ran, opened on the one with the user's code.
    pub fn read(&self) -> Result<Run, TraceError> {
        let read = |log: &log::Log| {
            let is_the_command = log.about.pid == self.pid && log.about.thread == 0;
            let status = is_the_command.then_some(&self.status);
            let seen_alive = self.seen_alive.get(&log.about.pid).filter(|_| log.about.thread == 0);
            let ended = seen_alive.map(|&seen| seen - Time::from_ms_f64(log.about.origin_ms));
            let (folder, has_probes) = (&self.folder, self.has_probes);
            Arc::new(reader::read(log, reader::Circumstances { folder, has_probes, status, ended }))
        };
        Run::of_loops(self.logs.iter().map(read).collect()).ok_or_else(|| self.why_untraced())
    }

    pub fn has_logs(&self) -> bool {
        !self.logs.is_empty()
    }

    fn why_untraced(&self) -> TraceError {
        match self.too_old.clone() {
            Some(version) => TraceError::TooOld { version },
            None => TraceError::NoNode { program: self.program.clone() },
        }
    }
}

impl TraceError {
    pub fn render(&self, lang: Lang) -> String {
        match self {
            Self::CannotStart { program, cause } => {
                tr!(lang, "cannot run {program}: {cause}", "无法运行 {program}：{cause}")
            }
            Self::Files(cause) => tr!(
                lang,
                "cannot keep the recorder's temporary files: {cause}",
                "无法读写记录器的临时文件：{cause}"
            ),
            Self::NoNode { program } => tr!(
                lang,
                "{program} started no Node that could be traced. Node must run on this machine, outside any container, without --permission, and be left its NODE_OPTIONS.",
                "{program} 没有启动任何可以跟踪的 Node。Node 必须在本机的容器之外运行，不带 --permission，并且保留 NODE_OPTIONS 环境变量。"
            ),
            Self::TooOld { version } => tr!(
                lang,
                "the command ran on Node {version}, untraced: tracing takes Node 20 or later.",
                "命令是在 Node {version} 上运行的，没有被跟踪：跟踪需要 Node 20 或更高版本。"
            ),
        }
    }
}
