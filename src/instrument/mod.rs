//! Inserts the calls through which a running program reports what it does.
//!
//! A probe adds no tick, and changes no name, scope or value.

pub mod audit;
mod constants;
mod edits;
mod many_declarations;
mod noise;
mod portable;
pub mod pure;
mod quiet;
mod reach;
mod rewrite;
mod spin;
#[cfg(test)]
mod tests;
mod waiting;
mod watch;
mod work;

pub use edits::{Edits, Probed};
pub use portable::insert_portable;
pub use rewrite::{insert, operand_key, without_probes};
pub use work::Work;

use crate::syntax::tree::{Node, Syntax};

/// Every name that probes bring into a program starts like this.
pub const PREFIX: &str = "$ls_";

/// `ENTER(n)` pushes a plain function's frame, and returns what pops it when disposed of.
pub const ENTER: &str = "$ls_enter";
/// `START(n)` is `ENTER` for code that can be suspended. It returns that code's frame.
pub const START: &str = "$ls_start";
/// `STEP(n)` comes before a statement.
pub const STEP: &str = "$ls_step";
/// `AT(n, value)` wraps a call's last argument, and so runs just before the call.
pub const AT: &str = "$ls_at";
/// `OUT(n, frame, value)` takes a frame off the stack, before an `await` or `yield`.
pub const OUT: &str = "$ls_out";
/// `IN(frame, value)` puts it back, if it is off.
pub const IN: &str = "$ls_in";
/// `ITER(n, frame, { isAsync, isSlow, loop }, iterable)` wraps the operand of `for await` or `yield*`.
pub const ITER: &str = "$ls_iter";
/// `DISPOSE(n, frame, resource)` wraps the resource of an `await using`.
pub const DISPOSE: &str = "$ls_dispose";
/// `IMPORT(n, specifier, options?)` stands for `import()`.
pub const IMPORT: &str = "$ls_import";
/// `ADOPT(value)` gives a new promise resolved with the value, which is what Node 10 awaits.
pub const ADOPT: &str = "$ls_adopt";
/// `CODE(isBody, text)` wraps the last argument of `eval`, or of `Function` if `isBody`.
pub const CODE: &str = "$ls_code";
/// `OPERANDS.key = value` keeps an operand, in case an error's message has to quote it.
pub const OPERANDS: &str = "$ls_kept";
/// `UNSEEN()` says that the running microtask is one of our own, which V8 does not run.
pub const UNSEEN: &str = "$ls_unseen";
/// `SEE(value, n, isEntering, getters)` offers the variables of function `n`, and returns `value`.
pub const SEE: &str = "$ls_see";

/// `SPIN(n, rounds)` charges for the rounds of a counting loop that were skipped.
pub const SPIN: &str = "$ls_spin";
/// `WORK(kind, value)` charges for a kind of [`Work`], and returns the value.
pub const WORK: &str = "$ls_work";
/// `WAIT(n, ...roundsLeft)` opens each round of a loop that only watches the clock, and returns how
/// many rounds were skipped. `WAIT()` starts such a wait afresh, and returns `true`.
pub const WAIT: &str = "$ls_wait";
/// The variable that holds that number while the loop's counters catch up.
pub const SKIPPED: &str = "$ls_skipped";
/// While this variable is a number, quiet code adds its statements to it and calls no probe.
/// A module has one of its own; classic scripts share a global.
pub const COUNT: &str = "$ls_q";
/// `HOT(n, take?)` returns 1, to start the [`COUNT`], if function `n` is hot. `take()` will end
/// the count and return it.
pub const HOT: &str = "$ls_hot";
/// `ROUND(n, take?)` is `STEP`, then `HOT`, for a statement in a loop.
pub const ROUND: &str = "$ls_round";

/// The variable that holds a function's frame.
const FRAME: &str = "$ls_f";

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub goal: Goal,
    pub depth: Depth,
    /// The number that probes give the program's first point.
    pub first_place: u32,
    /// Lines with a breakpoint, which report every time that they run.
    pub unfolded_lines: Vec<u32>,
    /// The numbers of the places whose variables are wanted.
    pub watched: Vec<u32>,
    /// Only an audited run has one.
    pub audit: Option<audit::AuditPlan>,
    /// `await` takes three ticks, as in Node 10.
    pub slow_await: bool,
    /// Rewrites a node that the engine would misread.
    pub mend: Option<fn(&Syntax, Node, Goal, &mut Edits)>,
}

impl Plan {
    /// Whether no other code of the user's has come before this, or shares its file.
    fn is_whole_program(&self, syntax: &Syntax) -> bool {
        self.first_place == 0 && syntax.range().start == 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// A classic script in the browser. The host pushes its frame.
    #[default]
    Script,
    /// The body of a CommonJS module.
    CommonJs,
    Module,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    #[default]
    Full,
    /// For code that is stepped over: only what carries a job's context across `await`.
    AwaitsOnly,
}
