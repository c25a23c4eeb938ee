// runtimes: node
async function count(specifier) {
  await new Promise(setImmediate);
  let steps = 0, isDone = false;
  const report = (what) => { isDone = true; console.log(specifier, what, steps); };
  const loading = import(specifier).then(() => report('loaded'), (error) => report(error.code ?? error.message));
  (function step() { Promise.resolve().then(() => { steps++; if (!isDone) step(); }); })();
  await loading;
}
(async () => {
  for (const name of ['node:os', 'node:os', 'node:none']) await count(name);
  for (const name of ['quick.mjs', 'quick.mjs', 'slow.mjs', 'b.js', 'broken.mjs', 'none.mjs']) await count(`./data/lib/${name}`);
})();
