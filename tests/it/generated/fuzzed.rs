//! What the fuzzer has found. `fuzz/README.md` says how to run it.

use loopscope::engine::{check_syntax, v8};
use loopscope::instrument::audit::AuditPlan;
use loopscope::instrument::{Goal, Plan, insert, insert_portable};
use loopscope::syntax::Program;

/// The probes once made each of these invalid.
const PROBED: &[&str] = &[
    "function f() { var await = 4, yield = 5; g(await + 1, yield * 2); }",
    "import a from './a.json' with { type: 'json' };",
];

#[test]
fn valid_code_stays_valid_with_each_kind_of_probe() {
    for code in PROBED {
        let program = Program::parse(code, 0..code.len());
        let goal = if program.has_module_syntax { Goal::Module } else { Goal::CommonJs };
        let usual = Plan { goal, mend: Some(v8::mend), ..Plan::default() };
        let audit = Some(AuditPlan { first_site: 0, skips_hot_loops: false });
        let watched = (0..program.points.len() as u32).collect();
        let plans = [
            Plan { audit, ..usual.clone() },
            Plan { watched, slow_await: true, ..usual.clone() },
            usual,
        ];
        let probed = plans.map(|plan| insert(&program, code, &plan).text);
        for text in probed.into_iter().chain([insert_portable(&program, code, 0).text]) {
            assert_eq!(check_syntax(&text, goal), Ok(()), "{text}");
        }
    }
}

#[test]
fn a_file_that_has_lost_its_beginning_cannot_close_the_wrapper_around_it() {
    for code in ["a(); }, 10);\nsetTimeout(() => { b();", "});\n(function () {", "}, function () {"]
    {
        let message = check_syntax(code, Goal::CommonJs).unwrap_err().message;
        assert_eq!(message, "Unexpected token '}'", "{code}");
    }
}
