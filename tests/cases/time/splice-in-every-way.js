// runtimes: node
class List extends Array {}
const makers = [() => [1, 2, 3, 4, 5], () => [1, , 3, , 5], () => List.of(1, 2, 3), () => []];
const calls = [[], [1], [-2], [9], [0, 1], [1, 2, 'a'], [-9, 2], [2, 9], [1, -1], [1, 1, 'a', 'b'], [1.5, '2'], [1, undefined]];
for (const make of makers) {
  for (const call of calls) {
    const items = make();
    console.log(items.splice(...call), items);
  }
}
for (const lock of [Object.freeze, Object.seal]) {
  try {
    lock([1, 2, 3]).splice(0, 1);
  } catch (error) {
    console.log(error.name);
  }
}
