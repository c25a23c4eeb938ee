//! The programs that are timed.

pub const QUIZ: &str = "\
async function first() {
  console.log('first starts');
  await second();
  console.log('first ends');
}
async function second() {
  console.log('second');
}
console.log('script starts');
setTimeout(() => console.log('timeout'), 0);
first();
new Promise((resolve) => { console.log('executor'); resolve(); })
  .then(() => console.log('then 1'))
  .then(() => console.log('then 2'));
console.log('script ends');
";

/// Makes [`QUIZ`] a race.
pub const IMMEDIATE: &str = "setImmediate(() => console.log('immediate'));\n";

/// Small snippets that load a part of our JavaScript.
pub const LIBRARY: [(&str, &str); 4] = [
    (
        "an emitter",
        "const emitter = new (require('events'))();\n\
         emitter.once('go', console.log);\nprocess.nextTick(() => emitter.emit('go', 1));",
    ),
    ("a file read", "require('fs').readFile(__filename, () => console.log('read'));"),
    (
        "a pipeline",
        "const { PassThrough, Readable, pipeline } = require('stream');\n\
         pipeline(Readable.from('ab'), new PassThrough().on('data', console.log), () => {});",
    ),
    (
        "an HTTP request",
        "const http = require('http');\n\
         const server = http.createServer((_, response) => response.end()).listen(0, () => {\n\
           const options = { port: server.address().port, agent: false };\n\
           http.get(options, (response) => response.resume().on('end', () => server.close()));\n\
         });",
    ),
];

/// They can finish in any order, and none shows in the output.
pub const FILE_CALLS: &str =
    "for (let i = 0; i < 200; i++) require('fs').stat(__filename, () => {});";

/// A name, the most that it may take as a multiple of Node's time, and `COUNT` callbacks.
pub const CALLBACKS: [(&str, f64, &str); 5] = [
    ("timers", 1.5, "for (let i = 0; i < COUNT; i++) setTimeout(() => { done++; }, i % 10);"),
    ("immediates", 2.0, "for (let i = 0; i < COUNT; i++) setImmediate(() => { done++; });"),
    ("ticks", 2.0, "for (let i = 0; i < COUNT; i++) process.nextTick(() => { done++; });"),
    ("awaits", 3.0, "(async () => { for (let i = 0; i < COUNT; i++) done += await 1; })();"),
    (
        "chain links",
        3.0,
        "let p = Promise.resolve(0);\nfor (let i = 0; i < COUNT; i++) p = p.then((n) => n + 1);",
    ),
];

pub fn callbacks(template: &str, count: u32) -> String {
    format!("let done = 0;\n{}\n", template.replace("COUNT", &count.to_string()))
}

/// A name, the most that `run` may take as a multiple of Node's time, and the program.
pub const LARGE: [(&str, f64, &str); 5] = [
    ("a million timers", 1.5, "for (let i = 0; i < 1e6; i++) setTimeout(() => {}, i % 100);"),
    (
        "half a million chain links",
        4.0,
        "let p = Promise.resolve(0);\nfor (let i = 0; i < 5e5; i++) p = p.then((n) => n + 1);",
    ),
    ("`fib(41)`", 1.0, "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));\nfib(41);"),
    (
        "draining 20,000 items by `splice`",
        5.0,
        "const queue = Array.from({ length: 2e4 }, (_, i) => i);\n\
         while (queue.length > 0) queue.splice(0, 1);",
    ),
    (
        "200,000 buffered chunks",
        5.0,
        "const stream = new (require('stream').Readable)({ objectMode: true, read() {} });\n\
         for (let i = 0; i < 2e5; i++) stream.push(i);\nstream.push(null);\nstream.resume();",
    ),
];

pub const COMPUTING: [(&str, &str); 6] = [
    (
        "a loop",
        "let sum = 0;\nfor (let i = 0; i < 5e6; i++) {\n  sum = (sum + i * i) % 1000003;\n}",
    ),
    (
        "recursion",
        "let calls = 0;\nfunction fib(n) {\n  calls++;\n  if (n < 2) return n;\n  return fib(n - 1) + fib(n - 2);\n}\nfib(31);",
    ),
    (
        "array callbacks",
        "const numbers = Array.from({ length: 5e5 }, (_, i) => i);\n\
         numbers.map((n) => n * 2).filter((n) => n % 3).reduce((sum, n) => sum + n, 0);",
    ),
    (
        "methods",
        "class Point {\n  constructor(x) { this.x = x; }\n  plus(other) { return new Point(this.x + other.x); }\n}\n\
         let point = new Point(0);\nfor (let i = 0; i < 5e5; i++) point = point.plus(new Point(1));",
    ),
    (
        "a generator",
        "function* range(n) {\n  for (let i = 0; i < n; i++) yield i;\n}\n\
         let sum = 0;\nfor (const n of range(2e6)) sum += n;",
    ),
    (
        "a memoising closure",
        "function memo(compute) {\n  const known = new Map();\n  return (n) => {\n    \
         if (!known.has(n)) known.set(n, compute(n));\n    return known.get(n);\n  };\n}\n\
         const square = memo((n) => n * n);\n\
         let sum = 0;\nfor (let i = 0; i < 1e6; i++) sum += square(i % 1000);",
    ),
];
