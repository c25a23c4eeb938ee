//! Recordings: a run, or the steps of it that someone visited, written down and opened again.

mod cast;
mod columns;
mod course;
mod files;
mod handout;
mod json;
mod markdown;
pub mod pictures;
mod private;
mod replay;
mod sections;
mod selection;
mod settings;
mod text;
mod wire;

use std::cell::LazyCell;
use std::io::{self, Write};

pub use course::write_course;
pub use files::{refuse_exercises, refuse_source, save, save_new};
pub use handout::Part;
pub use private::shareable;
pub use replay::{Recorded, Replay, ReplayError};
pub use settings::{Detail, Format, Settings};
pub use wire::Finding as WireFinding;

use crate::control::Control;
use crate::experiments::{Bounds, Run};
use crate::explain::{Finding, Narrator, findings};
use crate::lang::Lang;
use crate::snippet::samples;
use crate::tr;
use crate::trace::StepId;
use crate::view::View;
use pictures::{Picture, Shot};
use selection::Selection;

const SHORT_RUN: usize = 1000;
const RACES_TRIED: usize = 3;

/// A step that someone stopped at, with what they noted there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visit {
    pub step: StepId,
    pub notes: Vec<String>,
}

/// Draws the dashboard, for the recordings that show it. Lines are joined by `\n`.
pub trait Camera {
    /// Columns and rows.
    fn size(&self) -> (u16, u16);
    fn plain(&mut self, step: StepId) -> String;
    /// With escape sequences for its colours.
    fn ansi(&mut self, step: StepId) -> String;
    /// The view that was asked for.
    fn view(&self) -> View;
    /// The steps that the step key stops at.
    fn stops(&mut self) -> Vec<StepId>;
    /// Without the row of keys, which work only in a terminal.
    fn picture(&mut self, shot: Shot) -> Picture;
}

/// Most recordings show no frame, and need no camera to be set up.
impl<C: Camera, F: FnOnce() -> C> Camera for LazyCell<C, F> {
    fn size(&self) -> (u16, u16) {
        C::size(self)
    }

    fn plain(&mut self, step: StepId) -> String {
        C::plain(self, step)
    }

    fn ansi(&mut self, step: StepId) -> String {
        C::ansi(self, step)
    }

    fn view(&self) -> View {
        C::view(self)
    }

    fn stops(&mut self) -> Vec<StepId> {
        C::stops(self)
    }

    fn picture(&mut self, shot: Shot) -> Picture {
        C::picture(self, shot)
    }
}

#[derive(Clone, Copy)]
pub struct Recording<'a> {
    /// As [`shareable`] gives it.
    pub run: &'a Run,
    /// `None` for the whole run.
    pub visits: Option<&'a [Visit]>,
    pub lang: Lang,
}

impl Recording<'_> {
    pub fn write(
        &self,
        out: &mut dyn Write,
        format: Format,
        settings: &Settings,
        camera: &mut dyn Camera,
    ) -> io::Result<()> {
        let selection = Selection::new(self, format, settings);
        match format {
            Format::Text | Format::Markdown => {
                let mut page = handout::page(format, out);
                let handout = handout::Handout::new(self, &self.run.snippet.name, settings, format);
                handout.write(Part::Whole, camera, &mut *page)
            }
            Format::Html => {
                let mut page = pictures::page::Page::default();
                page.add(&self.run.snippet.name, self, &selection, camera);
                page.write(self.lang, out)
            }
            Format::Svg => pictures::animation::write(self, &selection, camera, out),
            Format::Json => json::write(self, &selection, camera, out),
            Format::Cast => cast::write(self, &selection, camera, out),
        }
    }

    /// Refuses a `--from` that lies beyond the run.
    pub fn check_range(&self, settings: &Settings) -> anyhow::Result<()> {
        let (from, last) = (settings.from.unwrap_or(1), self.run.trace.last_step().number());
        anyhow::ensure!(
            from <= last,
            tr!(
                self.lang,
                "--from {from} is past the end: the run has {last} steps",
                "--from {from} 超出了范围：本次运行共 {last} 步"
            )
        );
        Ok(())
    }

    /// Says which steps a recording with these settings leaves out unasked, if it does.
    pub fn omission(&self, format: Format, settings: &Settings) -> Option<String> {
        Selection::new(self, format, settings).omission(self.lang)
    }

    /// A recording must not keep anyone waiting, so it looks only for the likeliest races of a short run.
    fn findings(&self) -> Vec<Finding> {
        if self.run.trace.steps.len() > SHORT_RUN {
            return findings(&self.narrator());
        }
        let bounds = Bounds { max_runs: RACES_TRIED, ..Bounds::default() };
        self.run.all_findings(self.lang, &bounds, &Control::default()).found
    }

    /// What a sample is there to teach.
    fn lesson(&self) -> Option<&'static str> {
        samples::of(&self.run.snippet).map(|sample| sample.lesson.get(self.lang))
    }

    fn narrator(&self) -> Narrator<'_> {
        Narrator::new(&self.run.trace, self.lang)
    }
}
