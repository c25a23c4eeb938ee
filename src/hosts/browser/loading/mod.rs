//! A page from its first script to `load`. An HTML file is parsed by `parser.js`.

pub mod binding;

use rquickjs::{Function, JsLifetime, Result};

use super::Browser;
use super::tasks::{Priority, Work};
use crate::engine::{self, SyntaxError};
use crate::instrument::Goal;
use crate::runtime::library::Lazy;
use crate::runtime::sources::{Entry, Source};
use crate::runtime::{SimulateError, host};
use crate::syntax::Language;
use crate::trace::{ModuleKind, Phase, Time};

const PARSE_PAGE: Lazy = Lazy::named("parsePage", "hosts/browser/loading/parser.js");

#[derive(Default, JsLifetime)]
pub struct Progress {
    /// The last that the page has passed; `None` while it is being parsed.
    pub milestone: Option<String>,
    pub is_in_lone_script: bool,
}

impl Browser<'_> {
    pub(super) fn open_page(&self, entry: Entry) -> Result<()> {
        self.enter(Phase::Task);
        self.schedule_input();
        if self.host.snippet.language == Language::Html {
            self.call_library(&Function::from_value(PARSE_PAGE.load(&self.ctx)?)?)?;
        } else {
            self.open_lone_script(entry)?;
        }
        self.microtask_checkpoint()?;
        self.report_if_long(Time::ZERO)?;
        self.pass_up_rendering();
        Ok(())
    }

    pub(super) fn finish_loading(&self, module: Option<Box<Source>>) -> Result<()> {
        self.reach("interactive")?;
        module.map_or(Ok(()), |module| self.run_module(*module))?;
        self.reach("DOMContentLoaded")?;
        // Only a page that has used the DOM can have something on its way that holds up `load`.
        match self.tell::<bool>("completeWhenLoaded", ())? {
            Some(_) => Ok(()),
            None => self.reach("complete"),
        }
    }

    /// Passes a milestone of loading, and fires its events.
    fn reach(&self, milestone: &str) -> Result<()> {
        host::state::<Progress>(&self.ctx).borrow_mut().milestone = Some(milestone.to_owned());
        self.tell::<bool>("milestone", (milestone,)).map(drop)
    }

    /// The snippet is the one script of an empty page. The rest of loading is a task, which comes
    /// after those that a classic script queues.
    fn open_lone_script(&self, entry: Entry) -> Result<()> {
        let (ctx, snippet) = (&self.ctx, &self.host.snippet);
        let is_module = self.host.platform.module == ModuleKind::Esm;
        let goal = if is_module { Goal::Module } else { Goal::Script };
        let source = super::modules::as_bundled(entry.into_source(ctx, goal)?);
        let refuse =
            |error| self.host.fail(ctx, SimulateError::syntax(&snippet.name, &snippet.text, error));
        let module = if is_module {
            engine::check_syntax(&source.code, goal).map_err(refuse)?;
            Some(Box::new(source))
        } else {
            let progress = host::state::<Progress>(ctx);
            progress.borrow_mut().is_in_lone_script = true;
            let caught = |_| refuse(SyntaxError::catch(ctx, &snippet.text, goal));
            self.run_classic(source.compile(ctx).map_err(caught)?)?;
            progress.borrow_mut().is_in_lone_script = false;
            None
        };
        self.post(None, Priority::Normal, Work::FinishLoading(module));
        Ok(())
    }
}
