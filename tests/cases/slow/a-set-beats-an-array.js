// runtimes: node browser
const list = Array.from({ length: 30_000 }, (_, i) => i);
const set = new Set(list);
function time(has) {
  const begin = performance.now();
  for (let i = 0; i < 10_000; i++) has(-i - 1);
  return performance.now() - begin;
}
console.log(time((x) => list.includes(x)) > time((x) => set.has(x)) ? 'the set wins' : 'the array wins');
