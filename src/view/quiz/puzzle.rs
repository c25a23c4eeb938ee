//! Fresh puzzles of the kind that interviews ask: a few constructs, nested a little.

use fastrand::Rng;

use crate::snippet::Snippet;

pub const HARDEST: u8 = 3;

/// What fits the source pane at 80x24.
const MOST_LINES: usize = 13;

/// Level 1 has timers and `then`, 2 adds executors, chains and `await`, and 3 adds Node's ticks
/// and immediates, and the microtasks that nobody wrote.
pub fn generate(level: u8, seed: u64) -> Snippet {
    let mut random = Rng::with_seed(seed);
    loop {
        let mut writer = Writer {
            random: &mut random,
            level,
            code: String::new(),
            printed: 0,
            used: Vec::new(),
        };
        writer.program();
        if writer.is_worth_asking() {
            return Snippet::from_text(&format!("puzzle-{seed}.js"), &writer.code);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Construct {
    Log,
    Timer,
    Then,
    Executor,
    Chain,
    Await,
    Microtask,
    Tick,
    Immediate,
    ReturnedPromise,
}

impl Construct {
    const ALL: [Self; 10] = {
        use Construct::*;
        [Log, Timer, Then, Executor, Chain, Await, Microtask, Tick, Immediate, ReturnedPromise]
    };

    fn level(self) -> u8 {
        match self {
            Self::Log | Self::Timer | Self::Then => 1,
            Self::Executor | Self::Chain | Self::Await | Self::Microtask => 2,
            Self::Tick | Self::Immediate | Self::ReturnedPromise => 3,
        }
    }

    fn is_one_line(self) -> bool {
        !matches!(self, Self::Executor | Self::Chain | Self::Await | Self::ReturnedPromise)
    }
}

struct Writer<'a> {
    random: &'a mut Rng,
    level: u8,
    code: String,
    printed: u32,
    used: Vec<Construct>,
}

impl Writer<'_> {
    fn program(&mut self) {
        self.line(0, "const { log } = console;");
        for _ in 0..self.random.usize(4..=5) {
            self.statement(0);
        }
    }

    fn is_worth_asking(&self) -> bool {
        let kinds = Construct::ALL.iter().filter(|kind| self.used.contains(kind));
        let of_this_level = kinds.clone().filter(|kind| kind.level() == self.level).count();
        let fits = self.code.lines().count() <= MOST_LINES && (6..=9).contains(&self.printed);
        fits && kinds.count() >= 3 && of_this_level >= 2 && self.used.contains(&Construct::Timer)
    }

    fn statement(&mut self, depth: usize) {
        let last = self.used.last().copied();
        let allowed = Construct::ALL.into_iter().filter(|&kind| {
            let is_repeat =
                Some(kind) == last || kind == Construct::Await && self.used.contains(&kind);
            let fits_inside = kind.is_one_line() && kind != Construct::Log;
            kind.level() <= self.level && !is_repeat && (depth == 0 || fits_inside)
        });
        let construct = self.random.choice(allowed.collect::<Vec<_>>()).unwrap_or(Construct::Log);
        self.used.push(construct);
        match construct {
            Construct::Log => self.template(depth, "LOG;"),
            Construct::Timer => self.callback(depth, "setTimeout(", ", 0);"),
            Construct::Then => self.callback(depth, "Promise.resolve().then(", ");"),
            Construct::Microtask => self.callback(depth, "queueMicrotask(", ");"),
            Construct::Tick => self.callback(depth, "process.nextTick(", ");"),
            Construct::Immediate => self.callback(depth, "setImmediate(", ");"),
            Construct::Executor => {
                self.template(
                    depth,
                    "new Promise((resolve) => {\n  resolve();\n  LOG;\n}).then(() => LOG);",
                );
            }
            Construct::Chain => {
                self.template(depth, "Promise.resolve()\n  .then(() => LOG)\n  .then(() => LOG);");
            }
            Construct::Await => {
                self.template(depth, "(async () => {\n  LOG;\n  await null;\n  LOG;\n})();");
            }
            Construct::ReturnedPromise => {
                self.template(
                    depth,
                    "Promise.resolve()\n  .then(async () => LOG)\n  .then(() => LOG);",
                );
            }
        }
    }

    /// A call whose callback prints, and at the top level may schedule something more.
    fn callback(&mut self, depth: usize, opening: &str, closing: &str) {
        if depth > 0 || self.random.bool() {
            return self.template(depth, &format!("{opening}() => LOG{closing}"));
        }
        self.line(depth, &format!("{opening}() => {{"));
        let prints_first = self.random.bool();
        if prints_first {
            self.template(depth + 1, "LOG;");
        }
        self.statement(depth + 1);
        if !prints_first {
            self.template(depth + 1, "LOG;");
        }
        self.line(depth, &format!("}}{closing}"));
    }

    /// Writes lines in which each `LOG` prints the next number.
    fn template(&mut self, depth: usize, lines: &str) {
        for line in lines.lines() {
            self.printed += u32::from(line.contains("LOG"));
            self.line(depth, &line.replace("LOG", &format!("log({})", self.printed)));
        }
    }

    fn line(&mut self, depth: usize, line: &str) {
        self.code.extend([&"  ".repeat(depth), line, "\n"]);
    }
}
