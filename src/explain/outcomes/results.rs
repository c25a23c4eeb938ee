//! What a run comes to besides its output: which tests fail, and what its server answers.

use super::{Outcome, Races};
use crate::explain::{Narrator, excerpt};
use crate::lang::Lang;
use crate::tr;
use crate::trace::{Fact, Schedule, TestEvent, Trace};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Results<'t> {
    /// Sorted. A test also counts if a stray error of its own fails the run; the file's name is empty.
    pub failed_tests: Vec<&'t str>,
    /// The request, the status and the body, in the order of the answers.
    pub answers: Vec<(&'t str, Option<u16>, &'t str)>,
}

impl<'t> Results<'t> {
    pub fn of(trace: &'t Trace) -> Self {
        let (mut failed_tests, mut answers) = (Vec::new(), Vec::new());
        for fact in &trace.facts {
            match fact {
                Fact::Test { name, event: TestEvent::Failed | TestEvent::StrayError { .. } } => {
                    failed_tests.push(name.as_str());
                }
                Fact::Answered { request, status, body } => {
                    answers.push((request.as_str(), *status, body.as_str()));
                }
                _ => {}
            }
        }
        failed_tests.sort_unstable();
        failed_tests.dedup();
        Self { failed_tests, answers }
    }

    /// A test that fails in only one of the two.
    pub fn flaky_test(&self, other: &Self) -> Option<&'t str> {
        let both = self.failed_tests.iter().chain(&other.failed_tests);
        both.copied()
            .find(|name| self.failed_tests.contains(name) != other.failed_tests.contains(name))
    }

    pub fn answer_sentences(&self, narrator: Narrator) -> impl Iterator<Item = String> {
        self.answers
            .iter()
            .map(move |&(request, status, body)| narrator.answered(request, status, body))
    }
}

impl Outcome {
    pub fn results(&self) -> Results<'_> {
        Results::of(&self.trace)
    }

    /// A sentence for each test that fails in it, and for each answer.
    pub fn result_sentences(&self, lang: Lang) -> Vec<String> {
        let results = self.results();
        let failures =
            results.failed_tests.iter().map(|name| format!("✗ {}", test_name(name, lang)));
        failures.chain(results.answer_sentences(Narrator::new(&self.trace, lang))).collect()
    }
}

/// A test that fails in some outcome.
pub struct FailingTest<'r> {
    pub name: &'r str,
    pub fails_with: &'r Schedule,
    /// None if it fails in every outcome.
    pub passes_with: Option<&'r Schedule>,
}

impl Races {
    pub fn failing_tests(&self) -> Vec<FailingTest<'_>> {
        let failed: Vec<_> =
            self.outcomes.iter().map(|it| (&it.schedule, it.results().failed_tests)).collect();
        let mut failing: Vec<FailingTest> = Vec::new();
        for (fails_with, names) in &failed {
            for name in names {
                if failing.iter().all(|test| test.name != *name) {
                    let passes =
                        failed.iter().find(|(_, names)| names.binary_search(name).is_err());
                    failing.push(FailingTest {
                        name,
                        fails_with,
                        passes_with: passes.map(|it| it.0),
                    });
                }
            }
        }
        failing
    }

    /// Which tests can fail, and with which schedule. Empty unless this is a test file.
    pub fn test_sentences(&self, lang: Lang) -> Vec<String> {
        let failing = self.failing_tests();
        let has_tests = self.outcomes.iter().any(|it| it.trace.test_events().next().is_some());
        if failing.is_empty() && has_tests {
            return vec![tr!(
                lang,
                "No test failed in any of these runs.",
                "在尝试过的所有运行中，没有测试失败。"
            )];
        }
        let sentence = |FailingTest { name, fails_with, passes_with }: FailingTest| {
            let name = test_name(name, lang);
            match passes_with {
                None => tr!(
                    lang,
                    "✗ {name} fails in every run that was tried.",
                    "✗ {name}在尝试过的每次运行中都失败。"
                ),
                Some(passes_with) if *fails_with == Schedule::default() => tr!(
                    lang,
                    "✗ {name} is flaky: it fails in the likeliest run, and passes with --schedule {passes_with}",
                    "✗ {name}不稳定：它在最可能的运行中失败，用 --schedule {passes_with} 则会通过"
                ),
                Some(_) => tr!(
                    lang,
                    "✗ {name} is flaky: it fails with --schedule {fails_with}",
                    "✗ {name}不稳定：用 --schedule {fails_with} 可以重现失败"
                ),
            }
        };
        failing.into_iter().map(sentence).collect()
    }
}

pub fn test_name(name: &str, lang: Lang) -> String {
    const WIDTH: usize = 200;
    match excerpt(name, WIDTH).as_str() {
        "" => tr!(lang, "The file itself", "测试文件本身"),
        name => tr!(lang, "\"{name}\"", "“{name}”"),
    }
}
