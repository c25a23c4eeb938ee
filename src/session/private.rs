//! Keeps out of a recording what is the user's own.

use std::sync::Arc;

use super::Format;
use super::wire::StoredTrace;
use crate::control::Control;
use crate::experiments::{LEFT_OUT, Run};
use crate::trace::{Answer, Inputs, Stream, Trace};

/// The run as it may be passed on: no `--env` value is in it that is not in its source or output.
pub fn shareable(run: &Run, format: Format) -> Run {
    // Only JSON holds paths and arguments.
    if format != Format::Json && run.options.access.env.is_empty() {
        return run.clone();
    }
    let least = run.experiments(&Control::default()).ok().and_then(|it| it.least_given());
    let run = least.unwrap_or_else(|| run.clone());
    let values = run.options.access.env.iter().map(|(_, value)| value.as_str());
    let secrets: Vec<_> =
        values.filter(|value| *value != LEFT_OUT && !is_shown(&run.trace, value)).collect();
    if secrets.is_empty() { run } else { blotted(&run, &secrets) }
}

fn is_shown(trace: &Trace, value: &str) -> bool {
    trace.files.iter().any(|file| file.text.contains(value))
        || [Stream::Stdout, Stream::Stderr]
            .iter()
            .any(|&stream| trace.printed(stream).contains(value))
}

/// The run's steps depend on these values, so it cannot be repeated once they are gone.
fn blotted(run: &Run, secrets: &[&str]) -> Run {
    let in_url =
        |secret: &&str| url::form_urlencoded::byte_serialize(secret.as_bytes()).collect::<String>();
    let encoded = secrets.iter().map(in_url).flat_map(|it| [it.replace('+', "%20"), it]);
    let spellings: Vec<_> = secrets.iter().map(|it| (*it).to_owned()).chain(encoded).collect();
    let blot = |text: &mut String| {
        for spelling in &spellings {
            *text = text.replace(spelling, LEFT_OUT);
        }
    };

    let trace = &run.trace;
    let mut stored = StoredTrace::new(trace, "", trace.output.iter().map(|write| write.step));
    // A value may hold only the start of a secret.
    trace
        .promises
        .iter()
        .filter_map(|it| it.value)
        .for_each(|value| stored.replace_text(value, "…"));
    stored.texts_mut().for_each(blot);
    let trace = stored.open("", trace.writes().enumerate(), u64::MAX).expect("a trace reads back");

    let mut options = run.options.clone();
    options.access.env.iter_mut().for_each(|(_, value)| blot(value));
    options.access.argv.iter_mut().for_each(blot);
    let mut inputs: Inputs = run.inputs().cloned().unwrap_or_default();
    let has_secret = |text: &str| spellings.iter().any(|it| text.contains(it));
    inputs.answers.retain(|question, answer| {
        !has_secret(question) && !matches!(answer, Answer::Text(text) if has_secret(text))
    });
    options.inputs = Some(Arc::new(inputs));
    Run::new(run.snippet.clone(), options, trace)
}
