//! Random programs that do nothing but schedule and print.

use fastrand::Rng;

/// What a program may use. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Promises,
    Ticks,
    Immediates,
    Timers,
    Files,
}

impl Level {
    pub const ALL: [Self; 5] =
        [Self::Promises, Self::Ticks, Self::Immediates, Self::Timers, Self::Files];
}

/// `#` is a print, `@` is a block of further actions, and `%` is a timer's delay.
const ACTIONS: &[(Level, &str)] = &[
    (Level::Promises, "Promise.resolve().then(() => { @ });"),
    (Level::Promises, "Promise.resolve().then(() => { @ }).then(() => { # }).then(() => { @ });"),
    (
        Level::Promises,
        "Promise.resolve().then(() => { # return Promise.resolve(); }).then(() => { @ });",
    ),
    (
        Level::Promises,
        "Promise.reject(0).then(() => { # }).catch(() => { @ }).finally(() => { # }).then(() => { # });",
    ),
    (
        Level::Promises,
        "new Promise((resolve) => { @ resolve(Promise.resolve()); }).then(() => { @ });",
    ),
    (Level::Promises, "Promise.resolve({ then(resolve) { # resolve(); } }).then(() => { @ });"),
    (Level::Promises, "Promise.all([0, Promise.resolve().then(() => { # })]).then(() => { @ });"),
    (
        Level::Promises,
        "Promise.race([new Promise(() => {}), (async () => { # })()]).then(() => { @ });",
    ),
    (Level::Promises, "(async () => { # await null; @ await Promise.resolve(); @ })();"),
    (
        Level::Promises,
        "(async () => { await (async () => { @ return Promise.resolve(); })(); @ })();",
    ),
    (
        Level::Promises,
        "(async () => { try { await Promise.reject(0); } catch (error) { @ } })().then(() => { # });",
    ),
    (Level::Promises, "(async () => { for await (const x of [0, Promise.resolve()]) { # } @ })();"),
    (
        Level::Promises,
        "(async () => { for await (const x of (async function* () { # yield; # })()) { @ } # })();",
    ),
    (Level::Ticks, "process.nextTick(() => { @ });"),
    (Level::Ticks, "queueMicrotask(() => { @ });"),
    (
        Level::Ticks,
        "(async () => { await new Promise((resolve) => process.nextTick(resolve)); @ })();",
    ),
    (Level::Immediates, "setImmediate(() => { @ });"),
    (
        Level::Immediates,
        "{ const later = setImmediate(() => { # }); process.nextTick(() => { # clearImmediate(later); }); }",
    ),
    (Level::Immediates, "new Promise((resolve) => setImmediate(resolve)).then(() => { @ });"),
    (Level::Timers, "setTimeout(() => { @ }, %);"),
    (
        Level::Timers,
        "(async () => { await new Promise((resolve) => setTimeout(resolve, %)); @ })();",
    ),
    (
        Level::Timers,
        "{ let n = 0; const beat = setInterval(() => { # if (++n === 2) clearInterval(beat); }, %); }",
    ),
    (
        Level::Timers,
        "{ const timer = setTimeout(() => { # }, %); setImmediate(() => { # clearTimeout(timer); }); }",
    ),
    (Level::Files, "require('fs').stat(__filename, () => { @ });"),
    (Level::Files, "require('fs').readFile(__filename, () => { @ });"),
    (Level::Files, "require('fs').promises.stat(__filename).then(() => { @ });"),
];

const DELAYS: [&str; 6] = ["0", "0", "1", "2", "5", "20"];
const DEEPEST: u8 = 3;

/// Orders multiply with every timer and request, and a search must be able to list them all.
const MOST_WAITS: u8 = 4;

pub fn program(seed: u64, level: Level) -> String {
    let mut writer = Writer {
        random: Rng::with_seed(seed),
        level,
        text: String::new(),
        prints: 0,
        actions: 0,
        waits: 0,
    };
    for _ in 0..writer.random.u8(2..6) {
        writer.action(0);
    }
    writer.print();
    writer.text
}

struct Writer {
    random: Rng,
    level: Level,
    text: String,
    prints: u32,
    actions: u32,
    waits: u8,
}

impl Writer {
    fn action(&mut self, depth: u8) {
        let highest =
            if self.waits < MOST_WAITS { self.level } else { self.level.min(Level::Immediates) };
        let level = Level::ALL[self.random.usize(..=highest as usize)];
        let fitting: Vec<_> = ACTIONS.iter().filter(|action| action.0 == level).collect();
        self.actions += 1;
        self.waits += u8::from(level >= Level::Timers);
        for symbol in fitting[self.random.usize(..fitting.len())].1.chars() {
            match symbol {
                '#' => self.print(),
                '@' => self.block(depth + 1),
                '%' => self.text += DELAYS[self.random.usize(..DELAYS.len())],
                other => self.text.push(other),
            }
        }
        self.text.push('\n');
    }

    fn block(&mut self, depth: u8) {
        self.print();
        while depth < DEEPEST && self.actions < 14 && self.random.u8(..5) < 2 {
            self.text.push('\n');
            self.action(depth);
        }
    }

    fn print(&mut self) {
        self.prints += 1;
        self.text += &format!("console.log('{}');", self.prints);
    }
}
