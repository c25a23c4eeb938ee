// runtimes: node
const { write } = process.stdout;
const caught = [];
process.stdout.write = (text) => caught.push(text);
console.log('hidden', 1);
process.stdout.write = write;
console.log(caught);
const { log } = console;
log('detached');
console.log(console.log.name, console.log, typeof console.Console, require('console') === console);
const lines = [];
const own = new console.Console(new (require('stream').Writable)({ write(chunk, _, done) { lines.push(`${chunk}`); done(); } }));
own.group('a');
own.error({ b: 1 });
console.log(lines);
