// runtimes: node node10 browser
async function* inner() {
  yield 1;
  return 'result';
}
async function* outer() {
  console.log(yield* inner());
  yield* [2, Promise.resolve(3)];
}
(async () => {
  for await (const n of outer()) console.log('item', n);
  console.log('done');
})();

let ticks = Promise.resolve();
for (let n = 1; n <= 40; n++) ticks = ticks.then(() => console.log(`tick ${n}`));
