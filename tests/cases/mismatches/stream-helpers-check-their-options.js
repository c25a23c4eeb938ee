// runtimes: node
const { Readable, addAbortSignal, finished } = require('stream');
const attempt = (name, f) => { try { f(); console.log(name, 'accepted'); } catch (error) { console.log(name, error.code, error.message); } };
const numbers = () => Readable.from([1, 2, 3]);
attempt('drop(-1)', () => numbers().drop(-1));
attempt('take with text options', () => numbers().take(1, 'x'));
attempt('filter with a bad signal', () => numbers().filter(Boolean, { signal: true }));
attempt('flatMap without a function', () => numbers().flatMap(1));
attempt('negative highWaterMark', () => numbers().map(String, { highWaterMark: -1 }));
attempt('compose with text options', () => numbers().compose(async function* () {}, 'x'));
attempt('abort signal of no stream', () => addAbortSignal(new AbortController().signal, 'x'));
attempt('finished of no stream', () => finished({}, () => {}));
(async () => {
  const settle = (name, promise) => promise.then((value) => console.log(name, value), (error) => console.log(name, error.code));
  await settle('toArray', numbers().toArray(1));
  await settle('reduce', numbers().reduce((a, b) => a + b, 0, 1));
  await settle('take of text', numbers().take('two').toArray());
  await settle('drop of text', numbers().drop('two').toArray());
  await settle('take of digits', numbers().take('2').toArray());
  await settle('aborted take of nothing', Readable.from([]).take(1, { signal: AbortSignal.abort() }).toArray());
  await settle('aborted reduce of nothing', Readable.from([]).reduce(Math.max, 0, { signal: AbortSignal.abort() }));
})();
