//! Any text can be probed, and valid code stays valid.

use loopscope::engine::{check_syntax, v8};
use loopscope::instrument::audit::AuditPlan;
use loopscope::instrument::{Depth, Goal, Plan, insert, insert_portable};
use loopscope::syntax::Program;

pub fn check(input: &[u8]) {
    let Ok(code) = str::from_utf8(input) else { return };
    let program = Program::parse(code, 0..code.len());
    let goal = if program.has_module_syntax { Goal::Module } else { Goal::CommonJs };
    // Where the grammar has stumbled, a run may go without steps, and says so.
    let must_compile = !program.is_doubtful() && check_syntax(code, goal).is_ok();

    let usual = Plan { goal, mend: Some(v8::mend), ..Plan::default() };
    let plans = [
        Plan { depth: Depth::AwaitsOnly, ..usual.clone() },
        Plan {
            slow_await: true,
            watched: (0..program.points.len() as u32).collect(),
            ..usual.clone()
        },
        Plan { audit: Some(AuditPlan { first_site: 0, skips_hot_loops: false }), ..usual.clone() },
        usual,
    ];
    let portable = insert_portable(&program, code, 0).text;
    assert_eq!(portable.matches('\n').count(), code.matches('\n').count(), "{portable}");
    for probed in plans.map(|plan| insert(&program, code, &plan).text).into_iter().chain([portable])
    {
        if must_compile {
            assert_eq!(check_syntax(&probed, goal), Ok(()), "{probed}");
        }
    }
}
