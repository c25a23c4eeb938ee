// runtimes: node node10 browser
async function* numbers() {
  yield 1;
  yield Promise.resolve(2);
}
async function* returnsEarly() {
  return;
}
(async () => {
  for await (const n of numbers()) console.log('generator', n);
  console.log('generator done');
})();
(async () => {
  for await (const n of [1, Promise.resolve(2), 3]) {
    console.log('array', n);
    if (n === 2) break;
  }
  console.log('array done');
})();
returnsEarly().next().then(() => console.log('returned'));

let ticks = Promise.resolve();
for (let n = 1; n <= 16; n++) ticks = ticks.then(() => console.log(`tick ${n}`));
