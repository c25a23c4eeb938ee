// runtimes: node
const { Readable, Writable } = require('stream');
const { pipeline } = require('stream/promises');
const { text } = require('stream/consumers');
let ticks = 0;
const log = (...values) => console.log(ticks, ...values);
async function scene(run) {
  await new Promise(setImmediate);
  ticks = 0;
  (async () => { while (++ticks < 60) await null; })();
  await run().then((value) => log('result', value), (error) => log('failed', error.name));
}
async function* letters() { try { yield 'a'; yield 'b'; } finally { log('generator closed'); } }
(async () => {
  await scene(async () => { for await (const letter of Readable.from(['a', 'b'])) log(letter); });
  await scene(async () => { for await (const letter of Readable.from(letters())) return letter; });
  await scene(() => Readable.from([1, 2, 3]).map(async (n) => (log('map', n), n * 2), { concurrency: 2 }).filter((n) => n > 2).toArray());
  await scene(() => text(Readable.from(letters())));
  await scene(() => pipeline(letters, async function* (source) { for await (const letter of source) yield letter + letter; }, new Writable({ write(chunk, _, done) { log(`${chunk}`); done(); } })));
  await scene(() => pipeline(Readable.from(letters()), async (source) => { for await (const letter of source) log(letter); }, { signal: AbortSignal.abort() }));
})();
