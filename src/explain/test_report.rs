//! How the tests of a test file fared.

use super::{Narrator, printable};
use crate::tr;
use crate::trace::{StepId, TestEvent};

/// A line for each test, with the errors of those that failed, and the totals. Empty without tests.
pub fn test_report(narrator: Narrator) -> Vec<String> {
    let (trace, lang) = (narrator.trace, narrator.lang);
    let mut lines = Vec::new();
    let mut errors: Vec<(&str, Vec<String>)> = Vec::new();
    let [mut passed, mut failed, mut skipped] = [0; 3];
    for (step, name, event) in trace.test_events() {
        let is_test = |&(test, _): &(&str, Vec<String>)| test == name;
        match event {
            TestEvent::Started => errors.retain(|error| !is_test(error)),
            TestEvent::Error { message } => errors.push((name, details(narrator, step, message))),
            TestEvent::TimedOut { after } => {
                errors.push((name, details(narrator, step, &narrator.timed_out(*after, step))));
            }
            TestEvent::StrayError { message } => {
                lines.push(format!("✗ {}", narrator.stray_error(&printable(name))));
                lines.extend(details(narrator, step, message));
            }
            TestEvent::Passed | TestEvent::Failed | TestEvent::Skipped => {
                let (mark, count) = match event {
                    TestEvent::Passed => ('✓', &mut passed),
                    TestEvent::Failed => ('✗', &mut failed),
                    _ => ('-', &mut skipped),
                };
                *count += 1;
                lines.push(format!("{mark} {}", printable(name)));
                let own: Vec<_> = errors.extract_if(.., |error| is_test(error)).collect();
                if *event == TestEvent::Failed {
                    lines.extend(own.into_iter().flat_map(|error| error.1));
                }
            }
        }
    }
    // What is left belongs to a suite, or to a test that the end of the run cut short.
    for (name, details) in errors {
        lines.push(format!("✗ {}", printable(name)));
        lines.extend(details);
    }
    if !lines.is_empty() {
        lines.push(tr!(
            lang,
            "Tests: {passed} passed, {failed} failed, {skipped} skipped",
            "测试：{passed} 个通过，{failed} 个失败，{skipped} 个跳过"
        ));
    }
    lines
}

fn details(narrator: Narrator, step: StepId, message: &str) -> Vec<String> {
    const MOST_LINES: usize = 20;
    let mut lines: Vec<_> = message
        .trim_end()
        .lines()
        .take(MOST_LINES)
        .map(|line| printable(line).into_owned())
        .collect();
    if let Some((first, at)) = lines.first_mut().zip(narrator.trace[step].at) {
        *first = format!("{}  {first}", narrator.line_label(at));
    }
    lines.iter().map(|line| format!("    {line}").trim_end().to_owned()).collect()
}
