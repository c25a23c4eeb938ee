//! Any text can be probed, and valid code stays valid.

use std::collections::BTreeMap;

use loopscope::engine::{check_syntax, v8};
use loopscope::instrument::audit::AuditPlan;
use loopscope::instrument::{Depth, Goal, Plan, insert, insert_portable};
use loopscope::syntax::Program;

use crate::seeds;

pub fn check(input: &[u8]) {
    let Ok(code) = str::from_utf8(input) else { return };
    let program = Program::parse(code, 0..code.len());
    let goal = if program.has_module_syntax { Goal::Module } else { Goal::CommonJs };
    // Where the grammar has stumbled, or has read `<!--` as operators, a run may go without steps,
    // and says so.
    let is_misread = program.is_doubtful() || code.contains("<!--");
    let must_compile = !is_misread && check_syntax(code, goal).is_ok();

    let usual = Plan { goal, mend: Some(v8::mend), ..Plan::default() };
    let as_package = Plan { depth: Depth::AwaitsOnly, ..usual.clone() };
    let outlined = insert(&Program::outline(code), code, &as_package).text;
    let plans = [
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
    for probed in
        plans.map(|plan| insert(&program, code, &plan).text).into_iter().chain([outlined, portable])
    {
        if must_compile {
            assert_eq!(check_syntax(&probed, goal), Ok(()), "{probed}");
        }
    }
}

/// The short lines of the cases that are valid alone. A change to a whole program is slow to check.
pub fn seeds() -> Vec<Vec<u8>> {
    let programs = String::from_utf8_lossy(&seeds::programs().join(&b'\n')).into_owned();
    // One line for each shape, whatever its names and numbers.
    let shape = |line: &str| line.replace(|c: char| c.is_alphanumeric() || c == ' ', "");
    let lines = programs.lines().map(str::trim).filter(|line| line.len() < 100);
    let lines: BTreeMap<_, _> = lines.map(|line| (shape(line), line)).collect();
    let valid = lines.into_values().filter(|line| check_syntax(line, Goal::Module).is_ok());
    valid.map(Vec::from).collect()
}
