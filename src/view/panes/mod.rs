//! The panes. Each is a pure function of a [`Scene`], and makes only the rows that are in sight.

mod causes;
mod content;
mod flow;
mod gutter;
mod output;
mod page;
mod promises;
mod queues;
mod remarks;
pub mod ring;
pub mod runs_next;
pub mod source;
mod stack;
mod story;
mod variables;
mod waiting;
pub mod waterfall;

use super::View;
use super::scene::{Insides, Problem, Scene};
pub use content::{Content, Row, Subject, Window};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
    Source,
    Output,
    Queues,
    Waiting,
    Stack,
    /// Who scheduled the running job.
    Causes,
    Variables,
    Promises,
    Page,
    Story,
    Ring,
    Waterfall,
}

impl Pane {
    /// In the order of the Tab key.
    pub const ALL: [Self; 12] = {
        use Pane::*;
        [
            Waterfall, Source, Output, Queues, Waiting, Stack, Variables, Promises, Page, Causes,
            Story, Ring,
        ]
    };

    pub fn title(self, scene: Scene) -> &'static str {
        let lang = scene.lang;
        match self {
            Self::Source => lang.pick("Source", "源码"),
            Self::Output => lang.pick("Output", "输出"),
            Self::Queues if scene.view == View::Loop => lang.pick("Runs next", "优先执行"),
            Self::Queues => lang.pick("Queues", "队列"),
            Self::Waiting => lang.pick("Waiting", "等待中"),
            Self::Stack => lang.pick("Call stack", "调用栈"),
            Self::Causes => lang.pick("Scheduled earlier", "异步调用链"),
            Self::Variables => lang.pick("Variables", "变量"),
            Self::Promises => lang.pick("Promises", "Promise"),
            Self::Page => lang.pick("Page", "页面"),
            Self::Story => lang.pick("What happened", "讲解"),
            Self::Ring => lang.pick("Event loop", "事件循环"),
            Self::Waterfall => View::Waterfall.name(lang),
        }
    }

    /// Whether it has anything to show in this run and view.
    pub fn is_relevant(self, scene: Scene) -> bool {
        let trace = scene.trace();
        match self {
            Self::Page => scene.run.needs.page,
            Self::Promises => !trace.promises.is_empty(),
            Self::Causes => trace.jobs.len() > 1,
            Self::Waiting => scene.run.needs.waiting > 0,
            // The browser's ring has the microtasks in it.
            Self::Queues => scene.view != View::Loop || !trace.platform.runtime.is_browser(),
            Self::Waterfall => scene.view == View::Waterfall,
            _ => true,
        }
    }

    pub fn content(self, scene: Scene<'_>, window: Window) -> Content<'_> {
        match self {
            Self::Source => source::content(scene, window),
            Self::Output => output::content(scene, window),
            Self::Queues if scene.view == View::Loop => runs_next::content(scene, window),
            Self::Queues => queues::content(scene, window),
            Self::Waiting => waiting::content(scene, window),
            Self::Stack => stack::content(scene, window),
            Self::Causes => causes::content(scene),
            Self::Variables => variables::content(scene, window),
            Self::Promises => promises::content(scene, window),
            Self::Page => page::content(scene, window),
            Self::Story => story::content(scene, window),
            Self::Ring => ring::content(scene, window),
            Self::Waterfall => waterfall::content(scene, window),
        }
    }

    /// How many rows the story needs at this step, without the steps before it.
    pub fn story_height(scene: Scene, width: usize) -> usize {
        story::present(scene, width).len()
    }
}
