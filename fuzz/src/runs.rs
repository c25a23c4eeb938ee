//! Running a program, and all that is done with a run.

use loopscope::control::Control;
use loopscope::experiments::Run;
use loopscope::explain::{Narrator, findings, lines, why};
use loopscope::lang::Lang;
use loopscope::options::{Limits, Options};
use loopscope::runtime::SimulateError;
use loopscope::session::{Format, Recorded, Recording, Settings};
use loopscope::snippet::Snippet;
use loopscope::tui::Screen;

pub const LIMITS: Limits = Limits { max_seconds: Some(1.0), max_steps: 400, max_memory: 100 };
const SIZE: (u16, u16) = (80, 24);

/// Any program runs, or is refused for a fault of its own.
pub fn check_program(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    let Some(run) = Snippet::from_paste("stdin", text, None).ok().and_then(simulate) else {
        return;
    };
    tell(&run);
    if let Ok(experiments) = run.experiments(&Control::default()) {
        experiments.findings_with(&experiments.audit(), &run.trace, Lang::En);
    }
    assert_reads_back(&run);
}

/// With the options of its own comment.
pub fn simulate(snippet: Snippet) -> Option<Run> {
    let model = snippet.model().ok()?;
    simulate_with(snippet, Options { model, ..Options::default() })
}

pub fn simulate_with(snippet: Snippet, options: Options) -> Option<Run> {
    match Run::simulate(snippet, Options { limits: LIMITS, ..options }, &Control::default()) {
        Ok(run) => Some(run),
        Err(SimulateError::Internal(cause)) => panic!("{cause}"),
        Err(error) => {
            assert!(!error.render(Lang::En).is_empty());
            None
        }
    }
}

/// Makes the sentence of every step, the findings, and one answer of `why`.
pub fn tell(run: &Run) -> Vec<String> {
    let narrator = Narrator::new(&run.trace, Lang::En);
    findings(&narrator);
    if let [first, .., last] = &lines(&run.trace)[..] {
        why(&narrator, first, last);
    }
    run.trace.step_ids().map(|step| narrator.step(step)).collect()
}

/// Draws each view, at a few steps. No key here runs the program again.
pub fn show(run: &Run) {
    Screen::new(run, Lang::En, SIZE).press("nn2n3G1");
}

pub fn stored(run: &Run) -> Vec<u8> {
    let (mut bytes, mut camera) = (Vec::new(), Screen::new(run, Lang::En, SIZE));
    let recording = Recording { run, visits: None, lang: Lang::En };
    recording.write(&mut bytes, Format::Json, &Settings::default(), &mut camera).unwrap();
    bytes
}

pub fn assert_reads_back(run: &Run) {
    let read = Recorded::read(&stored(run)[..], Limits::DEFAULT).unwrap().open().run;
    assert_eq!(tell(&read), tell(run));
}
