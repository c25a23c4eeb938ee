// runtimes: node
// A comparator that never says "equal" leaves ties in the order in which the engine met them.
const digest = (items) => items.reduce((sum, item) => (sum * 31 + item) % 1_000_003, 0);
for (const length of [64, 100, 333, 1000, 2500]) {
  const mixed = Array.from({ length }, (_, i) => (i * 7919) % 2503);
  const ramps = mixed.map((item, i) => (i % 150 < 120 ? i % 150 : item));
  for (const items of [mixed, ramps]) {
    let calls = 0;
    items.toSorted((a, b) => (calls++, a - b));
    const tied = items.toSorted((a, b) => (a % 10 > b % 10 ? 1 : -1));
    console.log(length, calls, digest(tied), digest(items.toSorted((a) => (a % 3 ? -1 : 1))));
  }
}
console.log([3, undefined, 1, 2].sort((a, b) => a > b).join());
