//! Random programs in which tasks compete, and promises join what they bring.

use fastrand::Rng;
use loopscope::trace::Runtime;

/// `#` prints, `@` prints and may do more, `%` is a delay, and `?` is a promise of some task.
const EVERYWHERE: &[&str] = &[
    "setTimeout(() => { @ }, %);",
    "setTimeout(() => { @ }, %);",
    "setTimeout(() => { @ }, %);",
    "Promise.resolve().then(() => { @ }).then(() => { # });",
    "(async () => { await ?; @ await ?; # })();",
    "(async () => { const [a, b] = [?, ?]; await a; # await b; @ })();",
    "Promise.all([?, ?]).then(() => { @ });",
    "Promise.race([?, ?]).then(() => { @ });",
    "{ const p = ?; ?.then(() => { # p.then(() => { # }); }); p.then(() => {}).then(() => { # }); }",
    "{ let n = 0; const t = setInterval(() => { # if (++n === 3) clearInterval(t); }, %); }",
    "{ const t = setTimeout(() => {}, %); ?.then(() => { clearTimeout(t); @ }); }",
];

const MESSAGES: &str = "{ const { port1, port2 } = new MessageChannel(); let n = 0; \
    port1.onmessage = () => { # if (++n === 2) port1.close(); }; \
    port2.postMessage(0); port2.postMessage(0); }";

const NODE: &[&str] = &[
    "setImmediate(() => { @ });",
    "setImmediate(() => { @ });",
    "setImmediate(() => { @ });",
    "process.nextTick(() => { @ });",
    "require('fs').stat(__filename, () => { @ });",
    "require('fs').readFile(__filename, () => { @ });",
];

const BROWSER: &[&str] = &[
    "requestAnimationFrame(() => { @ });",
    "requestIdleCallback(() => { @ });",
    "scheduler.postTask(() => { @ });",
    "scheduler.postTask(() => { @ }, { priority: 'user-blocking' });",
    "{ const id = ++posted; addEventListener('message', (e) => { if (e.data === id) { @ } }); postMessage(id); }",
];

const DELAYS: [&str; 8] = ["0", "0", "1", "2", "5", "10", "10", "20"];
const MOST_ACTIONS: u32 = 8;

pub fn program(seed: u64, runtime: Runtime) -> String {
    let (own, start, wait) = match runtime {
        Runtime::Browser => (BROWSER, "let posted = 0;\n", "requestAnimationFrame"),
        _ => (NODE, "", "setImmediate"),
    };
    let mut actions = [EVERYWHERE, own].concat();
    actions.extend((runtime != Runtime::Node10).then_some(MESSAGES));
    let random = Rng::with_seed(seed);
    let mut writer = Writer { random, actions, wait, text: start.into(), prints: 0, written: 0 };
    for _ in 0..writer.random.u8(2..5) {
        writer.action();
    }
    writer.text
}

struct Writer {
    random: Rng,
    actions: Vec<&'static str>,
    /// What a promise may wait for, other than a timer.
    wait: &'static str,
    text: String,
    prints: u32,
    written: u32,
}

impl Writer {
    fn action(&mut self) {
        self.written += 1;
        let action = self.actions[self.random.usize(..self.actions.len())];
        self.write(action);
        self.text.push('\n');
    }

    fn write(&mut self, pattern: &str) {
        for symbol in pattern.chars() {
            match symbol {
                '#' | '@' => {
                    self.prints += 1;
                    self.text += &format!("console.log('{}');", self.prints);
                    while symbol == '@' && self.written < MOST_ACTIONS && self.random.bool() {
                        self.text.push('\n');
                        self.action();
                    }
                }
                '%' => self.text += DELAYS[self.random.usize(..DELAYS.len())],
                '?' if self.random.u8(..3) == 0 => {
                    self.text += &format!("new Promise((r) => {}(r))", self.wait);
                }
                '?' => self.write("new Promise((r) => setTimeout(r, %))"),
                other => self.text.push(other),
            }
        }
    }
}
